"""Usage: check_samples.py CLANG++ NEW-FOLDER

Compiles and runs the manual's samples, by the rules in docs/contributing.md.
"""
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from manual import INPUTS, PAGES, ROOT, blocks, report

UNCHECKED_LANGUAGES = {"sh", "text", "llvm", "mermaid"}
CONTEXT = INPUTS / "fragments.cpp.in"


def run(command, folder):
    return subprocess.run(["bash", "-c", command], cwd=folder, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def expect_success(command, folder):
    result = run(command, folder)
    if result.returncode:
        yield f"{command} failed in {folder}:\n{result.stdout}"


def without_numbers(text):
    """Also drops the padding and the order of lines, which follow them."""
    text = re.sub(r"[\d.]+( [num]?s\b)?", "N", text)
    return "\n".join(sorted(" ".join(line.split())
                            for line in text.splitlines()))


def check_session(block, folder):
    preamble, *steps = re.split(r"^\$ ", block.text, flags=re.M)
    if preamble:
        yield f"{block.page}:{block.line}: a session must start with '$ '"
    for step in steps:
        command, expected = step.split("\n", 1)
        result = run(command, folder)
        actual = result.stdout
        if block.note == "numbers vary":
            expected, actual = map(without_numbers, [expected, actual])
        pattern = ".*".join(map(re.escape, expected.split("…")))
        must_fail = bool(re.search(r"\berror:", expected))
        if (not re.fullmatch(pattern, actual)
                or bool(result.returncode) != must_fail):
            yield (f"{block.page}:{block.line}: {command} exited with "
                   f"{result.returncode}, and printed:\n{result.stdout}")


def check_cmake(block, folder, prefix):
    folder.mkdir()
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\n"
        "project(Sample LANGUAGES CXX)\n" + block.text)
    for source in re.findall(r"[\w-]+\.cpp", block.text):
        (folder / source).touch()
    return expect_success(shlex.join(
        ["cmake", "-G", "Ninja", "-B", "out", "-S", ".",
         f"-DCMAKE_PREFIX_PATH={prefix}"]), folder)


def check_page(page, work, prefix):
    """Leaves the page's fragments in `work`, for CONTEXT to include."""
    folder = work / page.stem
    folder.mkdir(parents=True)
    samples = blocks(page)
    commands = " ".join(
        line for block in samples if block.language == "console"
        for line in block.text.splitlines() if line.startswith("$ clang++ "))
    fragments = 0
    for block in samples:
        where = f"{page}:{block.line}"
        program = re.match(r"// ([\w-]+\.cpp)\n", block.text)
        if block.language == "cpp" and program:
            (folder / program[1]).write_text(block.text)
            if program[1] not in commands.split():
                yield f"{where}: no console block compiles {program[1]}"
        elif block.language == "cpp":
            fragments += 1
            name = f"{page.stem}-{fragments}.inc"
            (work / name).write_text(
                f'#line {block.line} "{page}"\n{block.text}')
            if f'#include "{name}"' not in CONTEXT.read_text():
                yield f"{where}: {CONTEXT.name} does not include {name}"
        elif block.language == "console":
            yield from check_session(block, folder)
        elif block.language == "cmake":
            yield from check_cmake(block, folder / str(block.line), prefix)
        elif block.language not in UNCHECKED_LANGUAGES:
            yield f"{where}: unknown language '{block.language}'"


def problems(compiler, work):
    os.environ["PATH"] = f"{compiler.parent}{os.pathsep}{os.environ['PATH']}"
    for page in PAGES:
        yield from check_page(page, work, compiler.parents[1])
    yield from expect_success(shlex.join(
        ["clang++", "-fsycl", "-O2", "-fsyntax-only", "-Wall", "-Werror",
         "-I.", f"-I{ROOT}", "-xc++", str(CONTEXT)]), work)


if __name__ == "__main__":
    sys.exit(report(problems(*(Path(path).absolute()
                               for path in sys.argv[1:]))))
