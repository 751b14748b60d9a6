"""A scene as a short word for an address. It holds values, and never code."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

MOST_BYTES = 1_200_000  # unpacked, which is a map of 1024 x 1024


def as_word(scene: Mapping[str, Any]) -> str:
    packed = zlib.compress(json.dumps(scene, separators=(",", ":")).encode())
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_word(word: str) -> Any:
    """A word that is damaged or too large raises ValueError."""
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(word + "=="), MOST_BYTES)
        if not unpacker.eof:
            raise ValueError("it is cut short, or too large")
        return json.loads(text)
    except (zlib.error, RecursionError) as error:
        raise ValueError("it is not a scene") from error
