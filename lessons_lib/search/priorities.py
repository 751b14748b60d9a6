"""What to expand next, given g (the cost so far) and h (an estimate of the cost to go).

The lowest rank goes first, and of equal ranks the one that has waited longest.
"""

from collections.abc import Callable
from typing import Any

from lessons_lib.validation import not_negative

Rank = Any  # a number, or a tuple of numbers whose later ones break ties
Priority = Callable[[float, float], Rank]


def breadth_first(g: float, h: float) -> float:
    return 0.0


def dijkstra(g: float, h: float) -> float:
    return g


def greedy(g: float, h: float) -> float:
    return h


def a_star(g: float, h: float) -> tuple[float, float]:
    return g + h, h


def weighted_a_star(weight: float) -> Priority:
    """With a consistent heuristic and a weight above 1, the path costs at most `weight` times the best."""
    weight = not_negative("weight", weight)
    return lambda g, h: (g + weight * h, weight * h)
