//===- DirectLaunch.cpp - The short way to a device -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DirectLaunch.h"
#include "LaunchChecks.h"
#include "Trace.h"

namespace scythe::runtime {

static bool needsBinding(const LoadedKernel &Code) {
  const image::Kernel &Compiled = *Code.Code->Compiled;
  return Code.IsSpilled || (Compiled.Flags & image::UsesDeviceGlobals) ||
         Compiled.StaticLocalBytes > Code.Device.Info.LocalMemoryBytes;
}

Ref<Command> tryToLaunchDirectly(Timeline &Queue, KernelIdImpl &Id,
                                 const void *Object,
                                 const __scythe_launch_shape &Range) {
  if (Id.Entry.__site_count != 0 || Queue.Recorder || Queue.IsProfiled ||
      Trace::isOn())
    return {};
  const LoadedKernel &Code = Id.on(Queue.Device);
  if (needsBinding(Code) || isEmpty(Range))
    return {};
  Launch Details;
  setCheckedRange(Details, Code, Range);
  Details.DeviceObject = Details.Object =
      static_cast<const unsigned char *>(Object);

  std::unique_lock Order(Queue.Lock);
  if (Queue.Fence)
    return {};
  CommandStream &Target =
      Queue.IsInOrder ? *Queue.streams()[0] : Queue.chooseStream({});
  // Nobody can ask about it before it has its stream.
  Ref<Command> Issued = Command::resolved(&Queue.Device);
  const std::lock_guard Guard(Target.Lock);
  Target.begin();
  Order.unlock();
  Target.launch(*Issued, Code, Details);
  return Issued;
}

} // namespace scythe::runtime
