"""A uniform grid: each box is stored in every square cell that it touches.

`cells` is lesson 15's `build_grid`, and `near` is its `candidates`. The limits below keep one enormous box or
sweep from taking for ever. Finding all the pairs has a fast path, in `grid_pairs.py`.
"""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.broad_phase import Boxes, BoxIndex, Indices, Sides
from lessons_lib.collision.grid_pairs import LAST_CELL, pairs_sharing_a_cell
from lessons_lib.collision.vector import Vec
from lessons_lib.validation import positive

GridCell = tuple[int, int]
MOST_CELLS = 256  # a box that touches more is `oversized`: it is in no cell, and is always a candidate
LONGEST_WALK = 4096  # in cells, unless the grid has more in use. A longer sweep tests every box.


class UniformGrid(BoxIndex):
    """Finds the boxes near a place, by listing those in each cell. It is also called a spatial hash.

    Only cells that hold something are stored, so the world has no edge.
    By default a cell is twice as wide as a typical box.
    """

    def __init__(self, boxes: Boxes, cell_size: float | None = None) -> None:
        super().__init__(boxes)
        self.cell_size = _default_size(self.sides) if cell_size is None else positive("cell_size", cell_size)
        # Divide every side by the cell size and round down: `span`, for all the boxes at once.
        with np.errstate(over="ignore"):
            self._spans = np.floor(self.sides / self.cell_size).clip(-LAST_CELL, LAST_CELL).astype(np.int64)
        left, top, right, bottom = self._spans
        self._fits = (right - left + 1) * (bottom - top + 1) <= MOST_CELLS
        self.oversized: list[int] = np.flatnonzero(~self._fits).tolist()

    @cached_property
    def cells(self) -> dict[GridCell, list[int]]:
        """The indices of the boxes in each (column, row)."""
        grid: dict[GridCell, list[int]] = {}
        fits = self._fits.tolist()
        for index, (left, top, right, bottom) in enumerate(zip(*self._spans.tolist(), strict=True)):
            if fits[index]:
                rows = range(top, bottom + 1)
                for column in range(left, right + 1):
                    for row in rows:
                        grid.setdefault((column, row), []).append(index)
        return grid

    def near(self, box: Box) -> set[int]:
        box = as_box("box", box)
        columns, rows = self.span(box.left, box.right), self.span(box.top, box.bottom)
        if len(columns) * len(rows) <= len(self.cells):
            return self._boxes_in(product(columns, rows))
        # The box touches more cells than are in use, so it is quicker to go through those.
        return self._boxes_in(cell for cell in self.cells if cell[0] in columns and cell[1] in rows)

    def span(self, low: float, high: float) -> range:
        """The columns, or rows, that the interval from `low` to `high` touches."""
        first, last = (min(max(side / self.cell_size, -LAST_CELL), LAST_CELL) for side in (low, high))
        return range(math.floor(first), math.floor(last) + 1)

    def walk(self, mover: Box, motion: Vec) -> Iterator[GridCell]:
        """The cells that a moving box touches, a column at a time, in the direction of its motion."""
        left, top, right, bottom = as_box("mover", mover)
        dx, dy = motion
        columns = self.span(left + min(dx, 0), right + max(dx, 0))
        for column in reversed(columns) if dx < 0 else columns:
            enter, leave = 0.0, 1.0
            if dx and abs(column) < LAST_CELL:  # the slab test, on this column grown by the mover
                times = (column * self.cell_size - right) / dx, ((column + 1) * self.cell_size - left) / dx
                enter, leave = (min(max(t, 0.0), 1.0) for t in times)
            # The heights at those two times say which rows it touches in this column.
            rows = self.span(top + min(enter * dy, leave * dy), bottom + max(enter * dy, leave * dy))
            for row in reversed(rows) if dy < 0 else rows:
                yield column, row

    def near_pairs(self) -> Iterator[tuple[Indices, Indices]]:
        yield from pairs_sharing_a_cell(self._spans, self._fits)
        for index in self.oversized:
            yield np.full(len(self) - 1, index), np.delete(np.arange(len(self)), index)

    def _along(self, mover: Box, motion: Vec) -> set[int]:
        cells = []
        for cell in self.walk(mover, motion):
            cells.append(cell)
            if len(cells) > max(LONGEST_WALK, len(self.cells)):
                return super()._along(mover, motion)
        return self._boxes_in(cells)

    def _boxes_in(self, cells: Iterable[GridCell]) -> set[int]:
        found = set(self.oversized)
        for cell in cells:
            found.update(self.cells.get(cell, ()))
        return found


def _default_size(sides: Sides) -> float:
    if not sides.size:
        return 1.0
    if typical := float(np.median((sides[2:] - sides[:2]).max(axis=0))):
        return 2 * typical
    # The boxes are points, which have no size. Aim for about one in each cell.
    spread = float(np.ptp(sides[:2], axis=1).max())
    return spread / math.sqrt(sides.shape[1]) or 1.0
