// SYCL and OpenCL share contexts, queues, events, buffers and kernels.
// REQUIRES: opencl
// RUN: %clangxx -fsycl -Wall -Wextra -Werror -I %S/../Core/Inputs %s -lOpenCL -o %t
// RUN: %on_opencl %t
#include "expect.h"
#include <sycl/backend/opencl.hpp>

constexpr sycl::backend OpenCL = sycl::backend::opencl;
constexpr std::size_t Length = 64, Bytes = Length * sizeof(int);

static cl_kernel buildKernel(cl_context Context) {
  const char *Source = R"(
    kernel void reverse(global int *Cells, int Extra, local int *Tile) {
      Tile[get_local_id(0)] = Cells[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      Cells[get_global_id(0)] =
          Tile[get_local_size(0) - 1 - get_local_id(0)] + Extra;
    })";
  cl_program Program =
      clCreateProgramWithSource(Context, 1, &Source, nullptr, nullptr);
  expect(clBuildProgram(Program, 0, nullptr, "", nullptr, nullptr) == 0);
  cl_kernel Kernel = clCreateKernel(Program, "reverse", nullptr);
  clReleaseProgram(Program);
  return Kernel;
}

/// Cell I becomes 2 * (100 + the index that mirrors I in its eight).
static void mixKernels(sycl::queue &Queue, sycl::buffer<int> &Data) {
  cl_context Context = sycl::get_native<OpenCL>(Queue.get_context());
  cl_kernel Native = buildKernel(Context);
  const sycl::kernel Reverse =
      sycl::make_kernel<OpenCL>(Native, Queue.get_context());
  clReleaseKernel(Native);
  clReleaseContext(Context);
  expect(Reverse.get_info<sycl::info::kernel::num_args>() == 3);
  Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor Cells(Data, Group, sycl::no_init);
    Group.parallel_for(Length, [=](int I) { Cells[I] = I; });
  });
  Queue.submit([&](sycl::handler &Group) {
    Group.set_args(sycl::accessor(Data, Group), 100,
                   sycl::local_accessor<int>(8, Group));
    Group.parallel_for(sycl::nd_range<1>(Length, 8), Reverse);
  });
  Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor Cells(Data, Group);
    Group.parallel_for(Length, [=](int I) { Cells[I] *= 2; });
  });
  expectError(sycl::errc::kernel_argument, [&] {
    Queue.submit(
        [&](sycl::handler &Group) { Group.parallel_for(Length, Reverse); });
  });
}

static void startFromSYCL() {
  sycl::queue Queue;
  sycl::buffer<int> Data(Length);
  mixKernels(Queue, Data);
  Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor Cells(Data, Group);
    Group.host_task([=](const sycl::interop_handle &Native) {
      const int Pattern = -1;
      expect(clEnqueueFillBuffer(Native.get_native_queue(),
                                 Native.get_native_mem(Cells)[0], &Pattern,
                                 sizeof(int), 0, sizeof(int), 0, nullptr,
                                 nullptr) == 0);
    });
  });
  const sycl::host_accessor Got(Data);
  expect(Got[0] == -1 && Got[1] == 212 && Got[63] == 312);
}

static void startFromOpenCL() {
  cl_device_id Device = sycl::get_native<OpenCL>(sycl::device());
  expect(sycl::make_device<OpenCL>(Device) == sycl::device());
  cl_context Context =
      clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_command_queue Commands =
      clCreateCommandQueueWithProperties(Context, Device, nullptr, nullptr);
  cl_mem Memory =
      clCreateBuffer(Context, CL_MEM_READ_WRITE, Bytes, nullptr, nullptr);
  {
    const sycl::context Adopted = sycl::make_context<OpenCL>(Context);
    sycl::queue Queue = sycl::make_queue<OpenCL>(Commands, Adopted);
    sycl::buffer<int> Data = sycl::make_buffer<OpenCL, int>(Memory, Adopted);
    expect(Data.size() == Length);
    mixKernels(Queue, Data);

    cl_event Signal = clCreateUserEvent(Context, nullptr);
    const sycl::event Later =
        Queue.single_task(sycl::make_event<OpenCL>(Signal, Adopted), [] {});
    cl_event Done = sycl::get_native<OpenCL>(Later)[0];
    expect(!isComplete(Later));
    clSetUserEventStatus(Signal, CL_COMPLETE);
    expect(clWaitForEvents(1, &Done) == 0 && isComplete(Later));
    clReleaseEvent(Done);
    clReleaseEvent(Signal);
    expectError(sycl::errc::invalid, [&] {
      sycl::make_queue<OpenCL>(Commands, sycl::context(sycl::device()));
    });
  }
  int Got[Length];
  expect(clEnqueueReadBuffer(Commands, Memory, CL_TRUE, 0, Bytes, Got, 0,
                             nullptr, nullptr) == 0);
  expect(Got[0] == 214 && Got[63] == 312);
  clReleaseMemObject(Memory);
  clReleaseCommandQueue(Commands);
  clReleaseContext(Context);
}

int main() {
  startFromSYCL();
  startFromOpenCL();
}
