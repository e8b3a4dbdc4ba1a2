//===- BindKernel.cpp - From a kernel object to a launch ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "BindAction.h"
#include "DeviceGlobals.h"
#include "LaunchChecks.h"
#include "Textures.h"

namespace scythe::runtime {

namespace {

class KernelBinder : BindContext {
public:
  explicit KernelBinder(const BindContext &Bound) : BindContext(Bound) {}

  void run(const KernelCommand &Kernel);

private:
  void fillTexturesEachTime();
  void setArguments(const KernelCommand &Kernel, unsigned char *Object) const;
  void bindSites(KernelStep &Step, Array<__scythe::__site> Sites,
                 std::size_t Base);
  Access *bindAccessor(KernelStep &Step, std::size_t At);
  void bindLocalMemory(KernelStep &Step, std::size_t At) const;

  const Constants *Values = &Group.Values;
  SamplingSites Sampling;
};

} // namespace

/// The storage does not learn when a graph's node, or the holder of a mutex,
/// changes an image.
void KernelBinder::fillTexturesEachTime() {
  for (std::size_t I = 0; I < Group.Required.size(); ++I)
    if (Access &Use = Work.Accesses[I];
        Use.Sampled && (IsReplayed || Group.Required[I].Buffer->mutex()))
      prepend(Use.Memory->fillOf(*std::exchange(Use.Sampled, nullptr), Device));
}

void KernelBinder::setArguments(const KernelCommand &Kernel,
                                unsigned char *Object) const {
  const KernelEntry &Entry = Kernel.Id->Entry;
  const auto Refuse = [&](const std::string &Reason) {
    raise(errc::kernel_argument, Kernel.Id->describe() + " " + Reason);
  };
  if (Group.ScratchBytes != 0)
    Refuse("has a reduction, so set_arg cannot name what it captures");
  std::vector<bool> IsSet(Entry.__capture_count, !Kernel.NeedsArguments);
  for (const Argument &Given : Group.Arguments) {
    if (Given.Index >= Entry.__capture_count)
      Refuse("captures " + std::to_string(Entry.__capture_count) +
             " values, so it has no argument " + std::to_string(Given.Index));
    const __scythe::__capture &Captured = Entry.__captures[Given.Index];
    if (Given.Value.size() != Captured.__size)
      Refuse("has '" + std::string(Captured.__path) + "', of " +
             std::to_string(Captured.__size) + " bytes, as argument " +
             std::to_string(Given.Index) + ", but was given " +
             std::to_string(Given.Value.size()));
    std::memcpy(Object + Captured.__offset, Given.Value.data(),
                Captured.__size);
    IsSet[Given.Index] = true;
  }
  for (std::size_t I = 0; I < IsSet.size(); ++I)
    if (!IsSet[I])
      Refuse("needs '" + std::string(Entry.__captures[I].__path) +
             "'; give it to set_arg as argument " + std::to_string(I));
}

/// Returns the access, if it is to a buffer.
Access *KernelBinder::bindAccessor(KernelStep &Step, std::size_t At) {
  // A packed struct may misalign the site.
  Accessor Core;
  std::memcpy(&Core, Step.Object.data() + At, sizeof(Core));
  const auto Site = static_cast<std::uint32_t>(At);
  if (Core.__identity == Accessor::__constants && !Values->empty()) {
    Step.Constants.assign(Values->words().begin(), Values->words().end());
    Step.ScratchBytes =
        Group.ScratchBytes + Step.Constants.size() * sizeof(Word);
    Step.Sites.push_back({Site, false, Group.ScratchBytes});
  } else if (Core.__identity == Accessor::__scratch ||
             Core.__identity == Accessor::__counter) {
    Step.Sites.push_back({Site, Core.__identity == Accessor::__counter,
                          reinterpret_cast<std::size_t>(Core.__data)});
  } else if (Core.__buffer) {
    Access *Use = find(Core);
    if (!Use)
      raise(errc::kernel_argument,
            Step.Code->Id.describe() +
                " captures an accessor that its command group does not have; "
                "pass it to handler::require");
    Core.__data = addressOf(*Use, Core);
    std::memcpy(Step.Object.data() + At, &Core, sizeof(Core.__data));
    return Use;
  }
  return nullptr;
}

void KernelBinder::bindLocalMemory(KernelStep &Step, std::size_t At) const {
  __scythe_local_accessor Core;
  std::memcpy(&Core, Step.Object.data() + At, sizeof(Core));
  if (!Core.__identity)
    return;
  const KernelIdImpl &Id = Step.Code->Id;
  if (Core.__identity == __scythe_local_accessor::__unplaced)
    raise(errc::kernel_argument,
          Id.describe() +
              " captures a dynamic_local_accessor; pass it to set_arg too");
  if (Id.Entry.__kind != __scythe::__launch_kind::__nd_range)
    raise(errc::kernel_argument, Id.describe() +
                                     " captures a local accessor, but has no "
                                     "work-groups; launch it over an nd_range");
  Step.Details.LocalBytes = Group.LocalBytes;
}

void KernelBinder::bindSites(KernelStep &Step, Array<__scythe::__site> Sites,
                             std::size_t Base) {
  for (std::size_t I = 0; I < Sites.size(); ++I) {
    const __scythe::__site &Site = Sites[I];
    const std::size_t At = Base + Site.__offset;
    switch (Site.__kind) {
    case __scythe::__site_kind::__accessor:
      bindAccessor(Step, At);
      break;
    case __scythe::__site_kind::__local_accessor:
      bindLocalMemory(Step, At);
      break;
    case __scythe::__site_kind::__image_accessor:
      if (Access *Use = bindAccessor(Step, At); Use && Device.Info.HasTextures)
        Sampling.Images.push_back({At, Use});
      break;
    case __scythe::__site_kind::__sampler:
      if (Device.Info.HasTextures)
        Sampling.Samplers.push_back(At);
      break;
    case __scythe::__site_kind::__array:
      for (std::size_t Element = 0; Element < Site.__count; ++Element)
        bindSites(Step, {&Site + 1, Site.__descendants},
                  At + Element * Site.__stride);
      I += Site.__descendants;
      break;
    }
  }
}

static void checkLocalMemory(const KernelStep &Step) {
  const LoadedKernel &Code = *Step.Code;
  const std::uint64_t Needed =
      Step.Details.LocalBytes + Code.Code->Compiled->StaticLocalBytes;
  if (Needed > Code.Device.Info.LocalMemoryBytes)
    raise(errc::memory_allocation,
          Code.Id.describe() + " needs " + std::to_string(Needed) +
              " bytes of local memory, but " + Code.Device.describe() +
              " has " + std::to_string(Code.Device.Info.LocalMemoryBytes));
}

void KernelBinder::run(const KernelCommand &Kernel) {
  KernelIdImpl &Id = *Kernel.Id;
  const LoadedKernel &Code = Id.on(Device);
  if (Group.Bundle) {
    const BundledKernel *Held = Group.Bundle->find(Id);
    if (!Held || !Group.Bundle->holds(*Device.Public))
      raise(errc::kernel_not_supported,
            "the bundle given to use_kernel_bundle lacks " + Id.describe() +
                " for " + Device.describe());
    Values = Held->Values.get();
  }
  if (isEmpty(Group.Range))
    return;

  const KernelEntry &Entry = Id.Entry;
  Work.Steps.reserve(1);
  auto &Step = std::get<KernelStep>(Work.Steps.emplace_back(
      std::in_place_type<KernelStep>, Code, Work.Arena));
  Step.ScratchBytes = Group.ScratchBytes;
  setCheckedRange(Step.Details, Code, Group.Range);
  std::memcpy(Step.Object.data(), Kernel.Object.data(), Entry.__object_size);
  if (Kernel.NeedsArguments || !Group.Arguments.empty())
    setArguments(Kernel, Step.Object.data());
  bindSites(Step, {Entry.__sites, Entry.__site_count}, 0);
  checkLocalMemory(Step);
  if (Code.Code->Compiled->Flags & image::UsesDeviceGlobals)
    Step.Details.DeviceGlobals = deviceGlobalsOf(Code);
  if (Sampling.Images.empty())
    return;
  try {
    bindTextures(Step, Sampling, Device);
  } catch (const Error &Cause) {
    throw translate(Cause,
                    Id.describe() + " cannot run on " + Device.describe());
  }
  fillTexturesEachTime();
}

void bindAction(const BindContext &Bound, const KernelCommand &Kernel) {
  KernelBinder(Bound).run(Kernel);
}

} // namespace scythe::runtime
