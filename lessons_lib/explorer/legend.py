"""The legend has a strip of its own under the panels, so it never covers the action."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from lessons_lib.explorer.lettering import text_width
from lessons_lib.explorer.outlines import MARKERS, rectangles
from lessons_lib.explorer.sheet import WIDTH, Sheet
from lessons_lib.explorer.theme import Style

LEGEND_HEIGHT = 24
SWATCH, SPACE, SIZE = 26, 16, 12.5


def draw_legend(sheet: Sheet, keys: Mapping[str, tuple[str, Style]]) -> None:
    """`keys` gives each name a swatch ("area", "round", "line" or a marker) and a style."""
    sheet.backdrop += (_legend(sheet.height, tuple(keys.items())),)


@lru_cache(maxsize=64)
def _legend(height: int, keys: tuple[tuple[str, tuple[str, Style]], ...]) -> Sheet:
    sheet = Sheet(height)
    words = sum(text_width(name, SIZE) for name, _ in keys)
    size = SIZE * min(1.0, max(0.5, (WIDTH - 12 - len(keys) * (SWATCH + SPACE)) / max(words, 1)))
    x, y = 12.0, sheet.height - LEGEND_HEIGHT / 2
    for name, (swatch, style) in keys:
        if swatch == "line":
            sheet.shapes(np.array([[(x, y), (x + 21, y)]]), style, closed=False)
        elif swatch == "area":
            sheet.shapes(rectangles((x + 1, y - 6, x + 20, y + 6)), style)
        else:
            outline = MARKERS["o"] * 7 if swatch == "round" else MARKERS[swatch] * 4.5
            sheet.shapes(outline[None] + (x + 13, y), style)
        sheet.text(x + SWATCH, y, name, size=size)
        x += SWATCH + text_width(name, size) + SPACE
    return sheet
