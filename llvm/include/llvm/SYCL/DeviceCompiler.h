//===- DeviceCompiler.h - From device IR to an image ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// All that the driver knows of the code generators.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_DEVICECOMPILER_H
#define SCYTHE_LLVM_SYCL_DEVICECOMPILER_H

#include "scythe/specialization_request.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace llvm::scythe {

namespace image = ::scythe::image;

struct DeviceTarget {
  image::Target Kind = image::Target::SPIRV;
  /// "sm_90", "gfx90a" or "gfx90a:xnack+"; empty for SPIR-V and the CPU.
  std::string Arch;
};

/// For a target that names no architecture. sm_70 is the first chip with PTX's
/// memory model.
inline constexpr StringLiteral DefaultNVIDIAChip = "sm_70",
                               DefaultAMDChip = "gfx90a";

/// Where compilation stops.
enum class DeviceStage {
  OptimizedIR, ///< What the target's back end would be given.
  Assembly,
  Code, ///< As -fsycl-device-only writes it; an object file for the CPU.
  Image ///< What a host object embeds.
};

/// What the runtime knows of some launches of a kernel.
struct LaunchFacts {
  std::vector<image::Fact> Facts;
  /// By key: the words of each specialization constant that was set.
  std::map<uint64_t, std::vector<uint64_t>> Constants;
  /// The device's own architecture.
  std::string Chip;
};

inline constexpr unsigned DefaultRecursionDepth = 128;

struct DeviceJob {
  DeviceTarget Target;
  DeviceStage Stage = DeviceStage::Image;
  unsigned OptLevel = 2;
  /// How much a fault reports: 0, 1 for -g1, or 2 for -g. At 2 the IR has debug
  /// information.
  unsigned DebugLevel = 0;
  bool FastMath = false;
  /// A GPU may take denormal floats as zero.
  bool FlushDenormals = false;
  /// Runs the IR verifier after each of our passes.
  bool VerifyEach = false;
  /// The user promised that no range holds more than INT_MAX work-items.
  bool IdsFitInInt = false;
  bool DropDeadParams = true;
  /// How many calls of functions that call each other may be nested.
  unsigned RecursionDepth = DefaultRecursionDepth;
  /// The user did not name the target. A kernel that it cannot express is then
  /// left out of the image with a warning.
  bool IsImplicit = false;

  /// Whether the image keeps IR for the runtime to have specialised.
  bool KeepIR = true;
  /// If not null, the module is such IR.
  const LaunchFacts *SpecializeFor = nullptr;

  /// The -march of the host code and its features, as in "+avx2,+fma".
  std::string HostCPU = "x86-64", HostFeatures;
  /// Gets "sanitize_address" and the like, for the host's pipeline to act on.
  std::vector<Attribute::AttrKind> HostSanitizers;

  /// SPIR-V that is not an image takes the form of image::IntelGPUArch.
  bool IsForIntelGPU = false;
  /// The llvm-spirv to use in place of LLVM's back end; empty for none.
  std::string SPIRVTranslator;
  /// --cuda-path and --rocm-path; empty to search the usual places.
  std::string CudaPath, RocmPath;
  std::vector<std::string> PtxasArguments;
  /// Where ld.lld and libclc are.
  std::string LLVMPrefix;
};

struct FaultSite {
  std::string What, Trace;
  uint32_t ValueCount = 0, DebugLevel = 0;
};

/// See image::Kernel.
struct CompiledKernel {
  std::string Key;
  std::vector<image::Argument> Arguments;
  uint32_t Flags = 0, StaticLocalBytes = 0, CpuEntry = 0,
           PrivateBytesPerItem = 0;
  /// Within DeviceCode::Bytes; empty for all of it.
  image::Span Code = {};
  image::Requirements Required = {};
};

/// The kernels that can be specialised.
struct KeptIR {
  /// See image::Kernel.
  struct Summary {
    std::vector<image::Input> Inputs;
    uint64_t Cost = 0;
  };
  StringMap<Summary> Kernels;
  std::string Bitcode;
};

struct DeviceCode {
  /// What the job's stage asked for. For an image, the target's code alone.
  std::string Bytes;
  uint32_t CodeVersion = 0;
  /// What a code generator chose for a target that names no architecture.
  std::string DefaultArch;
  std::vector<CompiledKernel> Kernels; ///< Sorted by key.
  std::vector<FaultSite> Faults;
  std::vector<uint64_t> DeviceGlobals;
  KeptIR IR;
  /// The most bytes of arguments before an object spills; 0 for no limit.
  uint32_t ArgumentLimit = 0;
  /// For a native CPU image: optimised x86-64 IR, to be linked into the host's
  /// module. Its one external definition is the array of pointers named
  /// CpuEntryTableName.
  std::unique_ptr<Module> HostModule;
  /// For a SPIR-V image: see image::CPUDriverArch and image::IntelGPUArch.
  std::vector<DeviceCode> Supplements;
};

/// Device IR declares a writable device_global under this, followed by its
/// digest in hexadecimal.
inline constexpr StringLiteral DeviceGlobalPrefix = "__scythe_device_global_";

inline constexpr StringLiteral CpuEntryTableName = "__scythe_cpu_entries";

/// \p M is unoptimised IR from a device compilation: spirv64 for SPIR-V and the
/// native CPU, and else the target's own triple. Only its kernels are external,
/// and it calls no undefined function that the user wrote. An error is one
/// message for the user, without a leading "error:". It names the kernel that
/// is the cause, if one is.
Expected<DeviceCode> compileForDevice(const Module &M, const DeviceJob &Job);

/// Removes the kernels that \p Keep refuses, and all that only they use.
void keepKernels(Module &M, function_ref<bool(const Function &)> Keep);

/// Wraps \p Code in the container of scythe/image_format.h.
std::string writeImage(const DeviceTarget &Target, const DeviceCode &Code);

// The code generators that compileForDevice chooses from.
Expected<DeviceCode> compileForSPIRV(std::unique_ptr<Module> M,
                                     const DeviceJob &Job);
Expected<DeviceCode> compileForNVPTX(std::unique_ptr<Module> M,
                                     const DeviceJob &Job);
Expected<DeviceCode> compileForAMDGCN(std::unique_ptr<Module> M,
                                      const DeviceJob &Job);
Expected<DeviceCode> compileForNativeCPU(std::unique_ptr<Module> M,
                                         const DeviceJob &Job);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_DEVICECOMPILER_H
