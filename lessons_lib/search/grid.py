"""A level as a graph: its moves, their costs, and the best-first loop run over them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lessons_lib.levels.level import MUD, MUD_COST, SOLID, Cell, Level, as_level
from lessons_lib.search.heuristics import DIAGONAL, Heuristic, manhattan, octile
from lessons_lib.search.loop import Neighbours, Step, best_first
from lessons_lib.search.priorities import Priority, a_star

STRAIGHT_MOVES = (1, 0), (0, 1), (-1, 0), (0, -1)
DIAGONAL_MOVES = (1, 1), (-1, 1), (-1, -1), (1, -1)


@dataclass(frozen=True)
class GridPath:
    """Every cell from the start to the goal, both included."""

    cells: tuple[Cell, ...]
    cost: float

    @classmethod
    def through(cls, level: Level, cells: Iterable[Cell]) -> "GridPath":
        cells = tuple(cells)
        straight = slanted = 0.0
        for (from_x, from_y), (x, y) in pairwise(cells):
            if from_x == x or from_y == y:
                straight += cost_to_enter(level, x, y)
            else:
                slanted += cost_to_enter(level, x, y)
        return cls(cells, straight + math.sqrt(2) * slanted)


def cost_to_enter(level: Level, x: int, y: int) -> float:
    return MUD_COST if level.rows[y][x] == MUD else 1.0


def grid_neighbours(level: Level, *, diagonal: bool = False) -> Neighbours[Cell]:
    """A move costs its length times the cost of the cell it enters. A diagonal may not cut a corner."""
    rows, width, height = as_level(level).rows, level.width, level.height
    moves = STRAIGHT_MOVES + DIAGONAL_MOVES if diagonal else STRAIGHT_MOVES

    def neighbours(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for dx, dy in moves:
            x, y = cell[0] + dx, cell[1] + dy
            if not (0 <= x < width and 0 <= y < height) or rows[y][x] == SOLID:
                continue
            if not (dx and dy):
                yield (x, y), cost_to_enter(level, x, y)
            elif rows[y - dy][x] != SOLID and rows[y][x - dx] != SOLID:
                yield (x, y), DIAGONAL * cost_to_enter(level, x, y)

    return neighbours


def open_cell(level: Level, name: str, value: Cell | None) -> Cell:
    """`value` as a cell where a path can start or end, or a ValueError that calls it `name`."""
    level = as_level(level)
    if value is None:
        raise ValueError(f"{name} is None: give a cell, (column, row), or mark P and G in the level")
    cell = level.as_cell(name, value)
    if level.tile(cell) == SOLID:
        raise ValueError(f"{name} {cell} is in a wall")
    return cell


def grid_steps(
    level: Level,
    start: Cell | None,
    goal: Cell | None,
    priority: Priority = a_star,
    heuristic: Heuristic | None = None,
    *,
    diagonal: bool = False,
    reopen: bool = True,
) -> Iterator[Step[Cell]]:
    """The steps of a search over a level. The heuristic is by default the one that suits the moves."""
    start, end = open_cell(level, "start", start), open_cell(level, "goal", goal)
    estimate = heuristic or (octile if diagonal else manhattan)
    moves = grid_neighbours(level, diagonal=diagonal)
    return best_first(start, end.__eq__, moves, lambda cell: estimate(cell, end), priority, reopen=reopen)
