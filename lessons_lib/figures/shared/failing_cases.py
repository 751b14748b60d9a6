"""What the drawings of failing cases share."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from lessons_lib.collision import Vec
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.verdicts import draw_verdict

YOURS, RIGHT = "your answer", "the right answer"
BESIDE_THE_VERDICTS = (0.3, 0, 1, 1)


def view_around(pen: Pen, *things: Iterable[float], margin: float = 10) -> None:
    """A scene that holds these points and boxes."""
    points = np.concatenate([np.reshape(tuple(thing), (-1, 2)) for thing in things])
    size = np.ptp(points, axis=0).max() or 1
    margin = min(max(margin, size / 12), 2 * size)  # so that neither a tiny case nor a huge one is a sliver
    pen.view((*(points.min(axis=0) - margin), *(points.max(axis=0) + margin)))


def say_both(pen: Pen, yours: str, right: str) -> None:
    draw_verdict(pen, f"Yours: {yours}", False)
    draw_verdict(pen, f"Right: {right}", True, line=1)


def say_both_beside(pen: Pen, yours: str, right: str) -> None:
    """For a grid, which has no spare corner. Draw the grid first, at `BESIDE_THE_VERDICTS`."""
    pen.chart((0, 1), (0, 1), at=(0, 0, 0.3, 0.25), x_ticks=False, y_ticks=False)
    say_both(pen, yours, right)


def draw_both(yours: Any, right: Any, draw: Callable[[Any, str, str], None]) -> None:
    """Call `draw(answer, role, key)` for each answer that is not None, the learner's on top."""
    for answer, role, key in (right, "right", RIGHT), (yours, "wrong", YOURS):
        if answer is not None:
            draw(answer, role, key)


def draw_both_arrows(pen: Pen, start: Vec, yours: Any, right: Any) -> None:
    draw_both(yours, right, lambda way, role, key: pen.arrow(start, start + way, role, key=key))
