// Reductions see each item once, whatever the shape of the launch.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

static const sycl::property_list Reset = {
    sycl::property::reduction::initialize_to_identity()};

/// Has no identity and no default constructor.
struct Interval {
  Interval(int Low, int High) : Low(Low), High(High) {}
  int Low, High;
};

static void checkRanges(Fixture &F) {
  long *Sum = F.allocate<long>(1);
  float *Least = F.allocate<float>(1);
  for (long Rows : {0, 1, 11, 40009}) {
    *Sum = 5, *Least = -1;
    F.Queue
        .parallel_for(sycl::range<2>(Rows, 3),
                      sycl::reduction(Sum, sycl::plus<>()),
                      sycl::reduction(Least, sycl::minimum<float>(), Reset),
                      [](sycl::item<2> Item, auto &Sum, auto &Least) {
                        Sum += Item.get_linear_id();
                        Least.combine(Item[0] + 2);
                      })
        .wait();
    F.onHost([=](Check Expect) {
      Expect(*Sum == 5 + Rows * 3 * (Rows * 3 - 1) / 2);
      Expect(*Least == (Rows ? 2 : INFINITY));
    });
  }
}

static void checkArrayAndBuffer(Fixture &F) {
  int *Bins = F.allocate(3, 100);
  sycl::buffer<unsigned> Bits(1);
  F.Queue
      .submit([&](sycl::handler &H) {
        H.parallel_for(
            sycl::nd_range<1>(900, 45),
            sycl::reduction(sycl::span<int, 3>(Bins, 3), sycl::plus<>()),
            sycl::reduction(Bits, H, 0, sycl::bit_or<>(), Reset),
            [](sycl::nd_item<1> Item, auto &Bins, auto &Bits) {
              ++Bins[Item.get_global_id(0) % 2];
              sycl::group_barrier(Item.get_group());
              Bits |= 1u << Item.get_group(0);
            });
      })
      .wait();
  F.onHost([&](Check Expect) {
    Expect(Bins[0] == 550 && Bins[1] == 550 && Bins[2] == 100);
    Expect(sycl::host_accessor(Bits)[0] == 0xfffff);
  });
}

static void checkWithoutIdentity(Fixture &F) {
  Interval *Hull = F.allocate(1, Interval(500, 500));
  const auto Join = [](Interval X, Interval Y) {
    return Interval(std::min(X.Low, Y.Low), std::max(X.High, Y.High));
  };
  F.Queue
      .parallel_for(1000, sycl::reduction(Hull, Join),
                    [](int I, auto &Hull) {
                      if (I % 400 == 100)
                        Hull.combine({I, I + 1});
                    })
      .wait();
  F.onHost(
      [=](Check Expect) { Expect(Hull->Low == 100 && Hull->High == 901); });
}

constexpr sycl::specialization_id<int> Weight(1);

static void checkKernelHandler(Fixture &F) {
  int *Sum = F.allocate<int>(1);
  F.Queue
      .submit([=](sycl::handler &H) {
        H.set_specialization_constant<Weight>(3);
        H.parallel_for(50, sycl::reduction(Sum, std::plus<>()),
                       [](sycl::id<1>, auto &Sum, sycl::kernel_handler K) {
                         Sum += K.get_specialization_constant<Weight>();
                       });
      })
      .wait();
  F.onHost([=](Check Expect) { Expect(*Sum == 150); });
}

int main() {
  Fixture F;
  checkRanges(F);
  checkArrayAndBuffer(F);
  checkWithoutIdentity(F);
  checkKernelHandler(F);
}
