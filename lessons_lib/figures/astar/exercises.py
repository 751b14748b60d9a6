"""Lesson 11's exercises."""

import math
from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from random import Random
from typing import Any

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.astar import movement_range
from lessons_lib.figures.shared.failing_cases import (
    BESIDE_THE_VERDICTS,
    RIGHT,
    YOURS,
    draw_both,
    say_both_beside,
)
from lessons_lib.figures.shared.sampling import random_level, trip
from lessons_lib.figures.shared.searching import draw_ends, draw_route
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.levels.level import Cell, Level
from lessons_lib.search import change_in_heap_shortcut, find_path, grid_neighbours, manhattan, solve

FIELD = Level(("." * 9,) * 5)


def next_to_expand(open_cells: dict[Cell, int], goal: Cell) -> Cell:
    return min(open_cells, key=lambda cell: open_cells[cell] + manhattan(cell, goal))


def as_low(yours: Any, right: Cell, open_cells: dict[Cell, int], goal: Cell) -> bool:
    f = {cell: g + manhattan(cell, goal) for cell, g in open_cells.items()}
    return f.get(yours) == f[right]


def random_queue(random: Random) -> tuple[dict[Cell, int], Cell]:
    goal, *cells = random.sample([(x, y) for x in range(FIELD.width) for y in range(FIELD.height)], 9)
    least = random.choice([0, 0, 20, 200])
    return {cell: least + random.randint(0, 9) for cell in cells[: random.randint(1, 8)]}, goal


def draw_queue(pen: Pen, yours: Any, right: Cell, open_cells: dict[Cell, int], goal: Cell) -> None:
    pen.view_level(FIELD, title="Each open cell shows g + h")
    pen.cells(list(open_cells), "open", key="open")
    pen.dot(np.add(goal, 0.5), "right", "star", 8, key="goal")
    for cell, g in open_cells.items():
        pen.write(np.add(cell, 0.5), f"{g}+{num(manhattan(cell, goal))}", size=13)
    draw_both(
        yours, right, lambda cell, role, key: pen.cells([cell], role, width=3, key=f"{key}, {nums(cell)}")
    )


def random_trip(random: Random) -> tuple[Level, Cell | None, Cell | None]:
    tiles = random.choice([".......##~", ".....#~~"])
    return trip(*random_level(random, random.randint(2, 12), random.randint(2, 8), tiles).rows)


def _all_costs(level: Level, start: Cell) -> dict[Cell, float]:
    """With no queue to get wrong: lower the costs until none changes."""
    neighbours, costs, changed = grid_neighbours(level), {start: 0.0}, {start}
    while changed:
        cell = changed.pop()
        for near, cost in neighbours(cell):
            if costs[cell] + cost < costs.get(near, math.inf):
                costs[near] = costs[cell] + cost
                changed.add(near)
    return costs


def cheapest_cost(level: Level, start: Cell, goal: Cell) -> float | None:
    return _all_costs(level, start).get(goal)


def _flawed_cost(
    level: Level,
    start: Cell,
    goal: Cell,
    guess: Callable[[Cell, Cell], float] = manhattan,
    on_a_better_way: str = "push",
) -> float | None:
    """The exercise's own loop, so that ties fall as they do for a learner, with room for one mistake."""
    entries: dict[Cell, list[Any]] = {start: [0, 0, start]}
    frontier, cost_so_far, neighbours = [entries[start]], {start: 0.0}, grid_neighbours(level)
    while frontier:
        if (current := heappop(frontier)[2]) == goal:
            return cost_so_far[goal]
        for cell, cost in neighbours(current):
            g, h = cost_so_far[current] + cost, guess(cell, goal)
            if cell in entries and (g >= cost_so_far[cell] or on_a_better_way == "ignore"):
                continue
            cost_so_far[cell] = g
            if cell in entries and on_a_better_way == "change":
                entries[cell][0] = g + h
            else:
                entries[cell] = [g + h, h, cell]
                heappush(frontier, entries[cell])
    return None


def _without_mud(level: Level) -> Level:
    return Level(tuple(row.replace("~", ".") for row in level.rows))


def draw_trip(
    pen: Pen, yours: float | None, right: float | None, level: Level, start: Cell, goal: Cell
) -> None:
    pen.view_level(level, at=BESIDE_THE_VERDICTS)
    pen.level(level)
    hasty = solve(
        change_in_heap_shortcut(start, goal.__eq__, grid_neighbours(level), partial(manhattan, goal))
    )
    if hasty and hasty.cost == yours:
        draw_route(pen, hasty.path, "wrong", "a path with your cost")
    if path := find_path(level, start, goal):
        draw_route(pen, path.cells, "right", "a cheapest path")
    draw_ends(pen, start, goal)
    say_both_beside(pen, *("no path" if cost is None else f"cost {num(cost)}" for cost in (yours, right)))


def cells_in_range(level: Level, start: Cell, budget: int) -> set[Cell]:
    return {cell for cell, cost in _all_costs(level, start).items() if cost <= budget}


