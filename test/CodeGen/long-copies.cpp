// Long copies and fills are right to the byte, and NVIDIA makes them in words.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
// RUN: %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -O2 -S %s -o - | FileCheck %s
#include "../Headers/Inputs/Check.h"
#include <cstring>

int main() {
  Fixture F;
  sycl::queue &Q = F.Queue;
  constexpr int Count = 45, Room = 64;
  auto *From = F.allocate<std::uint32_t>(Room);
  auto *To = F.allocate<std::uint32_t>(Room);
  for (int I = 0; I < Room; ++I)
    From[I] = 0x01020304U * (I + 1);

  // CHECK-LABEL: .entry {{.*}}Cleared
  // CHECK-NOT:   st.local.b8
  // CHECK:       st.local.{{v4.b32|v2.b64}}
  // CHECK-NOT:   st.local.b8
  for (const int At : {0, Count - 1}) {
    Q.single_task<class Cleared>([=] {
       std::uint32_t Array[Count] = {};
       Array[At] = 7;
       for (int I = 0; I < Count; ++I)
         To[I] = Array[(I + At) % Count];
     }).wait();
    F.onHost([&](Check Expect) {
      Expect(To[0] == 7 && std::count(To, To + Count, 0U) == Count - 1);
    });
  }

  // CHECK-LABEL: .entry {{.*}}Varying
  // CHECK:       ld.global.b32
  for (const std::size_t Bytes : {0, 3, 4, 70, 121}) {
    std::uint32_t Expected[Room] = {};
    std::fill_n(To, Room, 0);
    const auto Write = [=](std::uint32_t *Out) {
      std::memcpy(Out, From, Bytes);
      std::memset(Out + Room / 2, int(Bytes) + 100, Bytes);
    };
    Q.single_task<class Varying>([=] {
       Write(static_cast<std::uint32_t *>(__builtin_assume_aligned(To, 4)));
     }).wait();
    Write(Expected);
    F.onHost(
        [&](Check Expect) { Expect(std::equal(To, To + Room, Expected)); });
  }
}
