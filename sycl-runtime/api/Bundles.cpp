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
static bool addIfItSuits(BundleImpl &Bundle, const BundledKernel &Kernel) {
  const bool Suits = std::any_of(
      Bundle.Devices.begin(), Bundle.Devices.end(),
      [&](const DeviceImpl *Device) { return Kernel.Id->suits(*Device); });
  if (Suits)
    Bundle.add(Kernel);
  return Suits;
}

static bool holds(const BundleImpl &Bundle, const NativeProgram &Wanted) {
  return std::any_of(
      Bundle.NativePrograms.begin(), Bundle.NativePrograms.end(),
      [&](const auto &Held) { return Held->Handle == Wanted.Handle; });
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
  if (Parts.empty() && How == Source::__joined_bundles) {
    DeviceImpl &Device = defaultDevice();
    return makeBundle(*Device.Platform->DefaultContext, {&Device});
  }
  if (Parts.empty())
    raise(errc::invalid, "there are no kernel bundles to link");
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
    for (const BundledKernel &Kernel : Part.kernels())
      addIfItSuits(*Whole, Kernel);
    for (const auto &Program : Part.NativePrograms) {
      if (How != Source::__joined_bundles)
        Program->Driver.buildProgram(Program->Handle);
      if (!holds(*Whole, *Program))
        Whole->NativePrograms.push_back(Program);
    }
    Whole->Values.merge(Part.Values);
  }
  return Whole;
}

/// Null if there is no such bundle, and this is a trial.
static Ref<BundleImpl> collect(Ref<BundleImpl> Bundle, Source How, Objects Ids,
                               bool IsTrial) {
  const auto Defaults = std::make_shared<const Constants>();
  if (How == Source::__all_kernels) {
    for (KernelIdImpl *Id : allKernels())
      addIfItSuits(*Bundle, {*Id, Defaults});
    return IsTrial && Bundle->kernels().empty() ? Ref<BundleImpl>() : Bundle;
  }
  for (Object *Given : Ids) {
    auto &Id = implOf<KernelIdImpl>(Given);
    if (addIfItSuits(*Bundle, {Id, Defaults}))
      continue;
    if (IsTrial)
      return {};
    raise(errc::invalid,
          Id.describe() + " suits none of a kernel bundle's devices");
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
    implOf<BundleImpl>(Bundle).setConstant(Given->__key, Given->__value,
                                           Given->__value_size);
  });
}

/// Does now what the first launch of each kernel would have to.
static bool load(const BundleImpl &Bundle) {
  for (DeviceImpl *Public : Bundle.Devices)
    for (const BundledKernel &Kernel : Bundle.kernels())
      if (Kernel.Id->suits(*Public))
        Kernel.Id->on(Bundle.Context->workerFor(*Public));
  return true;
}

/// With the same values for the constants that the kernel reads.
static bool holds(const BundleImpl &Bundle, const BundledKernel &Wanted) {
  const BundledKernel *Held = Bundle.find(*Wanted.Id);
  if (!Held)
    return false;
  const std::vector<Word> Keys = constantsReadBy(*Wanted.Id);
  return std::all_of(Keys.begin(), Keys.end(), [&](Word Key) {
    return Wanted.Values->valueOf(Key) == Held->Values->valueOf(Key);
  });
}

static bool areEqual(const BundleImpl &A, const BundleImpl &B) {
  return A.Context.get() == B.Context.get() &&
         std::is_permutation(A.Devices.begin(), A.Devices.end(),
                             B.Devices.begin(), B.Devices.end()) &&
         A.kernels().size() == B.kernels().size() &&
         std::all_of(A.kernels().begin(), A.kernels().end(),
                     [&](const auto &Kernel) { return holds(B, Kernel); }) &&
         A.NativePrograms.size() == B.NativePrograms.size() &&
         std::all_of(A.NativePrograms.begin(), A.NativePrograms.end(),
                     [&](const auto &Program) { return holds(B, *Program); });
}

/// It leaves out order and constants, as equal bundles may differ in them.
static Word hashOf(const BundleImpl &Bundle) {
  Word Hash = Bundle.Context->Serial;
  for (const BundledKernel &Kernel : Bundle.kernels())
    Hash += named(Kernel.Id->Entry.__key);
  for (const auto &Program : Bundle.NativePrograms)
    Hash += Program->Handle;
  return Hash;
}

/// Zero stands for any key.
static bool readsConstant(const BundleImpl &Bundle, Word Key) {
  for (const BundledKernel &Kernel : Bundle.kernels())
    for (const Word Read : constantsReadBy(*Kernel.Id))
      if (Key == 0 || Key == Read)
        return true;
  return false;
}

static bool giveKernelIds(const BundleImpl &Bundle, Query &Q) {
  for (const BundledKernel &Kernel : Bundle.kernels())
    Q.give(Kernel.Id);
  return true;
}

static Ref<KernelImpl> kernelOf(BundleImpl &Bundle, const KernelIdImpl &Id) {
  const BundledKernel *Held = Bundle.find(Id);
  if (!Held)
    raise(errc::invalid, "the kernel bundle lacks " + Id.describe());
  auto Kernel = Ref<KernelImpl>::make(Bundle);
  Kernel->Id = Held->Id;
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
    return giveKernelIds(Bundle, Q) && Q.give(Bundle.NativePrograms);
  case named("bundle::load"):
    return load(Bundle);
  case named("bundle::equals"):
    return Q.give(areEqual(Bundle, Q.object<BundleImpl>()));
  case named("bundle::hash"):
    return Q.give(hashOf(Bundle));
  case named("bundle::kernel_ids"):
    return giveKernelIds(Bundle, Q);
  case named("bundle::has_kernel"):
    return Q.give(Bundle.find(Q.object<KernelIdImpl>()) != nullptr);
  case named("bundle::kernel"):
    return Q.give(kernelOf(Bundle, Q.object<KernelIdImpl>()));
  case named("bundle::reads_constant"):
    return Q.give(readsConstant(Bundle, Q.Argument));
  default:
    return false;
  }
}
