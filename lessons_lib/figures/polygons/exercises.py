"""Lesson 20's exercises."""

from collections.abc import Callable
from random import Random
from typing import Any

from lessons_lib.collision import Polygon, Vec, push_apart
from lessons_lib.collision.polygon import neighbours, polygon_separation
from lessons_lib.collision.separating_axes import shadow
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer import Pen
from lessons_lib.figures.polygons import RAMP
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.polygon_scenery import ROUNDING, Corners, corners_at, draw_pair
from lessons_lib.figures.shared.sampling import random_point, random_shape
from lessons_lib.figures.shared.words import num, nums


def _height(point: Vec, shape: Corners) -> float:
    return polygon_separation(point, Polygon(shape), ROUNDING)[0]


def point_in_shape(point: Vec, shape: Corners) -> bool:
    return _height(point, shape) < -ROUNDING


def random_click(random: Random) -> tuple[Vec, Corners]:
    """Some are on the line of an edge: at a corner, between two, or beyond them."""
    shape, scale = random_shape(random, 5), random.choice([0.125, 1, 1, 20])
    on_a_line = shape[0] + (shape[1] - shape[0]) * random.choice([0, 0.25, 0.5, 1.5])
    point = on_a_line if random.random() < 0.25 else random_point(random, 14)
    return point * scale, [corner * scale for corner in shape]


def draw_click(pen: Pen, yours: bool, right: bool, point: Vec, shape: Corners) -> None:
    view_around(pen, point, *shape)
    pen.polygon(shape, "brick", key="shape")
    pen.dot(point, "mover", size=5, key="point")
    say_both(pen, *("inside" if answer else "not inside" for answer in (yours, right)))


def _in_shadows(point: Vec, shape: Corners, axes: list[Vec]) -> list[bool]:
    return [shadow(shape, axis)[0] < point.dot(axis) < shadow(shape, axis)[1] for axis in axes]


def _normals(shape: Corners) -> list[Vec]:
    return [edge.normal for edge in Polygon(shape).edges]


def how_deep(a: Corners, b: Corners) -> float:
    push = push_apart(Polygon(a), Polygon(b))
    return push.length if push else 0.0


def flawed_depth(*, unit: bool, shared: bool) -> Function:
    def depth(a: Corners, b: Corners) -> float:
        depths = []
        for start, end in neighbours(a) + neighbours(b):
            axis = Vec(end.y - start.y, start.x - end.x)
            (a_low, a_high), (b_low, b_high) = (shadow(it, axis.unit() if unit else axis) for it in (a, b))
            push = min(a_high - b_low, b_high - a_low)
            depths.append(min(a_high, b_high) - max(a_low, b_low) if shared else push)
        return max(min(depths), 0)

    return depth


def draw_depth(pen: Pen, yours: float, right: float, a: Corners, b: Corners) -> None:
    view_around(pen, *a, *b, min(a, key=lambda corner: corner.y) - (0, 35), margin=7)  # room for the verdicts
    draw_pair(pen, a, b)
    if push := push_apart(Polygon(a), Polygon(b)):
        moves = (push.unit() * depth for depth in (yours, right))
        yours_moved, right_moved = ([corner + move for corner in a] for move in moves)
        draw_both(
            yours_moved, right_moved, lambda moved, role, key: pen.polygon(moved, role, fill=0, key=key)
        )
    say_both(pen, f"{num(yours)} px deep", f"{num(right)} px deep")


def push_ball(center: Vec, radius: float, shape: Corners) -> Vec | None:
    height, normals = polygon_separation(center, Polygon(shape), ROUNDING)
    return normals[0] * (radius - height) if height < radius - ROUNDING else None


def pushes_ball_as_well(yours: Any, right: Vec | None, center: Vec, radius: float, shape: Corners) -> bool:
    if yours is None or right is None:
        return False
    return close(Vec(*yours).length, right.length) and close(_height(center + yours, shape), radius)