def draw_range(pen: Pen, yours: Any, right: set[Cell], level: Level, start: Cell, budget: int) -> None:
    pen.view_level(level, title=f"A budget of {budget}")
    pen.cells(right, "right", width=0, key=f"{RIGHT}: {count(len(right), 'cell')}")
    pen.level(level)
    pen.dots(
        [np.add(cell, 0.5) for cell in yours],
        "wrong",
        "diamond",
        5,
        key=f"{YOURS}: {count(len(yours), 'cell')}",
    )
    for cell, cost in _all_costs(level, start).items():
        pen.label(np.add(cell, 0.22), num(cost), side="on", size=12)


# fmt: off
EXERCISES = [
    Exercise.of(next_to_expand, [
        Case("cheap, near, or in between", ({(0, 2): 1, (3, 2): 2, (6, 2): 9}, (7, 2)),
             "Add g and h for each cell, and return the cell with the smallest sum.",
             {(0, 2): "That cell has the smallest g, which is Dijkstra's choice. A* adds the guess, h.",
              (6, 2): "That cell has the smallest h, or the largest f. A* takes the smallest g + h."}),
        Case("a goal in another row", ({(4, 3): 2, (2, 0): 2}, (7, 0)),
             "The goal is in another row. h is the columns plus the rows, each counted as positive."),
        Case("late in a long search", ({(1, 1): 1200, (5, 3): 1201, (3, 4): 1203}, (7, 2)),
             "g can be any size. If you keep the lowest f so far, start it at math.inf."),
    ],
        returns="a cell (column, row)",
        random_case=random_queue,
        agrees=as_low,
        mistakes={
            lambda cells, goal: min(cells, key=lambda cell: cells[cell] + math.dist(cell, goal)): (
                "Here h is the columns plus the rows. It is not the straight line."
            )
        },
        draw=draw_queue,
    ),
    Exercise.of(cheapest_cost, [
        Case("two ways round", trip(".......", ".#..#P#", "G#....."),
             "The two ways round cost 8 and 10. Follow your queue by hand: does the lowest g + h always "
             "come out first, and is h ever more than the true cost?"),
        Case("a better way to a waiting cell", trip("P#....", "......", "....~G"),
             "Here a cell can be found again, more cheaply. Follow its g and its priority."),
        Case("round the mud", trip("P~G", "..."),
             "Through the mud is 2 moves, and costs 6. The way round is 4 moves, and costs 4."),
        Case("the first way found is not the best", trip("P....#.", "...#..G", "...~..."),
             "The top row leads to a path that costs 7. A cell on it may first be found by a longer way."),
        Case("no way through", trip("P#G"), "When the queue is empty, there is no path. Return None."),
        Case("already there", (Level(("..",)), (1, 0), (1, 0)), "The start is the goal, so it costs 0."),
        Case("a goal in the mud", (Level((".~",)), (0, 0), (1, 0)),
             "A move costs what it costs to step into its new cell, even if that cell is the goal."),
    ],
        returns="a number, or None if there is no path",
        random_case=random_trip,
        mistakes={
            partial(_flawed_cost, on_a_better_way="change"): (
                "A waiting cell got a better priority, but the heap does not notice when an entry changes."
            ),
            partial(_flawed_cost, on_a_better_way="ignore"): (
                "It keeps the first way that it finds to each cell. A later way may be cheaper."
            ),
            partial(_flawed_cost, guess=lambda cell, goal: round(math.dist(cell, goal) ** 2)): (
                "These are the answers that h = dx² + dy² gives. That guess is too high, so A* is misled."
            ),
            lambda level, start, goal: cheapest_cost(_without_mud(level), start, goal): (
                "It finds the fewest moves, which is not the cheapest. Add each move's own cost to g."
            ),
        },
        draw=draw_trip,
    ),
    Exercise.of(cells_in_range, [
        Case("no budget at all", (*trip("PG.")[:2], 0),
             "Standing still is free, so the start is always in range."),
        Case("a corridor", (*trip("P...G")[:2], 2),
             "A cell that costs exactly the budget is in range, and one that costs more is not."),
        Case("a wall in the way", (*trip("P#G", "...")[:2], 3),
             "A cell may be near and still out of range, because the soldier has to walk round the wall."),
        Case("mud", (*trip("P~G", "...")[:2], 3),
             "Stepping into mud costs 5, which is more than this budget."),
        Case("the first way found is not the cheapest", (*trip("P~....G", "...####")[:2], 7),
             "The cell after the mud costs 6 through it, but only 4 by the way round. What is in range "
             "beyond it depends on which cost is kept."),
        Case("the long way round, first", (Level(("....",) * 3), (0, 0), 4),
             "Even with no mud, a cell may first be found by a long way round. What is in range "
             "beyond it depends on which cost is kept."),
        Case("standing in mud", (Level(("~..",)), (0, 0), 1),
             "Only stepping into mud costs 5. Leaving costs 1."),
    ],
        returns="a set or list of cells (column, row)",
        random_case=lambda random: (*random_trip(random)[:2], random.randint(0, 16)),
        mistakes={
            lambda level, start, budget: cells_in_range(_without_mud(level), start, budget): (
                "Count the cost, not the moves. Stepping into mud costs 5."
            )
        },
        draw=draw_range,
        reward=movement_range,
    ),
]
# fmt: on
