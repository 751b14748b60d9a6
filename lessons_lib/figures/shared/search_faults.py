"""Hold a learner's moves and search steps to the rules of the grid, and put the first fault into words."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from lessons_lib.exercises.learner import expecting
from lessons_lib.figures.shared.words import num
from lessons_lib.levels.level import SOLID, Cell, Level
from lessons_lib.search import grid_neighbours

ROUNDING = 1e-6


def try_priority(priority: Callable[..., Any], *arguments: float) -> None:
    """One checked call explains a wrong kind of answer. Checking every call would slow a search down."""
    expecting(priority, "a number, or a tuple of numbers", 0, [0])(*arguments)


def move_fault(level: Level, cell: Cell, near: Cell, cost: float, allowed: Mapping[Cell, float]) -> str:
    """What is wrong with one move, or nothing. `allowed` has the true cost of each move from `cell`."""
    if near in allowed:
        if math.isclose(cost, allowed[near], abs_tol=ROUNDING):
            return ""
        return f"it charges {num(cost)} for the move from {cell} to {near}, which costs {num(allowed[near])}"
    if not level.contains(near):
        return f"it steps off the map, from {cell} to {near}"
    if level.tile(near) == SOLID:
        return f"it steps into the wall at {near}"
    diagonal = abs(near[0] - cell[0]) == abs(near[1] - cell[1]) == 1
    if diagonal and SOLID in (level.tile((near[0], cell[1])), level.tile((cell[0], near[1]))):
        return f"it cuts a corner, from {cell} to {near}"
    return f"it goes from {cell} to {near}, which is not a move"


def missed_move(cell: Cell, allowed: Iterable[Cell], found: Mapping[Cell, float]) -> str:
    return next((f"it misses the move from {cell} to {near}" for near in allowed if near not in found), "")


def search_fault(level: Level, start: Cell, goal: Cell, steps: Sequence[Any]) -> str:
    """The first rule that a four-way search breaks, whatever its priority and its heuristic."""
    neighbours, known = grid_neighbours(level), {start: 0.0}
    if not steps or tuple(steps[0][0][2:4]) != (start, 0):
        return f"it does not begin by expanding {start}, with g = 0"
    for (_, _, cell, g, _), opened, *found in steps:
        if found and found[0]:
            return path_fault(level, start, goal, found[0])
        if cell == goal:
            break
        allowed = dict(neighbours(cell))
        for _, _, near, near_g, _ in opened:
            if fault := move_fault(level, cell, near, near_g - g, allowed):
                return fault
            known[near] = near_g
        if fault := missed_move(cell, allowed, known):
            return fault
    if goal in known:
        return "it finds the goal, but gives no path"
    waiting = known.keys() - {step[0][2] for step in steps}
    return f"it stops while {min(waiting)} is still open" if waiting else ""


def path_fault(level: Level, start: Cell, goal: Cell, path: Sequence[Cell]) -> str:
    if not path:
        return "its path is empty"
    if (path[0], path[-1]) != (start, goal):
        return f"its path runs from {path[0]} to {path[-1]}, not from the start to the goal"
    neighbours = grid_neighbours(level)
    leaps = (pair for pair in pairwise(path) if pair[1] not in dict(neighbours(pair[0])))
    return next((f"its path goes from {cell} to {near}, which is not a move" for cell, near in leaps), "")