def flawed_ball_push(extra_axes: Callable[[Vec, Corners], list[Vec]]) -> Function:
    def push(center: Vec, radius: float, shape: Corners) -> Vec | None:
        pushes = []
        for axis in _normals(shape) + [way.unit() for way in extra_axes(center, shape) if way.length]:
            (low, high), middle = shadow(shape, axis), center.dot(axis)
            pushes += [(middle + radius - low, -axis), (high - middle + radius, axis)]
        depth, way = min(pushes)
        return way * depth if depth > 0 else None

    return push


def random_ball(random: Random) -> tuple[Vec, int, Corners]:
    """Never a ball that only touches, or whose center is on a corner."""
    while True:
        center, radius, shape = random_point(random, 20), random.randint(1, 15), random_shape(random, 5)
        if center not in shape and abs(_height(center, shape) - radius) > ROUNDING:
            return center, radius, shape


def draw_ball(pen: Pen, yours: Any, right: Vec | None, center: Vec, radius: float, shape: Corners) -> None:
    view_around(pen, center, *shape, margin=radius + 6)
    pen.polygon(shape, "brick", key="shape")
    pen.ball(center, radius, key="ball")
    draw_both(yours, right, lambda push, role, key: pen.ball(center + push, radius, role, fill=0, key=key))
    say_both(pen, *(f"push by {nums(push)}" if push else "no overlap" for push in (yours, right)))


def box_corners(left: float, top: float, right: float, bottom: float) -> Corners:
    return corners_at((left, top), (right, top), (right, bottom), (left, bottom))


SQUARE = box_corners(0, 0, 20, 20)
INSIDE = "This point is within the shadow on every axis. The corners may go clockwise or anticlockwise."
IN_THE_SLOPE = (
    "On the slope's normal, the shadows run from 7 to 35 and from 32 to 44. Try the edges of both shapes, "
    "and a push either way along each axis: a normal may point in or out."
)
ON_THE_OUTLINE = "This point is exactly on the outline. It touches the shape, but it is not inside."
ONLY_TOUCHING = "The ball's center is exactly one radius from the edge. Touching is not overlapping."

