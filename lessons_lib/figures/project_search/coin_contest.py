"""The search project's contest: how few expansions does a heuristic need to collect every coin?"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.project_search.rules import (
    coin_hops,
    cost_along,
    moves_on,
    octile_guess,
    places_of,
    watched,
)
from lessons_lib.figures.project_search.steps import LEVEL, a_star_path
from lessons_lib.levels import Cell

MEDALS = {"bronze": 1600, "silver": 400, "gold": 100}  # the most expansions that earn each
MOST_DISTANCES = 5000  # in one guess: far more than every pair of coins, and far fewer than every order
ROUNDING = 1e-6


class Distances:
    """The `distance` that a heuristic is given, and the true costs that its guesses are held to."""

    __name__ = "distance"

    def __init__(self, grid: Sequence[str]) -> None:
        self.grid = list(grid)
        self._moves = moves_on(self.grid, diagonals=True)
        self.path = cache(self._path)
        self.cost = cache(self._cost)
        self.best_order = cache(self._best_order)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Distances":
        return self

    def __call__(self, one: Cell, other: Cell) -> float:
        return min(self.cost(one, other), self.cost(other, one))

    def _path(self, one: Cell, other: Cell) -> list[Cell]:
        return a_star_path(one, other, self._moves, octile_guess) or []

    def _cost(self, one: Cell, other: Cell) -> float:
        return cost_along(path, self._moves) if (path := self.path(one, other)) else math.inf

    def _best_order(self, cell: Cell, coins: frozenset[Cell], goal: Cell) -> tuple[float, tuple[Cell, ...]]:
        """The cost of the cheapest trip through every coin to the goal, and its stops."""
        if not coins:
            return self.cost(cell, goal), (cell, goal)
        rests = (self.best_order(coin, coins - {coin}, goal) for coin in coins)
        return min((self.cost(cell, stops[0]) + cost, (cell, *stops)) for cost, stops in rests)


class Score(NamedTuple):
    expansions: int
    too_high: tuple[Cell, list[Cell], Cell, Distances] | None  # the arguments of one such guess

    @property
    def medal(self) -> str:
        earned = [medal for medal, most in MEDALS.items() if self.expansions <= most]
        return earned[-1] if earned and not self.too_high else ""

    @property
    def words(self) -> str:
        if self.too_high:
            return "In the contest it guesses too high, so it earns no medal."
        earned = f"In the contest it needs {self.expansions:,} expansions: {self.medal or 'no medal yet'}."
        ahead = [f"For {medal}, get to {most}." for medal, most in MEDALS.items() if self.expansions > most]
        return " ".join([earned, *ahead[:1]])


@cache
def contest_distances() -> Distances:
    return Distances(LEVEL.split())


def score(heuristic: Callable[..., float]) -> Score:
    """The course's A* does the counting, so that a medal does not depend on how ties are broken."""
    distances, expanded, too_high = contest_distances(), list[Any](), []
    (start,), (goal,), coins = (places_of(distances.grid, tile) for tile in "PG$")

    def guess(node: tuple[Cell, frozenset[Cell]], _: Any) -> float:
        cell, left = node
        answer = heuristic(cell, sorted(left), goal, _rationed(distances, heuristic))
        if not answer <= distances.best_order(cell, left, goal)[0] + ROUNDING:
            too_high.append((cell, sorted(left), goal, distances))
        return answer

    hops = watched(coin_hops(goal, distances.cost), expanded)
    a_star_path((start, frozenset(coins)), (goal, frozenset()), hops, guess)
    return Score(len(expanded), min(too_high, key=lambda it: len(it[1]), default=None))


def _rationed(distances: Distances, heuristic: object) -> Callable[[Cell, Cell], float]:
    calls = 0

    def distance(one: Cell, other: Cell) -> float:
        nonlocal calls
        if (calls := calls + 1) > MOST_DISTANCES:
            raise UnusableAnswer(
                f"One guess called `distance` more than {MOST_DISTANCES:,} times. Trying every order is "
                "the search's job, and a guess must be much quicker than that.",
                heuristic,
            )
        return distances(one, other)

    return distance
