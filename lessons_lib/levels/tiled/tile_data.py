"""The tile in each cell of a layer or a chunk, in any of Tiled's encodings."""

import binascii
import re
import reprlib
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.tiled.documents import Node

WITHOUT_FLIPS = 0x0FFF_FFFF  # the top four bits of a tile's number say how it is turned


def tile_numbers(layer: Node, data: Any, width: int, height: int) -> NDArray[np.uint32]:
    if isinstance(data, list):
        numbers = _from_list(data)
    elif not isinstance(data, str):
        raise ValueError("it has no tile data")
    elif (encoding := layer.get("encoding", "csv")) == "csv":
        numbers = _from_csv(data)
    elif encoding == "base64":
        numbers = _from_base64(data, layer.get("compression"), 4 * width * height)
    else:
        raise ValueError(f"its encoding is {reprlib.repr(encoding)}, and only CSV and base64 can be read")
    if len(numbers) != width * height:
        raise ValueError(f"it should have {width} x {height} tiles, but it has {len(numbers):,}")
    return np.asarray(numbers & WITHOUT_FLIPS, dtype=np.uint32).reshape(height, width)


def _from_list(data: list[Any]) -> NDArray[Any]:
    if set(map(type, data)) - {int} or not 0 <= min(data, default=0) <= max(data, default=0) < 2**32:
        bad = next(value for value in data if type(value) is not int or not 0 <= value < 2**32)
        raise ValueError(f"{reprlib.repr(bad)} is not a tile's number")
    return np.array(data, dtype=np.uint32)


def _from_csv(data: str) -> NDArray[Any]:
    data = data.strip().removesuffix(",")
    if bad := re.search(r"[^0-9,\s][^,\s]*|[0-9]{11}|^,|,\s*+(?:,|\Z)|[0-9]\s++[0-9]", data, re.ASCII):
        raise ValueError(f"{bad[0][:20]!r} is not a tile's number")
    return np.fromstring(data, dtype=np.int64, sep=",")


def _from_base64(data: str, compression: Any, size: int) -> NDArray[Any]:
    if compression not in (None, "", "zlib", "gzip"):
        raise ValueError(
            f"its compression is {reprlib.repr(compression)}, which cannot be read. "
            "In Tiled's map properties, set Tile Layer Format to CSV, zlib or gzip"
        )
    try:
        packed = binascii.a2b_base64(data)
        if compression:
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
            packed = unpacker.decompress(packed, size + 1)  # a few bytes can stand for gigabytes
            if len(packed) > size:
                raise ValueError(f"it unpacks to more than its {size // 4:,} tiles")
            if not unpacker.eof:
                raise ValueError("it is cut off")
        return np.frombuffer(packed, dtype="<u4")
    except (ValueError, zlib.error) as error:
        raise ValueError(f"its data is damaged: {error}") from None
