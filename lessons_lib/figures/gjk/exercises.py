"""Lesson 21's exercises."""

import math
from random import Random
from typing import Any

from lessons_lib.collision import Box, Polygon, Vec, distance_between
from lessons_lib.collision.gjk import ORIGIN, support
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer import Pen
from lessons_lib.figures.gjk import ROCK, SHIP, nearest_points
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.polygon_scenery import Corners, corners_at, differences, draw_pair, hull
from lessons_lib.figures.shared.sampling import random_aim, random_point, random_shape
from lessons_lib.figures.shared.words import num, nums


def _distance(a: Corners, b: Corners) -> float:
    return distance_between(Polygon(a) if len(a) > 1 else Box(*a[0], *a[0]), Polygon(b))


def ball_gap(center: Vec, radius: float, shape: Corners) -> float:
    return max(_distance([center], shape) - radius, 0.0)


def random_ball(random: Random) -> tuple[Vec, float, Corners]:
    return random_point(random), random.randint(1, 30) / 2, random_shape(random, 10)


def draw_ball_gap(pen: Pen, yours: float, right: float, center: Vec, radius: float, shape: Corners) -> None:
    view_around(pen, center, *shape, margin=radius + right + 4)
    pen.polygon(shape, "brick", key="shape")
    pen.ball(center, radius, key="ball")
    draw_both(yours, right, lambda gap, role, key: pen.ball(center, radius + gap, role, fill=0, key=key))
    say_both(pen, f"a gap of {num(yours)} px", f"a gap of {num(right)} px")


def farthest_difference(a: Corners, b: Corners, direction: Vec) -> Vec:
    return support(differences(a, b), direction)


def is_as_far(yours: Any, right: Vec, a: Corners, b: Corners, direction: Vec) -> bool:
    return close(direction.dot(yours), direction.dot(right)) and any(
        close(yours, point) for point in differences(a, b)
    )


def flawed_farthest(best: float, sign: int) -> Function:
    def corner(shape: Corners, direction: Vec) -> Vec:
        found = support(shape, direction)
        return found if found.dot(direction) > best else shape[0]

    return lambda a, b, direction: corner(b, direction) - corner(a, direction * sign)


def random_direction(random: Random) -> tuple[Corners, Corners, Vec]:
    while (direction := random_point(random, 4)) == ORIGIN:
        pass
    return random_shape(random), random_shape(random), direction


def draw_farthest(pen: Pen, yours: Vec, right: Vec, a: Corners, b: Corners, direction: Vec) -> None:
    outline = hull(differences(a, b))
    view_around(pen, *outline, margin=14)
    pen.polygon(outline, "grown", key="the difference, b − a")
    pen.normal(Polygon(outline).center, direction, key="direction")
    draw_both(yours, right, lambda point, role, key: pen.dot(point, role, "diamond", 6, key=key))
    say_both(pen, nums(yours), nums(right))


def _swept(a: Corners, motion: Vec) -> Corners:
    return hull(a + [corner + motion for corner in a])


def closest_pass(a: Corners, motion: Vec, b: Corners) -> float:
    return _distance(_swept(a, motion), b)


def random_pass(random: Random) -> tuple[Corners, Vec, Corners]:
    a, b = random_shape(random, 40), random_shape(random, 10)
    if random.random() < 0.3:  # two thin shapes, which often cross
        a = [Vec(x / 8, y) for x, y in random_shape(random, 5)]
        return a, random_point(random, 3), [Vec(x, y / 8) for x, y in b]
    return a, random_aim(random, a[0], b[0], 50), b


def draw_pass(pen: Pen, yours: float, right: float, a: Corners, motion: Vec, b: Corners) -> None:
    view_around(pen, *_swept(a, motion), *b)
    pen.polygon(_swept(a, motion), "swept", key="all that a covers")
    draw_pair(pen, a, b)
    pen.polygon([corner + motion for corner in a], "ghost")
    if right:
        pen.path(nearest_points(_swept(a, motion), b), "right", key="the closest pass")
    say_both(pen, f"{num(yours)} px", f"{num(right)} px")


CRATE = corners_at((0, 0), (20, 0), (20, 20), (0, 20))
UPRIGHT = corners_at((-1, -10), (1, -10), (1, 10), (-1, 10))
DART = corners_at((-40, -15), (-30, -10), (-40, -5))

