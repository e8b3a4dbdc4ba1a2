"""Configures lit. docs/contributing.md lists the substitutions."""
import glob
import os
import shutil
import subprocess
import sys

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

config.name = "Scythe"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cpp", ".ll", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.scythe_binary_dir, "test")

bin_dir = os.path.join(config.scythe_binary_dir, "bin")
llvm_prefix = os.path.dirname(config.llvm_tools_dir)
stock_clang = os.path.join(config.llvm_tools_dir, "clang++")
# conda-forge keeps FileCheck and its like apart.
utils_dir = os.path.join(llvm_prefix, "libexec", "llvm")
config.environment.update({
    "PATH": os.pathsep.join([bin_dir, config.llvm_tools_dir, utils_dir,
                             os.environ["PATH"]]),
    "SCYTHE_CACHE_DIR": os.path.join(config.scythe_binary_dir, "cache"),
    "SCYTHE_VERIFY_EACH": "1",
    "POCL_CACHE_DIR": os.path.join(config.scythe_binary_dir, "pocl-cache"),
})
if "OCL_ICD_VENDORS" in os.environ:
    config.environment["OCL_ICD_VENDORS"] = os.environ["OCL_ICD_VENDORS"]
    # PoCL brings the translator, in the prefix that holds etc/OpenCL/vendors.
    config.environment["PATH"] += os.pathsep + os.path.normpath(
        os.path.join(os.environ["OCL_ICD_VENDORS"], "../../../bin"))


def has_device(backend):
    environment = dict(config.environment,
                       ONEAPI_DEVICE_SELECTOR=f"{backend}:*")
    try:
        listing = subprocess.run([os.path.join(bin_dir, "sycl-ls")], text=True,
                                 env=environment, capture_output=True).stdout
    except OSError:
        return False
    return f"[{backend}:" in listing


backends = ["native_cpu"] + [name for name in ["opencl"] if has_device(name)]
if "opencl" not in backends:
    lit_config.note("no OpenCL device takes SPIR-V: end-to-end tests run on "
                    "the native CPU only")
config.available_features.update(backends)
for suffix in ["", "-22", "-21", "-20", "-19"]:
    if translator := shutil.which(f"llvm-spirv{suffix}",
                                  path=config.environment["PATH"]):
        config.available_features.add("llvm-spirv")
        config.substitutions.append(("%translator", translator))
        break
for folder in config.environment["PATH"].split(os.pathsep):
    if cmake := shutil.which("cmake", path=folder):
        version = subprocess.check_output([cmake, "--version"], text=True)
        if [int(n) for n in version.split()[2].split(".")[:2]] >= [3, 28]:
            config.available_features.add("cmake-modules")
            config.substitutions.append(("%new_cmake", cmake))
            break


def add_feature(name, is_present):
    if is_present:
        config.available_features.add(name)


def clang_takes(*arguments):
    return subprocess.run([stock_clang, *arguments, "-o", os.devnull],
                          input="int main() {}", text=True,
                          capture_output=True).returncode == 0


def has_math_library(target, triple):
    kernel = f"""target triple = "{triple}"
        define void @kernel(ptr %p) "scythe-kernel"="single_task:1"
            "scythe-object"="8:8" "scythe-params"="p0:8" {{
          %data = load ptr, ptr %p
          %x = load float, ptr %data
          %y = call float @llvm.sin.f32(float %x)
          store float %y, ptr %data
          ret void
        }}"""
    return subprocess.run(
        [os.path.join(bin_dir, "scythe-opt"), "-", f"-target={target}",
         "-stage=ir"], input=kernel, text=True, env=config.environment,
        capture_output=True).returncode == 0


def find_in_prefixes(*patterns):
    return next((path for prefix in [llvm_prefix, "/usr"]
                 for pattern in patterns
                 for path in glob.glob(f"{glob.escape(prefix)}/{pattern}")),
                None)


# A fork's build, or a toolchain without root, may lack any of these.
for tool in ["gdb", "mpirun", "ocloc"]:
    add_feature(tool, shutil.which(tool, path=config.environment["PATH"]))
add_feature("clangd", shutil.which("clangd", path=config.llvm_tools_dir))
for name, option in [("compiler-rt", "-fsanitize=address"),
                     ("libcxx", "-stdlib=libc++")]:
    add_feature(name, clang_takes(option, "-xc++", "-"))
add_feature("openmp", clang_takes("-fopenmp", "-includeomp.h", "-xc++", "-"))
# LLVM reads no bitcode of a later version.
libclc = find_in_prefixes("share/clc/nvptx64--.bc", "lib/clc/nvptx64--.bc")
add_feature("libclc", libclc and clang_takes(
    "-c", "-emit-llvm", "--target=nvptx64", libclc))
gpus_with_math = [name for name, target, triple in [
    ("nvidia_gpu_sm_90", "nvptx", "nvptx64-nvidia-cuda"),
    ("amd_gpu_gfx90a", "amdgcn", "amdgcn-amd-amdhsa")]
    if has_math_library(target, triple)]
if len(gpus_with_math) < 2:
    lit_config.note("a GPU target has no math library: tests that need one "
                    "leave that target out")
eigen = find_in_prefixes("include/eigen3")
add_feature("eigen-and-glm", eigen and find_in_prefixes("include/glm"))
config.available_features.add(f"llvm-{config.llvm_version}")
add_feature("assertions", "with assertions" in subprocess.check_output(
    [os.path.join(config.llvm_tools_dir, "opt"), "--version"], text=True))
add_feature("debian-llvm", llvm_prefix.startswith("/usr/lib/llvm-"))
add_feature("standalone", config.is_standalone)
add_feature("git-checkout", os.path.exists(
    os.path.join(config.test_source_root, "..", ".git")))

each_device = os.path.join(config.test_source_root, "Inputs", "each-device")
config.substitutions += [
    ("%sycl_verify", "%clangxx -fsycl-device-only -fsyntax-only -Xclang "
                     "-verify -Xclang -verify-ignore-unexpected=note"),
    ("%stock_clang", stock_clang),
    ("%llvm_prefix", llvm_prefix),
    ("%gpus_with_math", ",".join(gpus_with_math) or "spir64"),
    ("%eigen", eigen or ""),
    ("%clangxx", os.path.join(bin_dir, "clang++")),
    ("%each_device", f"{each_device} '{' '.join(backends)}'"),
    ("%on_cpu", "env ONEAPI_DEVICE_SELECTOR=native_cpu:*"),
    ("%on_opencl", "env ONEAPI_DEVICE_SELECTOR=opencl:*"),
    ("%python", sys.executable),
    ("%host_cxx", config.host_cxx),
    ("%inputs", os.path.join(config.test_source_root, "Inputs")),
    ("%root", os.path.dirname(config.test_source_root)),
    ("%build", config.scythe_binary_dir),
]
