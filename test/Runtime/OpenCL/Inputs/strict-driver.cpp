//===- strict-driver.cpp - An OpenCL driver that forgives nothing ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Stands in for libOpenCL.so.1. It prints what it is asked to do, runs no
/// kernel, and refuses what a real GPU might where CPU drivers don't. MOCK_IL
/// and MOCK_EXTENSIONS replace those device properties, and MOCK_BUILD_LOG
/// makes builds fail.
//===----------------------------------------------------------------------===//

#include "backends/opencl/Driver.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <map>
#include <set>

using namespace scythe::runtime::opencl;
using std::size_t;

namespace scythe::runtime::opencl {
struct OpaqueKernel {
  std::map<unsigned, size_t> ArgumentBytes;
  std::set<Query> IndirectAccess;
};
} // namespace scythe::runtime::opencl

namespace {

constexpr size_t MostBytes = 1024, MostArguments = 128;

template <class Handle> Handle anyHandle(Status *Result = nullptr) {
  static char Object;
  if (Result)
    *Result = Success;
  return reinterpret_cast<Handle>(&Object);
}

const char *setting(const char *Name, const char *Default) {
  const char *Value = std::getenv(Name);
  return Value ? Value : Default;
}

struct Reply {
  size_t Room;
  void *Into;
  size_t *Needed;

  Status bytes(const void *From, size_t Size) const {
    if (Needed)
      *Needed = Size;
    if (Into && Room < Size)
      return InvalidValue;
    if (Into)
      std::memcpy(Into, From, Size);
    return Success;
  }
  template <class T> Status value(const T &Value) const {
    return bytes(&Value, sizeof(Value));
  }
  Status text(const char *Text) const {
    return bytes(Text, std::strlen(Text) + 1);
  }
};

template <class Handle> Status listOne(Handle *Handles, unsigned *Count) {
  if (Handles)
    *Handles = anyHandle<Handle>();
  if (Count)
    *Count = 1;
  return Success;
}

void *allocate(size_t Bytes, unsigned Alignment) {
  return Alignment > 128 ? nullptr
                         : std::aligned_alloc(128, (Bytes + 127) / 128 * 128);
}

} // namespace

extern "C" {

Status clGetPlatformIDs(unsigned, PlatformHandle *Handles, unsigned *Count) {
  return listOne(Handles, Count);
}
Status clGetDeviceIDs(PlatformHandle, Bits, unsigned, DeviceHandle *Handles,
                      unsigned *Count) {
  return listOne(Handles, Count);
}
Status clGetPlatformInfo(PlatformHandle, Query, size_t Room, void *Into,
                         size_t *Needed) {
  return Reply{Room, Into, Needed}.text("Strict platform");
}
void *clGetExtensionFunctionAddressForPlatform(PlatformHandle,
                                               const char *Name) {
  return dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), Name);
}

Status clGetDeviceInfo(DeviceHandle, Query What, size_t Room, void *Into,
                       size_t *Needed) {
  const Reply Answer = {Room, Into, Needed};
  switch (What) {
  case Query::DeviceName:
    return Answer.text("Strict device");
  case Query::DeviceType:
    return Answer.value(GPUDevice);
  case Query::ILVersions:
    return Answer.text(setting("MOCK_IL", "SPIR-V_1.0 SPIR-V_1.4"));
  case Query::Extensions:
    return Answer.text(
        setting("MOCK_EXTENSIONS", "cl_intel_unified_shared_memory"));
  case Query::AddressBits:
  case Query::ComputeUnits:
    return Answer.value(64U);
  case Query::MaxGroupItems:
  case Query::MaxParameterBytes:
  case Query::LocalMemoryBytes:
    return Answer.value(MostBytes);
  case Query::MaxGroupSize:
    return Answer.value<size_t[3]>({256, 256, 256});
  case Query::SubGroupSizes:
    return Answer.value<size_t[2]>({8, 16});
  case Query::MaxAllocationBytes:
  case Query::GlobalMemoryBytes:
  case Query::SharedMemoryFeatures:
    return Answer.value(Bits(1) << 30 | 1);
  default:
    return InvalidValue;
  }
}

