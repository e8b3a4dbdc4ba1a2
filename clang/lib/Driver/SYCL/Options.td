//===- Options.td - Scythe's command-line options ----------*- tablegen -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
// They are taken out of the command line before Clang's driver reads it.
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

def sycl_Group : OptionGroup<"">, HelpText<"SYCL OPTIONS">;
// Accepted and dropped.
def ignored_Group : OptionGroup<"">;
// Dropped with or without -fsycl, as builds give them to every file.
def intel_tuning_Group : OptionGroup<"">;

multiclass Switch<string name, string help> {
  def _on : Flag<["-"], "f" # name>, Group<sycl_Group>, HelpText<help>;
  def _off : Flag<["-"], "fno-" # name>;
}
class Valued<string prefix, string name, string value, string help>
    : Joined<[prefix], name>, Group<sycl_Group>, MetaVarName<value>,
      HelpText<help>;
multiclass Forwarded<string name, string help> {
  def "" : Separate<["-"], name>, Group<sycl_Group>, MetaVarName<"<args>">,
    HelpText<help>;
  def _EQ : JoinedAndSeparate<["-"], name # "=">, Group<sycl_Group>,
    MetaVarName<"<target> <args>">, HelpText<"The same for one target">;
}

defm sycl : Switch<"sycl",
  "Compile SYCL, and link with its runtime">;
defm sycl_device_only : Switch<"sycl-device-only",
  "Write the device's code alone; see -S and -emit-llvm">;
defm sycl_host_only : Switch<"sycl-host-only",
  "Run no device compilation">;
defm sycl_link : Switch<"sycl-link",
  "Link only the device code of objects, into one more object">;
defm sycl_kernel_exceptions : Switch<"sycl-kernel-exceptions",
  "Let kernels throw; the host gets a sycl::exception">;
defm sycl_bounds_check : Switch<"sycl-bounds-check",
  "Fail a kernel that uses an accessor out of range">;
defm sycl_id_queries_fit_in_int : Switch<"sycl-id-queries-fit-in-int",
  "Assume that no range has more than INT_MAX work-items">;
defm sycl_dead_args_optimization : Switch<"sycl-dead-args-optimization",
  "Drop parameters that a kernel never reads (default)">;
defm gpu_flush_denormals_to_zero : Switch<"gpu-flush-denormals-to-zero",
  "Let NVIDIA and AMD GPUs take denormal floats as zero">;
defm sycl_unnamed_lambda : Switch<"sycl-unnamed-lambda",
  "Tell libraries that kernels need no names (default)">;
defm sycl_specialize : Switch<"sycl-specialize",
  "Keep IR, so that busy kernels are specialised as they run (default)">;
defm sycl_header_cache : Switch<"sycl-header-cache",
  "Keep <sycl/sycl.hpp> precompiled (default)">;
defm sycl_use_spirv_backend_for_spirv_gen : Switch<"sycl-use-spirv-backend-for-spirv-gen",
  "Use LLVM's SPIR-V back end (default), not llvm-spirv">;

def sycl_targets : Valued<"-", "fsycl-targets=", "<list>",
  "Of spir64, native_cpu, nvptx64-nvidia-cuda, amdgcn-amd-amdhsa, "
  "nvidia_gpu_sm_NN, amd_gpu_gfxNNN and all; default spir64,native_cpu">;
def offload_arch : Valued<"--", "offload-arch=", "<list>",
  "Build for these GPUs, such as sm_90 or gfx90a">;
def : Joined<["--"], "cuda-gpu-arch=">, Alias<offload_arch>;
def sub_group_size : Valued<"-", "fsycl-default-sub-group-size=", "<n>",
  "For kernels that require no size">;
def recursion_depth : Valued<"-", "fsycl-recursion-depth=", "<n>",
  "How deep kernels may recurse; default 128">;
def int_header : Valued<"-", "fsycl-int-header=", "<file>",
  "Keep the integration header">;
def host_compiler : Valued<"-", "fsycl-host-compiler=", "<program>",
  "Compile the host's code with g++">;
def host_compiler_options : Valued<"-", "fsycl-host-compiler-options=",
  "<args>", "Pass options to that compiler">;
