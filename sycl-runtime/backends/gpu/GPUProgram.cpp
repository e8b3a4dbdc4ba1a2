//===- GPUProgram.cpp - Loaded GPU code -----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUProgram.h"

namespace scythe::runtime::gpu {

static int attributeOf(const Driver &Calls, FunctionHandle Function,
                       FunctionAttribute Which) {
  int Value = 0;
  Calls.check(Calls.getFunctionAttribute(&Value, Which, Function),
              "query a kernel");
  return Value;
}

GPUProgram::GPUProgram(GPUDevice &Owner, const Image &Code)
    : Owner(Owner), Code(Code) {
  Owner.enter();
  ModuleHandle Module = Owner.loadModule(Code, 0);
  ModulesByGroupItems.emplace(0, Module);
  // CUDA loads a function when it is first asked for, and then waits for the
  // kernels that are running, one of which may be waiting for that function.
  for (const image::Kernel &Each : Code.kernels()) {
    FunctionHandle Loaded = nullptr;
    Owner.Calls.getFunction(&Loaded, Module,
                            std::string(Code.text(Each.Key)).c_str());
  }
}

GPUProgram::~GPUProgram() {
  if (Owner.makeCurrent() == Success)
    for (const auto &[GroupItems, Module] : ModulesByGroupItems)
      Owner.Calls.unloadModule(Module);
}

std::unique_ptr<Kernel>
GPUProgram::createKernel(const KernelEntry &, const image::Kernel &Compiled) {
  if (Compiled.Flags & image::UsesPrintf)
    Owner.MayPrint = true;
  return std::make_unique<GPUKernel>(*this, Code.text(Compiled.Key).data());
}

FunctionHandle GPUProgram::function(const char *Symbol, unsigned GroupItems) {
  const Driver &Calls = Owner.enter();
  const std::lock_guard Guard(Lock);
  auto Found = ModulesByGroupItems.find(GroupItems);
  if (Found == ModulesByGroupItems.end())
    Found = ModulesByGroupItems
                .emplace(GroupItems, Owner.loadModule(Code, GroupItems))
                .first;
  FunctionHandle Function = nullptr;
  Calls.check(Calls.getFunction(&Function, Found->second, Symbol),
              "load the kernel");
  Owner.allowLocalMemory(Function,
                         static_cast<int>(Owner.Info.LocalMemoryBytes) -
                             attributeOf(Calls, Function, StaticSharedBytes));
  return Function;
}

GPUKernel::GPUKernel(GPUProgram &Source, const char *Symbol)
    : Source(Source), Symbol(Symbol), Roomy(Source.function(Symbol, 0)),
      RoomyGroupItems(
          attributeOf(Source.Owner.Calls, Roomy, MaxThreadsPerBlock)),
      OwnLocalBytes(attributeOf(Source.Owner.Calls, Roomy, StaticSharedBytes)) {
  PrivateBytes = attributeOf(Source.Owner.Calls, Roomy, PrivateBytesPerThread);
  if (!Source.Owner.CanLimitRegisters)
    MaxGroupItems = RoomyGroupItems;
}

// Only the driver knows the padding of the kernel's own variables. HIP does not
// check the sum, and a dispatch that is too large is an error of its queue.
void GPUKernel::checkLocalBytes(std::uint64_t Bytes) const {
  const std::uint64_t Limit = Source.Owner.Info.LocalMemoryBytes;
  if (OwnLocalBytes + Bytes > Limit)
    throw Error(Error::MemoryAllocation,
                "with padding, the kernel needs " +
                    std::to_string(OwnLocalBytes + Bytes) +
                    " bytes of local memory, but the device has " +
                    std::to_string(Limit));
}

FunctionHandle GPUKernel::limitedFunction(std::uint64_t GroupItems) {
  // Rounding up bounds the number of compilations.
  unsigned Rounded = 1;
  while (Rounded < GroupItems)
    Rounded *= 2;
  return Source.function(Symbol, Rounded);
}

} // namespace scythe::runtime::gpu
