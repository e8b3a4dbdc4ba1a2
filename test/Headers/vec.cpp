// vec constructs, computes and compares element by element.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

static_assert(sizeof(sycl::float3) == 16 && alignof(sycl::float3) == 16);
static_assert(alignof(sycl::double16) == 64);
static_assert(std::is_trivially_copyable_v<sycl::half4>);
static_assert(std::is_same_v<decltype(sycl::double2() < 1), sycl::long2>);
static_assert(std::is_same_v<decltype(sycl::vec{1.f, 2.f}), sycl::float2>);
static_assert(sycl::int3(sycl::int2(1, 2), 3).z() == 3);

// Ported code brings its own operators, which must win.
sycl::short2 operator*(sycl::short2, sycl::short2) { return {7, 7}; }

struct Particle : sycl::float2 {
  using sycl::float2::vec;
};

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    sycl::float4 V = {opaque(1), 2.0, 3.f, 4};
    Expect(holds(V * 2 + V, 3, 6, 9, 12));
    Expect(holds(12 / V, 12, 6, 4, 3));
    Expect(holds(-V, -1, -2, -3, -4));
    Expect(holds(V > 2, 0, 0, -1, -1));
    Expect(holds(V++, 1, 2, 3, 4) && holds(V, 2, 3, 4, 5));
    V -= {1, 1, 1, 1};
    Expect(holds(V, 1, 2, 3, 4));
    V = 0.5;
    Expect(holds(V, .5f, .5f, .5f, .5f));

    sycl::uchar2 Bytes(opaque(200), 3);
    Expect(holds(Bytes + Bytes, 144, 6) && holds(~Bytes, 55, 252));
    Expect(holds((Bytes >> 1) % 7, 2, 1) && holds(!Bytes, 0, 0));
    Expect(Bytes.as<sycl::vec<short, 1>>() + 1 == 3 * 256 + 201);
    Expect(holds(sycl::short2(1) * sycl::short2(2), 7, 7));
    Expect(holds(Particle(1, 2) + Particle(3, 4), 4, 6));
    Expect(holds(sycl::int3{}, 0, 0, 0));

    int Memory[6] = {0, 1, 2, opaque(3), 4, 5};
    sycl::int3 Loaded;
    Loaded.load(1, sycl::private_ptr<const int>(Memory));
    (Loaded * 10).store(0, Memory);
    Expect(Memory[0] == 30 && Memory[2] == 50 && Memory[3] == 3);
  });
}
