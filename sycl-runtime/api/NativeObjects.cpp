//===- NativeObjects.cpp - get_native and the make functions --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Bundle.h"
#include "core/InteropHandle.h"
#include "core/Queue.h"
#include <set>

using namespace scythe::runtime;

static DeviceImpl &firstWorkerOf(const ContextImpl &Context) {
  return Context.workerFor(*Context.Devices.front());
}

/// The program owns a reference, if the driver counts them.
static bool giveRetained(Query &Q, DeviceImpl &Device, NativeKind Kind,
                         NativeHandle Handle) {
  Device.interop().retain(Kind, Handle);
  return Q.give(Handle);
}

static bool giveOwn(Query &Q, DeviceImpl &Device, NativeKind Kind) {
  return giveRetained(Q, Device, Kind, Device.interop().handleOf(Kind));
}

static bool givePlatform(Query &Q, const PlatformImpl &Platform) {
  if (Platform.Backend.Id == sycl::backend::opencl)
    return giveOwn(Q, *Platform.Devices.front(), NativeKind::__platform);
  for (DeviceImpl *Device : Platform.Devices)
    giveOwn(Q, *Device, NativeKind::__device);
  return true;
}

static bool giveContext(Query &Q, const ContextImpl &Context) {
  if (Context.platform().Backend.Id == sycl::backend::opencl)
    return giveOwn(Q, firstWorkerOf(Context), NativeKind::__context);
  if (Context.Native)
    return Q.give(*Context.Native);
  // CUDA has one for each device, and the first is left current.
  for (DeviceImpl *Device : Context.Devices)
    giveOwn(Q, *Device, NativeKind::__context);
  Context.Devices.front()->interop().handleOf(NativeKind::__context);
  return true;
}

static bool giveEvent(Query &Q, Command &Event) {
  if (Event.Recorded)
    raise(errc::invalid,
          "an event that a graph has recorded has no native one");
  DeviceImpl &Device = Event.Device ? *Event.Device : defaultDevice();
  waitUntilResolved(Event);
  Event.marker();
  if (!Event.Point) {
    // It is complete, so any marker that is reached will do.
    Timeline &Idle = Timeline::forTransfers(Device);
    std::unique_lock Order(Idle.Lock);
    CommandStream &Chosen = Idle.chooseStream({});
    const std::lock_guard Guard(Chosen.Lock);
    Order.unlock();
    std::unique_ptr<Marker> Reached = Chosen.native().mark(/*Timed=*/false);
    Reached->wait();
    if (Marker *None = nullptr;
        Event.Point.compare_exchange_strong(None, Reached.get()))
      std::ignore = Reached.release();
  }
  return giveRetained(Q, Device, NativeKind::__event,
                      Event.Point.load()->nativeHandle());
}

static bool giveBuffer(Query &Q, const BufferImpl &Buffer) {
  if (!Buffer.Native)
    raise(errc::feature_not_supported,
          "only a buffer or image that was made from a cl_mem has one; use "
          "interop_handle::get_native_mem in a host task");
  return giveRetained(Q, *Buffer.NativeDevice, NativeKind::__buffer,
                      Buffer.Native);
}

static bool giveKernel(Query &Q, const KernelImpl &Kernel) {
  DeviceImpl &Device =
      Kernel.Bundle->Context->workerFor(*Kernel.Bundle->Devices.front());
  return giveRetained(
      Q, Device, NativeKind::__kernel,
      Kernel.Native ? Kernel.Native->nativeHandle()
                    : Device.interop().handleBehind(
                          NativeKind::__kernel, *Kernel.Id->on(Device).Code));
}

