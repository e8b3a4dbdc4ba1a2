//===- strict-driver.cpp - An OpenCL driver that forgives nothing ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Stands in for libOpenCL.so.1. It prints what it is asked to do, runs no
/// kernel, and refuses what a real GPU might where CPU drivers don't. MOCK_IL
/// and MOCK_EXTENSIONS replace those device properties, and MOCK_BUILD_LOG
/// makes builds fail. MOCK_MODULE gets the last module that was built.
/// MOCK_LAUNCH is "crash" or "hang", and the settings that
/// are read as numbers are other properties.
//===----------------------------------------------------------------------===//

#include "backends/opencl/Driver.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <map>
#include <set>
#include <string_view>
#include <unistd.h>
#include <vector>

using namespace scythe::runtime::opencl;
using std::size_t;

namespace scythe::runtime::opencl {
struct OpaqueKernel {
  std::map<unsigned, size_t> ArgumentBytes;
  std::set<Query> IndirectAccess;
  std::map<unsigned, Bits> Pointers;
  std::set<Bits> Named;
};

/// SVM or a buffer. The host can touch only fine-grained SVM.
struct OpaqueMemory {
  ContextHandle Context;
  Bits Address;
  std::vector<char> Bytes;
  bool IsFine;
  /// A launch that was given it has not been waited for.
  bool IsBusy = false;
};

struct OpaqueQueue {
  ContextHandle Context;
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

Bits number(const char *Name, Bits Default) {
  const char *Value = std::getenv(Name);
  return Value ? std::strtoull(Value, nullptr, 0) : Default;
}

[[noreturn]] void refuse(const char *What) {
  std::printf("the driver refuses %s\n", What);
  std::fflush(stdout);
  std::_Exit(3);
}

void *allocate(size_t Bytes, unsigned Alignment) {
  return Alignment > 128 ? nullptr
                         : std::aligned_alloc(128, (Bytes + 127) / 128 * 128);
}

auto &Listed = *new std::map<Bits, OpaqueMemory, std::greater<>>;

OpaqueMemory *listed(Bits Address) {
  const auto Found = Listed.lower_bound(Address);
  return Found != Listed.end() &&
                 Address - Found->first < Found->second.Bytes.size()
             ? &Found->second
             : nullptr;
}

/// Each context has addresses of its own, unless MOCK_ADDRESS gives the first.
OpaqueMemory &addListed(ContextHandle Context, size_t Size, bool IsFine) {
  static std::map<ContextHandle, Bits> Next;
  Bits &Free =
      Next.try_emplace(Context, number("MOCK_ADDRESS", (Next.size() + 1) << 44))
          .first->second;
  const Bits Address =
      IsFine ? reinterpret_cast<Bits>(allocate(Size, 0)) : Free;
  Free += (Size + 4095) & -4096;
  return Listed[Address] = {Context, Address, std::vector<char>(Size), IsFine};
}

char *bytesOf(QueueHandle Queue, MemoryHandle Memory, size_t Offset,
              size_t Size) {
  if (Memory->Context != Queue->Context)
    refuse("memory of another context");
  if (Offset + Size > Memory->Bytes.size())
    refuse("a range outside its memory");
  return Memory->Bytes.data() + Offset;
}

char *bytesAt(QueueHandle Queue, const void *Pointer, size_t Size) {
  const auto Address = reinterpret_cast<Bits>(Pointer);
  OpaqueMemory *Memory = listed(Address);
  return Memory && !Memory->IsFine
             ? bytesOf(Queue, Memory, Address - Memory->Address, Size)
             : static_cast<char *>(const_cast<void *>(Pointer));
}

Status fill(char *To, const void *Pattern, size_t PatternSize, size_t Size) {
  for (size_t At = 0; At < Size; At += PatternSize)
    std::memcpy(To + At, Pattern, PatternSize);
  return Success;
}

/// A kernel must be told of all its context's memory, and of no other.
void checkPointers(QueueHandle Queue, KernelHandle Kernel) {
  std::set<Bits> Own;
  for (auto &[Address, Memory] : Listed)
    if (Memory.Context == Queue->Context) {
      Own.insert(Address);
      Memory.IsBusy = true;
    }
  if (Own != Kernel->Named)
    refuse("a launch that does not name the allocations");
  for (const auto &[Index, Address] : Kernel->Pointers)
    if (!listed(Address) || listed(Address)->Context != Queue->Context)
      refuse("an argument that the device cannot reach");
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

template <class Handle>
Status list(const char *Setting, Handle *Handles, unsigned *Count) {
  static char Objects[8];
  const unsigned Wanted = number(Setting, 1);
  for (unsigned I = 0; Handles && I < Wanted; ++I)
    Handles[I] = reinterpret_cast<Handle>(&Objects[I]);
  if (Count)
    *Count = Wanted;
  return Success;
}

} // namespace

extern "C" {

Status clGetPlatformIDs(unsigned, PlatformHandle *Handles, unsigned *Count) {
  return list("MOCK_PLATFORMS", Handles, Count);
}
Status clGetDeviceIDs(PlatformHandle, Bits, unsigned, DeviceHandle *Handles,
                      unsigned *Count) {
  return list("MOCK_DEVICES", Handles, Count);
}
Status clGetPlatformInfo(PlatformHandle, Query, size_t Room, void *Into,
                         size_t *Needed) {
  return Reply{Room, Into, Needed}.text(
      setting("MOCK_PLATFORM", "Strict platform"));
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
  case Query::HostMemoryFeatures:
    return Answer.value(number("MOCK_HOST_MEMORY", 1));
  case Query::SVMFeatures:
    return Answer.value(number("MOCK_SVM", 0));
  case Query::FloatFeatures:
    return Answer.value(number("MOCK_FLOATS", 0x3f));
  case Query::AtomicFeatures:
    return Answer.value(number("MOCK_ATOMICS", 0x7f));
  default:
    return InvalidValue;
  }
}

ProgramHandle clCreateProgramWithIL(ContextHandle, const void *Code,
                                    size_t Bytes, Status *Result) {
  constexpr std::uint32_t ExecutionMode = 4 << 16 | 16, SubGroupSize = 35;
  const auto *Words = static_cast<const std::uint32_t *>(Code);
  std::printf("build");
  if (const char *Path = std::getenv("MOCK_MODULE"))
    std::ofstream(Path).write(static_cast<const char *>(Code),
                              static_cast<std::streamsize>(Bytes));
  for (size_t At = 5; At < Bytes / 4; At += Words[At] >> 16)
    if (Words[At] == ExecutionMode && Words[At + 2] == SubGroupSize)
      std::printf(" with sub-groups of %u", Words[At + 3]);
  std::printf("\n");
  return anyHandle<ProgramHandle>(Result);
}
Status clBuildProgram(ProgramHandle, unsigned, const DeviceHandle *,
                      const char *Options) {
  if (*Options)
    std::printf("options: %s\n", Options);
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
Status clSetKernelExecInfo(KernelHandle Kernel, Query What, size_t Size,
                           const void *Value) {
  const auto *First = static_cast<const Bits *>(Value);
  if (What ==
      (number("MOCK_SVM", 0) ? Query::SVMPointers : Query::DevicePointers))
    Kernel->Named = {First, First + Size / sizeof(Bits)};
  else if (*static_cast<const unsigned *>(Value))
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
Status clSetKernelArgDevicePointerEXT(KernelHandle Kernel, unsigned Index,
                                      Bits Address) {
  Kernel->Pointers[Index] = Address;
  return clSetKernelArg(Kernel, Index, sizeof(Address), &Address);
}
[[gnu::alias(
    "clSetKernelArgDevicePointerEXT")]] decltype(clSetKernelArgDevicePointerEXT)
    clSetKernelArgSVMPointer;
Status clGetKernelWorkGroupInfo(KernelHandle, DeviceHandle, Query What,
                                size_t Room, void *Into, size_t *Needed) {
  return Reply{Room, Into, Needed}.value(
      What == Query::KernelGroupMultiple ? number("MOCK_LANES", 16) : 0);
}
Status clGetKernelSubGroupInfo(KernelHandle, DeviceHandle, Query, size_t,
                               const void *, size_t Room, void *Into,
                               size_t *Needed) {
  return Reply{Room, Into, Needed}.value(number("MOCK_LANES", 16));
}

Status clEnqueueNDRangeKernel(QueueHandle Queue, KernelHandle Kernel, unsigned,
                              const size_t *, const size_t *Global,
                              const size_t *Local) {
  const std::string_view Mishap = setting("MOCK_LAUNCH", "");
  if (Mishap == "crash")
    std::abort();
  while (Mishap == "hang")
    pause();
  checkPointers(Queue, Kernel);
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
  if (std::getenv("MOCK_LANES"))
    std::printf("groups of %zu\n", Local[0] * Local[1] * Local[2]);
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

void *clSVMAlloc(ContextHandle Context, Bits Flags, size_t Size, unsigned) {
  const bool IsFine = Flags & 1 << 10, HasAtomics = Flags & 1 << 11;
  if ((IsFine * 2 | HasAtomics * 8) & ~number("MOCK_SVM", 0))
    refuse("a kind of SVM that it lacks");
  return reinterpret_cast<void *>( // NOLINT(performance-no-int-to-ptr)
      addListed(Context, Size, IsFine).Address);
}
void clSVMFree(ContextHandle, void *Memory) {
  if (Listed.extract(reinterpret_cast<Bits>(Memory)).mapped().IsBusy)
    refuse("to free SVM that a pending launch was given");
}
Status clEnqueueSVMMemcpy(QueueHandle Queue, unsigned, void *To,
                          const void *From, size_t Size) {
  std::memcpy(bytesAt(Queue, To, Size), bytesAt(Queue, From, Size), Size);
  return Success;
}
Status clEnqueueSVMMemFill(QueueHandle Queue, void *To, const void *Pattern,
                           size_t PatternSize, size_t Size) {
  if (!listed(reinterpret_cast<Bits>(To)))
    refuse("to fill ordinary memory");
  return fill(bytesAt(Queue, To, Size), Pattern, PatternSize, Size);
}

MemoryHandle clCreateBufferWithProperties(ContextHandle Context,
                                          const Bits *Properties, Bits,
                                          size_t Size) {
  if (Properties[0] != 0x5000 || !Properties[1])
    refuse("a buffer without an address");
  return &addListed(Context, Size, /*IsFine=*/false);
}
Status clGetMemObjectInfo(MemoryHandle Buffer, Query, size_t Room, void *Into,
                          size_t *Needed) {
  return Reply{Room, Into, Needed}.value(Buffer->Address);
}
Status clReleaseMemObject(MemoryHandle Buffer) {
  Listed.erase(Bits{Buffer->Address});
  return Success;
}
Status clEnqueueReadBuffer(QueueHandle Queue, MemoryHandle From, unsigned,
                           size_t Offset, size_t Size, void *To) {
  std::memcpy(To, bytesOf(Queue, From, Offset, Size), Size);
  return Success;
}
Status clEnqueueWriteBuffer(QueueHandle Queue, MemoryHandle To, unsigned,
                            size_t Offset, size_t Size, const void *From) {
  std::memcpy(bytesOf(Queue, To, Offset, Size), From, Size);
  return Success;
}
Status clEnqueueCopyBuffer(QueueHandle Queue, MemoryHandle From,
                           MemoryHandle To, size_t FromOffset, size_t ToOffset,
                           size_t Size) {
  std::memcpy(bytesOf(Queue, To, ToOffset, Size),
              bytesOf(Queue, From, FromOffset, Size), Size);
  return Success;
}
Status clEnqueueFillBuffer(QueueHandle Queue, MemoryHandle To,
                           const void *Pattern, size_t PatternSize,
                           size_t Offset, size_t Size) {
  return fill(bytesOf(Queue, To, Offset, Size), Pattern, PatternSize, Size);
}

ContextHandle clCreateContext(const void *, unsigned, const DeviceHandle *,
                              void *, void *, Status *Result) {
  *Result = Success;
  return reinterpret_cast<ContextHandle>(new char);
}
QueueHandle clCreateCommandQueueWithProperties(ContextHandle Context,
                                               DeviceHandle, const Bits *,
                                               Status *Result) {
  *Result = Success;
  return new OpaqueQueue{Context};
}
Status clFinish(QueueHandle Queue) {
  for (auto &[Address, Memory] : Listed)
    Memory.IsBusy &= Memory.Context != Queue->Context;
  return Success;
}

#define SUCCEEDS(Name)                                                         \
  Status Name() { return Success; }
SUCCEEDS(clEnqueueBarrierWithWaitList)
SUCCEEDS(clEnqueueMarkerWithWaitList)
SUCCEEDS(clEnqueueMemFillINTEL)
SUCCEEDS(clFlush)
SUCCEEDS(clGetEventInfo)
SUCCEEDS(clGetEventProfilingInfo)
SUCCEEDS(clReleaseCommandQueue)
SUCCEEDS(clReleaseEvent)
SUCCEEDS(clReleaseProgram)
SUCCEEDS(clWaitForEvents)
}
