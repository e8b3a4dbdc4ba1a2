//===- BindCopy.cpp - From a copy or a fill to a step ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Allocations.h"
#include "BindAction.h"
#include "DeviceGlobals.h"

namespace scythe::runtime {

/// Whether \p Side is ordinary host memory. Throws if it runs past the end of a
/// USM allocation, or if \p Device cannot reach it.
static bool isOrdinaryMemory(const Operand &Side, const DeviceImpl &Device) {
  if (Side.Core.__buffer || Side.IsDeviceGlobal || Side.Span.size() == 0)
    return false;
  const std::size_t Size = Side.Span.extent();
  const std::optional<Allocation> Holder =
      immortal<Allocations>().find(Side.Span.Start);
  if (!Holder)
    return true;
  // The driver would take another platform's memory for the host's.
  if (const DeviceImpl &Home = *Holder->Device;
      Holder->Memory.Kind == MemoryKind::Device && !Home.Info.UsesHostMemory &&
      Home.Platform != Device.Platform)
    raise(errc::invalid,
          "a copy or fill on " + Device.describe() + " was given memory of " +
              Home.describe() +
              ", which is in another platform; copy it through the host");
  const std::size_t Offset = Side.Span.Start - Holder->Memory.Data;
  if (Size > Holder->Size - Offset)
    raise(errc::invalid, "a copy or fill of " + std::to_string(Size) +
                             " bytes, at offset " + std::to_string(Offset) +
                             ", runs past the end of a USM allocation of " +
                             std::to_string(Holder->Size) + " bytes");
  return false;
}

static Region regionOf(const BindContext &Bound, const Operand &Side) {
  Region Span = Side.Span;
  if (Side.IsDeviceGlobal && Span.size() != 0)
    Span.Start = addressOfDeviceGlobal(Span.Start, Bound.Device);
  if (Side.Core.__buffer) {
    Access &Use = *Bound.find(Side.Core);
    narrow(Use, Side.Core, Span);
    Span.Start = addressOf(Use, Side.Core);
  }
  return Span;
}

void bindAction(const BindContext &Bound, const CopyCommand &Copy) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
  // Code ported from CUDA counts on a copy being done with ordinary host memory
  // when the call returns.
  const bool ToHost = isOrdinaryMemory(Copy.To, Device),
             FromHost = isOrdinaryMemory(Copy.From, Device);
  Work.WantsToBlock = (ToHost && !Copy.From.Core.__buffer) ||
                      (FromHost && !Device.Info.StagesHostSources);
  const Region To = regionOf(Bound, Copy.To), From = regionOf(Bound, Copy.From);
  if (Copy.To.Core.__buffer)
    Bound.find(Copy.To.Core)->Discards =
        To.rowCount() == 1 && From.size() == To.size() &&
        Copy.From.Core.__identity != Copy.To.Core.__identity;
  if (From.size() != 0)
    Work.Steps.emplace_back(CopyStep{To, From});
}

void bindAction(const BindContext &Bound, const FillCommand &Fill) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
  Work.WantsToBlock = isOrdinaryMemory(Fill.To, Device);
  const Region To = regionOf(Bound, Fill.To);
  if (Fill.To.Core.__buffer)
    Bound.find(Fill.To.Core)->Discards = To.rowCount() == 1;
  if (To.size() == 0)
    return;
  Bytes Pattern(Fill.Pattern.size(), alignof(std::uint32_t), Work.Arena);
  std::memcpy(Pattern.data(), Fill.Pattern.data(), Pattern.size());
  Work.Steps.emplace_back(FillStep{To, std::move(Pattern)});
}

} // namespace scythe::runtime
