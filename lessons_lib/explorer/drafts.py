"""Quick pictures for a moving hand: only the pixels that changed, which a browser can paint at once.

A browser decodes a PNG or a JPEG in the background, and the result then queues behind JupyterLab's own work.
"""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # row after row, each the bytes R, G, B, A
WHITE = 0xFFFFFFFF
LONGEST_RUN = 255


def changes(before: Pixels | None, after: Pixels) -> bytes:
    """Words of four bytes: R, G, B and how many pixels take that colour, or a number to skip and 0.

    With no `before`, these are the changes to a white picture. canvas.js reads them.
    """
    at = np.flatnonzero(after != (WHITE if before is None else before))
    colors = after[at]
    begins = np.empty(len(at), dtype=bool)
    begins[1:] = (colors[1:] != colors[:-1]) | (at[1:] != at[:-1] + 1)
    begins[::LONGEST_RUN] = True
    starts = np.flatnonzero(begins)
    lengths = np.diff(starts, append=len(at))
    words = np.empty((len(starts), 2), dtype="<u4")
    words[:, 0] = np.diff(at[starts] - starts, prepend=0)
    words[:, 1] = colors[starts] & 0xFFFFFF | lengths << 24
    return np.compress(words.ravel() != 0, words).tobytes()
