"""Continuous collision detection: the first moment at which a moving shape meets a still one.

A sweep hits only what it moves *into*. Sliding along a face, grazing and leaving are misses. A shape that
starts in contact and moves deeper hits at t = 0, and one that arrives exactly in contact hits at t = 1.
"""

import math
from dataclasses import dataclass

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.overlap import separation
from lessons_lib.collision.polygon import Polygon, Shape, as_shape, polygon_separation
from lessons_lib.collision.slabs import slab_test
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.validation import not_negative


@dataclass(frozen=True, slots=True)
class Hit:
    """`t` is the fraction of the motion made before contact; `normal` has length 1 and points out of the box.

    Where a sharp corner is met exactly, neither face is first, and the normal lies midway between them.
    """

    t: float
    normal: Vec

    def __repr__(self) -> str:
        return f"Hit(t={self.t:z.6g}, normal=({self.normal.x:z.6g}, {self.normal.y:z.6g}))"


def sweep_box(mover: Box, motion: Pair, box: Box) -> Hit | None:
    """The first contact of a moving box with a still one: lesson 04's swept AABB test."""
    mover, motion, box = as_box("mover", mover), as_vec("motion", motion), as_box("box", box)
    grown = box.grown(mover.width / 2, mover.height / 2)
    return _first_hit(mover.center, motion, 0.0, grown, slack_for(*mover, *motion, *box))


def sweep_circle(center: Pair, motion: Pair, radius: float, box: Shape) -> Hit | None:
    """The first contact of a ball with a box or a polygon, round corners included."""
    center, motion = as_vec("center", center), as_vec("motion", motion)
    radius, box = not_negative("radius", radius), as_shape("box", box)
    bounds = box.bounds if isinstance(box, Polygon) else box
    return _first_hit(center, motion, radius, box, slack_for(*center, *motion, radius, *bounds))


def _first_hit(center: Vec, motion: Vec, radius: float, shape: Shape, slack: float) -> Hit | None:
    """Lesson 04's `first_hit`, for a point against `shape` grown by `radius`, with its three ways to miss.

    The lesson compares times. This compares distances, so that `slack` can allow for rounding errors.
    """
    gap, normals = _separation(center, shape, slack)
    if gap <= radius + slack:  # in contact already: a hit only if it moves deeper
        deeper = all(motion.dot(normal) < -slack for normal in normals)
        return Hit(0.0, _midway(normals)) if deeper else None
    if gap > radius + motion.length + slack:
        return None  # too far away to reach, so skip the rest

    if isinstance(shape, Polygon):
        enter = _polygon_entry(center, motion, radius, shape, slack)
    else:
        enter = _box_entry(center, motion, radius, shape, slack)
    if enter == math.inf:
        return None  # the line of motion passes by
    if enter < 0:
        return None  # only before this frame
    gap, normals = _separation(center + motion * min(enter, 1.0), shape, slack)
    if enter > 1 and gap > radius + slack:
        return None  # not until a later frame
    facing = [normal for normal in normals if motion.dot(normal) < 0]
    return Hit(min(enter, 1.0), _midway(facing)) if facing else None


def _separation(point: Vec, shape: Shape, slack: float) -> tuple[float, list[Vec]]:
    if isinstance(shape, Polygon):
        return polygon_separation(point, shape, slack)
    return separation(point, shape, slack)


def _box_entry(center: Vec, motion: Vec, radius: float, box: Box, slack: float) -> float:
    """When the line of motion enters the box grown by `radius`. Infinite if it misses or grazes.

    Lesson 06 tests six pieces. One slab test is enough, and then at most one corner's circle.
    """
    if _line_depth(center, motion, radius, box) <= slack:
        return math.inf  # never in both slabs at once
    enter = slab_test(center, motion, box.grown(radius)).both.enter
    point = center + motion * enter
    nearest = box.nearest_point(point)
    if radius == 0 or nearest.x == point.x or nearest.y == point.y:
        return enter  # through a face
    return _hit_circle(center, motion, nearest, radius)


def _hit_circle(start: Vec, motion: Vec, corner: Vec, radius: float) -> float:
    """Lesson 06's triangle, for a line that is known to meet the circle around `corner`."""
    direction, to_corner = motion.unit(), corner - start
    along = direction.dot(to_corner)
    aside = min(abs(direction.cross(to_corner)), radius)
    back = math.sqrt(radius - aside) * math.sqrt(radius + aside)  # squares could overflow, or lose digits
    return (along - back) / motion.length


def _line_depth(center: Vec, motion: Vec, radius: float, box: Box) -> float:
    """How far the endless line of motion would have to move sideways to miss the grown box."""
    direction = motion.unit()
    reach = abs(direction.y) * box.width / 2 + abs(direction.x) * box.height / 2 + radius
    return reach - abs(direction.cross(box.center - center))


def _polygon_entry(center: Vec, motion: Vec, radius: float, polygon: Polygon, slack: float) -> float:
    """When the line of motion enters the polygon grown by `radius`. Infinite if it misses or grazes."""
    way = motion.unit()
    # Each corner as the ball sees it: so far ahead, and so far to one side.
    seen = [(way.dot(corner - center), way.cross(corner - center)) for corner in polygon.corners]
    asides = [aside for _, aside in seen]
    if min(max(asides), -min(asides)) + radius <= slack:
        return math.inf
    entries = [
        ahead - math.sqrt(radius - aside) * math.sqrt(radius + aside)
        for ahead, aside in seen
        if abs(aside) <= radius
    ]
    for edge, start, end in zip(polygon.edges, seen, [*seen[1:], seen[0]], strict=True):
        shift = way.cross(edge.normal) * radius  # the edge, moved out by the radius
        first, last = start[1] + shift, end[1] + shift
        if way.dot(edge.normal) < 0 and first != last and min(first, last) <= 0 <= max(first, last):
            ahead = start[0] + (end[0] - start[0]) * (first / (first - last))
            entries.append(ahead + way.dot(edge.normal) * radius)
    return min(entries, default=math.inf) / motion.length


def _midway(normals: list[Vec]) -> Vec:
    """One normal for a contact with one face, or with two at a sharp corner."""
    return sum(normals, Vec(0.0, 0.0)).unit()
