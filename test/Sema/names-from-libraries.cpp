// Libraries learn that kernels need no names, and may spell one from a type.
// RUN: %clangxx -fsycl -DANNOUNCED=1 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -fno-sycl-unnamed-lambda -DANNOUNCED=0 -fsyntax-only %s
#include <sycl/sycl.hpp>

#if __SYCL_UNNAMED_LAMBDA__ != ANNOUNCED
#error the macro should follow the option
#endif

// Plain C++, as the linter reads it, lacks the builtin.
#ifdef __SCYTHE__
template <char...> class Spelled;

template <class T> struct NameOf {
  static constexpr auto Text = __builtin_sycl_unique_stable_name(T);
  template <std::size_t... Indices>
  static Spelled<Text[Indices]...> *spell(std::index_sequence<Indices...>);
  using Type = std::remove_pointer_t<decltype(spell(
      std::make_index_sequence<__builtin_strlen(Text)>()))>;
};

template <class Function>
void apply(sycl::queue &Queue, int *Cell, Function Change) {
  using Name = typename NameOf<Function>::Type;
  const auto Bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      Queue.get_context(), {sycl::get_kernel_id<Name>()});
  Queue
      .submit([&](sycl::handler &Group) {
        Group.use_kernel_bundle(Bundle);
        Group.single_task<Name>([=] { *Cell = Change(*Cell); });
      })
      .wait();
}

int main() {
  sycl::queue Queue;
  int *Cell = sycl::malloc_shared<int>(1, Queue);
  *Cell = 1;
  apply(Queue, Cell, [](int Value) { return Value + 2; });
  apply(Queue, Cell, [](int Value) { return Value * 5; });
  const int Result = *Cell;
  sycl::free(Cell, Queue);
  return Result != 15;
}
#endif