# fmt: off
EXERCISES = [
    Exercise.of(ball_gap, [
        Case("above an edge", (Vec(10, -12), 5, CRATE),
             "The center is 12 px above the top edge, and the ball reaches 5 px from its center."),
        Case("beyond a corner", (Vec(26, 28), 4, CRATE),
             "The center is 10 px from the corner (20, 20), and the ball reaches 4 px from its center."),
        Case("sunk into an edge", (Vec(10, -3), 5, CRATE), "They overlap. A gap is never less than 0."),
        Case("center inside", (Vec(10, 10), 2, CRATE), "The ball is inside the shape, so the gap is 0."),
    ],
        returns="a distance, which is 0 or more",
        without=["distance_between"],
        random_case=random_ball,
        draw=draw_ball_gap,
        mistakes={
            lambda center, radius, shape: _distance([center], shape): "Your answers measure from the "
            "ball's center. Its surface is one radius nearer.",
            lambda center, radius, shape: max(min(math.dist(center, it) for it in shape) - radius, 0): "Your "
            "answers measure to the nearest corner. The middle of an edge can be nearer than that.",
        },
    ),
    Exercise.of(farthest_difference, [
        Case("straight down", (SHIP, ROCK, Vec(0, 1)),
             "The y of b − a is largest when b's y is as large as it can be, and a's is as small."),
        Case("far from the origin", (CRATE, corners_at((70, 40), (80, 60), (50, 50)), Vec(-2, -1)),
             "In this direction, all of b's readings are negative. The largest is at (50, 50)."),
        Case("very far from the origin",
             (*([corner + (9000, 9000) for corner in it] for it in (SHIP, ROCK)), Vec(-100, -100)),
             "All of b's readings are below −1,000,000. The largest must win, however low it is."),
        Case("a very short direction", (SHIP, ROCK, Vec(0.001, 0)),
             "The length of a direction does not matter. This one points to the right."),
    ],
        returns="a point (x, y)",
        without=["support"],
        random_case=random_direction,
        agrees=is_as_far,
        draw=draw_farthest,
        mistakes={
            flawed_farthest(-math.inf, 1): "Your answers search both shapes in the same direction. "
            "Shape a is subtracted, so its corner must be the farthest the opposite way.",
            flawed_farthest(0, -1): "Your answers keep a shape's first corner when no reading is above 0. "
            "The largest of some negative numbers is negative too.",
        },
    ),
    Exercise.of(closest_pass, [
        Case("flying over the top", (DART, Vec(100, 0), CRATE),
             "Both ends of the step are far from b. Halfway along, a's lowest corner is 5 px above it."),
        Case("stopping short", (DART, Vec(18, 5), CRATE), "This one is closest at the end of its step."),
        Case("flying away", (DART, Vec(-20, -5), CRATE), "This one is closest at the start of its step."),
        Case("straight through", (DART, Vec(100, 40), CRATE), "Shape a passes through b on its way."),
        Case("standing still", (DART, Vec(0, 0), CRATE), "With no motion, it is the plain distance."),
        Case("a corner of b is nearest", (UPRIGHT, Vec(5, 0), corners_at((9, 0), (20, -5), (20, 5))),
             "At the end of the step, a corner of b is 3 px from the middle of an edge of a."),
        Case("two bars that cross", (UPRIGHT, Vec(1, 0), [Vec(y, x) for x, y in UPRIGHT]),
             "These overlap, though no corner of one is ever inside the other. Edges can cross too."),
        Case("a very long step", (DART, Vec(100_003, 0), CRATE),
             "Shape a is over b for only a tiny part of this step, and is then 5 px above it."),
    ],
        returns="a distance, which is 0 or more",
        without=["distance_between"],
        random_case=random_pass,
        draw=draw_pass,
        mistakes={
            lambda a, motion, b: min(
                _distance(a, b), _distance([it + motion for it in a], b)
            ): "Your answers "
            "look only at the start and the end of the step. The closest moment can lie between them.",
            lambda a, motion, b: closest_pass(a, -motion, b): "Your answers move a backward, or move b "
            "instead of a.",
        },
    ),
]
# fmt: on
