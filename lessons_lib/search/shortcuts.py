"""Common shortcuts, each right most of the time. The lessons show where they go wrong."""

import math
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count

from lessons_lib.levels.level import SOLID, Cell, Level
from lessons_lib.search.grid import DIAGONAL_MOVES, STRAIGHT_MOVES, cost_to_enter
from lessons_lib.search.heuristics import DIAGONAL
from lessons_lib.search.loop import Entry, Neighbours, Node, Step, rebuild_path
from lessons_lib.search.priorities import a_star


def change_in_heap_shortcut(
    start: Node,
    is_goal: Callable[[Node], bool],
    neighbours: Neighbours[Node],
    heuristic: Callable[[Node], float] = lambda node: 0.0,
) -> Iterator[Step[Node]]:
    """On finding a cheaper way to a queued node, change its entry in place. The heap does not re-sort."""
    tickets, h = count(), heuristic(start)
    # An entry is in a list of one, so that it can be changed while the heap holds it.
    queued = {start: [Entry(a_star(0.0, h), next(tickets), start, 0.0, h)]}
    frontier, closed = [queued[start]], set()
    came_from: dict[Node, Node] = {}
    while frontier:
        [current] = heappop(frontier)
        if is_goal(current.node):
            yield Step(current, (), rebuild_path(came_from, current.node))
            return
        closed.add(current.node)
        opened = []
        for node, cost in neighbours(current.node):
            g, h = current.g + cost, heuristic(node)
            if node in closed or g >= (queued[node][0].g if node in queued else math.inf):
                continue
            came_from[node] = current.node
            opened.append(Entry(a_star(g, h), next(tickets), node, g, h))
            if node in queued:
                queued[node][0] = opened[-1]
            else:
                queued[node] = [opened[-1]]
                heappush(frontier, queued[node])
        yield Step(current, tuple(opened))


def cut_corners_shortcut(level: Level) -> Neighbours[Cell]:
    """Eight-way moves that look only at the cell they end in."""

    def neighbours(cell: Cell) -> Iterator[tuple[Cell, float]]:
        for dx, dy in STRAIGHT_MOVES + DIAGONAL_MOVES:
            x, y = cell[0] + dx, cell[1] + dy
            if level.contains((x, y)) and level.rows[y][x] != SOLID:
                yield (x, y), (DIAGONAL if dx and dy else 1) * cost_to_enter(level, x, y)

    return neighbours
