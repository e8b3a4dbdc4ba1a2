"""The comparisons with DPC++ on the processor of this machine."""
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from measure import (Failure, Figures, Row, Toolchain, best_of, parse_figures,
                     with_mean)

SOURCES = Path(__file__).resolve().parent
# DPC++'s default, and much its faster mode.
FAST = ["-O3", "-ffp-model=fast"]


def scythe(compiler: Path, cache: Path) -> Toolchain:
    return Toolchain("scythe", [str(compiler), "-fsycl"],
                     {"ONEAPI_DEVICE_SELECTOR": "native_cpu:*",
                      "SCYTHE_CACHE_DIR": str(cache)})


def dpcpp(compiler: Path) -> Toolchain:
    prefix = compiler.parent.parent
    environment = {"ONEAPI_DEVICE_SELECTOR": "opencl:cpu"}
    if (prefix / "etc/OpenCL/vendors").is_dir():
        environment["OCL_ICD_VENDORS"] = str(prefix / "etc/OpenCL/vendors")
    return Toolchain("peer", [str(compiler), "-fsycl", f"-I{prefix}/include",
                              f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"],
                     environment)


def many_kernels(count: int) -> str:
    launches = "".join(
        f"void launch{n}(sycl::queue &Q, float *P) {{ Q.parallel_for("
        f"sycl::range<1>(64), [=](sycl::id<1> I) {{ P[I] = P[I] * {n} + 1; "
        "}); }\n" for n in range(count))
    return "#include <sycl/sycl.hpp>\n" + launches


@dataclass(frozen=True)
class Comparison:
    ours: Toolchain
    peer: Toolchain
    rounds: int
    scratch: Path
    programs: list[Path]

    def both(self, measure: Callable[[Toolchain], Figures]) -> list[Figures]:
        return best_of(self.rounds, [self.ours, self.peer], measure)

    def program(self, toolchain: Toolchain, name: str) -> Path:
        return self.scratch / f"{name}-{toolchain.name}"

    def time_rows(self, name: str, group: str, unit: str,
                  target: float) -> list[Row]:
        for toolchain in (self.ours, self.peer):
            toolchain.compile(*FAST, SOURCES / f"{name}.cpp", "-o",
                              self.program(toolchain, name))
        ours, peer = self.both(lambda toolchain: parse_figures(
            toolchain.run([self.program(toolchain, name)]).output))
        return [Row(group, row, unit, ours[row], peer[row], target)
                for row in ours if row in peer]

    def small(self) -> list[Row]:
        def measure(toolchain: Toolchain) -> Figures:
            program = self.program(toolchain, "small")
            build: list[str | Path] = ["-O2", SOURCES / "small.cpp", "-o",
                                       program]
            empty = tempfile.mkdtemp(dir=self.scratch)
            cold = toolchain.compile(*build, SCYTHE_CACHE_DIR=empty)
            shutil.rmtree(empty)
            # Headers are precompiled on their second use.
            for _ in range(2):
                toolchain.compile(*build)
            memory = toolchain.peak_mebibytes([*toolchain.compiler, *build])
            return {"cold": cold.cpu_seconds, "compiler": memory,
                    "warm": toolchain.compile(*build).cpu_seconds,
                    "program": toolchain.peak_mebibytes([program]),
                    "run": 1000 * min(toolchain.run([program]).wall_seconds
                                      for _ in range(3))}

        ours, peer = self.both(measure)
        return [Row("A one-kernel program", name, unit, ours[key], peer[key],
                    target)
                for key, name, unit, target in [
                    ("warm", "compile and link", "CPU s", 0.1),
                    ("cold", "the same with an empty cache", "CPU s", 0.4),
                    ("compiler", "peak memory of the compile", "MiB", 1.0),
                    ("run", "start to exit", "ms", 0.02),
                    ("program", "peak memory of the program", "MiB", 0.1)]]

    def launch(self) -> list[Row]:
        return self.time_rows("launch", "Launches on the CPU", "us", 0.15)

    def kernels(self) -> list[Row]:
        return with_mean(
            self.time_rows("kernels", "Kernels on the CPU", "ms", 1.15), 0.7)

    def idioms(self) -> list[Row]:
        return with_mean(
            self.time_rows("idioms", "Idioms on the CPU", "ms", 1.15), 0.7)

    def openmp(self) -> list[Row]:
        """Triad must reach nine tenths of the bandwidth of an OpenMP loop."""
        loop = Toolchain("openmp", ["g++", "-O3", "-march=native", "-fopenmp"])
        loop.compile(SOURCES / "triad_openmp.cpp", "-o",
                     self.program(loop, "triad"))
        self.ours.compile(*FAST, SOURCES / "kernels.cpp", "-o",
                          self.program(self.ours, "triad"))
        ours, peer = best_of(
            self.rounds, [self.ours, loop], lambda toolchain: parse_figures(
                toolchain.run([self.program(toolchain, "triad"),
                               "triad"]).output))
        return [Row("Against an OpenMP loop", "triad", "ms", ours["triad"],
                    peer["triad"], 1.11)]

    def scaling(self) -> list[Row]:
        """The peer here is Scythe itself, on a tenth of the kernels."""
        def measure(toolchain: Toolchain) -> Figures:
            figures = {}
            for count in (100, 1000):
                source = self.scratch / "many.cpp"
                source.write_text(many_kernels(count))
                build: list[str | Path] = [*toolchain.compiler, "-O2", "-c",
                                           source, "-o", f"{source}.o"]
                figures[f"MiB {count}"] = toolchain.peak_mebibytes(build)
                figures[f"CPU s {count}"] = toolchain.run(build).cpu_seconds
            return figures

        [best] = best_of(self.rounds, [self.ours], measure)
        return [Row("1,000 kernels in a file, against ten files of 100", name,
                    unit, best[f"{unit} 1000"], 10 * best[f"{unit} 100"], 1.1)
                for name, unit in [("compile", "CPU s"),
                                   ("peak memory", "MiB")]]

    def build_outside(self, folder: Path) -> Row:
        def measure(toolchain: Toolchain) -> Figures:
            make = ["make", f"CC={' '.join(toolchain.compiler)}", "GPU=no"]
            toolchain.run([*make, "clean"], folder)
            used = toolchain.run(make, folder)
            toolchain.run([*make, "clean"], folder)
            return {"build": used.cpu_seconds}

        ours, peer = self.both(measure)
        return Row("Building outside programs", folder.name, "CPU s",
                   ours["build"], peer["build"])

    def outside(self) -> list[Row]:
        rows = []
        for folder in self.programs:
            try:
                rows.append(self.build_outside(folder))
            except Failure as failure:
                print(f"left out {folder.name}: {failure}", file=sys.stderr)
        if not rows:
            return []
        middle = sorted(rows, key=lambda row: row.ratio)[len(rows) // 2]
        return [*rows, replace(middle, target=0.3,
                               name=f"median ratio of {len(rows)}")]


SECTIONS = {section.__name__: section for section in [
    Comparison.small, Comparison.outside, Comparison.scaling,
    Comparison.launch, Comparison.kernels, Comparison.idioms,
    Comparison.openmp]}
