// Builtins take the template arguments and conversions that SYCL gives them.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
#include "Inputs/Check.h"

using sycl::float2, sycl::half;

template <class T> struct Converts {
  T Value;
  operator T() const { return Value; }
};

template <class T> int clamp(T, T, T) { return 42; }
template <class T> int max(T, T) { return 43; }

static_assert(!std::is_move_constructible_v<sycl::specialization_id<int>>);
static_assert(!std::is_same_v<sycl::accessor<int>::iterator,
                              sycl::local_accessor<int>::iterator>);

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    Expect(sycl::mix<float, float, float>(2, 4, 0.5f) == 3);
    Expect(sycl::step<double, double>(1, 2) == 1);
    Expect(sycl::smoothstep<half, half, half>(0, 2, 1) == 0.5f);
    const half Step = opaque(0.31f);
    Expect(sycl::smoothstep(half(0), half(1), Step) ==
           Step * Step * (3 - 2 * Step));
    Expect(sycl::bitselect<int, int, int>(0xf0, 0x0f, 0x3c) == 0xcc);
    Expect(holds(sycl::mix<float2, float2>({0, 2}, {2, 6}, 0.5f), 1, 4));
    Expect(holds(sycl::step<float2>(1, {0, 2}), 0, 1));
    Expect(holds(sycl::smoothstep<float2>(0, 2, {1, 3}), 0.5f, 1));

    Expect(sycl::pown(Converts<float>{2}, Converts<int>{3}) == 8);
    Expect(near(sycl::rootn(Converts<double>{8}, 3), 2));
    Expect(sycl::ilogb(Converts<half>{8}) == 3);
    Expect(sycl::isnan(sycl::nan(Converts<std::uint64_t>{1})));
    static_assert(std::is_same_v<decltype(sycl::nan(1ULL)), double>);

    // Lookup by argument finds SYCL's too.
    Expect(clamp<half>(half(2), 0, 1) == 42 && max<half>(half(2), 0) == 43);
  });
}
