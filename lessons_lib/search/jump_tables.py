"""How far each of the eight jumps goes from every cell of a level, worked out once with numpy."""

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.level import Cell, Level, read_only
from lessons_lib.search.flat import free_cells, per_level, row_length
from lessons_lib.search.grid import DIAGONAL_MOVES, STRAIGHT_MOVES


@per_level
def jump_tables(level: Level) -> dict[Cell, NDArray[np.int32]]:
    """A flat table for each move (dx, dy): n if a jump point is n moves away, -n if n moves reach a wall."""
    free, stride = free_cells(level), row_length(level)

    def free_at(dx: int, dy: int) -> NDArray[np.bool_]:
        return np.roll(free, -(dy * stride + dx))

    tables = {}
    for dx, dy in STRAIGHT_MOVES:
        # A straight jump stops where a wall beside it has just ended: a path may have to turn there.
        turns = [free_at(x, y) & ~free_at(x - dx, y - dy) for x, y in ((dy, dx), (-dy, -dx))]
        tables[dx, dy] = _distances(free, turns[0] | turns[1], dy * stride + dx)
    for dx, dy in DIAGONAL_MOVES:
        # A diagonal jump stops where one of its two straight jumps would find something.
        enterable = free & free_at(-dx, 0) & free_at(0, -dy)
        tables[dx, dy] = _distances(enterable, (tables[dx, 0] > 0) | (tables[0, dy] > 0), dy * stride + dx)
    return tables


def _distances(enterable: NDArray[np.bool_], stops: NDArray[np.bool_], offset: int) -> NDArray[np.int32]:
    if offset > 0:
        return read_only(_distances(enterable[::-1], stops[::-1], -offset)[::-1].copy())
    # Folded into rows as long as the move, a jump runs up a column, and ends at the latest mark above it.
    size, length = len(enterable), -offset
    can_enter, must_stop = (
        np.pad(cells, (0, -size % length)).reshape(-1, length) for cells in (enterable, stops)
    )
    row = np.arange(len(can_enter), dtype=np.int32)[:, None]
    marks = (2 * row + can_enter) * (must_stop | ~can_enter)  # the low bit tells a jump point from a wall
    latest = np.roll(np.maximum.accumulate(marks, axis=0), 1, axis=0)
    distance = row - (latest >> 1)
    return read_only(np.where(latest & 1, distance, 1 - distance).ravel()[:size])
