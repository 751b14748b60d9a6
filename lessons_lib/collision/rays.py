"""A ray against many obstacles: a bullet, or a line of sight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from lessons_lib.collision.bounces import boxes_along
from lessons_lib.collision.overlap import circle_overlaps
from lessons_lib.collision.polygon import Shape, as_shapes, slack_among
from lessons_lib.collision.sweeps import Hit, sweep_circle
from lessons_lib.collision.vector import Pair, Vec, as_vec


@dataclass(frozen=True, slots=True, repr=False)
class ObstacleHit(Hit):
    """A `Hit` on `obstacles[index]`."""

    index: int

    def __repr__(self) -> str:
        return f"{Hit.__repr__(self)[:-1]}, index={self.index})"


def raycast(start: Pair, motion: Pair, obstacles: Iterable[Shape]) -> ObstacleHit | None:
    """The first obstacle on the line from `start` to `start + motion`, or None.

    The answer has `t`, `normal` and `index`, and the place is `start + motion * t`. Obstacles are boxes,
    pygame rectangles or polygons. A ray passes an obstacle that it only touches, but two that touch each
    other are one wall, with no crack between them.
    """
    start, motion = as_vec("start", start), as_vec("motion", motion)
    shapes = as_shapes("obstacles", obstacles)
    near = [index for _, index in boxes_along(start, motion, 0, shapes, range(len(shapes)))]
    if motion.length == 0 or not near:
        return None
    first = min(_hits(start, motion, shapes, near), key=lambda hit: (hit.t, hit.index), default=None)
    hair = 10 * slack_among(*(shapes[index] for index in near), motion=(*start, *motion))
    seam = _first_seam(start, motion, shapes, near, hair)
    if not (first and seam):
        return first or seam
    if abs(first.t - seam.t) * motion.length <= 1000 * hair:
        return replace(first, normal=seam.normal)  # each has a corner there, but together they are flat
    return first if first.t < seam.t else seam


def _hits(start: Vec, motion: Vec, shapes: Sequence[Shape], near: Iterable[int]) -> list[ObstacleHit]:
    hits = ((sweep_circle(start, motion, 0, shapes[index]), index) for index in near)
    return [ObstacleHit(hit.t, hit.normal, index) for hit, index in hits if hit]


def _first_seam(
    start: Vec, motion: Vec, shapes: Sequence[Shape], near: Sequence[int], hair: float
) -> ObstacleHit | None:
    """Where the ray first has one obstacle at its left and another at its right, both within a hair."""
    aside = Vec(-motion.y, motion.x).unit() * hair
    seams = []
    for pair in product(
        _hits(start + aside, motion, shapes, near), _hits(start - aside, motion, shapes, near)
    ):
        earlier, later = sorted(pair, key=lambda hit: hit.t)
        point = start + motion * later.t
        if earlier.index != later.index and circle_overlaps(point, 1000 * hair, shapes[earlier.index]):
            seams.append(later)
    return min(seams, key=lambda hit: hit.t, default=None)
