"""Usage: damage-image.py code|version PROGRAM. Changes its first image."""
import pathlib
import struct
import sys

path = pathlib.Path(sys.argv[2])
data = bytearray(path.read_bytes())
start = data.index(b"SCYTHEIM")
if sys.argv[1] == "version":
    struct.pack_into("<I", data, start + 8, 99)
else:
    (size,) = struct.unpack_from("<I", data, start + 12)
    data[start + size - 20] ^= 1
path.write_bytes(data)
