"""Place pieces on the map's grid of cells."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lessons_lib.levels.level import GOAL, SOLID, START
from lessons_lib.levels.tiled.names import MARKS
from lessons_lib.levels.tiled.pieces import Budget, Piece, check_size

Mask = NDArray[np.bool_]
Sides = tuple[int, int, int, int]


class Patch(NamedTuple):
    """Some cells that take one tile, from (left, top) on Tiled's own grid."""

    tile: str
    left: int
    top: int
    cells: Mask
    piece: Piece

    def within(self, sides: Sides) -> tuple[tuple[slice, slice], Mask]:
        """Its part of an array with these sides, and those of its cells that lie there."""
        left, top, right, bottom = sides
        cells = self.cells[: max(bottom - self.top, 0), : max(right - self.left, 0)]
        cells = cells[max(top - self.top, 0) :, max(left - self.left, 0) :]
        x, y = max(self.left - left, 0), max(self.top - top, 0)
        return (slice(y, y + cells.shape[0]), slice(x, x + cells.shape[1])), cells


class Grid(NamedTuple):
    size: tuple[int, int]
    tile_size: tuple[int, int]
    infinite: bool

    def patches(self, tiles: Iterable[tuple[Piece, str]], origin: tuple[float, float]) -> list[Patch]:
        """`origin` is the offset of the walls' layer, from which the other layers' are measured."""
        budget, patches = Budget(), []
        for piece, tile in tiles:
            try:
                patches.append(self._patch(piece, tile, origin, budget))
            except ValueError as error:
                raise ValueError(f"layer {piece.layer}: {error}") from None
        return patches

    def sides(self, patches: Sequence[Patch]) -> Sides:
        """An infinite map has all that is drawn, and its stated size if anything is within it."""
        width, height = self.size
        boxes = [(x, y, x + cells.shape[1], y + cells.shape[0]) for _, x, y, cells, _ in patches]
        boxes *= self.infinite
        if not boxes or any(a < width and b < height and c > 0 and d > 0 for a, b, c, d in boxes):
            boxes.append((0, 0, width, height))
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        check_size(max(rights) - min(lefts), max(bottoms) - min(tops))
        return min(lefts), min(tops), max(rights), max(bottoms)

    def masks(self, *groups: Sequence[Piece]) -> Iterator[Mask]:
        """The cells that each group of pieces would fill as walls, in arrays of one size."""
        origin = next((piece.layer.offset for group in groups for piece in group), (0, 0))
        placed = [self.patches(((it, SOLID) for it in group if it.is_box), origin) for group in groups]
        left, top, right, bottom = sides = self.sides([patch for patches in placed for patch in patches])
        for patches in placed:
            mask = np.zeros((bottom - top, right - left), np.bool_)
            for patch in patches:
                part, cells = patch.within(sides)
                mask[part] |= cells
            yield mask

    def is_filled_by(self, pieces: Sequence[Piece]) -> bool:
        return bool(next(self.masks(pieces)).all())

    def _patch(self, piece: Piece, tile: str, origin: tuple[float, float], budget: Budget) -> Patch:
        x, y = ((piece.middle[i] + piece.layer.offset[i] - origin[i]) / self.tile_size[i] for i in (0, 1))
        width, height = (piece.size[i] / self.tile_size[i] for i in (0, 1))
        if piece.cells is not None:
            left, top = _floor(x - width / 2 + 0.5), _floor(y - height / 2 + 0.5)
            if tile in (START, GOAL) and piece.cells.all():  # a door or a flag, drawn with several tiles
                return Patch(tile, left, top + len(piece.cells) - 1, piece.cells[:1, :1], piece)
            return Patch(tile, left, top, piece.cells, piece)
        if tile in MARKS:
            # A point on the line between two rows is at the feet of something.
            row = _floor(y) if height or not y else -_floor(-y) - 1
            return Patch(tile, _floor(x), row, np.ones((1, 1), np.bool_), piece)
        if not piece.is_box:
            raise ValueError(
                f"the object at ({piece.middle[0]:g}, {piece.middle[1]:g}) px is not an upright rectangle, "
                "so it has no tiles. Draw it with rectangles, or move it to another layer"
            )
        (left, columns), (top, rows) = _span(x, width), _span(y, height)
        budget.spend(columns, rows)
        return Patch(tile, left, top, np.broadcast_to(True, (rows, columns)), piece)


def _span(middle: float, length: float) -> tuple[int, int]:
    """The first cell and how many, with both ends rounded. A thin wall takes the cell of its middle."""
    first, end = _floor(middle - length / 2 + 0.5), _floor(middle + length / 2 + 0.5)
    return (first, end - first) if end > first else (_floor(middle), 1)


def _floor(value: float) -> int:
    return math.floor(round(value, 6))
