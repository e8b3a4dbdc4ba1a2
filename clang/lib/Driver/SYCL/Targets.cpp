//===- Targets.cpp - The devices that a build is for ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Targets.h"
#include "clang/Basic/OffloadArch.h"
#include "clang/Basic/TargetID.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Triple.h"

using namespace clang;
using namespace clang::scythe;
using llvm::createStringError;

static constexpr StringRef NVPTXTriple = "nvptx64-nvidia-cuda",
                           AMDGCNTriple = "amdgcn-amd-amdhsa";
static constexpr StringRef NVIDIAPrefix = "nvidia_gpu_", AMDPrefix = "amd_gpu_";

Expected<DeviceTarget> clang::scythe::parseArchitecture(StringRef Arch) {
  if (Arch.starts_with("sm_") && IsNVIDIAOffloadArch(StringToOffloadArch(Arch)))
    return DeviceTarget{TargetKind::NVPTX, Arch.str()};
  llvm::StringMap<bool> Features;
  if (Arch.starts_with("gfx") &&
      parseTargetID(llvm::Triple(AMDGCNTriple), Arch, &Features))
    return DeviceTarget{TargetKind::AMDGCN, Arch.str()};
  return createStringError("unknown GPU architecture '" + Arch +
                           "'; name one such as 'sm_90' for NVIDIA or 'gfx90a' "
                           "for AMD");
}

bool clang::scythe::isIntelGPU(StringRef Name) {
  Name.consume_back("-unknown-unknown");
  return Name == "spir64_gen" || Name.starts_with("intel_gpu_");
}

Expected<std::vector<DeviceTarget>> clang::scythe::parseTarget(StringRef Name) {
  const DeviceTarget SPIRV = {TargetKind::SPIRV, ""},
                     CPU = {TargetKind::NativeCPU, ""},
                     NVPTX = {TargetKind::NVPTX, ""},
                     AMDGCN = {TargetKind::AMDGCN, ""};
  StringRef Short = Name;
  if (Short.consume_front(NVIDIAPrefix) || Short.consume_front(AMDPrefix)) {
    Expected<DeviceTarget> Target = parseArchitecture(Short);
    if (!Target)
      return Target.takeError();
    if (nameOf(*Target) == Name)
      return std::vector{*Target};
  }
  Short = Name;
  Short.consume_back("-unknown-unknown");
  // Intel's ahead-of-time targets get SPIR-V, which their drivers compile.
  if (isIntelGPU(Name))
    return std::vector{SPIRV};
  const llvm::StringMap<std::vector<DeviceTarget>> Known = {
      {"spir64", {SPIRV}},
      {"spirv64", {SPIRV}},
      {"spir64_x86_64", {SPIRV, CPU}},
      {"native_cpu", {CPU}},
      {NVPTXTriple, {NVPTX}},
      {"nvptx64", {NVPTX}},
      {AMDGCNTriple, {AMDGCN}},
      {"amdgcn", {AMDGCN}},
      {"all", {SPIRV, CPU, NVPTX, AMDGCN}}};
  if (Known.contains(Short))
    return Known.at(Short);
  return createStringError(
      "unknown SYCL target '" + Name +
      "'; give -fsycl-targets a list of spir64, native_cpu, "
      "nvptx64-nvidia-cuda, amdgcn-amd-amdhsa, all, or GPUs such as "
      "nvidia_gpu_sm_90 and amd_gpu_gfx90a");
}

void clang::scythe::addTarget(std::vector<DeviceTarget> &Targets,
                              const DeviceTarget &Named) {
  for (DeviceTarget &Known : Targets) {
    if (Known.Kind != Named.Kind)
      continue;
    if (Known.Arch.empty())
      Known.Arch = Named.Arch;
    if (Known.Arch == Named.Arch)
      return;
  }
  Targets.push_back(Named);
}

std::string clang::scythe::nameOf(const DeviceTarget &Target) {
  switch (Target.Kind) {
  case TargetKind::SPIRV:
    return "spir64";
  case TargetKind::NativeCPU:
    return "native_cpu";
  case TargetKind::NVPTX:
    return Target.Arch.empty() ? NVPTXTriple.str()
                               : NVIDIAPrefix.str() + Target.Arch;
  case TargetKind::AMDGCN:
    return Target.Arch.empty() ? AMDGCNTriple.str()
                               : AMDPrefix.str() + Target.Arch;
  }
  return "";
}

static DeviceCompilationPlan planGPUCompilation(const DeviceTarget &Target) {
  bool IsNVIDIA = Target.Kind == TargetKind::NVPTX;
  std::string Processor = StringRef(Target.Arch).split(':').first.str();
  if (Processor.empty())
    Processor = IsNVIDIA ? llvm::scythe::DefaultNVIDIAChip
                         : llvm::scythe::DefaultAMDChip;
  std::string Macro = "__SYCL_TARGET_" +
                      StringRef(nameOf({Target.Kind, Processor})).upper() +
                      "__";
  llvm::replace(Macro, '-', '_');
  return {(IsNVIDIA ? NVPTXTriple : AMDGCNTriple).str(), Processor, Macro, {}};
}

std::vector<DeviceCompilationPlan>
clang::scythe::planCompilations(ArrayRef<DeviceTarget> Targets) {
  std::vector<DeviceCompilationPlan> Plans = {
      {"spirv64-unknown-unknown", "", "__SPIR__", {}}};
  for (const DeviceTarget &Target : Targets) {
    DeviceCompilationPlan Plan = Plans.front();
    if (Target.Kind == TargetKind::NVPTX || Target.Kind == TargetKind::AMDGCN)
      Plan = planGPUCompilation(Target);
    auto Same = llvm::find_if(
        Plans, [&](const auto &Other) { return Other.Macro == Plan.Macro; });
    if (Same == Plans.end())
      Same = Plans.insert(Same, Plan);
    Same->Targets.push_back(Target);
  }
  if (Plans.front().Targets.empty())
    Plans.erase(Plans.begin());
  return Plans;
}
