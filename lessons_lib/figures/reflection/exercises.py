"""Lesson 05's exercises."""

import math
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec, reflect
from lessons_lib.collision.overlap import separation
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.reflection import ORIGIN, draw_surface, dropped_ball, soft_bounce
from lessons_lib.figures.shared.failing_cases import draw_both, draw_both_arrows, say_both, view_around
from lessons_lib.figures.shared.sampling import random_box, random_point
from lessons_lib.figures.shared.scenery import BRICK
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import nums

UP, LEFT, SLOPE = Vec(0, -1), Vec(-1, 0), Vec(-0.6, -0.8)
FROM_THE_CENTER = (
    "You choose the face by the direction from the brick's center, which works only for a square. "
    "Compare the distances to the four faces."
)


def slide(velocity: Vec, normal: Vec) -> Vec:
    along = Vec(-normal.y, normal.x)
    return along * velocity.dot(along)


def random_impact(random: Random) -> tuple[Vec, Vec]:
    x, y = random.choice([(1, 0), (0, 1), (0.6, 0.8), (0.8, 0.6), (0.28, 0.96)])
    normal = Vec(x * random.choice([1, -1]), y * random.choice([1, -1]))
    while abs((velocity := random_point(random)).dot(normal)) < 1e-9:  # it must move into the wall
        pass
    return (velocity if velocity.dot(normal) < 0 else -velocity), normal


def draw_impact(pen: Pen, yours: Any, right: Vec, velocity: Vec, normal: Vec, *_: float) -> None:
    reach = max(velocity.length, 5)
    view_around(pen, Box.around(ORIGIN, 2 * reach, 2 * reach), margin=reach / 8)
    draw_surface(pen, normal.unit())
    pen.arrow(-velocity, ORIGIN, key="velocity, arriving")
    pen.normal(ORIGIN, normal, key="normal")
    draw_both_arrows(pen, ORIGIN, yours, right)
    say_both(pen, nums(yours), nums(right))


def face_normal(point: Vec, box: Box) -> Vec:
    return separation(point, box, 0.0)[1][0]


def any_nearest_face(yours: Any, right: Vec, point: Vec, box: Box) -> bool:
    return any(close(yours, normal) for normal in separation(point, box, 0.0)[1])


def face_from_center(point: Vec, box: Box, width: float = 1, height: float = 1) -> Vec:
    x, y = point - box.center
    return Vec(math.copysign(1, x), 0) if abs(x) / width > abs(y) / height else Vec(0, math.copysign(1, y))


def random_inside(random: Random) -> tuple[Vec, Box]:
    left, top, right, bottom = map(int, box := random_box(random))
    return Vec(random.randint(left, right), random.randint(top, bottom)), box


def draw_face(pen: Pen, yours: Any, right: Vec, point: Vec, box: Box) -> None:
    view_around(pen, box)
    pen.brick(box, key="brick")
    pen.lines(
        [((box.left, point.y), (box.right, point.y)), ((point.x, box.top), (point.x, box.bottom))],
        key="depths",
    )
    draw_both(yours, right, lambda normal, role, key: pen.normal(point, normal, role, key=key))
    pen.dot(point, key="the point")
    say_both(pen, nums(yours), nums(right))


def bounce_even_if_leaving(velocity: Vec, normal: Vec, bounciness: float) -> Vec:
    return soft_bounce(velocity, normal if velocity.dot(normal) < 0 else -normal, bounciness)


def slow_the_whole_bounce(velocity: Vec, normal: Vec, bounciness: float) -> Vec:
    return reflect(velocity, normal) * bounciness if velocity.dot(normal) < 0 else velocity


def bounce_with_unscaled_normal(velocity: Vec, normal: Vec, bounciness: float) -> Vec:
    return velocity - normal * ((1 + bounciness) * min(velocity.dot(normal), 0))


def random_soft_impact(random: Random) -> tuple[Vec, Vec, float]:
    while not math.hypot(*(normal := random_point(random, 4))):
        pass
    return random_point(random), normal, random.choice([0, 0.25, 0.5, 0.8, 1])


