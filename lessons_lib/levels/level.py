"""A level: a rectangle of tiles."""

import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lessons_lib.collision.box import Box
from lessons_lib.validation import pair, positive

Cell = tuple[int, int]

EMPTY, SOLID, MUD, COIN, ENEMY, START, GOAL = BASIC_TILES = ".#~$EPG"
ONE_WAY, SLOPE_UP, SLOPE_DOWN = PLATFORM_TILES = "^/\\"  # up and down as you walk to the right
TILES = BASIC_TILES + PLATFORM_TILES
MUD_COST = 5.0
_WITHOUT_TILES = str.maketrans("", "", TILES)


@dataclass(frozen=True)
class Level:
    """Rows of tile characters, as `parse_level` makes them. Cells are (column, row); arrays [row, column]."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        rows = tuple(self.rows) if isinstance(self.rows, tuple | list) else ()
        tiled = all(isinstance(row, str) and row and not row.translate(_WITHOUT_TILES) for row in rows)
        if not tiled or len(set(map(len, rows))) != 1:
            raise ValueError(
                f"A Level needs a list of equally long rows of {' '.join(TILES)}, "
                f"not {reprlib.repr(self.rows)}. To read text, use parse_level"
            )
        object.__setattr__(self, "rows", rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return Level, (self.rows,)  # a copy of the cached arrays would be writable

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def text(self) -> str:
        return "\n".join(self.rows) + "\n"

    @cached_property
    def solid(self) -> NDArray[np.bool_]:
        """Whole walls. A one-way platform or a slope is not one."""
        return read_only(self.where(SOLID))

    @cached_property
    def cost(self) -> NDArray[np.float64]:
        """The cost of entering each cell. It says nothing about walls: `solid` does."""
        return read_only(np.where(self.where(MUD), MUD_COST, 1.0))

    @cached_property
    def muddy(self) -> bool:
        return any(MUD in row for row in self.rows)

    @cached_property
    def has_platform_tiles(self) -> bool:
        """Whether it has a one-way platform or a slope."""
        return any(tile in row for row in self.rows for tile in PLATFORM_TILES)

    @cached_property
    def coins(self) -> tuple[Cell, ...]:
        return self.cells(COIN)

    @cached_property
    def enemies(self) -> tuple[Cell, ...]:
        return self.cells(ENEMY)

    @cached_property
    def start(self) -> Cell | None:
        return next(iter(self.cells(START)), None)

    @cached_property
    def goal(self) -> Cell | None:
        return next(iter(self.cells(GOAL)), None)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def as_cell(self, name: str, value: Any) -> Cell:
        """`value` as a cell of this level, or a ValueError that calls it `name`."""
        column, row = pair(name, value)
        if not (column.is_integer() and row.is_integer()):
            raise ValueError(f"{name} must be a cell, two whole numbers (column, row), not {value}")
        cell = int(column), int(row)
        if not self.contains(cell):
            raise ValueError(
                f"{name} {cell} is off the map, whose cells run "
                f"from (0, 0) to ({self.width - 1}, {self.height - 1}) as (column, row)"
            )
        return cell

    def tile(self, cell: Cell) -> str:
        column, row = self.as_cell("cell", cell)
        return self.rows[row][column]

    def boxes(self, tile: float) -> list[Box]:
        """The walls as a few large boxes, in pixels, for tiles that are `tile` pixels wide."""
        tile = positive("tile", tile)
        return [Box(*(side * tile for side in sides)) for sides in rectangles(self.solid)]

    def painted(self, tiles: Mapping[Cell, str]) -> "Level":
        """A copy with some tiles changed. Painting a start or a goal moves it."""
        if not isinstance(tiles, Mapping):
            raise ValueError(f"tiles must be a dict, such as {{(0, 0): '#'}}, not {reprlib.repr(tiles)}")
        rows = list(self.rows)
        for cell, tile in tiles.items():
            column, row = self.as_cell("cell", cell)
            if tile not in set(TILES):
                raise ValueError(f"{tile!r} is not a tile: use one of {' '.join(TILES)}")
            if tile in (START, GOAL):
                rows = [line.replace(tile, EMPTY) for line in rows]
            rows[row] = rows[row][:column] + tile + rows[row][column + 1 :]
        return Level(tuple(rows))

    def __repr__(self) -> str:
        if self.width * self.height > 10_000:
            return f"<Level of {self.width} x {self.height} tiles>"
        raw = "r" if SLOPE_DOWN in self.text else ""
        return f'parse_level({raw}"""\n{self.text}""")'

    def where(self, tile: str) -> NDArray[np.bool_]:
        """True in the cells that hold this tile."""
        codes = np.frombuffer("".join(self.rows).encode("ascii"), dtype=np.uint8)
        return np.equal(codes.reshape(self.height, self.width), ord(tile))

    def cells(self, tile: str) -> tuple[Cell, ...]:
        """The cells that hold this tile, in reading order."""
        return tuple((column, row) for row, column in np.argwhere(self.where(tile)).tolist())


def as_level(value: Any) -> Level:
    if not isinstance(value, Level):
        raise ValueError(f"level must be a Level, from parse_level or load_level, not {reprlib.repr(value)}")
    return value


def level_of_codes(codes: NDArray[np.uint8]) -> Level:
    return Level(tuple(row.tobytes().decode("ascii") for row in codes))


def runs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The true cells as boxes, with neighbours in a row joined."""
    edges = np.diff(mask.astype(np.int8), axis=1, prepend=0, append=0)
    rows, lefts = np.nonzero(edges == 1)
    return np.column_stack([lefts, rows, np.nonzero(edges == -1)[1], rows + 1])


def rectangles(mask: NDArray[np.bool_]) -> Iterator[tuple[int, int, int, int]]:
    """The true cells as boxes. In reading order, each cell not yet covered begins the largest that fits."""
    rows = [bytearray(row.tobytes()) + b"\0" for row in mask]
    for top, row in enumerate(rows):
        while (left := row.find(1)) >= 0:
            best, right = (0, 0, 0), len(row)
            for bottom in range(top + 1, len(rows) + 1):
                if (wall := rows[bottom - 1].find(0, left, right)) == left:
                    break
                right = right if wall < 0 else wall
                best = max(best, ((right - left) * (bottom - top), right, bottom))
            _, right, bottom = best
            for covered in rows[top:bottom]:
                covered[left:right] = bytes(right - left)
            yield left, top, right, bottom


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