# fmt: off
EXERCISES = [
    Exercise.of(point_in_shape, [
        Case("well inside", (Vec(28, 27), RAMP), INSIDE),
        Case("above the slope", (Vec(16, 20), RAMP),
             "On the slope's normal, (0.6, 0.8), the point reads 25.6. The shadow runs from 32 to 44."),
        Case("beyond the corner", (Vec(40, 40), RAMP), "One axis with a gap is enough to be outside."),
        Case("corners listed the other way round", (Vec(28, 27), RAMP[::-1]), INSIDE),
        Case("on the bottom edge", (Vec(24, 31), RAMP), ON_THE_OUTLINE),
        Case("on the bottom edge, listed the other way round", (Vec(24, 31), RAMP[::-1]), ON_THE_OUTLINE),
        *(Case(f"on the square's {part}", (Vec(*point), SQUARE), ON_THE_OUTLINE)
          for part, point in [("top", (10, 0)), ("left", (0, 10)), ("right", (20, 10)), ("corner", (0, 0))]),
        Case("on a slanting edge", (Vec(3, 3), corners_at((6, 4), (0, 2), (0, 0))),
             f"{ON_THE_OUTLINE} On a slanting axis, rounding can move a reading a tiny way into the shadow. "
             "Count one that is within 1e-9 of an end as on the outline."),
        Case("only just inside", (Vec(10, 0.125), SQUARE), "This point is 0.125 px inside the top edge."),
    ],
        returns="True or False",
        random_case=random_click,
        draw=draw_click,
        mistakes={
            lambda point, shape: all(_in_shadows(point, shape, [Vec(1, 0), Vec(0, 1)])): "Your answers use "
            "only the x and y axes, so they test the box around the shape. Use the normal of each edge.",
            lambda point, shape: any(_in_shadows(point, shape, _normals(shape))): "Your answers say inside "
            "as soon as one shadow holds the point. Every shadow must hold it.",
        },
    ),
    Exercise.of(how_deep, [
        Case("two long planks", (box_corners(0, 0, 100, 4), box_corners(95, 3, 195, 7)),
             "Moving a up by 1 px ends this overlap. Are your readings in pixels?"),
        Case("a small box inside a big one", (box_corners(2, 8, 6, 12), SQUARE),
             "Shape a must move 6 px to the left before it is out. Its shadow is only 4 px long."),
        Case("a corner in the slope", (box_corners(5, 5, 25, 25), RAMP), IN_THE_SLOPE),
        Case("that ramp, listed the other way round", (box_corners(5, 5, 25, 25), RAMP[::-1]), IN_THE_SLOPE),
        Case("the ramp as shape a", (RAMP, box_corners(5, 5, 25, 25)), IN_THE_SLOPE),
        Case("just apart", (SQUARE, RAMP), "There is a gap on the slope's normal, so the depth is 0."),
    ],
        returns="a depth in pixels, which is 0 or more",
        without=["push_apart"],
        random_case=lambda random: (random_shape(random, 10), random_shape(random, 10)),
        draw=draw_depth,
        mistakes={
            flawed_depth(unit=False, shared=False): "Your depths are too big, as if each reading had been "
            "multiplied by the length of an edge. A dot product is in pixels only if the axis is 1 long.",
            flawed_depth(unit=True, shared=True): "Your answers measure the length that the shadows share. "
            "When one shadow lies inside the other, it must move further than that to get out.",
        },
    ),
    Exercise.of(push_ball, [
        Case("sunk into the top", (Vec(10, -3), 5, SQUARE),
             "The ball's bottom is at y = 2, and the square's top is at y = 0. The push moves the ball.",
             {(0, 2): "That pushes the ball further in. Check the signs of your pushes."}),
        Case("sunk into the slope", (Vec(20, 21.25), 5, RAMP),
             "On the slope's normal, (0.6, 0.8), the center reads 29, and the ramp's shadow starts at 32."),
        Case("near a corner, but clear", (Vec(-4, -4), 5, SQUARE),
             "The corner (0, 0) is 5.66 px from the center, so there is a gap. Which axis shows it?"),
        Case("on a corner", (Vec(23, 24), 10, SQUARE),
             "The corner (20, 20) is 5 px from the center. The shortest way out is straight away from it."),
        Case("center inside", (Vec(17, 9), 2, SQUARE),
             "The whole ball must get out, and the nearest edge is at x = 20."),
        Case("center on an edge", (Vec(20, 9), 2, SQUARE),
             "The center is on the right edge, so the way out is one radius along that edge's normal."),
        Case("barely sunk in", (Vec(10, -4.875), 5, SQUARE), "It is 0.125 px deep, and that counts too."),
        *(Case(f"touching the {side}", (Vec(*center), 5, SQUARE), ONLY_TOUCHING)
          for side, center in [("top", (10, -5)), ("bottom", (10, 25)), ("left", (-5, 10))]),
        Case("touching the ramp's side", (Vec(37, 24), 5, RAMP), ONLY_TOUCHING),
        Case("touching that side, listed the other way round", (Vec(37, 24), 5, RAMP[::-1]), ONLY_TOUCHING),
    ],
        returns="a push (x, y), or None",
        random_case=random_ball,
        agrees=pushes_ball_as_well,
        draw=draw_ball,
        mistakes={
            flawed_ball_push(lambda center, shape: []): "Your answers use only the normals of the edges, "
            "which treats the ball as if it had corners. One more axis is needed.",
            flawed_ball_push(
                lambda center, shape: [center - max(shape, key=lambda corner: (center - corner).length)]
            ): "Your extra axis points at the farthest corner. The ball can touch only the nearest.",
        },
    ),
]
# fmt: on