ProgramHandle clCreateProgramWithIL(ContextHandle, const void *Code,
                                    size_t Bytes, Status *Result) {
  constexpr std::uint32_t ExecutionMode = 4 << 16 | 16, SubGroupSize = 35;
  const auto *Words = static_cast<const std::uint32_t *>(Code);
  std::printf("build");
  for (size_t At = 5; At < Bytes / 4; At += Words[At] >> 16)
    if (Words[At] == ExecutionMode && Words[At + 2] == SubGroupSize)
      std::printf(" with sub-groups of %u", Words[At + 3]);
  std::printf("\n");
  return anyHandle<ProgramHandle>(Result);
}
Status clBuildProgram() {
  return Status(std::getenv("MOCK_BUILD_LOG") ? -11 : 0);
}
Status clGetProgramBuildInfo(ProgramHandle, DeviceHandle, Query, size_t Room,
                             void *Into, size_t *Needed) {
  return Reply{Room, Into, Needed}.text(setting("MOCK_BUILD_LOG", ""));
}

KernelHandle clCreateKernel(ProgramHandle, const char *, Status *Result) {
  *Result = Success;
  return new OpaqueKernel;
}
Status clReleaseKernel(KernelHandle Kernel) {
  delete Kernel;
  return Success;
}
Status clSetKernelExecInfo(KernelHandle Kernel, Query What, size_t,
                           const void *Value) {
  if (*static_cast<const unsigned *>(Value))
    Kernel->IndirectAccess.insert(What);
  return Success;
}
Status clSetKernelArg(KernelHandle Kernel, unsigned Index, size_t Bytes,
                      const void *Value) {
  Kernel->ArgumentBytes[Index] = Value ? Bytes : sizeof(void *);
  return Bytes ? Success : InvalidArgumentSize;
}
Status clSetKernelArgMemPointerINTEL(KernelHandle Kernel, unsigned Index,
                                     const void *Pointer) {
  return clSetKernelArg(Kernel, Index, sizeof(Pointer), &Pointer);
}

Status clEnqueueNDRangeKernel(QueueHandle, KernelHandle Kernel, unsigned,
                              const size_t *, const size_t *Global,
                              const size_t *Local) {
  size_t Bytes = 0;
  for (const auto &[Index, Size] : Kernel->ArgumentBytes) {
    const size_t Alignment = std::min<size_t>(Size & -Size, 8);
    Bytes = (Bytes + Alignment - 1) / Alignment * Alignment + Size;
  }
  for (int D = 0; D < 3; ++D)
    if (!Global[D] || !Local[D] || Global[D] % Local[D])
      return InvalidGroupSize;
  if (Bytes > MostBytes || Kernel->ArgumentBytes.size() > MostArguments)
    return OutOfResources;
  std::printf("launch %zux%zu with %zu arguments, %zu bytes, %zu kinds of "
              "indirect access\n",
              Global[0], Global[1], Kernel->ArgumentBytes.size(), Bytes,
              Kernel->IndirectAccess.size());
  return Success;
}

void *clHostMemAllocINTEL(ContextHandle, const Bits *, size_t Bytes,
                          unsigned Alignment) {
  return allocate(Bytes, Alignment);
}
void *clDeviceMemAllocINTEL(ContextHandle, DeviceHandle, const Bits *,
                            size_t Bytes, unsigned Alignment) {
  return allocate(Bytes, Alignment);
}
[[gnu::alias("clDeviceMemAllocINTEL")]] decltype(clDeviceMemAllocINTEL)
    clSharedMemAllocINTEL;
Status clMemFreeINTEL(ContextHandle, void *Memory) {
  std::free(Memory);
  return Success;
}
Status clEnqueueMemcpyINTEL(QueueHandle, unsigned, void *To, const void *From,
                            size_t Bytes) {
  std::memcpy(To, From, Bytes);
  return Success;
}

ContextHandle clCreateContext(const void *, unsigned, const DeviceHandle *,
                              void *, void *, Status *Result) {
  return anyHandle<ContextHandle>(Result);
}
QueueHandle clCreateCommandQueueWithProperties(ContextHandle, DeviceHandle,
                                               const Bits *, Status *Result) {
  return anyHandle<QueueHandle>(Result);
}

#define SUCCEEDS(Name)                                                         \
  Status Name() { return Success; }
SUCCEEDS(clEnqueueBarrierWithWaitList)
SUCCEEDS(clEnqueueMarkerWithWaitList)
SUCCEEDS(clEnqueueMemFillINTEL)
SUCCEEDS(clFinish)
SUCCEEDS(clFlush)
SUCCEEDS(clGetEventInfo)
SUCCEEDS(clGetEventProfilingInfo)
SUCCEEDS(clGetKernelWorkGroupInfo)
SUCCEEDS(clReleaseCommandQueue)
SUCCEEDS(clReleaseEvent)
SUCCEEDS(clReleaseProgram)
SUCCEEDS(clWaitForEvents)
}
