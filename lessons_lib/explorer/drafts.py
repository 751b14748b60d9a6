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
    colors = after[at] & 0xFFFFFF
    gaps = np.diff(at, prepend=-1) - 1
    begins = (gaps > 0) | (at % LONGEST_RUN == 0)
    begins[1:] |= colors[1:] != colors[:-1]
    begins[:1] = True
    starts = np.flatnonzero(begins)
    words = np.empty((len(starts), 2), dtype="<u4")
    words[:, 0] = gaps[starts]
    words[:, 1] = colors[starts] | np.diff(starts, append=len(at)) << 24
    return words[words != 0].tobytes()
