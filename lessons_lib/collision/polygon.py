"""The convex polygon: a shape with straight sides at any angle, and no dent."""

import math
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

from lessons_lib.collision.box import Box, sides_of
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.validation import finite


class Edge(NamedTuple):
    """`along` points from `start` to `end`, and `normal` out of the polygon. Both have length 1."""

    start: Vec
    end: Vec
    along: Vec
    normal: Vec


@dataclass(frozen=True, slots=True, init=False)
class Polygon:
    """A convex outline, clockwise or anticlockwise. Two points make a segment, which has an edge each way.

    `points` are as given. `corners` leaves out those that repeat or that lie on a straight side.
    `bounds` is the smallest box that holds them.
    """

    points: tuple[Vec, ...]
    corners: tuple[Vec, ...] = field(compare=False)
    edges: tuple[Edge, ...] = field(compare=False)
    bounds: Box = field(compare=False)

    def __init__(self, points: Iterable[Pair]) -> None:
        if not isinstance(points, Iterable) or isinstance(points, str | Box):
            raise ValueError(f"points must be a list of (x, y) corners, not {reprlib.repr(points)}")
        given = tuple(as_vec("Each of a polygon's points", point) for point in points)
        if not given:
            raise ValueError("A polygon needs at least two different points, not []")
        xs, ys = zip(*given, strict=True)
        bounds = Box(min(xs), min(ys), max(xs), max(ys))
        if math.hypot(bounds.width, bounds.height) == math.inf:
            raise ValueError(f"A polygon that fills {bounds} is too big to measure")
        corners = _true_corners(given, slack_for(*bounds))
        winding = _winding(corners)
        edges = []
        for start, end in neighbours(corners):
            along = (end - start).unit()
            edges.append(Edge(start, end, along, Vec(along.y * winding + 0.0, 0.0 - along.x * winding)))
        values = {"points": given, "corners": corners, "edges": tuple(edges), "bounds": bounds}
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"Polygon([{_written(self.points)}])"

    @property
    def center(self) -> Vec:
        """The centroid: the point on which the shape would balance."""
        first, *others = self.corners
        if len(others) == 1:
            return first + (others[0] - first) / 2
        # A fan of triangles, measured in the polygon's own size so that no area overflows.
        size = max(self.bounds.width, self.bounds.height)
        fan = neighbours([(corner - first) / size for corner in others])[:-1]
        moment = sum(((a + b) * (a.cross(b) / 3) for a, b in fan), Vec(0.0, 0.0))
        return first + moment / sum(a.cross(b) for a, b in fan) * size

    def moved(self, motion: Pair) -> "Polygon":
        motion = as_vec("motion", motion)
        return Polygon(corner + motion for corner in self.corners)

    def turned(self, degrees: float) -> "Polygon":
        """Turned clockwise on the screen, about its centroid."""
        return Polygon(turned_about(self.center, self.corners, finite("degrees", degrees)))


Shape = Box | Polygon


def as_shape(name: str, value: Any) -> Shape:
    """A bare list of points is refused: two pairs might as well be pygame's (x, y), (width, height)."""
    if isinstance(value, Box | Polygon):
        return value
    try:
        left, top, right, bottom = sides_of(value)
    except (TypeError, ValueError):
        pass
    else:
        if not hasattr(left, "__len__"):
            return Box(left, top, right, bottom)
    raise ValueError(
        f"{name} must be a Box(left, top, right, bottom) or a Polygon(points), not {reprlib.repr(value)}"
    )


def as_shapes(name: str, values: Iterable[Shape]) -> list[Shape]:
    if not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list of boxes, not {values!r}")
    each = f"Each of {name}"
    return [as_shape(each, value) for value in values]


def slack_among(*shapes: Shape, motion: Pair = ()) -> float:
    boxes = (shape.bounds if isinstance(shape, Polygon) else shape for shape in shapes)
    return slack_for(*motion, *(side for box in boxes for side in box))


def neighbours(corners: Sequence[Vec]) -> list[tuple[Vec, Vec]]:
    """Each corner with the next, and the last with the first."""
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def turned_about(pivot: Vec, points: Iterable[Vec], degrees: float) -> list[Vec]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    arms = (point - pivot for point in points)
    return [pivot + Vec(x * cos - y * sin, x * sin + y * cos) for x, y in arms]


def nearest_on_segment(point: Vec, start: Vec, end: Vec) -> Vec:
    length = (end - start).length
    if length == 0:
        return start
    along = (end - start) / length
    reach = along.dot(point - start)
    return start if reach <= 0 else end if reach >= length else start + along * reach


def polygon_separation(point: Vec, polygon: Polygon, slack: float) -> tuple[float, list[Vec]]:
    """How far `point` is from the outline (negative inside), and the direction straight out.

    A point that is equally near two edges has a direction for each.
    """
    heights, before = [], polygon.edges[-1]
    for edge in polygon.edges:
        from_corner = point - edge.start
        if before.along.dot(from_corner) > slack and edge.along.dot(from_corner) < -slack:
            return from_corner.length, [from_corner.unit()]
        heights.append((edge.normal.dot(from_corner), edge.normal))
        before = edge
    gap = max(heights)[0]
    return gap, [normal for height, normal in heights if height >= gap - slack]


def _true_corners(points: Sequence[Vec], slack: float) -> tuple[Vec, ...]:
    one_end = max(points, key=lambda point: math.dist(point, points[0]))
    other_end = max(points, key=lambda point: math.dist(point, one_end))
    if math.dist(one_end, other_end) <= slack:
        raise ValueError(f"A polygon needs at least two different points, not only {_written(points[:1])}")

    def lies_between(point: Vec, start: Vec, end: Vec) -> bool:
        return math.dist(point, nearest_on_segment(point, start, end)) <= slack

    if all(lies_between(point, one_end, other_end) for point in points):
        return other_end, one_end
    corners, count = list(points), 0
    while count != len(corners):  # dropping one point can leave its neighbour on a straight side
        count = len(corners)
        for index in reversed(range(count)):
            before, after = corners[index - 1], corners[(index + 1) % len(corners)]
            if len(corners) > 2 and lies_between(corners[index], before, after):
                del corners[index]
    return tuple(corners)


def _winding(corners: Sequence[Vec]) -> int:
    """1 if clockwise on the screen, and -1 if not. A convex outline always turns one way, for one lap."""
    if len(corners) == 2:
        return 1
    ways = [(end - start).unit() for start, end in neighbours(corners)]
    turns = [math.atan2(a.cross(b), a.dot(b)) for a, b in neighbours([ways[-1], *ways[:-1]])]
    laps = round(sum(turns) / math.tau)
    winding = -1 if laps < 0 else 1
    for corner, turn, so_far in zip(corners, turns, accumulate(turns), strict=True):
        if abs(turn) == math.pi:
            fault = "doubles back at"
        elif turn * winding < 0:
            fault = "has a dent at" if abs(laps) == 1 else "crosses itself, and turns the wrong way at"
        elif abs(laps) > 1 and so_far * winding > math.tau:
            fault = "crosses itself, and starts a second lap at"
        else:
            continue
        raise ValueError(
            f"A polygon must be convex, but this one {fault} the corner {_written([corner])}. "
            "List the corners in order round the outline, and cut a dented shape into convex pieces"
        )
    return winding


def _written(points: Iterable[Vec]) -> str:
    return ", ".join(f"({x:z.12g}, {y:z.12g})" for x, y in points)