# fmt: off
EXERCISES = [
    Exercise.of(slide, [
        Case("landing on a floor", (Vec(30, 15), UP),
             "Keep the part along the floor, and lose the part into it.",
             {(30, -15): "That is a bounce, which takes the part along the normal away twice. Once is "
                         "enough.",
              (0, 15): "That is the part that goes into the floor. Return what is left without it."}),
        Case("meeting a wall", (Vec(30, 15), LEFT),
             "The normal says which part to lose. It is not always y."),
        Case("meeting a slope", (Vec(30, 15), SLOPE),
             "On a slope, the part along the normal has both an x and a y. The dot product measures it."),
        Case("moving slowly into a floor", (Vec(0.5, 0.25), UP),
             "However slow the player is, the part along the floor stays and the part into it goes."),
    ],
        returns="a pair (vx, vy)",
        random_case=at_any_size(random_impact, keeping=[1]),
        draw=draw_impact,
        mistakes={
            lambda velocity, normal: velocity + normal * velocity.dot(normal): "You added the part along "
            "the normal. Take it away instead."
        },
    ),
    Exercise.of(face_normal, [
        Case("just under the top", (Vec(10, 1), BRICK),
             "The point is 1 px from the top and 30 px from the right. Which face has it only just crossed?",
             {(0, 1): "That is the bottom's normal. y points down, so the top's normal is (0, −1)."}),
        Case("just above the bottom", (Vec(10, 19), BRICK),
             "This point is 1 px from the bottom. Which way points out of that face?"),
        Case("just inside the left", (Vec(1, 10), BRICK),
             "The left face's normal points out of the brick, to the left."),
        Case("just inside the right", (Vec(39, 10), BRICK),
             "This point is 1 px from the right face. Which way points out of that face?"),
        Case("close to a corner", (Vec(0.75, 0.5), BRICK),
             "This point is 0.75 px from the left and 0.5 px from the top. Parts of a pixel count too."),
    ],
        returns="a normal, such as (0, -1)",
        random_case=at_any_size(random_inside),
        agrees=any_nearest_face,
        draw=draw_face,
        mistakes={
            face_from_center: FROM_THE_CENTER,
            lambda point, box: face_from_center(point, box, box.width, box.height): FROM_THE_CENTER,
        },
    ),
    Exercise.of(soft_bounce, [
        Case("half a bounce off a floor", (Vec(30, 20), UP, 0.5),
             "The 30 along the floor stays. The 20 into the floor comes back as 10.",
             {(30, 0): "That is a slide. Take the part away once to stop it, then `bounciness` times more "
                       "to send it back."}),
        Case("already leaving", (Vec(30, -20), UP, 0.5),
             "This ball is already on its way out, so its velocity must not change. Is its dot product "
             "positive or negative?"),
        Case("a normal of length 2", (Vec(30, 20), UP * 2, 1),
             "This normal is 2 long, but it is the same floor. The bounce must be the same as for (0, −1)."),
        Case("a slope", (Vec(30, 15), Vec(-3, -4), 0.5),
             "This normal is 5 long, and its direction is (−0.6, −0.8). How much of the velocity lies "
             "along that?"),
        Case("a gentle landing", (Vec(30, 0.5), UP, 0.5),
             "Even a slow ball bounces. The 0.5 into the floor comes back as 0.25."),
        Case("a normal shorter than 1", (Vec(30, 20), LEFT * 0.25, 0.5),
             "This normal is 0.25 long, but it is the same wall. The bounce must be the same as for (−1, "
             "0)."),
        Case("rising into a ceiling", (Vec(30, -20), -UP, 0.5),
             "For a ceiling, up is the way in. Only the dot product tells whether a ball is leaving."),
        Case("clay", (Vec(30, 20), UP, 0),
             "With a bounciness of 0, nothing comes back, and the ball slides."),
    ],
        returns="a pair (vx, vy)",
        random_case=at_any_size(random_soft_impact, keeping=[2]),
        draw=draw_impact,
        reward=dropped_ball,
        mistakes={
            bounce_even_if_leaving: "You bounce a ball that is already on its way out. "
            "Is its dot product positive or negative?",
            slow_the_whole_bounce: "You slowed the whole velocity. "
            "Only the part along the normal should shrink.",
            bounce_with_unscaled_normal: "The formula needs a normal of length 1. "
            "Divide the normal by its length first.",
        },
    ),
]
# fmt: on
