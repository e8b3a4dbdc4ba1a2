// Kernels write device globals, and the host copies to and from them.
// RUN: %compile %s -o %t && %each_device %t
// RUN: %compile -O0 -fno-sycl-header-cache %s -o %t && %each_device %t
#include "expect.h"

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::device_global;

struct Pair {
  char Tag;
  double Weight;
};

device_global<int> Zeroed;
static device_global<int> Seeded{7};
device_global<float[8], decltype(experimental::properties(
                            experimental::device_image_scope))>
    Table;
device_global<int *> Pointer;
device_global<const int> Fixed{5};
static device_global<const int[2]> Uploaded;
template <int N> device_global<const int> Constant{N};
template <int N> device_global<const int> Setting;
template <int N> device_global<long> Numbered{N};
namespace {
struct Holder {
  static inline device_global<Pair> Member{Pair{'a', 0.5}};
};
} // namespace

constexpr experimental::properties Hints{experimental::host_access_read,
                                         experimental::device_image_scope};
static_assert(std::is_same_v<const decltype(experimental::properties(
                                 experimental::device_image_scope,
                                 experimental::host_access_read)),
                             decltype(Hints)>);
static_assert(Hints.get_property<experimental::host_access_key>() !=
              experimental::host_access_write);
static_assert(experimental::is_property_value_of_v<
              decltype(experimental::host_access_read), device_global<int>>);

template <class Global> static auto valueOf(sycl::queue &Queue, Global &From) {
  std::remove_const_t<typename Global::element_type> Value{};
  Queue.copy(From, &Value, 1).wait();
  return Value;
}

__attribute__((noinline)) static void add(device_global<int> &To, int Amount) {
  sycl::atomic_ref<int, sycl::memory_order::relaxed,
                   sycl::memory_scope::device>(To.get()) += Amount;
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  expect(valueOf(Queue, Zeroed) == 0 && valueOf(Queue, Seeded) == 7);
  Queue.parallel_for(1000, [](int I) { add(I % 4 ? Zeroed : Seeded, Fixed); });
  expect(valueOf(Queue, Zeroed) == 3750 && valueOf(Queue, Seeded) == 1257);

  Queue.single_task([] {
    Numbered<1> = Numbered<1> + 10 * Numbered<2>;
    ++Holder::Member.get().Tag;
  });
  sycl::queue Other(Queue.get_device());
  Queue.wait();
  expect(valueOf(Other, Numbered<1>) == 21 && valueOf(Other, Numbered<2>) == 2);
  const Pair Got = valueOf(Other, Holder::Member);
  expect(Got.Tag == 'b' && Got.Weight == 0.5);

  const float Three[] = {1, 2, 3};
  float All[8];
  Queue.copy(Three, Table, 3, 4);
  Queue.submit([&](sycl::handler &Group) {
    Group.memcpy(Table, Three, sizeof(float), sizeof(float));
  });
  Queue.parallel_for(8, [](int I) { Table[I] *= 2; });
  Queue.memcpy(All, Table).wait();
  const float Wanted[] = {0, 2, 0, 0, 2, 4, 6, 0};
  expect(std::equal(All, All + 8, Wanted));
  expectError(sycl::errc::invalid, [&] { Queue.copy(Three, Table, 3, 6); });

  int *Cell = sycl::malloc_shared<int>(1, Queue);
  Queue.copy(&Cell, Pointer);
  Queue.single_task([] { Pointer[0] = Seeded; }).wait();
  expect(*Cell == 1257);

  const int Two[] = {30, 400};
  Queue.memcpy(Uploaded, Two);
  Queue.memcpy(Setting<1>, Two);
  Queue
      .single_task(
          [=] { *Cell = Uploaded[1] + Setting<1> + Setting<2> + Constant<2>; })
      .wait();
  expect(*Cell == 432 && valueOf(Queue, Uploaded) == 30 &&
         valueOf(Queue, Fixed) == 5);
  expectError(sycl::errc::invalid, [&] { Queue.memcpy(Fixed, Two); });
  sycl::free(Cell, Queue);

  device_global<int> OnStack;
  expectError(sycl::errc::invalid, [&] { valueOf(Queue, OnStack); });
}
