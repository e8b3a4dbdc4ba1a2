//===- ImageChoice.cpp - Matches kernels to devices -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ImageChoice.h"

namespace scythe::runtime {

static std::uint64_t bitOf(sycl::aspect Aspect) {
  return std::uint64_t{1} << static_cast<int>(Aspect);
}

static std::string findMissingAspect(const image::Kernel &Compiled,
                                     const DeviceImpl &Device) {
  std::uint64_t Needed = Compiled.Required.Aspects;
  if (Compiled.Flags & image::UsesFP16)
    Needed |= bitOf(sycl::aspect::fp16);
  if (Compiled.Flags & image::UsesFP64)
    Needed |= bitOf(sycl::aspect::fp64);
  if (Compiled.Flags & image::UsesAtomic64)
    Needed |= bitOf(sycl::aspect::atomic64);
  for (int Bit = 0; Bit < 64; ++Bit) {
    const auto Aspect = static_cast<sycl::aspect>(Bit);
    if ((Needed & bitOf(Aspect)) && !Device.has(Aspect))
      return std::string("it needs aspect::") + nameOf(Aspect) +
             ", which the device lacks; " +
             (Aspect == sycl::aspect::fp64
                  ? "use float and literals such as 1.0f, or choose another "
                    "device"
                  : "choose another device");
  }
  return {};
}

static std::string findUnmetSize(const image::Requirements &Required,
                                 const DeviceInfo &Info) {
  const std::size_t Width = Required.SubGroupSize;
  if (Width && std::count(Info.SubGroupSizes.begin(), Info.SubGroupSizes.end(),
                          Width) == 0) {
    std::string Offered;
    for (const std::size_t Size : Info.SubGroupSizes)
      append(Offered, ", ", std::to_string(Size));
    return "it requires sub-groups of " + std::to_string(Width) +
           " work-items, and the device offers only " + Offered;
  }
  std::uint64_t Items = 1;
  bool TooLong = false;
  for (int D = 0; D < 3; ++D) {
    Items *= std::max(Required.GroupSize[D], 1U);
    TooLong |= Required.GroupSize[D] > Info.MaxGroupSize[D];
  }
  if (TooLong || Items > Info.MaxGroupItems)
    return "its reqd_work_group_size, of " + std::to_string(Items) +
           " work-items, is beyond the device's limits";
  return {};
}

static std::string describeTargets(const SourceFile &File,
                                   const DeviceInfo &Info,
                                   std::string Reasons) {
  std::string Built, Wanted;
  bool HasTarget = false;
  for (const Image &Code : File.Images.Images) {
    if (Code.isSupplement())
      continue;
    append(Built, ", ", Code.targetName());
    append(Wanted, ",", Code.targetName());
    HasTarget |= Code.targetName() == Info.TargetName;
  }
  if (!HasTarget)
    append(Wanted, ",", Info.TargetName);
  if (Reasons.empty())
    Reasons = "there is no image for this device";
  if (!Built.empty())
    Reasons += ". Its file was built for " + Built;
  return Reasons + (HasTarget ? ". This device runs" : ". Rebuild it with") +
         " -fsycl-targets=" + (HasTarget ? Info.TargetName : Wanted);
}

ImageChoice chooseImage(const KernelIdImpl &Id, const DeviceImpl &Device) {
  const SourceFile &File = Id.File;
  std::string Reasons;
  for (const std::string &Problem : File.Images.Problems)
    append(Reasons, "; ", Problem);

  ImageChoice Choice;
  unsigned BestRank = 0;
  for (const Image &Code : File.Images.Images) {
    const ImageFit Fit = Device.Driver->fit(Code);
    const std::string Subject = "the image for " + Code.targetName();
    if (!Fit.Obstacle.empty() && !Fit.Rank)
      append(Reasons, "; ", Subject + " does not fit: " + Fit.Obstacle);
    if (Fit.Rank <= BestRank)
      continue;
    if (!File.isIntact(Code)) {
      // The first image is no fallback: this driver may miscompile it.
      if (Code.isSupplement())
        return {nullptr, nullptr, DamagedImage};
      append(Reasons, "; ", DamagedImage);
    } else if (const auto *Compiled = Code.findKernel(Id.Entry.__key);
               Compiled && Fit.suits(*Compiled)) {
      Choice = {&Code, Compiled, {}};
      BestRank = Fit.Rank;
    } else if (!Code.isSupplement()) {
      append(Reasons, "; ",
             Subject +
                 (Compiled
                      ? " does not fit: " + Fit.Obstacle
                      : " leaves this kernel out, as its compilation warned"));
    }
  }

  if (!Choice.Source)
    return {nullptr, nullptr,
            describeTargets(File, Device.Info, std::move(Reasons))};
  Choice.Obstacle = findMissingAspect(*Choice.Compiled, Device);
  if (Choice.Obstacle.empty())
    Choice.Obstacle = findUnmetSize(Choice.Compiled->Required, Device.Info);
  return Choice;
}

} // namespace scythe::runtime
