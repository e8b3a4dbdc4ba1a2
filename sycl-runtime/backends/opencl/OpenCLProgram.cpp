//===- OpenCLProgram.cpp - SPIR-V, built by a driver ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLProgram.h"
#include "CPUDrivers.h"
#include "SignalBlock.h"
#include <algorithm>
#include <cstring>
#include <pthread.h>

namespace scythe::runtime::opencl {

OpenCLProgram::~OpenCLProgram() {
  for (const auto &[Key, Module] : Modules)
    Owner.Calls.ReleaseProgram(Module);
}

/// Fills in what a module leaves to the device and the launch.
static void complete(std::vector<std::uint32_t> &Words,
                     const OpenCLDevice &Device, image::IdKind Ids) {
  // The first word of an instruction has its length and its opcode.
  constexpr std::size_t HeaderWords = 5;
  constexpr std::uint32_t ExecutionMode = 4 << 16 | 16, SubGroupSize = 35,
                          SpecConstant = 4 << 16 | 50, Function = 5 << 16 | 54,
                          Inline = 1, DontInline = 2;
  const std::uint32_t LargestSubGroup = Device.Info.SubGroupSizes.back();
  // Mesa takes a generic pointer for a global one in a function that stays a
  // call, and llvmpipe crashes on some calls.
  // See test/Workarounds/Drivers/mesa-misreads-generic-parameter.spvasm.
  const bool InlinesAll = Device.isMesa();
  for (std::size_t At = HeaderWords; At + 3 < Words.size();
       At += std::max(Words[At] >> 16, 1U))
    // The runtime has refused kernels that require a size which the device
    // lacks, so any such size here is the compiler's default.
    if (Words[At] == ExecutionMode && Words[At + 2] == SubGroupSize)
      Words[At + 3] = std::min(Words[At + 3], LargestSubGroup);
    else if (Words[At] == SpecConstant)
      Words[At + 3] = static_cast<std::uint32_t>(Ids);
    else if (Words[At] == Function && InlinesAll)
      Words[At + 3] = (Words[At + 3] & ~DontInline) | Inline;
}

ProgramHandle OpenCLProgram::build(const image::Kernel &Compiled,
                                   image::IdKind Ids) const {
  const Driver &Calls = Owner.Calls;
  std::vector<std::uint32_t> Words(Compiled.Code.Count / sizeof(std::uint32_t));
  const std::size_t Bytes = Words.size() * sizeof(Words[0]);
  std::memcpy(Words.data(), Code.array<char>(Compiled.Code).Data, Bytes);
  complete(Words, Owner, Ids);

  // PoCL forks here, and exit from a handler would wait for the lock of fork.
  // See test/Workarounds/Drivers/pocl-forks-to-build.spvasm.
  const SignalBlock WhileBuilding;
  Status Result = Success;
  ProgramHandle Built =
      Calls.CreateProgramWithIL(Owner.context(), Words.data(), Bytes, &Result);
  std::string Log;
  if (Result == Success) {
    const bool IsExact =
        !(Compiled.Flags & image::HasFastMath) &&
        (Owner.value<Bits>(Query::FloatFeatures) & ExactDivideAndSqrt);
    Result = Calls.BuildProgram(
        Built, 1, &Owner.Handle,
        IsExact ? "-cl-fp32-correctly-rounded-divide-sqrt" : "", nullptr,
        nullptr);
    if (Result == Success)
      return Built;
    Log = queryText(Calls.GetProgramBuildInfo, Built, Owner.Handle,
                    Query::BuildLog);
    Calls.ReleaseProgram(Built);
  }
  throw Error(Error::Build,
              "the OpenCL driver cannot build its SPIR-V (error " +
                  std::to_string(Result) +
                  "); update the driver, or choose another device with "
                  "ONEAPI_DEVICE_SELECTOR" +
                  (Log.empty() ? "" : ". The driver says:\n" + Log));
}

/// PoCL keeps a whole group's private memory on a thread's stack, and does not
/// check that it fits. See test/Workarounds/Drivers/pocl-overflows-stack.cl.
static void fitIntoStack(Kernel &Code, const image::Kernel &Compiled) {
  constexpr std::size_t DriversOwn = 256 << 10;
  pthread_attr_t Defaults;
  std::size_t Stack = 0;
  pthread_attr_init(&Defaults);
  pthread_attr_getstacksize(&Defaults, &Stack);
  pthread_attr_destroy(&Defaults);
  const std::uint64_t Room =
      std::max(Stack / 2, Stack - std::min(Stack, DriversOwn));
  const std::uint64_t Fitting =
      Room / std::max(Compiled.PrivateBytesPerItem, 1U);
  if (Fitting == 0)
    throw Error(Error::Build,
                "it needs " +
                    std::to_string(Compiled.PrivateBytesPerItem >> 10) +
                    " KiB of private memory, but the driver has room for " +
                    std::to_string(Room >> 10) +
                    " KiB; raise 'ulimit -s', or use the native CPU");
  Code.MaxGroupItems = std::min(Code.MaxGroupItems, Fitting);
}

/// A GPU's driver may pass over the size that a module asks for, and sub-group
/// functions would then give wrong results. PoCL obeys, but answers otherwise:
/// see test/Workarounds/Drivers/pocl-misreports-sub-group-size.cl.
static void checkSubGroupSize(const OpenCLDevice &Owner,
                              const OpenCLKernel &Code,
                              const image::Kernel &Compiled) {
  if (!(Compiled.Flags & image::UsesSubGroups) ||
      (Compiled.Flags & image::EmulatesSubGroups) ||
      Owner.Info.Kind == DeviceKind::CPU || isPoCL(Owner.Info) ||
      !Owner.Calls.GetKernelSubGroupInfo)
    return;
  const std::size_t Row = std::max<std::size_t>(Code.MaxGroupItems, 1);
  const auto Size = queryValue<std::size_t>(
      Owner.Calls.GetKernelSubGroupInfo, Code.Handle, Owner.Handle,
      Query::KernelSubGroupSize, sizeof(Row), &Row);
  const std::size_t Required = Compiled.Required.SubGroupSize;
  if (Size > (Required ? Required : CompiledSubGroupSize) ||
      (Size && Size < std::min(Required, Row)))
    throw Error(Error::KernelNotSupported,
                "the driver gives it sub-groups of " + std::to_string(Size) +
                    " work-items, but it needs " +
                    (Required ? std::to_string(Required) : "at most 32") +
                    "; choose another device, or another back end for this "
                    "one");
}

std::unique_ptr<Kernel>
OpenCLProgram::createKernel(const KernelEntry &Entry,
                            const image::Kernel &Compiled) {
  return createForm(Entry, Compiled,
                    Owner.Info.Kind == DeviceKind::CPU
                        ? image::IdKind::FromDriver
                        : image::IdKind::Narrow);
}

std::unique_ptr<OpenCLKernel>
OpenCLProgram::createForm(const KernelEntry &Entry,
                          const image::Kernel &Compiled, image::IdKind Ids) {
  if (hasCompilerShutDown(Owner.Info))
    throw Error(Error::Build, "the program is exiting, and the driver can no "
                              "longer compile; launch the kernel before main "
                              "returns, or set ONEAPI_DEVICE_SELECTOR=opencl:* "
                              "so that the driver outlives static objects");
  if (Owner.isMesa() && (Compiled.Flags & image::NotForMesa))
    throw Error(Error::KernelNotSupported,
                "it needs a writable variable in global memory, which Mesa "
                "lacks; a constant that holds addresses is one if it has over "
                "16 KiB, or the kernel is very large");
  const std::lock_guard Guard(Lock);
  const std::pair Key(Compiled.Code.Offset, Ids);
  auto Found = Modules.find(Key);
  if (Found == Modules.end())
    Found = Modules.emplace(Key, build(Compiled, Ids)).first;
  auto Created =
      std::make_unique<OpenCLKernel>(Owner, Found->second, Entry.__key);
  if (Ids == image::IdKind::Narrow)
    Created->WideSource = this;
  checkSubGroupSize(Owner, *Created, Compiled);
  if (isPoCL(Owner.Info))
    fitIntoStack(*Created, Compiled);
  return Created;
}

OpenCLKernel::OpenCLKernel(OpenCLDevice &Owner, ProgramHandle Module,
                           const char *Symbol)
    : Calls(Owner.Calls) {
  Status Result = Success;
  Handle = Calls.CreateKernel(Module, Symbol, &Result);
  check(Result, "load the kernel");

  const auto Limit = [&](Query What) {
    return queryValue<std::uint64_t>(Calls.GetKernelWorkGroupInfo, Handle,
                                     Owner.Handle, What);
  };
  MaxGroupItems = Limit(Query::KernelGroupItems);
  PrivateBytes = Limit(Query::KernelPrivateBytes);
  Lanes = Limit(Query::KernelGroupMultiple);
}

OpenCLKernel &OpenCLKernel::formFor(const Launch &Work) {
  // A plain range is rounded up to whole groups.
  constexpr std::uint64_t Longest = UINT32_MAX - UINT16_MAX;
  if (!WideSource || (Work.GlobalOffset == Size3{} &&
                      *std::max_element(Work.GlobalSize.begin(),
                                        Work.GlobalSize.end()) <= Longest))
    return *this;
  const std::lock_guard Guard(Lock);
  if (!Wide)
    Wide = WideSource->createForm(*Entry, *Compiled, image::IdKind::Wide);
  return *Wide;
}

} // namespace scythe::runtime::opencl
