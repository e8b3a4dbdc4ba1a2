#!/usr/bin/env python3
"""Runs Scythe and DPC++ side by side and prints the ratios of their costs."""
import argparse
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import cpu_rows
import report
from measure import Failure, Row

RESULTS_VERSION = 1


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scythe", type=Path, metavar="CLANG++",
                        default=cpu_rows.SOURCES.parent / "build/bin/clang++")
    parser.add_argument("--peer", type=Path, metavar="ICPX",
                        help="DPC++'s compiler; without it, nothing is run")
    parser.add_argument("--programs", type=Path, nargs="+", default=[],
                        metavar="FOLDER", help="outside programs to build, "
                        "each with a Makefile that takes CC")
    parser.add_argument("--only", nargs="+", choices=cpu_rows.SECTIONS,
                        default=list(cpu_rows.SECTIONS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--results", type=Path, metavar="JSON",
                        help="earlier rows, which the new ones update")
    parser.add_argument("--chart", type=Path, metavar="SVG")
    arguments = parser.parse_args()
    if not arguments.peer and not arguments.results:
        parser.error("give --peer to measure, or --results to report")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def measure_rows(arguments: argparse.Namespace) -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        comparison = cpu_rows.Comparison(
            cpu_rows.scythe(arguments.scythe.absolute(),
                            Path(scratch, "cache")),
            cpu_rows.dpcpp(arguments.peer.absolute()), arguments.rounds,
            Path(scratch), arguments.programs)
        return [row for name in arguments.only
                for row in cpu_rows.SECTIONS[name](comparison)]


def update_results(path: Path, rows: list[Row]) -> list[Row]:
    groups: dict[str, list[Row]] = {}
    if path.exists():
        stored = json.loads(path.read_text())
        if stored.get("version") != RESULTS_VERSION:
            raise Failure(f"{path} is not of version {RESULTS_VERSION}")
        for fields in stored["rows"]:
            groups.setdefault(fields["group"], []).append(Row(**fields))
    for row in rows:
        groups[row.group] = [new for new in rows if new.group == row.group]
    merged = [row for group in groups.values() for row in group]
    lines = ",\n".join(json.dumps(asdict(row)) for row in merged)
    path.write_text(f'{{"version": {RESULTS_VERSION}, "rows": [\n{lines}]}}\n')
    return merged


def main() -> None:
    arguments = parse_arguments()
    try:
        rows = measure_rows(arguments) if arguments.peer else []
        if arguments.results:
            rows = update_results(arguments.results, rows)
    except (Failure, OSError) as failure:
        sys.exit(f"compare.py: {failure}")
    print(report.table(rows))
    if arguments.chart:
        arguments.chart.write_text(report.chart(rows))


if __name__ == "__main__":
    main()
