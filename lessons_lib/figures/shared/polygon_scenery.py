"""What the figures of polygons share."""

import math
from collections.abc import Iterable, Sequence
from typing import Unpack

from lessons_lib.collision import Box, Polygon, Vec
from lessons_lib.collision.polygon import neighbours
from lessons_lib.collision.separating_axes import shadow
from lessons_lib.collision.vector import Pair
from lessons_lib.explorer import Pen
from lessons_lib.explorer.outlines import arc
from lessons_lib.explorer.theme import Look

Corners = list[Vec]
Axes = dict[Vec, tuple[Vec, Vec]]  # for each: a point on its edge, and the side on which its number goes
SCENE, CHART = (0, 0, 0.56, 1), (0.56, 0, 1, 1)
ROUNDING = 1e-7


def corners_at(*points: Pair) -> Corners:
    return [Vec(*point) for point in points]


def heading(degrees: float) -> Vec:
    return Vec(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def tilted_box(center: Pair, width: float, height: float, degrees: float) -> Polygon:
    return Polygon(Box.around(center, width, height).corners).turned(degrees)


def hull(points: Iterable[Vec]) -> Corners:
    """The outline that a rubber band makes round the points (Andrew's monotone chain)."""
    ordered = sorted(set(points))
    outline: Corners = []
    for half in ordered, ordered[::-1]:
        chain: Corners = []
        for point in half:
            while len(chain) > 1 and (chain[-1] - chain[-2]).cross(point - chain[-1]) <= 0:
                chain.pop()
            chain.append(point)
        outline += chain[:-1]
    return outline


def differences(a: Sequence[Vec], b: Sequence[Vec]) -> Corners:
    return [of_b - of_a for of_a in a for of_b in b]


def gap_on(axis: Vec, a: Sequence[Vec], b: Sequence[Vec]) -> float:
    """Between the two shadows. It is negative if they overlap."""
    (a_low, a_high), (b_low, b_high) = shadow(a, axis), shadow(b, axis)
    return max(b_low - a_high, a_low - b_high)


def draw_pair(pen: Pen, a: Sequence[Vec], b: Sequence[Vec]) -> None:
    pen.polygon(a, "mover", key="shape a")
    pen.polygon(b, "brick", key="shape b")


def draw_grown(pen: Pen, polygon: Polygon, radius: float, **look: Unpack[Look]) -> None:
    """Everything within `radius` of the polygon."""
    rim = []
    for before, edge in zip([polygon.edges[-1], *polygon.edges], polygon.edges, strict=False):
        start = math.atan2(before.normal.y, before.normal.x)
        turn = math.acos(min(max(before.normal.dot(edge.normal), -1), 1))
        rim += arc(edge.start, radius, start, start + turn * edge.normal.cross(edge.along), 17).tolist()
    pen.polygon(rim, "grown", **look)


def draw_line_across(pen: Pen, axis: Vec, reading: float, role: str, **look: Unpack[Look]) -> None:
    """The endless line of all the points that have this reading on the axis."""
    aside = Vec(-axis.y, axis.x) * 500
    pen.path([axis * reading - aside, axis * reading + aside], role, **look)


def polygon_or_dent(pen: Pen, points: Sequence[Vec]) -> Polygon | None:
    """The polygon with these corners. If there is none, the figure shows the outline and says why."""
    try:
        return Polygon(points)
    except ValueError as error:
        pen.polygon(hull(points), "wrong", fill=0.05, width=1.3, key="the same, with no dent")
        pen.caption(f"{str(error).partition('. ')[0].replace('-', '−')}.")
        return None


def numbered_axes(a: Sequence[Vec], b: Sequence[Vec] = ()) -> Axes:
    """Each different normal of two clockwise outlines. Numbers go outside a and inside b, to keep apart."""
    axes: Axes = {}
    for shape, share, side in (a, 0.5, 1), (b, 0.7, -1):
        for start, end in neighbours(shape) if shape else ():
            along = (end - start).unit()
            normal = Vec(along.y, -along.x)
            if all(abs(normal.cross(other)) > ROUNDING for other in axes):
                axis = normal if (round(normal.x, 9), normal.y) > (0, 0) else -normal
                axes[axis] = start + (end - start) * share, normal * side
    return axes


def draw_divider(pen: Pen, axis: Vec, a: Sequence[Vec], b: Sequence[Vec]) -> None:
    readings = sorted([*shadow(a, axis), *shadow(b, axis)])
    draw_line_across(pen, axis, (readings[1] + readings[2]) / 2, "right", width=2, key="a line between them")
