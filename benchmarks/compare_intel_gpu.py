#!/usr/bin/env python3
"""Counts the instructions that Intel's GPU compiler makes of Scythe's kernels
and of DPC++'s. It needs ocloc, and no GPU."""
import argparse
import re
import statistics
import sys
import tempfile
from pathlib import Path

import cpu_rows
from intel_gpu import MachineCode, compile_module
from measure import Failure, Toolchain

PROGRAMS = ["kernels.cpp", "idioms.cpp"]
# What our runtime asks of the driver. DPC++'s modules get the same.
DRIVER_OPTIONS = {"precise": "-cl-fp32-correctly-rounded-divide-sqrt",
                  "fast": ""}

Pair = tuple[MachineCode, MachineCode]


def our_modules(compiler: Path, model: str, folder: Path) -> list[Path]:
    scythe = Toolchain("Scythe", [str(compiler), "-fsycl", "-O2"])
    modules = [folder / f"ours-{name}.spv" for name in PROGRAMS]
    for name, module in zip(PROGRAMS, modules):
        scythe.compile(f"-ffp-model={model}", "-fsycl-targets=spir64_gen",
                       "-fsycl-device-only", cpu_rows.SOURCES / name, "-o",
                       module)
    return modules


def peer_modules(compiler: Path, model: str, folder: Path,
                 translate: bool) -> list[Path]:
    peer, tools = cpu_rows.dpcpp(compiler), compiler.parent / "compiler"
    for name in PROGRAMS:
        program = folder / Path(name).stem
        peer.compile("-O2", f"-ffp-model={model}", cpu_rows.SOURCES / name,
                     "-o", program)
        peer.run([tools / "clang-offload-extract", f"--stem={program}-peer",
                  program])
    modules = sorted(folder.glob("*-peer.*"))
    for module in modules if translate else []:
        peer.run([tools / "llvm-spirv", "-r", module, "-o", folder / "ir.bc"])
        peer.run([tools / "llvm-spirv", folder / "ir.bc", "-o", module,
                  "--spirv-max-version=1.4", "--spirv-ext="
                  "+SPV_KHR_expect_assume,+SPV_INTEL_memory_access_aliasing"])
    return modules


def pair_kernels(ours: dict[str, MachineCode],
                 theirs: dict[str, MachineCode]) -> dict[str, Pair]:
    """Of DPC++'s two reductions, the shorter counts. Its wrappers for odd
    ranges do not, since these launches run none."""
    pairs = {}
    for symbol, code in sorted(ours.items()):
        name = re.sub(r"^sycl_|_line\d+_\w+$", "", symbol)
        twins = [twin for mangled, twin in theirs.items()
                 if f"{len(name)}{name}E" in mangled
                 and "RoundedRange" not in mangled]
        if not twins:
            raise Failure(f"DPC++ has no kernel in {name}")
        pairs[name] = code, min(twins, key=lambda twin: twin.instructions)
    return pairs


def describe(code: MachineCode) -> str:
    spill = f", {code.scratch_bytes} bytes spilled"
    return (f"{code.instructions} (SIMD{code.lanes}"
            f"{spill if code.scratch_bytes else ''})")


def table(title: str, pairs: dict[str, Pair]) -> str:
    ratios = {name: ours.instructions / theirs.instructions
              for name, (ours, theirs) in pairs.items()}
    mean = statistics.geometric_mean(ratios.values())
    return "\n".join([
        f"| {title} | Scythe | DPC++ | Ratio |", "|---|--:|--:|--:|",
        *(f"| {name} | {describe(ours)} | {describe(theirs)} | "
          f"{ratios[name]:.2f} |" for name, (ours, theirs) in pairs.items()),
        f"| geometric mean | | | {mean:.2f} |\n"])


def build_all(modules: list[Path], device: str,
              model: str) -> dict[str, MachineCode]:
    return {symbol: code for module in modules for symbol, code in
            compile_module(module, device, DRIVER_OPTIONS[model]).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scythe", type=Path, metavar="CLANG++",
                        default=cpu_rows.SOURCES.parent / "build/bin/clang++")
    parser.add_argument("--peer", type=Path, metavar="ICPX", required=True)
    parser.add_argument("--devices", nargs="+", default=["dg2", "pvc"])
    parser.add_argument("--models", nargs="+", choices=DRIVER_OPTIONS,
                        default=list(DRIVER_OPTIONS))
    parser.add_argument("--translate-peer", default=True,
                        action=argparse.BooleanOptionalAction,
                        help="write DPC++'s SPIR-V anew, since ocloc 22.43 "
                        "crashes on the way that it reads ids")
    arguments = parser.parse_args()
    try:
        for model in arguments.models:
            with tempfile.TemporaryDirectory() as scratch:
                ours = our_modules(arguments.scythe.absolute(), model,
                                   Path(scratch))
                theirs = peer_modules(arguments.peer.absolute(), model,
                                      Path(scratch), arguments.translate_peer)
                for device in arguments.devices:
                    print(table(f"{device}, {model}",
                                pair_kernels(build_all(ours, device, model),
                                             build_all(theirs, device,
                                                       model))))
    except (Failure, OSError) as failure:
        sys.exit(f"compare_intel_gpu.py: {failure}")


if __name__ == "__main__":
    main()