static bool giveBundle(Query &Q, const BundleImpl &Bundle) {
  std::set<NativeHandle> Seen;
  for (const auto &Program : Bundle.NativePrograms)
    if (Seen.insert(Program->Handle).second)
      giveRetained(Q, firstWorkerOf(*Bundle.Context), NativeKind::__bundle,
                   Program->Handle);
  for (DeviceImpl *Public : Bundle.Devices)
    for (const auto &[Id, Values] : Bundle.kernels()) {
      DeviceImpl &Device = Bundle.Context->workerFor(*Public);
      if (!Id->suits(Device))
        continue;
      const NativeHandle Program = Device.interop().handleBehind(
          NativeKind::__bundle, *Id->on(Device).Code);
      if (Seen.insert(Program).second)
        giveRetained(Q, Device, NativeKind::__bundle, Program);
    }
  return true;
}

static bool answerForTask(InteropHandle &Task, Query &Q) {
  switch (Q.Id) {
  case named("backend"):
    return Q.give(Task.Device.Backend.Id);
  case named("queue::native"):
    return Q.give(Task.queue());
  case named("device::native"):
    return Q.give(Task.Device.interop().handleOf(NativeKind::__device));
  case named("context::native"):
    return Q.give(Task.Device.interop().handleOf(NativeKind::__context));
  case named("buffer::native"):
    return Q.give(Task.memoryOf(*Q.pointer<const Accessor>(), nullptr));
  case named("image::native"): {
    const auto *Image = Q.pointer<const __scythe_image_accessor>();
    return Q.give(Task.memoryOf(Image->__core, &Image->__texels));
  }
  default:
    return false;
  }
}

bool scythe::runtime::answerAboutNativeObjects(Object &Subject, Query &Q) {
  using Kind = Object::Kind;
  if (Subject.Is == Kind::Interop)
    return answerForTask(static_cast<InteropHandle &>(Subject), Q);
  if (Q.Id == named("has_native_extension")) {
    const bool IsDevice = Subject.Is == Kind::Device;
    DeviceImpl &Device =
        IsDevice ? static_cast<DeviceImpl &>(Subject)
                 : *static_cast<PlatformImpl &>(Subject).Devices.front();
    return Q.give(Device.interop().hasExtension(
        IsDevice ? NativeKind::__device : NativeKind::__platform,
        Q.pointer<const char>()));
  }
  if (Q.Id != named("native"))
    return false;
  switch (Subject.Is) {
  case Kind::Platform:
    return givePlatform(Q, static_cast<PlatformImpl &>(Subject));
  case Kind::Device:
    return giveOwn(Q, static_cast<DeviceImpl &>(Subject), NativeKind::__device);
  case Kind::Context:
    return giveContext(Q, static_cast<ContextImpl &>(Subject));
  case Kind::Queue: {
    Timeline &Commands = *static_cast<QueueImpl &>(Subject).Commands;
    Commands.Device.interop().handleOf(NativeKind::__context);
    return giveRetained(Q, Commands.Device, NativeKind::__queue,
                        Commands.expose().nativeHandle());
  }
  case Kind::Command:
    return giveEvent(Q, static_cast<Command &>(Subject));
  case Kind::Buffer:
    return giveBuffer(Q, static_cast<BufferImpl &>(Subject));
  case Kind::Kernel:
    return giveKernel(Q, static_cast<KernelImpl &>(Subject));
  case Kind::Bundle:
    return giveBundle(Q, static_cast<BundleImpl &>(Subject));
  default:
    return false;
  }
}

/// The visible devices that a platform, a device or a context stands for.
static std::vector<DeviceImpl *> devicesOf(const __scythe_native &Given) {
  std::vector<DeviceImpl *> Found;
  for (BackendSlot *Backend : backends())
    if (Backend->Id == sycl::backend(Given.__backend))
      for (DeviceImpl *Device : Backend->devices())
        if (Given.__kind == NativeKind::__context
                ? Device->interop().serves(Given.__kind, Given.__handle)
                : Device->interop().handleOf(Given.__kind) == Given.__handle)
          Found.push_back(Device);
  if (Found.empty())
    raise(errc::invalid,
          "the native object is for no device that SYCL has; run "
          "sycl-ls --verbose to see why");
  return Found;
}

