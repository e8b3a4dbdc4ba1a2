#!/usr/bin/env python3
"""Runs Scythe and nvcc side by side on an NVIDIA GPU and prints the ratios.

Building and running are separate steps, so the GPU's machine needs neither
compiler: only Scythe's runtime, scythe-specialize and ptxas.
"""
import argparse
import sys
import tempfile
from pathlib import Path

import report
from compare import update_results
from measure import (Failure, Figures, Row, Toolchain, best_of, parse_figures,
                     with_mean)

SOURCES = Path(__file__).resolve().parent


def build(arguments: argparse.Namespace) -> None:
    arguments.folder.mkdir(parents=True, exist_ok=True)
    ours = Toolchain("scythe", [
        arguments.scythe, "-fsycl",
        f"-fsycl-targets=nvidia_gpu_{arguments.arch}"])
    peer = Toolchain("nvcc", [arguments.nvcc, f"-arch={arguments.arch}"])
    for name in ("kernels", "idioms", "matrix", "launch"):
        for toolchain, suffix in ((ours, "cpp"), (peer, "cu")):
            toolchain.compile("-O3", SOURCES / f"{name}.{suffix}", "-o",
                              arguments.folder / f"{name}-{toolchain.name}")


def measure(arguments: argparse.Namespace, name: str) -> list[Figures]:
    """Returns Scythe's best, the peer's best, and Scythe's first turn."""
    folder = arguments.folder.absolute()
    turns: list[Figures] = []

    def take_turn(toolchain: Toolchain) -> Figures:
        turns.append(parse_figures(
            toolchain.run([folder / f"{name}-{toolchain.name}"]).output))
        return turns[-1]

    with tempfile.TemporaryDirectory() as cache:
        ours = Toolchain("scythe", [], {"ONEAPI_DEVICE_SELECTOR": "cuda:*",
                                        "SCYTHE_CACHE_DIR": cache})
        return [*best_of(arguments.rounds, [ours, Toolchain("nvcc", [])],
                         take_turn), turns[0]]


def time_rows(group: str, target: float, ours: Figures,
              peer: Figures) -> list[Row]:
    return [Row(group, name, "ms", ours[name], peer[name], target)
            for name in ours]


def launch_rows(ours: Figures, peer: Figures) -> list[Row]:
    """A row that CUDA has no twin of is set against a raw launch."""
    goals = {"empty_in_order": 1.05, "graph_replay": 1.1, "buffer_chain": 2,
             "event_chain": 2}
    return [Row("Launches on the GPU", name, "us", ours[name],
                peer.get(name, peer["empty_in_order"]), goals.get(name, 1.15))
            for name in ours]


def run(arguments: argparse.Namespace) -> None:
    rows, first_turns = [], []
    for name in ("kernels", "idioms"):
        ours, peer, first = measure(arguments, name)
        rows += with_mean(
            time_rows(f"{name.title()} on the GPU", 1.08, ours, peer), 0.95)
        first_turns += [Row("With an empty cache", row, "ms", first[row],
                            peer[row])
                        for row in ours if first[row] > 1.1 * ours[row]]
    rows += [*first_turns,
             *time_rows("Tensor cores", 1.05,
                        *measure(arguments, "matrix")[:2]),
             *launch_rows(*measure(arguments, "launch")[:2])]
    if arguments.results:
        update_results(arguments.results, rows)
    print(report.table(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(required=True)
    building = steps.add_parser("build", help="compile into FOLDER")
    building.add_argument("--scythe", metavar="CLANG++",
                          default=str(SOURCES.parent / "build/bin/clang++"))
    building.add_argument("--nvcc", default="nvcc")
    building.add_argument("--arch", default="sm_90")
    running = steps.add_parser("run", help="time the programs in FOLDER")
    running.add_argument("--rounds", type=int, default=5,
                         choices=range(1, 100), metavar="N")
    running.add_argument("--results", type=Path, metavar="JSON",
                         help="earlier rows, which the new ones update")
    for step, action in ((building, build), (running, run)):
        step.add_argument("folder", type=Path, metavar="FOLDER")
        step.set_defaults(action=action)
    arguments = parser.parse_args()
    try:
        arguments.action(arguments)
    except (Failure, OSError) as failure:
        sys.exit(f"compare_cuda.py: {failure}")


if __name__ == "__main__":
    main()
