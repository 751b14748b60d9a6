"""Move a box until it meets something, and slide along that for the rest of the step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lessons_lib.collision.bounces import boxes_along
from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.polygon import Shape, as_shapes, slack_among
from lessons_lib.collision.rays import ObstacleHit
from lessons_lib.collision.separating_axes import axes_of, push_apart, slab_on, sweep_polygon
from lessons_lib.collision.sweeps import Hit
from lessons_lib.collision.vector import Pair, Vec, as_vec

MOST_LEGS = 100  # straight pieces in one step; a box that needs more stops short
MOST_PUSHES = 4
STILL = Vec(0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Slide:
    """Where the box ended, and the obstacles that were in its way, in the order in which it met them."""

    box: Box
    hits: tuple[ObstacleHit, ...]


def move_and_slide(box: Box, motion: Pair, obstacles: Iterable[Shape]) -> Slide:
    """Move a box among still obstacles, sliding along those that are in its way.

    It never tunnels, and never catches on a seam. Obstacles are boxes, pygame rectangles or polygons, of any
    size. A box that begins inside one is first pushed out. The answer has the new `box`, and `hits`, each
    with `t`, `normal` and `index`. A normal that points up, with `normal.y < 0`, is a floor.
    `motion` is any pair, as in `box = move_and_slide(box, (3, 1), walls).box`.
    """
    box, motion, shapes = as_box("box", box), as_vec("motion", motion), as_shapes("obstacles", obstacles)
    box, now = _pushed_out(box, shapes), 0.0
    near = _within(motion.length, box, shapes)
    hits: dict[int, ObstacleHit] = {}
    for _ in range(MOST_LEGS):
        ahead = _hits(box, motion, near)
        touching = {index: near[index] for index, hit in ahead.items() if hit.t == 0}
        way = _best_way(box, motion, touching.values(), near) if touching else motion
        for index, normal in _normals(box, ahead, touching, way - motion).items():
            hits.setdefault(index, ObstacleHit(now, normal, index))
        step = way * (1 - now)
        t = min((hit.t for hit in _hits(box, step, near).values()), default=None)
        if not t:
            box = box.moved(step) if t is None else box
            break
        box, now = box.moved(step * t), now + (1 - now) * t
    return Slide(_pushed_out(box, list(near.values())), tuple(hits.values()))


def _within(reach: float, box: Box, shapes: Sequence[Shape]) -> dict[int, Shape]:
    """A quick test that leaves out most shapes. The rest are by their indices."""
    reach += max(box.width, box.height) / 2
    return {
        index: shapes[index] for _, index in boxes_along(box.center, STILL, reach, shapes, range(len(shapes)))
    }


def _pushed_out(box: Box, shapes: Sequence[Shape]) -> Box:
    """The longest push goes first. At a seam, that is the one out of the floor, and not along it."""
    for _ in range(MOST_PUSHES):
        pushes = [push for shape in _within(0, box, shapes).values() if (push := push_apart(box, shape))]
        if not pushes:
            break
        box = box.moved(max(pushes, key=lambda push: push.length))
    return box


def _hits(box: Box, motion: Vec, shapes: Mapping[int, Shape]) -> dict[int, Hit]:
    hits = ((index, sweep_polygon(box, motion, shape)) for index, shape in shapes.items())
    return {index: hit for index, hit in hits if hit and not _only_grazes(box, motion, shapes[index])}


def _only_grazes(box: Box, motion: Vec, shape: Shape) -> bool:
    """pygame keeps only seven digits, and a corner that is in the way by the eighth must not stop a body."""
    across = slab_on(Vec(-motion.y, motion.x).unit(), box.corners, shape.corners)
    return min(-across.low, across.high) <= min(1e6 * slack_among(box), box.width / 100, box.height / 100)


def _best_way(box: Box, motion: Vec, touching: Iterable[Shape], near: Mapping[int, Shape]) -> Vec:
    """Of the slides along every edge, the longest that nothing blocks at once."""
    edges = {Vec(-axis.y, axis.x) for shape in (box, *touching) for axis in axes_of(shape)}
    slides = sorted((edge * motion.dot(edge) for edge in edges), key=lambda way: (-way.length, way))
    return next((way for way in slides if all(hit.t > 0 for hit in _hits(box, way, near).values())), STILL)


def _normals(box: Box, hits: Mapping[int, Hit], touching: Mapping[int, Shape], push: Vec) -> dict[int, Vec]:
    """Of the faces that hold the box back. A corner that only meets a corner counts if there is no face."""
    faces = {
        index: hits[index].normal
        for index, shape in touching.items()
        if any(abs(axis.cross(hits[index].normal)) < 1e-9 for axis in axes_of(box) + axes_of(shape))
    }
    return faces or {index: push.unit() for index in touching}
