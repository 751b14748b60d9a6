"""What a quiz question is made of. A lesson's `question` returns one, or None if its numbers do not suit."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.collision.vector import Pair
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.levels.level import Cell, Level

NOT_ASKED = "–"  # in a cell of a table


@dataclass(frozen=True)
class Table:
    """The student is given the headings and the first column, and fills in the rest."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Question:
    task: str
    scene: Hashable  # what its picture shows
    draw_given: Callable[[Pen], None]  # only what the task states, so that nothing can be read off it
    draw_answer: Callable[[Pen], None]  # added to that, in the key
    table: Table
    answers: dict[str, str]  # by what is asked; "Check yourself" asks for the last
    steps: Sequence[str]
    options: Sequence[str] = ()  # to pick the last answer from. With none, it is numbers to type


def some_brick(rng: Random) -> Box:
    left, top = rng.randrange(0, 60, 10), rng.randrange(0, 50, 10)
    return Box(left, top, left + rng.randrange(20, 70, 10), top + rng.randrange(20, 50, 10))


def some_signs(rng: Random) -> tuple[int, int]:
    return rng.choice((-1, 1)), rng.choice((-1, 1))


def corner_of(brick: Box, signs: tuple[int, int]) -> Vec:
    return brick.center + (signs[0] * brick.width / 2, signs[1] * brick.height / 2)


def is_multiple(value: float, step: float) -> bool:
    return abs(value / step - round(value / step)) < 1e-9


def box_words(box: Box) -> str:
    return f"Box{nums(box)}"


def yes_or_no(truth: object) -> str:
    return "yes" if truth else "no"


def view_around(pen: Pen, points: Iterable[Pair], margin: float) -> None:
    """Pass only given points, or the edge of the picture would hint at the answer."""
    xs, ys = np.array([tuple(point) for point in points]).T
    pen.view((xs.min() - margin, ys.min() - margin, xs.max() + margin, ys.max() + margin))


def some_cells(rng: Random, width: int, height: int, how_many: int) -> list[Cell]:
    return rng.sample([(x, y) for x in range(width) for y in range(height)], how_many)


def some_level(rng: Random, width: int, height: int, tiles: str) -> Level:
    """Repeat a tile in `tiles` to make it more common."""
    return Level(tuple("".join(rng.choices(tiles, k=width)) for _ in range(height)))


def signed(value: float) -> str:
    """For the right of an operator, where a negative number needs brackets."""
    return f"({num(value)})" if value < 0 else num(value)
