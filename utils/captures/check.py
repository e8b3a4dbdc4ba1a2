#!/usr/bin/env python3
"""Builds and runs programs that capture random types, and counts the kernels
whose checksum matches the host's. See docs/generated-tests.md."""
import argparse
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from programs import write_program

HERE = Path(__file__).resolve().parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path,
                        help="where sources and programs are kept")
    parser.add_argument("--first", type=int, default=1,
                        help="number, and so seed, of the first kernel")
    parser.add_argument("--kernels", type=int, default=100)
    parser.add_argument("--per-file", type=int, default=100)
    parser.add_argument("--compiler", help="if absent, programs that are "
                        "already in the folder are run")
    parser.add_argument("--flags", default="",
                        help="more flags, such as -fsycl-targets=")
    parser.add_argument("--levels", nargs="*", default=["0", "2"],
                        help="optimisation levels")
    parser.add_argument("--backends", nargs="*", default=[],
                        help="where to run, such as native_cpu opencl cuda")
    parser.add_argument("--amdgcn", action="store_true",
                        help="check the metadata of the one AMD code object "
                        "that --flags asks for against the header")
    parser.add_argument("--kinds", action="store_true",
                        help="say how often each kind of capture was drawn")
    return parser.parse_args()


def build(options: argparse.Namespace, source: Path, level: str,
          program: Path) -> bool:
    program.unlink(missing_ok=True)
    command = [options.compiler, "-fsycl", "-std=c++20", f"-O{level}", "-w",
               f"-I{HERE}", f"-fsycl-int-header={program}.h",
               *shlex.split(options.flags), str(source), "-o", str(program)]
    return subprocess.run(command).returncode == 0


def count_matches(program: Path, backend: str, expected: int) -> int:
    """Runs a program, and shows its output if anything is amiss."""
    run = subprocess.run(
        [program.resolve()], text=True, errors="replace",
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        env=dict(os.environ, ONEAPI_DEVICE_SELECTOR=f"{backend}:*"))
    verdict = re.search(r"^(\d+) of \d+ kernels match", run.stdout, re.M)
    host, device = (
        Counter(re.findall(rf"{side} stream (\d+)", run.stdout))
        for side in ("host", "device"))
    matches = int(verdict[1]) if verdict and host == device else 0
    if matches != expected or run.returncode:
        shown = re.sub(r".* stream \d+\n", "", run.stdout)
        streams = "" if host == device else "streams differ; "
        print(f"{program} on {backend}: {streams}status {run.returncode}\n"
              f"{shown}", flush=True)
        return min(matches, expected - 1)
    return matches


def count_amdgcn_matches(program: Path) -> int:
    run = subprocess.run(
        [sys.executable, HERE.parent / "check-amdgcn-metadata.py",
         f"{program}.h", program], text=True, stdout=subprocess.PIPE)
    if run.returncode:
        print(f"{program}:\n{run.stdout}", flush=True)
    verdict = re.search(r"(\d+) of \d+ kernels match", run.stdout)
    return int(verdict[1]) if verdict else 0


def main() -> int:
    options = parse_arguments()
    options.folder.mkdir(parents=True, exist_ok=True)
    kinds: Counter[str] = Counter()
    matches: Counter[tuple[str, str]] = Counter()
    succeeded = True
    end = options.first + options.kernels
    for first in range(options.first, end, options.per_file):
        numbers = range(first, min(first + options.per_file, end))
        source = options.folder / f"captures-{first}.cpp"
        source.write_text(write_program(numbers, kinds))
        for level in options.levels:
            program = options.folder / f"captures-{first}-O{level}"
            if options.compiler and not build(options, source, level, program):
                succeeded = False
                continue
            for backend in options.backends:
                matches[backend, level] += count_matches(program, backend,
                                                         len(numbers))
            if options.amdgcn:
                matches["amdgcn", level] += count_amdgcn_matches(program)
    if options.kinds:
        for kind, count in sorted(kinds.items()):
            print(f"{count:7} {kind}")
    for backend in options.backends + ["amdgcn"] * options.amdgcn:
        for level in options.levels:
            count = matches[backend, level]
            print(f"{backend} -O{level}: {count} of {options.kernels} match")
            succeeded &= count == options.kernels
    return 0 if succeeded else 1


if __name__ == "__main__":
    sys.exit(main())
