// A function may use only the optional features that its device_has lists.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

using aspect = sycl::aspect;

// expected-note@+1 {{'aspect::fp64' is used here}}
float halve(float X) { return X * 0.5; }

[[sycl::device_has(aspect::fp16)]] SYCL_EXTERNAL void elsewhere();

// expected-warning@+1 {{'count' uses 'aspect::atomic64', which its 'device_has' does not list}}
[[sycl::device_has()]] SYCL_EXTERNAL void count(long &Total) {
  using Counter = sycl::atomic_ref<long, sycl::memory_order::relaxed,
                                   sycl::memory_scope::device>;
  Counter(Total).store(1); // expected-note {{'aspect::atomic64' is used here}}
}

void launch(sycl::handler &H, float *Out,
            sycl::sampled_image_accessor<sycl::float4, 1> Image) {
  // expected-warning@+2 {{uses 'aspect::fp64'}}
  H.single_task([=]()
                    [[sycl::device_has(aspect::fp16)]] { *Out = halve(*Out); });
  H.single_task([=]()
                    [[sycl::device_has(aspect::fp64)]] { *Out = halve(*Out); });
  H.single_task([=]() [[sycl::device_has(aspect::fp16)]] { elsewhere(); });

  // Neither a constant nor the formats of images count.
  H.single_task([=]() [[sycl::device_has(aspect::image)]] {
    constexpr double Third = 1 / 3.0;
    const float Scale = 2 * Third;
    *Out = sycl::sinpi(Scale * Image.read(0.5f)[0]);
  });
}
