//===- BindHostCode.cpp - Host tasks and native kernels -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The actions whose code the program gives, and no image holds.
//===----------------------------------------------------------------------===//

#include "BindAction.h"
#include "InteropHandle.h"
#include "LaunchChecks.h"
#include "Trace.h"

namespace scythe::runtime {

void bindAction(const BindContext &Bound, const NativeKernelCommand &Kernel) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
  using Form = __scythe_argument_entry;
  ContextImpl &Context = *Kernel.Kernel->Bundle->Context;
  if (!Context.holds(*Device.Public) ||
      &Context.workerFor(*Device.Public) != &Device)
    raise(errc::invalid,
          "a native kernel was given to a queue of another context");
  const unsigned Count = Kernel.Kernel->Native->argumentCount();
  std::vector<std::pair<ArgumentValue, std::vector<unsigned char>>> Values(
      Count);
  std::vector<bool> IsSet(Count);
  for (const Argument &Given : Group.Arguments) {
    if (Given.Index >= Count)
      raise(errc::kernel_argument,
            "a native kernel has " + std::to_string(Count) +
                " arguments, and so none with the index " +
                std::to_string(Given.Index));
    auto &[Value, Held] = Values[Given.Index];
    Held = Given.Value;
    Value = {Given.Form == Form::__bytes ? ArgumentValue::Bytes
                                         : ArgumentValue::Pointer,
             nullptr, Held.size()};
    if (Given.Form == Form::__local_accessor)
      Value = {ArgumentValue::LocalMemory, nullptr, Given.LocalBytes};
    if (Accessor Core; Given.Buffer) {
      // As its cl_mem would, this starts where the buffer does.
      std::memcpy(&Core, Held.data(), sizeof(Core));
      if (Core.__identity & Accessor::__is_image)
        raise(errc::feature_not_supported,
              "a native kernel cannot be given an image accessor; launch it in "
              "a host task, with get_native_mem");
      const char *Start = addressOf(*Bound.find(Core), Core) - offsetOf(Core) +
                          Given.Buffer->Offset;
      std::memcpy(Held.data(), static_cast<const void *>(&Start),
                  sizeof(Start));
    }
    IsSet[Given.Index] = true;
  }
  // The driver would keep what an earlier launch has set.
  if (const auto Unset = std::find(IsSet.begin(), IsSet.end(), false);
      Unset != IsSet.end())
    raise(errc::kernel_argument,
          "argument " + std::to_string(Unset - IsSet.begin()) +
              " of a native kernel was not given to set_arg");
  if (isEmpty(Group.Range))
    return;

  Launch Details;
  setRange(Details, Group.Range);
  if (Group.Range.__groups != Shape::__any_groups)
    std::copy_n(Group.Range.__local, 3, Details.GroupSize.begin());
  const auto Dims =
      static_cast<unsigned>(std::max<Word>(Group.Range.__dims, 1));
  Work.Steps.emplace_back(NativeStep{
      "native kernel",
      [Code = Kernel.Kernel, Details, Dims, Values](Stream &On) {
        std::vector<ArgumentValue> Arguments;
        Arguments.reserve(Values.size());
        for (const auto &[Value, Held] : Values)
          Arguments.push_back(
              {Value.What,
               Value.What == ArgumentValue::LocalMemory ? nullptr : Held.data(),
               Value.Size});
        Code->Native->launch(On, Details, Dims, Arguments);
      }});
}

void bindAction(const BindContext &Bound, const HostCommand &Task) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
  using Role = __scythe_host_work_entry;
  const bool IsNative = Task.Role == Role::__native_command;
  std::string Name;
  if (Trace::isOn() && Task.File)
    Name = (IsNative ? "native command (" : "host task (") +
           std::string(Task.File) + ":" + std::to_string(Task.Line) + ")";
  std::vector<InteropHandle::Buffer> Buffers;
  if (Task.Role != Role::__task)
    for (std::size_t I = 0; I < Group.Required.size(); ++I) {
      const Access &Use = Work.Accesses[I];
      Buffers.push_back({Group.Required[I].Core.__identity,
                         Use.Memory->addressAt(Use.Where) + Use.Begin,
                         Use.End - Use.Begin});
    }

  // Buffer objects are brought up to date by the host, which has to wait.
  const bool UsesHostBuffers =
      std::any_of(Work.Accesses.begin(), Work.Accesses.end(),
                  [](const Access &Use) { return !Use.Where; });
  if (IsNative && !UsesHostBuffers && Device.Driver->interop()) {
    Work.Steps.emplace_back(NativeStep{
        Name, [&Device = Device, Code = Task.Work, Buffers](Stream &On) {
          InteropHandle::call(*Code, Device, Buffers,
                              [&]() -> Stream & { return On; });
        }});
    return;
  }
  Work.OnHost.emplace_back(
      [&Device = Device, Code = Task.Work, Buffers, Name,
       IsPlain = Task.Role == Role::__task](HostContext &Queue) {
        const std::uint64_t Start = Name.empty() ? 0 : nanosecondsNow();
        if (IsPlain) {
          (*Code)(nullptr);
        } else {
          InteropHandle::call(*Code, Device, Buffers,
                              [&]() -> Stream & { return Queue.stream(); });
          // Calls such as cuMemsetD32 look synchronous but return early, and
          // our streams do not wait for the default one.
          if (Interop *Driver = Device.Driver->interop())
            Driver->finishDefaultStream();
        }
        if (!Name.empty() && Trace::isOn())
          Trace::addHostTask(Name, Start, nanosecondsNow());
      });
}

} // namespace scythe::runtime
