"""Say that a map is too big for a figure, before work begins that would be stopped as an endless loop.

A limit is a size and never a time, so a map gets the same answer on every computer. Choose one so that the
worst map within it takes about a quarter of the figure's `seconds` or less, without the guard.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from lessons_lib.explorer import Pen
from lessons_lib.levels import Level

Draw = Callable[..., object]

BIG_MAP_SIDE = 1024
# For a figure that runs none of the reader's code: it cannot loop for ever, so it may take its time.
PATIENT_SECONDS = 300
USE_BIG_MAP = "show this one with big_map(level), from lessons_lib.figures.jump_points"
USE_FIND_PATH = "search this one without a picture, with find_path(level, start, goal)"
USE_NAVMESH = "search this one without a picture, with NavMesh(level).path(start, goal)"


def for_maps_up_to(side: int, *, corners: int | None = None) -> Callable[[Draw], Draw]:
    """Limit `draw(pen, level, ...)` to as many free cells as a square of this side has.

    A navmesh's work grows with the `corners` of the walls instead. A map over a limit is shown bare.
    """

    def limited(draw: Draw) -> Draw:
        @wraps(draw)
        def draw_or_explain(pen: Pen, level: Level, **values: Any) -> None:
            if excess := _too_many_cells(level, side) or _too_many_corners(level, corners):
                pen.view_level(level, ticks=False)
                pen.level(level)
                pen.caption(f"This map is too big for this figure. {excess}")
            else:
                draw(pen, level=level, **values)

        return draw_or_explain

    return limited


def wall_corners(level: Level) -> int:
    """Where two walls touch only at a corner, that counts for both."""
    return int(np.abs(np.diff(np.diff(level.solid.astype(np.int8), axis=0), axis=1)).sum())


def _too_many_cells(level: Level, side: int) -> str:
    free = level.solid.size - np.count_nonzero(level.solid)
    if free <= side**2:
        return ""
    return (
        f"It has {free:,} free cells, and the limit is {side**2:,} ({side} × {side}). "
        f"Use a smaller map, or {USE_BIG_MAP if free <= BIG_MAP_SIDE**2 else USE_FIND_PATH}."
    )


def _too_many_corners(level: Level, most: int | None) -> str:
    if most is None or (corners := wall_corners(level)) <= most:
        return ""
    return (
        f"Its walls have {corners:,} corners, and the limit is {most:,}. Use a simpler map, or {USE_NAVMESH}."
    )
