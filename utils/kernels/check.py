#!/usr/bin/env python3
"""Builds and runs random kernels, and counts those that are right. See
docs/generated-tests.md."""
import argparse
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import csmith_kernels
import random_kernels

HERE = Path(__file__).resolve().parent
SECONDS_PER_KERNEL = 60
# PoCL has the recursion stacks of a whole group on one thread.
STACK_BYTES = 64 << 20


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path,
                        help="where sources and programs are kept")
    parser.add_argument("--csmith", action="store_true",
                        help="take the kernels from csmith")
    parser.add_argument("--first", type=int, default=1,
                        help="number, and so seed, of the first kernel")
    parser.add_argument("--kernels", type=int, default=100)
    parser.add_argument("--per-file", type=int, default=20)
    parser.add_argument("--compiler", help="if absent, programs that are "
                        "already in the folder are run")
    parser.add_argument("--flags", default="",
                        help="more flags, such as -fsycl-targets=")
    parser.add_argument("--levels", nargs="*", default=["0", "2"],
                        help="optimisation levels")
    parser.add_argument("--devices", nargs="*", default=[], help="where to "
                        "run, such as native_cpu native_cpu:avx2 opencl cuda")
    parser.add_argument("-j", type=int, default=1, help="files at once")
    return parser.parse_args()


def run(program: Path, device: str, numbers: range) -> tuple[int, str]:
    """Returns how many kernels are right, and what else was printed."""
    backend, _, instruction_set = device.partition(":")
    result = subprocess.run(
        ["prlimit", f"--stack={STACK_BYTES}:",
         "timeout", str(SECONDS_PER_KERNEL * len(numbers)), program.resolve(),
         *map(str, numbers if len(numbers) == 1 else [])],
        text=True, errors="replace", stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=dict(os.environ, ONEAPI_DEVICE_SELECTOR=f"{backend}:*",
                 SCYTHE_CPU_ISA=instruction_set))
    rest, right = re.subn(r"^kernel \d+: right\n", "", result.stdout,
                          flags=re.M)
    if result.returncode:
        finished = len(re.findall(r"^kernel \d+: ", result.stdout, re.M))
        culprit = numbers[min(finished, len(numbers) - 1)]
        return min(right, len(numbers) - 1), (
            f"{rest}kernel {culprit}: status {result.returncode}")
    return right, rest


def check_file(options: argparse.Namespace, first: int) -> Counter[str]:
    end = min(first + options.per_file, options.first + options.kernels)
    numbers = range(first, end)
    source = options.folder / f"kernels-{first}.cpp"
    if options.compiler:
        write = (csmith_kernels.write_program if options.csmith
                 else random_kernels.write_program)
        source.write_text(write(numbers))
    right: Counter[str] = Counter()
    for level in options.levels:
        program = options.folder / f"kernels-{first}-O{level}"
        if options.compiler and subprocess.run(
                [options.compiler, "-fsycl", f"-O{level}", "-w",
                 "-Wno-c++11-narrowing", f"-I{HERE}",
                 # The largest frames would not fit 128 times.
                 "-fsycl-recursion-depth=16",
                 *shlex.split(options.flags), source, "-o", program]
        ).returncode:
            sys.exit(f"{source} does not compile at -O{level}")
        for device in options.devices:
            count, rest = run(program, device, numbers)
            right[f"{device} -O{level}"] = count
            if count != len(numbers):
                print(f"{program} on {device}: {rest.strip()}", flush=True)
    return right


def main() -> int:
    options = parse_arguments()
    options.folder.mkdir(parents=True, exist_ok=True)
    firsts = range(options.first, options.first + options.kernels,
                   options.per_file)
    right: Counter[str] = Counter()
    with ThreadPoolExecutor(options.j) as pool:
        for counts in pool.map(partial(check_file, options), firsts):
            right.update(counts)
    for where, count in right.items():
        print(f"{where}: {count} of {options.kernels} are right")
    return any(count != options.kernels for count in right.values())


if __name__ == "__main__":
    sys.exit(main())
