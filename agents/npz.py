"""NumPy's `.npy` and `.npz` files, read within limits and without pickle.

A small archive can unpack to gigabytes, so sizes are checked before anything is unpacked.
"""

import io
import math
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from qarcade.agents.errors import InvalidInput

MB = 2**20
MAX_ARRAYS = 200
MAX_UNPACKED = 64 * MB  # the largest shipped agent unpacks to 5 MB
MAX_EXPANSION = 4  # of an archive that unpacks to more, such as a large network's checkpoint
MAX_HEADER = 4_096  # bytes
DIRECTORY_ENTRY = b"PK\x01\x02"  # a zip file has one for each member


def archive(data: bytes) -> ZipFile:
    # Counted in the bytes, because opening an archive builds an object for every entry.
    if not 0 < data.count(DIRECTORY_ENTRY) <= MAX_ARRAYS:
        raise InvalidInput(
            f"The archive should hold 1 to {MAX_ARRAYS} NumPy arrays. It may be cut short."
        )
    opened = ZipFile(io.BytesIO(data))
    members = opened.infolist()
    # With bzip2 and LZMA, zipfile unpacks a whole block at once, whatever size the member states.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise InvalidInput("The archive isn't packed as NumPy packs it. Use numpy.savez.")
    limit = max(MAX_UNPACKED, MAX_EXPANSION * len(data))
    if sum(member.file_size for member in members) > limit:
        raise InvalidInput(f"The archive unpacks to more than the limit of {limit // MB} MB.")
    return opened


def header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """An array's shape and type."""
    file.seek(0)
    start = io.BytesIO(file.read(MAX_HEADER))
    is_first_version = npy.read_magic(start) == (1, 0)
    reader = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
    shape, _, dtype = reader(start)
    return shape, dtype


def array(file: IO[bytes], max_bytes: int) -> NDArray[Any]:
    shape, dtype = header(file)
    if math.prod(shape) * dtype.itemsize > max_bytes:
        raise InvalidInput(f"An array claims more than the {max_bytes:,} bytes that it may hold.")
    file.seek(0)
    return npy.read_array(file, allow_pickle=False)
