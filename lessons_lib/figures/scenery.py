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


def draw_overlap_verdict(pen: Pen, who: str, says: object, truth: bool) -> None:
    """Mark an overlap test's answer in the picture, and in the caption."""
    answer, right = "overlap" if says else "no overlap", bool(says) == truth
    draw_verdict(pen, f"{who}: {answer}", right)
    pen.caption(f"{who} says {answer}, which is {'right' if right else 'WRONG'}.")


def draw_verdict(pen: Pen, text: str, right: bool, line: int = 0) -> None:
    """A tick or a cross, with words, in the panel's top left corner."""
    place = pen.panel.place
    corner = pen.panel.to_world((place.left + 24, place.top + 14 + 20 * line))
    pen.label(corner, f"{'✓' if right else '✗'} {text}", "right" if right else "wrong", "right", bold=True)
