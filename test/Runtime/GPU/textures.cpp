// CUDA samples a copy in an array, which is filled only when it is out of date.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s --implicit-check-not=array --implicit-check-not='mock: texture'
// RUN: %on_hip %t | FileCheck %s --check-prefix=HIP --implicit-check-not=array
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvptx64-nvidia-cuda -fsycl-device-only -S %s -o - | FileCheck %s --check-prefix=PTX
#include <sycl/sycl.hpp>

// PTX: tex.2d.v4.f32.f32

using sycl::access_mode, sycl::float4;

int main() {
  sycl::queue Queue;
  float4 *Out = sycl::malloc_device<float4>(1, Queue);
  std::uint16_t Memory[3][8] = {};
  {
    sycl::image<2> Image(Memory, sycl::image_channel_order::r,
                         sycl::image_channel_type::unorm_int16, {5, 3},
                         sycl::range(16));
    const auto Sample = [&](sycl::addressing_mode Addressing) {
      const sycl::sampler How(sycl::coordinate_normalization_mode::normalized,
                              Addressing, sycl::filtering_mode::linear);
      Queue
          .submit([&](sycl::handler &Group) {
            auto From = Image.get_access<float4, access_mode::read>(Group);
            Group.single_task([=] { *Out = From.read(sycl::float2(0), How); });
          })
          .wait();
    };
    // CHECK: mock: array of 5x3x0, 1 channels of format 2
    // CHECK: mock: texture 1: addressing 0 0 1, filter 1, flags 2
    // CHECK: mock: copy 42 bytes from ordinary to device
    // CHECK: mock: fill an array with 3 rows of 10 bytes, 16 apart
    // CHECK: mock: launch
    Sample(sycl::addressing_mode::repeat);
    // CHECK: mock: launch
    Sample(sycl::addressing_mode::repeat);
    // CHECK: mock: texture 2: addressing 3 3 1
    // CHECK: mock: launch
    Sample(sycl::addressing_mode::clamp);

    // CHECK: mock: launch
    Queue.submit([&](sycl::handler &Group) {
      auto To = Image.get_access<float4, access_mode::write>(Group);
      Group.single_task([=] { To.write(sycl::int2(0), *Out); });
    });
    // CHECK: mock: fill an array
    // CHECK: mock: launch
    Sample(sycl::addressing_mode::repeat);
    // CHECK: mock: destroy an array
  }

  // CHECK: samples an image of 131073 elements, but device 'Mock GPU' takes at most 131072
  // HIP: sampled a wide image
  try {
    sycl::sampled_image<1> Wide(nullptr, sycl::image_format::r8g8b8a8_unorm, {},
                                131073);
    Queue.submit([&](sycl::handler &Group) {
      auto From = Wide.get_access<float4>(Group);
      Group.single_task([=] { *Out = From.read(0); });
    });
    std::puts("sampled a wide image");
  } catch (const sycl::exception &Error) {
    std::puts(Error.what());
  }
  sycl::free(Out, Queue);
}
