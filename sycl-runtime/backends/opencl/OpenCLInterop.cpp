//===- OpenCLInterop.cpp - Native OpenCL objects --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLInterop.h"
#include "OpenCLProgram.h"
#include "OpenCLStream.h"

namespace scythe::runtime::opencl {

template <class Handle> static NativeHandle toNative(Handle Object) {
  return reinterpret_cast<NativeHandle>(Object);
}

namespace {

class OpenCLNativeKernel final : public NativeKernel {
public:
  OpenCLNativeKernel(const Driver &Calls, KernelHandle Handle)
      : Calls(Calls), Handle(Handle) {
    check(interopCalls().RetainKernel(Handle), "retain a kernel");
  }
  ~OpenCLNativeKernel() override { Calls.ReleaseKernel(Handle); }

  void launch(Stream &On, const Launch &Work, unsigned Dims,
              const std::vector<ArgumentValue> &Arguments) override {
    auto &Commands = static_cast<OpenCLStream &>(On);
    // Several of these may stand for one cl_kernel, which keeps its arguments.
    static std::mutex Lock;
    const std::lock_guard Guard(Lock);
    for (unsigned Index = 0; Index < Arguments.size(); ++Index)
      Commands.setArgument(Handle, Index, Arguments[Index]);
    // Its last launch may have been on another device.
    std::uint64_t Told = 0;
    const auto Allowed = Commands.memory().allowIndirectAccess(Handle, Told);
    Commands.submit(Calls.EnqueueNDRangeKernel(
                        Commands.handle(), Handle, Dims,
                        Work.GlobalOffset.data(), Work.GlobalSize.data(),
                        Work.GroupSize[0] ? Work.GroupSize.data() : nullptr, 0,
                        nullptr, nullptr),
                    "launch the kernel");
  }

