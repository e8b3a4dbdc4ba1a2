#!/usr/bin/env python3
"""Checks a program's AMD code objects against its integration header.

The runtime hands HIP one value for each argument that the image lists, and HIP
places them as the code object's metadata says. So every argument must have the
kind, size and alignment of the header's parameter.
"""
import argparse
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# These follow sycl-headers/scythe/image_format.h.
MAGIC = b"SCYTHEIM" + struct.pack("<I", 6)
HEADER = struct.Struct("<8sIIQII2I2I2I2I2I8x")  # without the IR
KERNEL = struct.Struct("<24x2I2I4I2I16x")  # without requirements and inputs
ARGUMENT = struct.Struct("<2I")
AMDGCN, PARAM, OBJECT, FAULT_RECORD, DEVICE_GLOBALS = 2, 0, 1, 8, 9
MOST_BYTES = 4096


class Slot(NamedTuple):
    kind: str
    size: int
    offset: int


def read_header(text: str) -> dict[str, list[Slot]]:
    """Returns each kernel's parameters, placed within the kernel object."""
    arrays = dict(re.findall(r"__param (\w+)\[\] = \{\n(.*?)^\};", text,
                             re.M | re.S))
    rows = re.findall(r'^    \{"(\w+)",\n.*\n.*\n +(\w+),', text, re.M)
    return {key: [Slot("global_buffer" if kind == "pointer" else "by_value",
                       int(size), int(offset))
                  for kind, offset, size in re.findall(
                      r"__param_kind::__(\w+), (\d+), (\d+)",
                      arrays.get(name, ""))]
            for key, name in rows}


def read_metadata(code: bytes, readelf: str) -> dict[str, list[Slot]]:
    """Returns each kernel's arguments, those of the driver included."""
    notes = subprocess.run([readelf, "--notes", "-"], input=code, check=True,
                           stdout=subprocess.PIPE).stdout.decode()
    kernels = {}
    listing = notes.partition("amdhsa.target")[0]
    for kernel in re.split(r"^  - ", listing, flags=re.M)[1:]:
        [name] = re.findall(r"\.symbol: +(\w+)\.kd", kernel)
        kernels[name] = [
            Slot(kind, int(size), int(offset)) for offset, size, kind in
            re.findall(r"\.offset: +(\d+)\s+\.size: +(\d+)\s+"
                       r"\.value_kind: +(\w+)", kernel)]
    return kernels


def expected_slots(sources: bytes, parameters: list[Slot]) -> list[Slot]:
    slots, end = [], 0
    for source, index in ARGUMENT.iter_unpack(sources):
        is_address = source in (OBJECT, FAULT_RECORD, DEVICE_GLOBALS)
        kind, size, place = parameters[index] if source == PARAM else Slot(
            "global_buffer" if is_address else "by_value", 8, 0)
        bits = size | place | 8
        alignment = size if size in (1, 2, 4, 8) and place % size == 0 \
            else bits & -bits
        offset = end + -end % alignment
        slots.append(Slot(kind, size, offset))
        end = offset + size
    return slots


def check_image(image: bytes, header: dict[str, list[Slot]],
                readelf: str) -> Iterator[str]:
    """Yields a complaint, or nothing but an empty one, for each kernel."""
    def part(offset: int, size: int) -> bytes:
        return image[offset:offset + size]

    *_, table, count, _, _, _, _, code, code_size = HEADER.unpack_from(image)
    metadata = read_metadata(part(code, code_size), readelf)
    listed = {part(key, length).decode(): part(first, number * ARGUMENT.size)
              for key, length, first, number, *_ in
              KERNEL.iter_unpack(part(table, count * KERNEL.size))}
    for key, parameters in header.items():
        if key not in listed or key not in metadata:
            yield f"{key}: not in the image"
            continue
        wanted = expected_slots(listed[key], parameters)
        found = [slot for slot in metadata[key]
                 if not slot.kind.startswith("hidden_")]
        if any(slot.offset + slot.size > MOST_BYTES for slot in metadata[key]):
            yield f"{key}: more than {MOST_BYTES} bytes of arguments"
        else:
            yield "" if found == wanted else f"{key}: {found}, not {wanted}"


def images_in(program: bytes) -> Iterator[tuple[str, bytes]]:
    for start in re.finditer(re.escape(MAGIC), program):
        _, _, size, _, kind, _, arch, length, *_ = HEADER.unpack_from(
            program, start.start())
        image = program[start.start():start.start() + size]
        if kind == AMDGCN:
            yield image[arch:arch + length].decode(), image


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path, help="from -fsycl-int-header=")
    parser.add_argument("program", type=Path, help="built from that one file")
    parser.add_argument("--readelf", default="llvm-readelf")
    options = parser.parse_args()
    header = read_header(options.header.read_text())
    images = list(images_in(options.program.read_bytes()))
    if not header or not images:
        sys.exit("there are no kernels for an AMD GPU")
    failed = False
    for arch, image in images:
        complaints = list(filter(None, check_image(image, header,
                                                   options.readelf)))
        matches = len(header) - len(complaints)
        print(*complaints, f"{arch}: {matches} of {len(header)} kernels match",
              sep="\n")
        failed |= bool(complaints)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
