"""Jump point search (Harabor and Grastien): A* that queues only the cells where a path may have to turn.

Of the many equally short paths over open ground it tries one, which makes its diagonal moves first.
This version does not cut corners, and looks its jumps up in tables. All cells must cost the same.
"""

import math
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from lessons_lib.levels import Cell, Level
from lessons_lib.search.flat import free_cells, per_level, row_length, to_cell, to_index
from lessons_lib.search.grid import open_cell
from lessons_lib.search.heuristics import DIAGONAL, octile
from lessons_lib.search.jump_tables import jump_tables
from lessons_lib.search.loop import Entry, Step, rebuild_path

Jump = tuple[int, int, int, float, memoryview]  # dx, dy, offset in the flat array, cost of a move, table
Turn = tuple[int, int, tuple[Jump, ...]]  # a cell beside, the cell behind that one, the jumps it opens
Queued = tuple[float, float, int, float, int]  # f, h, index, g, the offset of the move that led here


def jump_steps(level: Level, start: Cell | None, goal: Cell | None) -> Iterator[Step[Cell]]:
    """The search as steps for `record`. Its nodes are jump points; the last step's path has every cell."""
    start, goal = open_cell(level, "start", start), open_cell(level, "goal", goal)
    if level.muddy:
        raise ValueError("Jump point search needs every cell to cost the same, and this level has mud")
    stride = row_length(level)
    came_from: dict[int, int] = {}

    def entry(queued: Queued) -> Entry[Cell]:
        f, h, index, g, _ = queued
        return Entry((f, h), index, to_cell(index, stride), g, h)

    def step(current: Queued, opened: list[Queued]) -> Step[Cell]:
        path = _cells(came_from, current[2], stride) if current[1] == 0 else ()
        return Step(entry(current), tuple(map(entry, opened)), path)

    return (step(*expansion) for expansion in _search(level, start, goal, came_from))


def jump_path(level: Level, start: Cell, goal: Cell) -> tuple[Cell, ...] | None:
    came_from: dict[int, int] = {}
    for (_, h, index, _, _), _ in _search(level, start, goal, came_from):
        if h == 0:
            return _cells(came_from, index, row_length(level))
    return None


@per_level
def _rules(level: Level) -> dict[int, tuple[tuple[Jump, ...], tuple[Turn, ...]]]:
    """By the move into a cell (0 at the start): the jumps to try, and the turns that walls may force."""
    stride = row_length(level)
    # A memoryview gives plain ints, several times quicker than indexing an array.
    jumps = {
        (dx, dy): (dx, dy, dy * stride + dx, DIAGONAL if dx and dy else 1.0, table.data)
        for (dx, dy), table in jump_tables(level).items()
    }
    rules: dict[int, tuple[tuple[Jump, ...], tuple[Turn, ...]]] = {0: (tuple(jumps.values()), ())}
    for (dx, dy), jump in jumps.items():
        offset = jump[2]
        if dx and dy:
            rules[offset] = (jumps[dx, 0], jumps[0, dy], jump), ()
        else:
            sides = [(jumps[x, y], jumps[dx + x, dy + y]) for x, y in ((dy, dx), (-dy, -dx))]
            rules[offset] = (
                (jump,),
                tuple((side[2], side[2] - offset, (side, slant)) for side, slant in sides),
            )
    return rules


def _search(
    level: Level, start: Cell, goal: Cell, came_from: dict[int, int]
) -> Iterator[tuple[Queued, list[Queued]]]:
    """The best-first loop over plain numbers, with the octile heuristic written in. It fills `came_from`."""
    stride, free, rules = row_length(level), free_cells(level).data, _rules(level)
    source, goal_x, goal_y = to_index(start, stride), goal[0] + 1, goal[1] + 1
    h = octile(start, goal)
    frontier: list[Queued] = [(h, h, source, 0.0, 0)]
    cost_so_far = {source: 0.0}
    known, never, extra = cost_so_far.get, math.inf, DIAGONAL - 1
    while frontier:
        _, h, here, cost, arrival = current = heappop(frontier)
        if cost > cost_so_far[here]:
            continue
        opened: list[Queued] = []
        if h == 0:
            yield current, opened
            return
        jumps, turns = rules[arrival]
        for beside, behind, forced in turns:
            if free[here + beside] and not free[here + behind]:
                jumps += forced
        to_x, to_y = goal_x - here % stride, goal_y - here // stride
        for dx, dy, offset, length, table in jumps:
            moves = table[here]
            if not moves:
                continue
            # The tables know no goal, so stop short at it, or on a diagonal at its row or column.
            if not dy:
                short = 0 if to_y else to_x * dx
            elif not dx:
                short = 0 if to_x else to_y * dy
            else:
                across, down = to_x * dx, to_y * dy
                short = across if across < down else down
            if 0 < short <= abs(moves):
                moves = short
            elif moves < 0:
                continue
            there, g = here + moves * offset, cost + moves * length
            if g < known(there, never):
                cost_so_far[there], came_from[there] = g, here
                across, down = abs(to_x - moves * dx), abs(to_y - moves * dy)
                h = across + extra * down if across > down else down + extra * across
                opened.append(entry := (g + h, h, there, g, offset))
                heappush(frontier, entry)
        yield current, opened


def _cells(came_from: dict[int, int], end: int, stride: int) -> tuple[Cell, ...]:
    points = [to_cell(index, stride) for index in rebuild_path(came_from, end)]
    cells = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points):
        moves = max(abs(next_x - x), abs(next_y - y))
        dx, dy = (next_x - x) // moves, (next_y - y) // moves
        cells += [(x + move * dx, y + move * dy) for move in range(1, moves + 1)]
    return tuple(cells)
