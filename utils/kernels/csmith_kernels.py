"""Turns programs of csmith into kernels.

A program becomes a class, and its globals the members, so that each work-item
has its own. g++ gives the checksum that all of them must find.
"""
import re
import subprocess
import tempfile
from pathlib import Path

INCLUDE = "/usr/include/csmith"
# A GPU refuses a misaligned pointer, and csmith's volatile classes aren't C++.
OPTIONS = ["--lang-cpp", "--max-funcs", "4", "--no-packed-struct",
           "--no-volatiles", "--no-unions", "--no-argc", "--concise"]
PRELUDE = f"""
#include <climits>
#include <cmath>
#include <cfloat>
#include <cstdint>
#include <cstdio>
#include "{INCLUDE}/random_inc.h"
#define transparent_crc(value, ...) (sum = sum * 1099511628211u ^ (value))
"""
MAIN = """
template <class Program>
void check(sycl::queue &queue, int number, uint64_t expected) {
  constexpr int Items = 20;
  auto *sums = sycl::malloc_shared<uint64_t>(Items, queue);
  queue.parallel_for(Items, [=](sycl::id<1> i) {
    sums[i] = Program().run();
  }).wait();
  Verdicts::report(number, std::count(sums, sums + Items, expected) == Items
                               ? nullptr : "wrong checksum");
}
int main(int count, char **words) {
  const Verdicts verdicts(count, words);
  sycl::queue queue;
"""


def write_class(name: str, seed: int, folder: str) -> str:
    text = subprocess.run(["csmith", "--seed", str(seed), *OPTIONS],
                          text=True, cwd=folder, stdout=subprocess.PIPE,
                          check=True).stdout
    for pattern, replacement in [
            (r"^#include.*|^static .*func_\d+\(.*\);$", ""),
            (r"^static long __undefined;", ""), (r"\bstatic ", ""),
            (r"^int main.*\n\{", "uint64_t run() { uint64_t sum = 0;"),
            (r"platform_main_begin.*|crc32_gentab.*", ""),
            (r"if \(print_hash_value\) printf.*", ""),
            (r"platform_main_end.*\n.*", "return sum;")]:
        text = re.sub(pattern, replacement, text, flags=re.M)
    return f"struct {name} {{\n{text}}};\n"


def find_checksum(name: str, text: str, folder: str) -> str | None:
    """Nothing if the program is invalid, hardly computes or runs too long."""
    if text.count("\n") < 100:
        return None
    program = Path(folder, "reference")
    main = f'int main() {{ std::printf("%luu", {name}().run()); }}'
    if subprocess.run(["g++", "-w", "-Wno-narrowing", "-xc++", "-", "-o",
                       program], input=PRELUDE + text + main, text=True,
                      stderr=subprocess.DEVNULL).returncode:
        return None
    try:
        run = subprocess.run(program, text=True, stdout=subprocess.PIPE,
                             timeout=0.2)
    except subprocess.TimeoutExpired:
        return None
    return None if run.returncode else run.stdout


def write_program(numbers: range) -> str:
    classes = calls = ""
    with tempfile.TemporaryDirectory() as folder:
        for number in numbers:
            name, seed, checksum = f"Program{number}", 100 * number, None
            while not checksum:
                seed += 1
                if seed % 100 == 0:
                    raise RuntimeError("g++ takes none of csmith's programs")
                text = write_class(name, seed, folder)
                checksum = find_checksum(name, text, folder)
            classes += f"// csmith's seed {seed}\n{text}"
            calls += (f"  if (verdicts.isWanted({number}))\n"
                      f"    check<{name}>(queue, {number}, {checksum});\n")
    return ('#include <sycl/sycl.hpp>\n#include "verdicts.h"\n'
            + PRELUDE + classes + MAIN + calls + "}\n")
