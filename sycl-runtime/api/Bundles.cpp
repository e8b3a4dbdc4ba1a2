//===- Bundles.cpp - Kernel bundles ---------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Bundle.h"

using namespace scythe::runtime;
using Source = __scythe_bundle_source;
using Objects = Array<Object *>;

static Ref<BundleImpl> makeBundle(ContextImpl &Context,
                                  const std::vector<DeviceImpl *> &For) {
  if (For.empty())
    raise(errc::invalid, "a kernel bundle needs at least one device");
  auto Bundle = Ref<BundleImpl>::make(Context);
  for (DeviceImpl *Device : For) {
    if (!Context.holds(*Device))
      raise(errc::invalid, "the context of a kernel bundle does not hold " +
                               Device->describe());
    if (!Bundle->holds(*Device))
      Bundle->Devices.push_back(Device);
  }
  return Bundle;
}

/// Returns whether the kernel suits one of the bundle's devices.
static bool addIfItSuits(BundleImpl &Bundle, KernelRecord &Record) {
  const bool Suits = std::any_of(
      Bundle.Devices.begin(), Bundle.Devices.end(),
      [&](const DeviceImpl *Device) { return Record.suits(*Device); });
  if (Suits && !Bundle.find(Record))
    Bundle.Kernels.emplace_back(Record);
  return Suits;
}

static std::vector<DeviceImpl *> commonDevices(Objects Parts, bool MustBeSame) {
  std::vector<DeviceImpl *> Common;
  for (DeviceImpl *Device : implOf<BundleImpl>(Parts[0]).Devices)
    if (std::all_of(Parts.begin(), Parts.end(), [&](Object *Part) {
          return implOf<BundleImpl>(Part).holds(*Device);
        }))
      Common.push_back(Device);
  for (Object *Part : Parts)
    if (MustBeSame && implOf<BundleImpl>(Part).Devices.size() != Common.size())
      raise(errc::invalid, "joined kernel bundles must have the same devices");
  return Common;
}

static Ref<BundleImpl> combine(Objects Parts, Source How,
                               const std::vector<DeviceImpl *> &For) {
  if (Parts.empty())
    raise(errc::invalid, "there are no kernel bundles to join or link");
  Ref<BundleImpl> Whole =
      makeBundle(*implOf<BundleImpl>(Parts[0]).Context,
                 How == Source::__built_bundles
                     ? For
                     : commonDevices(Parts, How == Source::__joined_bundles));
  for (Object *Each : Parts) {
    const auto &Part = implOf<BundleImpl>(Each);
    if (Part.Context.get() != Whole->Context.get())
      raise(errc::invalid, "kernel bundles of two contexts cannot be combined");
    for (const DeviceImpl *Device : Whole->Devices)
      if (!Part.holds(*Device))
        raise(errc::invalid, "a kernel bundle lacks " + Device->describe());
    for (const Ref<KernelRecord> &Record : Part.Kernels)
      addIfItSuits(*Whole, *Record);
    for (const auto &Program : Part.NativePrograms) {
      if (How != Source::__joined_bundles)
        Program->Driver.buildProgram(Program->Handle);
      Whole->NativePrograms.push_back(Program);
    }
    Whole->Values.merge(Part.Values);
  }
  return Whole;
}

/// Null if there is no such bundle, and this is a trial.
static Ref<BundleImpl> collect(Ref<BundleImpl> Bundle, Source How, Objects Ids,
                               bool IsTrial) {
  if (How == Source::__all_kernels) {
    for (KernelRecord *Record : allKernels())
      addIfItSuits(*Bundle, *Record);
    return IsTrial && Bundle->Kernels.empty() ? Ref<BundleImpl>() : Bundle;
  }
  for (Object *Id : Ids) {
    auto &Record = implOf<KernelRecord>(Id);
    if (addIfItSuits(*Bundle, Record))
      continue;
    if (IsTrial)
      return {};
    raise(errc::invalid,
          Record.describe() + " suits none of a kernel bundle's devices");
  }
  return Bundle;
}

__scythe_status __scythe_bundle_create(Object *Context,
                                       __scythe_objects Devices, Source How,
                                       __scythe_objects Given, bool IsTrial,
                                       Object **Result) noexcept {
  return guarded([&] {
    std::vector<DeviceImpl *> For;
    for (Object *Each : Objects{Devices.__first, Devices.__count})
      For.push_back(&implOf<DeviceImpl>(Each));
    const Objects Parts{Given.__first, Given.__count};
    *Result = (How == Source::__all_kernels || How == Source::__listed_kernels
                   ? collect(makeBundle(implOf<ContextImpl>(Context), For), How,
                             Parts, IsTrial)
                   : combine(Parts, How, For))
                  .leak();
  });
}

__scythe_status
__scythe_bundle_set_constant(Object *Bundle,
                             const __scythe_constant_entry *Given) noexcept {
  return guarded([&] {
    implOf<BundleImpl>(Bundle).Values.set(Given->__key, Given->__value,
                                          Given->__value_size);
  });
}

static const std::vector<Ref<BundleImpl>> &imagesOf(BundleImpl &Whole) {
  std::call_once(Whole.HasImages, [&] {
    const auto AddImage = [&] {
      return Whole.Images.emplace_back(
          makeBundle(*Whole.Context, Whole.Devices));
    };
    std::map<const Module *, Ref<BundleImpl>> ByFile;
    for (const Ref<KernelRecord> &Record : Whole.Kernels) {
      Ref<BundleImpl> &Part = ByFile[&Record->Home];
      if (!Part)
        Part = AddImage();
      Part->Kernels.push_back(Record);
    }
    for (const auto &Program : Whole.NativePrograms)
      AddImage()->NativePrograms.push_back(Program);
  });
  return Whole.Images;
}

static Ref<KernelImpl> kernelOf(BundleImpl &Bundle, const KernelRecord &Id) {
  KernelRecord *Record = Bundle.find(Id);
  if (!Record)
    raise(errc::invalid, "the kernel bundle lacks " + Id.describe());
  auto Kernel = Ref<KernelImpl>::make(Bundle);
  Kernel->Record = *Record;
  return Kernel;
}

bool scythe::runtime::answer(BundleImpl &Bundle, Query &Q) {
  switch (Q.Id) {
  case named("backend"):
    return answer(*Bundle.Context, Q);
  case named("context"):
    return Q.give(Bundle.Context);
  case named("constants"):
    return Q.give(wordOf(Bundle.Values.data()));
  case named("bundle::devices"):
    return Q.give(Bundle.Devices);
  case named("bundle::images"):
    return Q.give(imagesOf(Bundle));
  case named("bundle::kernel_ids"):
    return Q.give(Bundle.Kernels);
  case named("bundle::has_kernel"):
    return Q.give(Bundle.find(Q.object<KernelRecord>()) != nullptr);
  case named("bundle::kernel"):
    return Q.give(kernelOf(Bundle, Q.object<KernelRecord>()));
  case named("bundle::reads_constant"):
    return Q.give(readsConstant(Bundle, Q.Argument));
  default:
    return false;
  }
}
