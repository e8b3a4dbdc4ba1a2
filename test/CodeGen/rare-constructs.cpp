// Constructs that a code generator may take for granted give the right values on every device.
// RUN: %clangxx -fsycl -fsycl-targets=spir64,native_cpu -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -fsycl-targets=spir64,native_cpu,%gpus_with_math -O0 %s -o %t && %each_device %t
#include "../Headers/Inputs/Check.h"
#include <numeric>

struct Shape {
  int Side;
  int area() const { return Side * Side; }
};

template <int (Shape::*Member)() const> int call(const Shape &Object) {
  return (Object.*Member)();
}

struct Link {
  const Link *Next;
  int Value;
};
constexpr Link Ring[3] = {{&Ring[1], 1}, {&Ring[2], 2}, {&Ring[0], 3}};

static void checkSingleValues(Check Expect) {
  Expect(call<&Shape::area>({opaque(7)}) == 49);
  Expect(std::isnan(std::nan("")) && std::isnan(std::nanf("")));
  const Link *At = Ring;
  for (int Steps = opaque(5); Steps; --Steps)
    At = At->Next;
  Expect(At->Value == 3);
  // The exponents have more digits than a float.
  Expect(near(sycl::pown(opaque(1 - 0x1p-24F), (1 << 30) + 63), 1.603801809e-28,
              1.9e-6));
  Expect(sycl::pown(opaque(-1.0F), -(1 << 30) - 1) == -1);
}

int main() {
  using sycl::access::address_space;
  Fixture Test;
  Test.onHostAndDevice([](Check Expect) { checkSingleValues(Expect); });

  int *Out = Test.allocate<int>(64);
  Test.Queue
      .single_task([=] {
        const sycl::sub_group Alone =
            sycl::ext::oneapi::this_work_item::get_sub_group();
        *Out = sycl::reduce_over_group(Alone, 41, sycl::plus<>()) +
               int(Alone.get_local_linear_range());
      })
      .wait();
  Test.onHost([=](Check Expect) { Expect(*Out == 42); });

  Test.inEachWorkItem(sycl::nd_range<1>(64, 32), [=](auto Item, Check Expect) {
    int Own = 0,
        &Shared = *sycl::ext::oneapi::group_local_memory<int>(Item.get_group());
    constexpr auto Plain = sycl::access::decorated::no;
    const auto Spaces = [](int *Pointer) {
      return (sycl::address_space_cast<address_space::global_space, Plain>(
                  Pointer)
                  ? 1
                  : 0) +
             (sycl::address_space_cast<address_space::local_space, Plain>(
                  Pointer)
                  ? 2
                  : 0) +
             (sycl::address_space_cast<address_space::private_space, Plain>(
                  Pointer)
                  ? 4
                  : 0);
    };
    Expect(Spaces(Out) == 1 && Spaces(&Shared) == 2 && Spaces(&Own) == 4);
  });

  // A broadcast orders memory, and a true assertion leaves the sum alone.
  Test.inEachWorkItem(sycl::nd_range<1>(64, 32), [=](auto Item, Check Expect) {
    const sycl::sub_group Lanes = Item.get_sub_group();
    int &Cell = Out[1 + Item.get_global_id(0) - Lanes.get_local_linear_id()];
    const int Before = Cell;
    sycl::group_barrier(Lanes);
    if (Lanes.leader())
      Cell = Before + 5;
    sycl::group_broadcast(Lanes, 0);
    Expect(Cell == Before + 5);
    assert(Before == 0);
    Expect(sycl::reduce_over_group(Lanes, 1U, sycl::plus<>()) ==
           Lanes.get_local_linear_range());
  });

  // PoCL read a value again after the barrier, when it had been overwritten.
  std::iota(Out, Out + 64, 0);
  Test.Queue
      .parallel_for(sycl::nd_range<1>(64, 64),
                    [=](sycl::nd_item<1> Item) {
                      const std::size_t Id = Item.get_global_id(0);
                      const int Opposite = Out[63 - Id];
                      sycl::group_barrier(Item.get_group());
                      Out[Id] = Opposite;
                    })
      .wait();
  Test.onHost([=](Check Expect) { Expect(Out[0] == 63 && Out[63] == 0); });
}
