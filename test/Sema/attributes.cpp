// Attributes reach the runtime from every position, also out of templates and macros.
// RUN: %clangxx -fsycl -Werror %s -o %t
// RUN: env SCYTHE_CPU_AS_GPU=1 %on_cpu %t | FileCheck %s
#include <sycl/sycl.hpp>

#ifdef __SCYTHE__
static_assert(__has_cpp_attribute(sycl::reqd_work_group_size));
#endif
using Item = sycl::nd_item<2>;

// CHECK-DAG: A<4>: 4 x 8, sub-groups of 16, any device
template <int N> struct A {
  [[sycl::reqd_work_group_size(N, 8), intel::reqd_sub_group_size(16)]] void
  operator()(Item) const {}
};

// CHECK-DAG: B: 3 x 2, sub-groups of 0, any device
struct B {
  void operator()(Item) const noexcept [[sycl::reqd_work_group_size(3, 2)]] {}
  void operator()(int, int) const [[sycl::reqd_work_group_size(9, 9)]] {}
};

// CHECK-DAG: C: 5 x 10, sub-groups of 0, any device
template <int N> void inTemplate(sycl::queue &Q, sycl::nd_range<2> Range) {
  constexpr int Twice = 2 * N;
  Q.parallel_for<class C>(Range,
                          [](auto) [[sycl::reqd_work_group_size(N, Twice)]] {});
}

// CHECK-DAG: Cgh: 7 x 3, sub-groups of 0, any device
template <class T> struct Owner {
  template <int N> static void run(sycl::queue &Q, sycl::nd_range<2> Range) {
    Q.submit([&](auto &H) {
      H.template parallel_for<class Cgh>(
          Range, [](auto I) [[sycl::reqd_work_group_size(
                     N, sizeof(T) + decltype(I)::dimensions)]] {});
    });
  }
};

// CHECK-DAG: Locals: 11 x 9, sub-groups of 4, any device
template <class T, class... Rest>
void namesLocals(sycl::queue &Q, sycl::nd_range<2> Range, T First,
                 Rest... Others) {
  using std::size_t;
  using Pair = std::array<T, 2>;
  [[maybe_unused]] Pair Uninitialized;
  [[maybe_unused]] const auto Copy = First;
  constexpr auto Length = std::tuple_size<Pair>();
  const size_t Three = Length + 1;
  enum { Width = sizeof(T) * 2 };
  Q.parallel_for<class Locals>(
      Range, [](Item) [[sycl::reqd_work_group_size(
                            sizeof(Uninitialized) + sizeof(decltype(Copy)) +
                                Three + sizeof(First),
                            size_t(sizeof...(Others)) + sizeof(Pair) +
                                decltype(Length)::value),
                        sycl::reqd_sub_group_size(Width)]] {});
}

#define WIDTH(N) [[sycl::reqd_sub_group_size(N)]]

void launch(sycl::queue &Q, sycl::nd_range<2> Range) {
  Q.parallel_for(Range, A<4>());
  Q.parallel_for(Range, B());
  inTemplate<5>(Q, Range);
  Owner<char>::run<7>(Q, Range);
  namesLocals(Q, Range, short(1), 2, 3, 4);
  // CHECK-DAG: D: 0 x 0, sub-groups of 32, only GPUs
  // This line could be a declaration, so the parser reads it twice.
  sycl::event(
      Q.parallel_for<class D>(
          Range, [](Item) WIDTH(32) [[sycl::device_has(
                     sycl::aspect::gpu)]] [[sycl::vec_type_hint(float),
                                            intel::kernel_args_restrict]] {}))
      .wait();
}

int main() {
  namespace info = sycl::info::kernel_device_specific;
  const sycl::device CPU(sycl::cpu_selector_v), GPU(sycl::gpu_selector_v);
  const auto Bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      sycl::context(GPU));
  for (const sycl::kernel_id &Id : Bundle.get_kernel_ids()) {
    const sycl::kernel Kernel = Bundle.get_kernel(Id);
    const auto Size = Kernel.get_info<info::compile_work_group_size>(GPU);
    std::printf("%s: %zu x %zu, sub-groups of %u, %s\n", Id.get_name(), Size[0],
                Size[1], Kernel.get_info<info::compile_sub_group_size>(GPU),
                sycl::is_compatible({Id}, CPU) ? "any device" : "only GPUs");
  }
}