def cuda_path : Valued<"--", "cuda-path=", "<dir>", "Take libdevice from here">;
def rocm_path : Valued<"--", "rocm-path=", "<dir>",
  "Take ROCm's device libraries from here">;

defm Xfrontend : Forwarded<"Xsycl-target-frontend",
  "Pass -D, -U, -I or -W options to device compilations alone">;
defm Xbackend : Forwarded<"Xsycl-target-backend",
  "Takes --cuda-gpu-arch= and --offload-arch=">;
def : Separate<["-"], "Xs">, Alias<Xbackend>;
def : Separate<["-"], "Xsycl-target-linker">, Alias<Xbackend>;
def : JoinedAndSeparate<["-"], "Xsycl-target-linker=">, Alias<Xbackend_EQ>;
def Xptxas : Separate<["-"], "Xcuda-ptxas">, Group<sycl_Group>,
  MetaVarName<"<arg>">, HelpText<"Pass an option to CUDA's ptxas">;

def kernel_params_on : Flag<["-"], "Rsycl-kernel-params">, Group<sycl_Group>,
  HelpText<"Print the parameters of each kernel">;
def kernel_params_off : Flag<["-"], "Rno-sycl-kernel-params">;
// Those that Diagnostics.def does not name are Clang's.
def W : Valued<"-", "W", "[no-]sycl-<name>",
  "Warn of host-pointer, device-has (both by default), extensions (with "
  "-pedantic) or large-capture">;

// Clang would record its own command line, which lacks our options.
def MJ : JoinedOrSeparate<["-"], "MJ">;
def sycl_std : Joined<["-"], "sycl-std=">;
def other_sycl : Joined<["-"], "fsycl-">;
def : Joined<["-"], "fno-sycl-">, Alias<other_sycl>;
def diagnostics_format : Joined<["-"], "fdiagnostics-format=">;
def global_isel : Flag<["-"], "fglobal-isel">;
def : Flag<["-"], "fexperimental-isel">, Alias<global_isel>;

let Group = ignored_Group in {
  // The runtime is linked anyway.
  def : Flag<["-"], "lsycl">;
  // These change only the size of a file.
  def : Flag<["--"], "offload-compress">;
  def : Flag<["--"], "no-offload-compress">;
  def : Joined<["--"], "offload-compression-level=">;
  def : Joined<["-"], "fgpu-inline-threshold">;
}

// The spellings of icx and icpx.
def qopenmp : Flag<["-"], "qopenmp">;
def : Flag<["-"], "fiopenmp">, Alias<qopenmp>;
def qopenmp_simd : Flag<["-"], "qopenmp-simd">;
def qno_openmp_simd : Flag<["-"], "qno-openmp-simd">;
def xHost : Flag<["-"], "xHost">;
foreach name = ["xHOST", "xhost"] in
  def : Flag<["-"], name>, Alias<xHost>;
def fp_model : Joined<["-"], "fp-model=">;
def : Separate<["-"], "fp-model">, Alias<fp_model>;
def qmkl : Joined<["-"], "qmkl">;

// These tune DPC++'s own stages, and leave what a program computes as Scythe
// has it anyway.
foreach name = [
    "sycl-early-optimizations",
    "sycl-device-code-split",
    "sycl-max-parallel-link-jobs",
    "sycl-rdc",
    "sycl-instrument-device-code",
    "sycl-device-lib",
    "sycl-fp32-prec-sqrt",
    "offload-fp32-prec-sqrt",
    "offload-fp32-prec-div",
    "link-huge-device-code",
    "sycl-link-huge-device-code",
    "preview-breaking-changes",
    "sycl-libspirv",
    "sycl-libspirv-path",
    "sycl-remove-unused-external-funcs",
    "sycl-decompose-functor",
    "sycl-force-inline-kernel-lambda",
    "sycl-exp-range-rounding",
    "sycl-range-rounding",
    "target-register-alloc-mode",
    "target-compile-fast",
    "sycl-allow-all-features-in-constexpr"] in
  foreach sense = ["f", "fno-"] in
    let Group = intel_tuning_Group in {
      def : Flag<["-"], sense # name>;
      def : Joined<["-"], sense # name # "=">;
    }
