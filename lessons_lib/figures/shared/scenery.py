"""Things that several lessons draw."""

from lessons_lib.collision import Box, Vec
from lessons_lib.collision.vector import Pair
from lessons_lib.explorer import Pen

BRICK = Box(0, 0, 40, 20)
RADIUS = 5
LEFT_HALF, RIGHT_HALF = (0, 0, 0.5, 1), (0.5, 0, 1, 1)


def draw_step(pen: Pen, start: Vec, end: Vec, radius: float, *, labels: bool = True) -> None:
    """A ball at both ends of one frame's step."""
    pen.ball(start, radius, key="ball")
    pen.ball(end, radius, "ghost")
    pen.arrow(start, end, key="motion")
    if labels:
        gap = max(12, radius * pen.panel.scale[0] + 3)
        pen.label(start, "start", "motion", gap=gap)
        pen.label(end, "end", "motion", gap=gap)


def draw_measure(pen: Pen, one: Pair, other: Pair, text: str, role: str = "ink", side: str = "above") -> None:
    """A double arrow between two points, with its length in words."""
    middle = (Vec(*one) + other) / 2
    pen.arrows([(middle, one), (middle, other)], role, width=1.3, dash=None)
    pen.label(middle, text, role, side, gap=4)
