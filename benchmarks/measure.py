"""Runs toolchains and their programs, and keeps the best of each figure."""
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

Figures = dict[str, float]


class Failure(Exception):
    """A command failed; the message holds its output."""


@dataclass(frozen=True)
class Usage:
    """Of a process and all its children."""
    output: str
    wall_seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Toolchain:
    name: str
    compiler: list[str]
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, command: Sequence[str | Path], folder: Path | None = None,
            **environment: str) -> Usage:
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            merged = {**os.environ, **self.environment, **environment}
            start = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=merged,
                                       stdout=log, stderr=subprocess.STDOUT)
            _, status, used = os.wait4(process.pid, 0)
            wall_seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            log.seek(0)
            output = log.read()
        if process.returncode != 0:
            raise Failure(f"{' '.join(map(str, command))} exited with "
                          f"{process.returncode}:\n{output[-2000:]}")
        return Usage(output, wall_seconds, used.ru_utime + used.ru_stime)

    def compile(self, *arguments: str | Path, **environment: str) -> Usage:
        return self.run([*self.compiler, *arguments], None, **environment)

    def peak_mebibytes(self, command: Sequence[str | Path]) -> float:
        """Asks GNU time, since a child of Python starts at Python's size."""
        output = self.run(["time", "-f", "%M", *command]).output
        return int(output.split()[-1]) / 1024


@dataclass(frozen=True)
class Row:
    """Lower is better, and `target` is the highest ratio that we accept."""
    group: str
    name: str
    unit: str
    ours: float
    peer: float
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours / self.peer


def with_mean(rows: Sequence[Row], target: float) -> list[Row]:
    """Adds the geometric mean of one group's rows."""
    mean = statistics.geometric_mean
    return [*rows, replace(rows[0], name="geometric mean", target=target,
                           ours=mean(row.ours for row in rows),
                           peer=mean(row.peer for row in rows))]


def best_of(rounds: int, toolchains: Sequence[Toolchain],
            measure: Callable[[Toolchain], Figures]) -> list[Figures]:
    """Interleaves the toolchains, so that noise falls on all of them."""
    best: list[Figures] = [{} for _ in toolchains]
    for _ in range(rounds):
        for toolchain, figures in zip(toolchains, best):
            for name, value in measure(toolchain).items():
                figures[name] = min(value, figures.get(name, value))
    return best


def parse_figures(output: str) -> Figures:
    """Reads the lines `NAME VALUE UNIT` that harness.h prints."""
    lines = [line.split() for line in output.splitlines()]
    return {words[0]: float(words[1]) for words in lines
            if len(words) == 3 and words[2] in ("ms", "us")}
