#!/usr/bin/env python3
"""Runs Scythe and nvcc side by side on an NVIDIA GPU and prints the ratios.

Building and running are separate steps, so the GPU's machine needs neither
compiler.
"""
import argparse
import statistics
import sys
from dataclasses import replace
from pathlib import Path

import report
from compare import update_results
from measure import Failure, Figures, Row, Toolchain, best_of, parse_figures

SOURCES = Path(__file__).resolve().parent


def build(arguments: argparse.Namespace) -> None:
    arguments.folder.mkdir(parents=True, exist_ok=True)
    ours = Toolchain("scythe", [
        arguments.scythe, "-fsycl",
        f"-fsycl-targets=nvidia_gpu_{arguments.arch}"])
    peer = Toolchain("nvcc", [arguments.nvcc, f"-arch={arguments.arch}"])
    for name in ("kernels", "idioms", "launch"):
        for toolchain, suffix in ((ours, "cpp"), (peer, "cu")):
            toolchain.compile("-O3", SOURCES / f"{name}.{suffix}", "-o",
                              arguments.folder / f"{name}-{toolchain.name}")


def measure(arguments: argparse.Namespace, name: str) -> list[Figures]:
    folder = arguments.folder.absolute()
    return best_of(
        arguments.rounds,
        [Toolchain("scythe", [], {"ONEAPI_DEVICE_SELECTOR": "cuda:*"}),
         Toolchain("nvcc", [])],
        lambda toolchain: parse_figures(
            toolchain.run([folder / f"{name}-{toolchain.name}"]).output))


def kernel_rows(ours: Figures, peer: Figures) -> list[Row]:
    rows = [Row("Kernels on the GPU", name, "ms", ours[name], peer[name],
                1.03 if name == "triad" else 1.1) for name in ours]
    mean = statistics.geometric_mean
    return [*rows, replace(rows[0], name="geometric mean", target=1.02,
                           ours=mean(row.ours for row in rows),
                           peer=mean(row.peer for row in rows))]


def launch_rows(ours: Figures, peer: Figures) -> list[Row]:
    """A row that CUDA has no twin of is set against a raw launch."""
    goals = {"empty_in_order": 1.05, "graph_replay": 1.1, "buffer_chain": 2,
             "event_chain": 2}
    return [Row("Launches on the GPU", name, "us", ours[name],
                peer.get(name, peer["empty_in_order"]), goals.get(name, 1.15))
            for name in ours]


def idiom_rows(ours: Figures, peer: Figures) -> list[Row]:
    return [Row("Idioms on the GPU", name, "ms", ours[name], peer[name],
                1 if name == "buffer_round_trip" else 1.1) for name in ours]


def run(arguments: argparse.Namespace) -> None:
    rows = [*kernel_rows(*measure(arguments, "kernels")),
            *idiom_rows(*measure(arguments, "idioms")),
            *launch_rows(*measure(arguments, "launch"))]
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
