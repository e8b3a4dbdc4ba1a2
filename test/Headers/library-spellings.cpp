// The rarer spellings that libraries use compile, and give the right values.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"
#include <sycl/half_type.hpp>
#include <thread>

using sycl::ext::oneapi::bfloat16;
using Space = sycl::access::address_space;

static_assert(__SYCL_COMPILER_VERSION > 20221105);
#if defined(__INTEL_LLVM_COMPILER) || defined(__LIBSYCL_MAJOR_VERSION)
#error Scythe is not Intel's compiler
#endif

namespace library {
template <class To, class From> To bit_cast(const From &Value) {
  return sycl::bit_cast<To>(Value);
}
inline int bitsOf(sycl::half Value) { return bit_cast<std::uint16_t>(Value); }
} // namespace library

static void kernelsTakeLvalues(Fixture &F) {
  int *Out = F.allocate<int>(8), *Sum = F.allocate<int>(1);
  F.Queue.parallel_for(8, [=](auto &Id) { Out[Id] = 1; }).wait();
  F.Queue
      .parallel_for(sycl::nd_range<1>(8, 4),
                    [=](auto &Item) { Out[Item.get_global_id(0)] += 2; })
      .wait();
  F.Queue.parallel_for(8, [=](auto &Id, sycl::kernel_handler) { Out[Id] += 4; })
      .wait();
  F.Queue
      .parallel_for(8, sycl::reduction(Sum, sycl::plus<>()),
                    [=](auto &Id, auto &Total) { Total += Out[Id]; })
      .wait();
  F.onHost([=](Check Expect) { Expect(*Sum == 56); });
}

static void hostTasksTakeHostAccessors(Fixture &F) {
  const auto Cells = std::shared_ptr<int[]>(new int[2]{1, 2});
  {
    sycl::buffer Buffer{Cells, sycl::range{2}};
    static_assert(std::is_same_v<decltype(Buffer), sycl::buffer<int>>);
    F.Queue.submit([&](sycl::handler &Group) {
      sycl::accessor Each(Buffer, Group);
      Group.parallel_for(2, [=](sycl::id<1> Id) { Each[Id] *= 10; });
    });
    F.Queue.submit([&](sycl::handler &Group) {
      auto Last = Buffer.get_host_access(Group, sycl::range{1}, sycl::id{1});
      Group.host_task([=] { Last[0] += 1; });
    });
    F.Queue.submit([&](sycl::handler &Group) {
      auto All = Buffer.get_access<sycl::access_mode::read_write,
                                   sycl::target::host_buffer>(Group);
      Group.host_task([=] { All[0] += All[1]; });
    });
  }
  F.onHost([=](Check Expect) { Expect(Cells[0] == 31 && Cells[1] == 21); });
}

static void loadsNameTheirArguments(Fixture &F) {
  constexpr int Items = 32;
  const sycl::ext::intel::device_ptr<int> Data = F.allocate<int>(4 * Items);
  std::iota(Data.get(), Data.get() + 4 * Items, 0);
  F.inEachWorkItem(
      sycl::nd_range<1>(Items, Items), [=](auto Item, Check Expect) {
        const sycl::sub_group Lanes = Item.get_sub_group();
        const int Lane = Lanes.get_local_linear_id(),
                  Width = Lanes.get_max_local_range()[0];
        const auto Own = Data + 2 * Width * Lanes.get_group_linear_id();
        const int First = Own[0];
        const sycl::int2 Two = Lanes.load<2, int>(Own);
        Expect(Lanes.load<int>(Own) == First + Lane);
        Expect(holds(Two, First + Lane, First + Lane + Width));
        Lanes.store<2>(Own + 2 * Items, Two);
        Expect(Own[2 * Items + Width + Lane] == Two[1]);
        sycl::int4 Four;
        Four.load<Space::global_space>(1, Data);
        Expect(holds(Four, 4, 5, 6, 7));
      });
  F.onHost([=](Check Expect) {
    sycl::int2(-1, -2).store<Space::global_space>(1, Data);
    Expect(Data[2] == -1 && Data[3] == -2);
  });
}

struct Future {
  sycl::event Done;
  operator sycl::event() const { return Done; }
};

static void futuresStandForEvents(Fixture &F) {
  int *Cell = F.allocate<int>(1);
  const Future First = {F.Queue.submit([&](sycl::handler &Group) {
    Group.host_task([=] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20)), *Cell = 2;
    });
  })};
  const Future Second = {F.Queue.submit([&](sycl::handler &Group) {
    Group.depends_on(First);
    Group.single_task([=] { *Cell += 1; });
  })};
  F.Queue.parallel_for(1, Second, [=](sycl::id<1>) { *Cell *= 5; }).wait();
  F.onHost([=](Check Expect) { Expect(*Cell == 15); });
}

int main() {
  Fixture F;
  kernelsTakeLvalues(F);
  futuresStandForEvents(F);
  hostTasksTakeHostAccessors(F);
  loadsNameTheirArguments(F);
  F.onHostAndDevice([](Check Expect) {
    const bfloat16 Wide = opaque(1.5F);
    const sycl::half Narrow = Wide;
    Expect(library::bitsOf(Narrow) == 0x3e00 && Narrow + Wide == 3);
  });
  F.onHost([&](Check Expect) {
    std::ostringstream Text;
    Text << sycl::backend::opencl << ' ' << sycl::backend::ext_oneapi_cuda;
    Expect(Text.str() == "opencl ext_oneapi_cuda");
    const sycl::queue Converted = sycl::default_selector();
    Expect(Converted.get_device() == F.Queue.get_device());
    for (std::size_t Bytes = 1; Bytes < 9000; Bytes += 333)
      Expect(reinterpret_cast<std::uintptr_t>(F.allocate<char>(Bytes)) % 128 ==
             0);
  });
}
