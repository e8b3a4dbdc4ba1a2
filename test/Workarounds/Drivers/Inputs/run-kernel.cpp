//===- run-kernel.cpp - Runs a kernel on OpenCL, without Scythe -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Usage: run-kernel FILE ITEMS GROUP-ITEMS [MODE]
///
/// Builds OpenCL C or SPIR-V for the first device, and launches `test(global
/// uint *)` on words that count up from zero. It prints the first 64 of them.
///
///   describe  prints what the driver says of the kernel's sub-groups
///   at-exit   builds and launches again, in a handler older than the driver
///   fork      has a forked child exit while the kernel runs
//===----------------------------------------------------------------------===//

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

static char Code[1 << 20];
static std::size_t CodeBytes, Items, GroupItems;
static cl_device_id Device;
static cl_context Context;
static cl_command_queue Queue;
static cl_int Status;

static void check(cl_int Result, const char *Step) {
  if (Result == CL_SUCCESS)
    return;
  std::printf("cannot %s: error %d\n", Step, Result);
  std::_Exit(1);
}

static cl_kernel build() {
  const char *Text = Code;
  cl_program Program =
      std::memcmp(Code, "\x03\x02\x23\x07", 4) == 0
          ? clCreateProgramWithIL(Context, Code, CodeBytes, &Status)
          : clCreateProgramWithSource(Context, 1, &Text, nullptr, &Status);
  check(Status, "read the program");
  Status =
      clBuildProgram(Program, 1, &Device, "-cl-std=CL3.0", nullptr, nullptr);
  if (Status != CL_SUCCESS) {
    static char Log[1 << 16];
    clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG, sizeof(Log),
                          Log, nullptr);
    std::puts(Log);
  }
  check(Status, "build");
  cl_kernel Kernel = clCreateKernel(Program, "test", &Status);
  check(Status, "find the kernel");
  return Kernel;
}

/// A CPU driver works on them in place.
alignas(4096) static cl_uint Words[1024];

static cl_mem start(cl_kernel Kernel) {
  for (cl_uint I = 0; I < 1024; ++I)
    Words[I] = I;
  cl_mem Buffer = clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, sizeof(Words),
                                 Words, &Status);
  check(Status, "allocate");
  check(clSetKernelArg(Kernel, 0, sizeof(cl_mem), static_cast<void *>(&Buffer)),
        "pass the words");
  check(clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Items, &GroupItems,
                               0, nullptr, nullptr),
        "launch");
  check(clFlush(Queue), "launch");
  return Buffer;
}

static void finish(cl_mem Buffer) {
  cl_uint First[64];
  check(clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0, sizeof(First), First, 0,
                            nullptr, nullptr),
        "read the words");
  std::printf("words:");
  for (const cl_uint Word : First)
    std::printf(" %u", Word);
  std::puts("");
}

static void printSubGroupSize(cl_kernel Kernel) {
  std::size_t Size = 0;
  check(clGetKernelSubGroupInfo(
            Kernel, Device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
            sizeof(GroupItems), &GroupItems, sizeof(Size), &Size, nullptr),
        "query the sub-group size");
  std::printf("sub-group size: %zu\n", Size);
}

/// The kernel sets the first word, and runs until the second is cleared.
static void exitInChild() {
  while (__atomic_load_n(&Words[0], __ATOMIC_ACQUIRE) == 0)
    usleep(1000);
  const pid_t Child = fork();
  if (Child == 0) {
    alarm(2);
    std::exit(0);
  }
  int How = 0;
  waitpid(Child, &How, 0);
  std::printf("child: %s\n",
              WIFSIGNALED(How) ? strsignal(WTERMSIG(How)) : "exited");
  __atomic_store_n(&Words[1], 0, __ATOMIC_RELEASE);
}

int main(int Count, char **Arguments) {
  std::FILE *File = Count >= 4 ? std::fopen(Arguments[1], "rb") : nullptr;
  if (!File)
    return 2;
  CodeBytes = std::fread(Code, 1, sizeof(Code) - 1, File);
  std::fclose(File);
  Items = std::strtoull(Arguments[2], nullptr, 0);
  GroupItems = std::strtoull(Arguments[3], nullptr, 0);
  const auto IsMode = [&](const char *Name) {
    return Count > 4 && std::strcmp(Arguments[4], Name) == 0;
  };

  // What was printed must survive a crash.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  pthread_atfork([] { std::puts("forking"); }, nullptr, nullptr);
  if (IsMode("at-exit"))
    std::atexit([] {
      std::puts("exiting");
      finish(start(build()));
    });

  cl_platform_id Platform = nullptr;
  check(clGetPlatformIDs(1, &Platform, nullptr), "find the driver");
  check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr),
        "find a device");
  Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Status);
  check(Status, "create a context");
  Queue = clCreateCommandQueueWithProperties(Context, Device, nullptr, &Status);
  check(Status, "create a queue");

  std::puts("building");
  cl_kernel Kernel = build();
  std::puts("built");
  if (IsMode("describe"))
    printSubGroupSize(Kernel);
  cl_mem Buffer = start(Kernel);
  if (IsMode("fork"))
    exitInChild();
  finish(Buffer);
}