static Ref<Object> adoptContext(const __scythe_native &Given,
                                AsyncHandler Handler) {
  const auto Context = Ref<ContextImpl>::make();
  Context->Devices = devicesOf(Given);
  Context->Native = Given.__handle;
  Context->Handler = std::move(Handler);
  // This takes a reference before the program can drop its own.
  for (DeviceImpl *Device : Context->Devices)
    Context->workerFor(*Device);
  return *Context;
}

/// The device of \p Context that a native object is for.
static DeviceImpl &workerFor(const ContextImpl &Context,
                             const __scythe_native &Given) {
  if (Context.platform().Backend.Id != sycl::backend(Given.__backend))
    raise(errc::backend_mismatch,
          "a native object was given a context of another back end");
  for (DeviceImpl *Public : Context.Devices)
    if (DeviceImpl &Device = Context.workerFor(*Public);
        Device.interop().serves(Given.__kind, Given.__handle))
      return Device;
  raise(errc::invalid,
        "a native object was given another context than its own");
}

static Ref<Object> adoptBuffer(DeviceImpl &Device,
                               const __scythe_native &Given) {
  if (Given.__available)
    wait(implOf<Command>(Given.__available));
  const std::shared_ptr<MappedBuffer> Mapped =
      Device.interop().mapBuffer(Given.__handle, Given.__image);
  const auto Buffer = Ref<BufferImpl>::make();
  Buffer->Size = Given.__image ? layOutImage(*Given.__image) : Mapped->Size;
  Buffer->Memory =
      Ref<Storage>::make(Buffer->Size, 1, __scythe_buffer_source::__writable,
                         Mapped->Data, Mapped, Callback());
  Buffer->Native = Given.__handle;
  Buffer->NativeDevice = &Device;
  return *Buffer;
}

static Ref<BundleImpl> adoptProgram(ContextImpl &Context, DeviceImpl &Device,
                                    NativeHandle Program) {
  auto Bundle = Ref<BundleImpl>::make(Context);
  Bundle->Devices = Context.Devices;
  Bundle->NativePrograms.push_back(
      Ref<NativeProgram>::make(Device.interop(), Program));
  return Bundle;
}

static Ref<Object> adopt(const __scythe_native &Given, AsyncHandler Handler) {
  switch (Given.__kind) {
  case NativeKind::__platform:
    return *devicesOf(Given).front()->Platform;
  case NativeKind::__device:
    return *devicesOf(Given).front();
  case NativeKind::__context:
    return adoptContext(Given, std::move(Handler));
  default:
    break;
  }
  auto &Context = implOf<ContextImpl>(Given.__context);
  DeviceImpl &Device = workerFor(Context, Given);
  Interop &Driver = Device.interop();
  switch (Given.__kind) {
  case NativeKind::__queue: {
    // Its one stream keeps commands in order, whatever the native queue would
    // do.
    const Properties InOrder(
        {Properties::bitOf(PropertyId::__in_order), nullptr});
    return *Ref<QueueImpl>::make(Context, *Device.Public, Handler, InOrder,
                                 Driver.adoptStream(Given.__handle));
  }
  case NativeKind::__event:
    return *Command::resolved(&Device, Driver.adoptMarker(Given.__handle));
  case NativeKind::__buffer:
    return adoptBuffer(Device, Given);
  case NativeKind::__kernel: {
    std::unique_ptr<NativeKernel> Code = Driver.adoptKernel(Given.__handle);
    const auto Kernel = Ref<KernelImpl>::make(
        *adoptProgram(Context, Device, Code->programHandle()));
    Kernel->Native = std::move(Code);
    return *Kernel;
  }
  case NativeKind::__bundle:
    if (Given.__is_executable)
      Driver.buildProgram(Given.__handle);
    return *adoptProgram(Context, Device, Given.__handle);
  default:
    raiseLaterRelease();
  }
}

__scythe_status __scythe_native_adopt(const __scythe_native *Given,
                                      Object **Result) noexcept {
  Callback Handler(Given->__handler);
  return guarded([&] {
    *Result = adopt(checkedSize(*Given), share(std::move(Handler))).leak();
  });
}
