"""The cheapest path between two cells: lesson 11's plain A*, and `find_path`, which chooses a search."""

import math
from heapq import heappop, heappush
from itertools import count

import numpy as np

from lessons_lib.levels import Cell, Level
from lessons_lib.search.fast.four_way import four_way_path
from lessons_lib.search.fast.jump_points import jump_path
from lessons_lib.search.flow import flow_field
from lessons_lib.search.grid import GridPath, grid_neighbours, open_cell
from lessons_lib.search.heuristics import manhattan, octile
from lessons_lib.search.loop import rebuild_path
from lessons_lib.validation import pair, whole


def plain_a_star(level: Level, start: Cell, goal: Cell, *, diagonal: bool = False) -> tuple[Cell, ...] | None:
    """The cells of a cheapest path, or None. It is right on every level."""
    neighbours, heuristic = grid_neighbours(level, diagonal=diagonal), octile if diagonal else manhattan
    tickets = count()  # if both f and h tie, the cell that was found first goes first
    frontier = [(0.0, 0.0, next(tickets), start)]
    came_from: dict[Cell, Cell] = {}
    cost_so_far = {start: 0.0}
    while frontier:
        _, _, _, current = heappop(frontier)
        if current == goal:
            return rebuild_path(came_from, goal)
        for cell, cost in neighbours(current):
            g = cost_so_far[current] + cost
            if g < cost_so_far.get(cell, math.inf):
                cost_so_far[cell], came_from[cell] = g, current
                h = heuristic(cell, goal)
                heappush(frontier, (g + h, h, next(tickets), cell))
    return None


def find_path(
    level: Level, start: Cell | None, goal: Cell | None, *, diagonal: bool = False, nearest: bool = False
) -> GridPath | None:
    """A cheapest path, with its `cells` and `cost`, or None. Diagonal moves may not cut corners.

    With `nearest`, there is always a path. If the goal is cut off, in a wall or off the map, it ends in the
    cell that is nearest to the goal, of those that can be reached.

    It uses `plain_a_star`, unless every cell costs the same. Then a faster search finds a path that is just
    as cheap.
    """
    start = open_cell(level, "start", start)
    if nearest and goal is not None:
        column, row = pair("goal", goal)
        aim = whole("goal's column", column), whole("goal's row", row)
        is_open = level.contains(aim) and not level.solid[aim[::-1]]
        if is_open and (path := find_path(level, start, aim, diagonal=diagonal)):
            return path
        goal = _nearest_in_reach(level, start, aim, diagonal)
    goal = open_cell(level, "goal", goal)
    if level.muddy:
        cells = plain_a_star(level, start, goal, diagonal=diagonal)
    elif diagonal:
        cells = jump_path(level, start, goal)
    else:
        cells = four_way_path(level, start, goal)
    return GridPath.through(level, cells) if cells else None


def _nearest_in_reach(level: Level, start: Cell, aim: Cell, diagonal: bool) -> Cell:
    """In a straight line. Of cells that are equally near, the cheapest to walk to."""
    back = flow_field(level, start, diagonal=diagonal).cost
    rows, columns = np.nonzero(np.isfinite(back))
    squares = (columns - float(aim[0])) ** 2 + (rows - float(aim[1])) ** 2
    cells = [(int(columns[n]), int(rows[n])) for n in np.flatnonzero(squares == squares.min())]
    return min(cells, key=lambda cell: back[cell[::-1]] + level.cost[cell[::-1]])
