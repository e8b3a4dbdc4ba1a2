// SYCL and OpenCL share images.
// REQUIRES: opencl
// RUN: %clangxx -fsycl -Wall -Wextra -Werror -I %S/../Core/Inputs %s -lOpenCL -o %t
// RUN: %on_opencl %t
#include "expect.h"
#include <sycl/backend/opencl.hpp>

constexpr sycl::backend OpenCL = sycl::backend::opencl;
constexpr std::size_t Origin[3] = {}, Whole[3] = {3, 2, 1};

int main() {
  sycl::queue Queue;
  const sycl::context Context = Queue.get_context();
  cl_context NativeContext = sycl::get_native<OpenCL>(Context);
  cl_command_queue NativeQueue = sycl::get_native<OpenCL>(Queue);
  unsigned Pixels[2][3] = {{0, 0, 0}, {0, 0, 0x00ff0000}};
  const cl_image_format Format = {CL_BGRA, CL_UNORM_INT8};
  cl_image_desc Shape = {};
  Shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  Shape.image_width = 3;
  Shape.image_height = 2;
  cl_mem Native = clCreateImage(NativeContext, CL_MEM_COPY_HOST_PTR, &Format,
                                &Shape, Pixels, nullptr);
  expectError(sycl::errc::feature_not_supported,
              [&] { sycl::make_unsampled_image<OpenCL, 3>(Native, Context); });

  {
    auto Image = sycl::make_unsampled_image<OpenCL, 2>(Native, Context);
    expect(Image.get_range() == sycl::range(3, 2));
    expect(sycl::get_native<OpenCL>(Image) == std::vector{Native});
    clReleaseMemObject(Native);
    Queue.submit([&](sycl::handler &Group) {
      auto Colors = Image.get_access<sycl::float4>(Group);
      Group.single_task([=] {
        Colors.write(sycl::int2(1, 0),
                     {0, Colors.read(sycl::int2(2, 1)).r(), 0, 0});
      });
    });
  }
  clEnqueueReadImage(NativeQueue, Native, CL_TRUE, Origin, Whole, 0, 0, Pixels,
                     0, nullptr, nullptr);
  expect(Pixels[0][1] == 0x0000ff00);

  {
    auto Image = sycl::make_sampled_image<OpenCL, 2>(
        Native, Context,
        {sycl::addressing_mode::clamp,
         sycl::coordinate_normalization_mode::unnormalized,
         sycl::filtering_mode::linear});
    expect(
        Image.get_host_access<sycl::float4>().read(sycl::float2(1, 0.5f)).g() ==
        0.5f);
  }

  sycl::unsampled_image<2> Own(sycl::image_format::r8g8b8a8_uint, {3, 2});
  Queue.submit([&](sycl::handler &Group) {
    auto To = Own.get_access<sycl::uint4, sycl::access_mode::write>(Group);
    Group.host_task([=](const sycl::interop_handle &Handle) {
      clEnqueueWriteImage(Handle.get_native_queue(),
                          Handle.get_native_mem(To)[0], CL_TRUE, Origin, Whole,
                          0, 0, Pixels, 0, nullptr, nullptr);
    });
  });
  expect(Own.get_host_access<sycl::uint4>().read(sycl::int2(2, 1)).z() == 255);

  clReleaseMemObject(Native);
  clReleaseCommandQueue(NativeQueue);
  clReleaseContext(NativeContext);
}
