"""Estimates of the cost between two cells. None of them looks at walls or mud."""

import math
from collections.abc import Callable

from lessons_lib.levels import Cell

Heuristic = Callable[[Cell, Cell], float]

# The square root of 2, rounded up in its 11th decimal so that sums of it are exact in a float.
# Otherwise equal routes differ by rounding, which breaks ties at random and reopens closed cells.
DIAGONAL = math.ceil(math.sqrt(2) * 2**36) / 2**36


def manhattan(a: Cell, b: Cell) -> float:
    """Exact on open ground with four-way moves. With diagonal moves it overestimates."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def octile(a: Cell, b: Cell) -> float:
    """Exact on open ground with diagonal moves."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return abs(across - down) + DIAGONAL * min(across, down)


def euclidean(a: Cell, b: Cell) -> float:
    return math.hypot(a[0] - b[0], a[1] - b[1])


def zero(a: Cell, b: Cell) -> float:
    return 0.0
