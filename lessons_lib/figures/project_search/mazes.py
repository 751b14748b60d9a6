"""What a learner's search is tried on: a `neighbours` function that counts its calls."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.exercise import Case, Function, Review
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.project_search.coin_contest import ROUNDING, Distances
from lessons_lib.figures.project_search.rules import coin_hops, cost_along, moves_on, places_of
from lessons_lib.search import best_first

MOST_CALLS = 20_000  # no maze has even a fiftieth as many nodes
REPEATS = 2  # a search that does not skip stale entries expands a few nodes again
CORNERS = {"S": (0, 0), "A": (1, 0), "B": (0, 1), "G": (1, 1)}


class Maze:
    """Each copy counts from zero, so one attempt is not charged for another."""

    __name__ = "neighbours"

    def __init__(
        self,
        grid: Sequence[str],
        *,
        diagonals: bool = False,
        hunt_to: tuple[int, int] | None = None,
        tolls: dict[str, float] | None = None,
    ) -> None:
        """It keeps each option under its own name, so that a failing call can be written out."""
        self.grid, self.diagonals, self.hunt_to, self.tolls = list(grid), diagonals, hunt_to, tolls
        self.moves: Function = moves_on(self.grid, diagonals)
        if hunt_to:
            self.moves = coin_hops(hunt_to, Distances(grid).cost)
        if tolls:
            ways = [(CORNERS[way[0]], CORNERS[way[1]], cost) for way, cost in tolls.items()]
            self.moves = lambda at: [(end, cost) for start, end, cost in ways if start == at]
        self.expanded: list[Any] = []

    def __deepcopy__(self, memo: dict[int, Any]) -> "Maze":
        fresh = copy.copy(self)
        fresh.expanded = []
        return fresh

    def __call__(self, node: Any) -> list[tuple[Any, float]]:
        self.expanded.append(node)
        if len(self.expanded) > MOST_CALLS:
            raise UnusableAnswer(
                f"It called `neighbours` more than {MOST_CALLS:,} times on a small map, so it is going over "
                "the same cells again and again. Does it remember the cells that it has found?",
                None,
            )
        return list(self.moves(node))


def maze_trip(*rows: str, diagonals: bool = False) -> tuple[Any, Any, Maze]:
    """The arguments (start, goal, neighbours). With no G, the start is the goal."""
    (start,) = places_of(list(rows), "P")
    return start, (places_of(list(rows), "G") or [start])[0], Maze(rows, diagonals=diagonals)


def coin_trip(*rows: str) -> tuple[Any, Any, Maze]:
    """The same for a coin hunt, whose nodes are not cells."""
    start, goal, maze = maze_trip(*rows)
    maze = Maze(rows, hunt_to=goal)
    return (start, frozenset(places_of(maze.grid, "$"))), (goal, frozenset()), maze


def toll_trip(tolls: dict[str, float]) -> tuple[Any, Any, Maze]:
    """The same for the four `CORNERS`, with one-way moves at any cost: "SA" is the move from S to A."""
    return CORNERS["S"], CORNERS["G"], Maze(["..", ".."], tolls=tolls)


def random_trip(random: Random) -> tuple[Any, Any, Maze]:
    width, height = random.randint(2, 10), random.randint(2, 7)
    tiles = random.choices("......#~~", k=width * height)
    start, goal = ((it % width, it // width) for it in random.sample(range(len(tiles)), 2))
    for x, y in start, goal:
        tiles[y * width + x] = tiles[y * width + x].replace("#", ".")
    rows = ["".join(tiles[top : top + width]) for top in range(0, len(tiles), width)]
    return start, goal, Maze(rows, diagonals=random.random() < 0.6)


def as_cheap(yours: Any, right: Any, start: Any, goal: Any, maze: Maze, *_: Any) -> bool:
    if not yours or not right or (yours[0], yours[-1]) != (start, goal):
        return False
    return cost_along(yours, maze.moves) <= cost_along(right, maze.moves) + ROUNDING


def as_short(yours: Any, right: Any, start: Any, goal: Any, maze: Maze) -> bool:
    if not yours or not right or (yours[0], yours[-1]) != (start, goal):
        return False
    return len(yours) == len(right) and cost_along(yours, maze.moves) < math.inf


def most_needed(start: Any, goal: Any, maze: Maze, guess: Function | None = None, *, costs: bool) -> int:
    """How many nodes have a priority no higher than the goal's. No order of ties can expand more."""

    def moves(node: Any) -> list[tuple[Any, float]]:
        return [(near, cost if costs else 1) for near, cost in maze.moves(node)]

    g = {step.current.node: step.current.g for step in best_first(start, lambda _: False, moves)}
    return sum(g[node] + (guess(node, goal) if guess else 0) <= g[goal] + ROUNDING for node in g)


def counting_work(
    name: str, answer: Function, cases: Sequence[Case], *, costs: bool = True
) -> Callable[[Function], Review]:
    """A review that fails a search which expands more than `name` could. Each case's hint says why."""

    def review(search: Function) -> Review:
        for case in cases:
            start, goal, maze, *guess = given = copy.deepcopy(case.arguments)
            yours = plain(search(*given))
            most, calls = most_needed(start, goal, maze, *guess, costs=costs), len(maze.expanded)
            if (cells := len(set(maze.expanded))) > most:
                problem = f"{cells} cells. Here {name} expands {most} at most, however ties are broken. "
                problem += case.hint
            elif calls > REPEATS * most:
                problem = f"the same {cells} cells {calls:,} times in all. Queue a cell again only for a "
                problem += "strictly better way to it, and call `neighbours` once for each expansion."
            else:
                continue
            right = answer(*copy.deepcopy(case.arguments))
            message = f"Its paths are right, but it expands {problem}"
            return Review(False, message, replace(case, arguments=given), yours, right)
        return Review(True, f"It expands no more cells than {name} should.")

    return review
