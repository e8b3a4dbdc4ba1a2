//===- FaultLog.cpp - Where kernels report a fault ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FaultLog.h"

namespace scythe::runtime {

static std::string fillInValues(std::string Text,
                                const image::FaultRecord &Record,
                                unsigned Count) {
  for (unsigned I = 0; I < Count && I < std::size(Record.Values); ++I) {
    const std::string Mark = "{" + std::to_string(I) + "}";
    // A negative index is likelier than one past 2^63.
    const auto Value = static_cast<std::int64_t>(Record.Values[I]);
    for (std::size_t At = 0; (At = Text.find(Mark, At)) != std::string::npos;)
      Text.replace(At, Mark.size(), std::to_string(Value));
  }
  return Text;
}

static std::string numberFrames(std::string_view Trace) {
  std::string Text;
  for (unsigned Number = 1; !Trace.empty(); ++Number) {
    const std::string_view Frame = Trace.substr(0, Trace.find('\n'));
    Text += "\n  [" + std::to_string(Number) + "] " + std::string(Frame);
    Trace.remove_prefix(std::min(Frame.size() + 1, Trace.size()));
  }
  return Text;
}

static std::string traceOf(const image::FaultRecord &Record,
                           const Image &Source) {
  const Array<image::Fault> Sites = Source.faults();
  std::string Trace(Source.text(Sites[Record.Fault].Trace));
  const auto &[Count, Calls] = Record.Callers;
  constexpr std::uint32_t Capacity = image::FaultCallers::Capacity;
  for (std::uint32_t I = 0; I < std::min(Count, Capacity); ++I) {
    if (I == Capacity - 1 && Count > Capacity)
      Trace += "(" + std::to_string(Count - Capacity) + " more)\n";
    if (Calls[I] < Sites.size())
      Trace += Source.text(Sites[Calls[I]].Trace);
  }
  return Trace;
}

/// As much as the debug level of \p Culprit, if that is known, lets us say.
static std::string describeFault(const image::FaultRecord &Record,
                                 const DeviceImpl &Device,
                                 const LoadedKernel *Culprit) {
  std::string Text =
      "exception thrown during kernel execution on " + Device.describe();
  if (!Culprit || Record.Fault >= Culprit->Source.faults().size())
    return Text;
  const Image &Source = Culprit->Source;
  const image::Fault &Site = Source.faults()[Record.Fault];
  if (Site.What.Count)
    Text += "\n  " + fillInValues(std::string(Source.text(Site.What)), Record,
                                  Site.ValueCount);
  if (Site.DebugLevel == 0)
    return Text + "\n  Compile with -g1 to see more.";

  std::string Item;
  for (unsigned D = std::min(Culprit->Id.Entry.__dimensions, 3U); D-- > 0;)
    append(Item, ", ", std::to_string(Record.GlobalId[D]));
  Text += "\n  in work-item (" + Item + ") of " + Culprit->Id.describe();
  if (Site.DebugLevel == 1)
    return Text + "\n  Compile with -g2 for a device stack trace.";
  return Text + "\nDevice stack trace:" + numberFrames(traceOf(Record, Source));
}

image::FaultRecord *FaultLog::recordFor(const LoadedKernel &Code, Stream &On) {
  const std::lock_guard Guard(Lock);
  if (!Record) {
    Memory = Device.Memory.require(MemoryKind::Host, sizeof(image::FaultRecord),
                                   alignof(image::FaultRecord));
    Record = new (Memory.Data) image::FaultRecord{};
  }
  if (User &Last = UsersByTag[Code.Tag];
      Last.Code != &Code || Last.IsLoaded.expired())
    Last = {&Code, Code.Id.File.IsLoaded};
  if (Device.Info.HasHostAllocations)
    return Record;
  if (!Copy.Data)
    Copy = Device.Memory.require(MemoryKind::Device, sizeof(image::FaultRecord),
                                 alignof(image::FaultRecord));
  if (const char Zero = 0; !IsCopyClear)
    On.fill(Copy.Data, &Zero, 1, sizeof(image::FaultRecord));
  IsCopyClear = true;
  return reinterpret_cast<image::FaultRecord *>(Copy.Data);
}

bool FaultLog::isClaimed() const {
  return isInUse() &&
         __atomic_load_n(&Record.load()->Claimed, __ATOMIC_ACQUIRE) != 0;
}

std::optional<Failure> FaultLog::take() {
  const std::lock_guard Guard(Lock);
  if (!isClaimed())
    return std::nullopt;
  image::FaultRecord &Claimed = *Record;
  const User &Culprit = UsersByTag[Claimed.KernelTag];
  const Failure Fault(
      errc::kernel,
      describeFault(Claimed, Device,
                    Culprit.IsLoaded.expired() ? nullptr : Culprit.Code));
  Claimed.Callers.Count = 0;
  IsCopyClear = false;
  __atomic_store_n(&Claimed.Claimed, 0, __ATOMIC_RELEASE);
  return Fault;
}

} // namespace scythe::runtime