  NativeHandle nativeHandle() const override { return toNative(Handle); }
  NativeHandle programHandle() const override {
    return queryValue<NativeHandle>(interopCalls().GetKernelInfo, Handle,
                                    Query::KernelProgram);
  }
  unsigned argumentCount() const override {
    return queryValue<unsigned>(interopCalls().GetKernelInfo, Handle,
                                Query::KernelArgumentCount);
  }
  std::string attributes() const override {
    return queryText(interopCalls().GetKernelInfo, Handle,
                     Query::KernelAttributes);
  }
  void describe(NativeHandle Device, Kernel &Limits,
                Size3 &RequiredGroup) const override {
    const auto On = fromNative<DeviceHandle>(Device);
    Limits.MaxGroupItems = queryValue<std::uint64_t>(
        Calls.GetKernelWorkGroupInfo, Handle, On, Query::KernelGroupItems);
    Limits.PrivateBytes = queryValue<std::uint64_t>(
        Calls.GetKernelWorkGroupInfo, Handle, On, Query::KernelPrivateBytes);
    RequiredGroup = queryValue<Size3>(Calls.GetKernelWorkGroupInfo, Handle, On,
                                      Query::KernelRequiredGroup);
  }

private:
  const Driver &Calls;
  const KernelHandle Handle;
};

} // namespace

NativeHandle OpenCLInterop::handleOf(NativeKind Kind) {
  return Kind == NativeKind::__platform ? toNative(Owner.platform())
         : Kind == NativeKind::__device ? toNative(Owner.Handle)
                                        : toNative(Owner.context());
}

NativeHandle OpenCLInterop::handleBehind(NativeKind Kind, const Kernel &Code) {
  KernelHandle Handle = static_cast<const OpenCLKernel &>(Code).Handle;
  return Kind == NativeKind::__kernel
             ? toNative(Handle)
             : queryValue<NativeHandle>(interopCalls().GetKernelInfo, Handle,
                                        Query::KernelProgram);
}

bool OpenCLInterop::serves(NativeKind Kind, NativeHandle Object) {
  const auto IsOurContext = [&](auto Getter, auto Handle, Query What) {
    return queryValue<NativeHandle>(Getter, Handle, What) ==
           toNative(Owner.context());
  };
  switch (Kind) {
  case NativeKind::__context: {
    const auto Devices = queryArray<NativeHandle>(
        interopCalls().GetContextInfo, fromNative<ContextHandle>(Object),
        Query::ContextDevices);
    return std::count(Devices.begin(), Devices.end(), toNative(Owner.Handle)) !=
           0;
  }
  case NativeKind::__queue: {
    const auto Queue = fromNative<QueueHandle>(Object);
    return IsOurContext(interopCalls().GetCommandQueueInfo, Queue,
                        Query::QueueContext) &&
           queryValue<NativeHandle>(interopCalls().GetCommandQueueInfo, Queue,
                                    Query::QueueDevice) ==
               toNative(Owner.Handle);
  }
  case NativeKind::__event:
    return IsOurContext(Owner.Calls.GetEventInfo,
                        fromNative<EventHandle>(Object), Query::EventContext);
  case NativeKind::__buffer:
    return IsOurContext(interopCalls().GetMemObjectInfo,
                        fromNative<MemoryHandle>(Object), Query::MemoryContext);
  case NativeKind::__kernel:
    return IsOurContext(interopCalls().GetKernelInfo,
                        fromNative<KernelHandle>(Object), Query::KernelContext);
  case NativeKind::__bundle:
    return IsOurContext(interopCalls().GetProgramInfo,
                        fromNative<ProgramHandle>(Object),
                        Query::ProgramContext);
  default:
    return false;
  }
}

void OpenCLInterop::retain(NativeKind Kind, NativeHandle Object) {
  // Platforms and whole devices are not counted.
  check(Kind == NativeKind::__context
            ? interopCalls().RetainContext(fromNative<ContextHandle>(Object))
        : Kind == NativeKind::__queue
            ? interopCalls().RetainCommandQueue(fromNative<QueueHandle>(Object))
        : Kind == NativeKind::__event
            ? interopCalls().RetainEvent(fromNative<EventHandle>(Object))
        : Kind == NativeKind::__buffer
            ? interopCalls().RetainMemObject(fromNative<MemoryHandle>(Object))
        : Kind == NativeKind::__kernel
            ? interopCalls().RetainKernel(fromNative<KernelHandle>(Object))
        : Kind == NativeKind::__bundle
            ? interopCalls().RetainProgram(fromNative<ProgramHandle>(Object))
            : Success,
        "retain a native object");
}

void OpenCLInterop::releaseProgram(NativeHandle Program) noexcept {
  Owner.Calls.ReleaseProgram(fromNative<ProgramHandle>(Program));
}

std::unique_ptr<Stream> OpenCLInterop::adoptStream(NativeHandle Queue) {
  const auto Handle = fromNative<QueueHandle>(Queue);
  retain(NativeKind::__queue, Queue);
  return std::make_unique<OpenCLStream>(
      Owner, Handle,
      queryValue<Bits>(interopCalls().GetCommandQueueInfo, Handle,
                       Query::QueueProperties) &
          OutOfOrderQueue);
}

std::unique_ptr<Marker> OpenCLInterop::adoptMarker(NativeHandle Event) {
  retain(NativeKind::__event, Event);
  return std::make_unique<OpenCLMarker>(Owner.Calls,
                                        fromNative<EventHandle>(Event));
}

std::unique_ptr<Device> OpenCLInterop::inContext(NativeHandle Context) {
  retain(NativeKind::__context, Context);
  return std::make_unique<OpenCLDevice>(
      std::make_shared<Platform>(Owner.Calls, Owner.platform(),
                                 fromNative<ContextHandle>(Context)),
      Owner.Handle);
}

std::unique_ptr<NativeKernel> OpenCLInterop::adoptKernel(NativeHandle Code) {
  return std::make_unique<OpenCLNativeKernel>(Owner.Calls,
                                              fromNative<KernelHandle>(Code));
}

void OpenCLInterop::buildProgram(NativeHandle Program) {
  constexpr unsigned Executable = 4;
  const Driver &Calls = Owner.Calls;
  const auto Handle = fromNative<ProgramHandle>(Program);
  if (queryValue<unsigned>(Calls.GetProgramBuildInfo, Handle, Owner.Handle,
                           Query::ProgramBinaryType) == Executable)
    return;
  if (const Status Result =
          Calls.BuildProgram(Handle, 0, nullptr, "", nullptr, nullptr))
    throw Error(Error::Build,
                "the OpenCL driver cannot build a program (error " +
                    std::to_string(Result) + "):\n" +
                    queryText(Calls.GetProgramBuildInfo, Handle, Owner.Handle,
                              Query::BuildLog));
}

bool OpenCLInterop::hasExtension(NativeKind Of, const std::string &Name) {
  if (Of == NativeKind::__device)
    return Owner.hasExtension(Name);
  const std::string All = queryText(
      Owner.Calls.GetPlatformInfo, Owner.platform(), Query::PlatformExtensions);
  return (' ' + All + ' ').find(' ' + Name + ' ') != std::string::npos;
}

} // namespace scythe::runtime::opencl
