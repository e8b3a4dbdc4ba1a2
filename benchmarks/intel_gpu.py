"""Asks Intel's GPU compiler what it makes of a SPIR-V module."""
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from measure import Toolchain

OCLOC = Toolchain("ocloc", ["ocloc", "compile"])


@dataclass(frozen=True)
class MachineCode:
    instructions: int
    lanes: int
    scratch_bytes: int


def count_instructions(code: bytes) -> int:
    """Bit 29 marks the short form, and zeros pad the end."""
    count = at = 0
    end = len(code.rstrip(b"\0"))
    while at < end:
        at += 8 if code[at + 3] & 0x20 else 16
        count += 1
    return count


def read_sections(binary: Path) -> dict[str, bytes]:
    listing = OCLOC.run(["readelf", "--sections", "--wide", binary]).output
    data = binary.read_bytes()
    rows = re.findall(r"\] (\.\S+) .* [0-9a-f]{16} (\w+) (\w+) ", listing)
    return {name: data[int(offset, 16):][:int(size, 16)]
            for name, offset, size in rows}


def compile_module(module: Path, device: str,
                   options: str) -> dict[str, MachineCode]:
    """Returns the code of each kernel, by its symbol."""
    with tempfile.TemporaryDirectory() as folder:
        OCLOC.compile("-spirv_input", "-file", module, "-device", device,
                      "--format", "zebin", "-out_dir", folder,
                      *(["-options", options] if options else []))
        sections = read_sections(next(Path(folder).glob("*.bin")))
    description = sections[".ze_info"].decode().split("\nkernels_misc")[0]
    kernels = {}
    for text in re.split(r"^  - name: +", description, flags=re.M)[1:]:
        name = text.split()[0].strip("'")
        lanes = re.findall(r"simd_size: +(\d+)", text)
        scratch = re.findall(r"type: +scratch\s+usage: +\w+\s+size: +(\d+)",
                             text)
        kernels[name] = MachineCode(
            count_instructions(sections[f".text.{name}"]), int(lanes[0]),
            sum(map(int, scratch)))
    return kernels
