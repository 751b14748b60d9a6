"""Lesson 06's exercises."""

import math
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec, reflect, slab_test, sweep_circle
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.learner import expecting_a_time
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.figures.corners import line_and_circle
from lessons_lib.figures.shared.failing_cases import draw_both, draw_both_arrows, say_both, view_around
from lessons_lib.figures.shared.sampling import random_aim, random_box, random_point
from lessons_lib.figures.shared.scenery import BRICK, draw_step
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import hit_or_miss, num, nums


def balls_meet(a: Vec, radius_a: float, motion: Vec, b: Vec, radius_b: float) -> float | None:
    hit = sweep_circle(a, motion, radius_a + radius_b, Box.around(b, 0, 0))
    return hit.t if hit else None


def random_balls(random: Random) -> tuple[Vec, int, Vec, Vec, int]:
    """Never an exact graze or arrival, where rounding would decide."""
    while True:
        a, b, radius_a, radius_b = (
            random_point(random),
            random_point(random, 10),
            random.randint(1, 8),
            random.randint(1, 8),
        )
        motion, reach = random_aim(random, a, b), radius_a + radius_b
        near_ties = abs(motion.cross(b - a)) - reach * motion.length, math.dist(a + motion, b) - reach
        if math.dist(a, b) > reach and min(map(abs, near_ties)) > 1e-6:
            return a, radius_a, motion, b, radius_b


def draw_balls(
    pen: Pen,
    yours: float | None,
    right: float | None,
    a: Vec,
    radius_a: float,
    motion: Vec,
    b: Vec,
    radius_b: float,
) -> None:
    view_around(pen, a, a + motion, b, margin=radius_a + radius_b + 2)
    pen.ball(b, radius_a + radius_b, "grown", width=1, key="b, grown")
    pen.ball(b, radius_b, "brick", key="b")
    draw_step(pen, a, a + motion, radius_a, labels=False)
    draw_both(yours, right, lambda t, role, key: pen.ball(a + motion * t, radius_a, role, key=key))
    say_both(pen, hit_or_miss(yours), hit_or_miss(right))


def corner_with(balls_meet: Function) -> Explorer:
    meet = expecting_a_time(balls_meet)

    def hit_circle(start: Vec, motion: Vec, corner: Vec, radius: float) -> Any:
        return meet(start, radius, motion, corner, 0) if motion.length else None  # the task's ball moves

    return line_and_circle(hit_circle)


def corner_bounce(center: Vec, velocity: Vec, corner: Vec) -> Vec:
    return reflect(velocity, center - corner)


def random_corner_hit(random: Random) -> tuple[Vec, Vec, Vec]:
    x, y = random.choice([(3, 4), (4, 3), (6, 8), (12, 5)])
    away = Vec(random.choice([-x, x]), random.choice([-y, y])) / random.choice([1, 2])
    corner = random_point(random, 10)
    while (velocity := random_point(random)).dot(away) == 0:  # it must move into the corner
        pass
    return corner + away, velocity if velocity.dot(away) < 0 else -velocity, corner


def draw_corner_bounce(pen: Pen, yours: Any, right: Vec, center: Vec, velocity: Vec, corner: Vec) -> None:
    view_around(pen, center - velocity, center + right, corner, margin=8)
    behind = BRICK.width * (center.x > corner.x), BRICK.height * (center.y > corner.y)
    pen.brick(BRICK.moved(corner - behind), key="brick")
    pen.ball(center, math.dist(center, corner), fill=0.2, key="ball")
    pen.arrow(center - velocity, center, key="velocity, arriving")
    pen.normal(center, center - corner, key="normal")
    draw_both_arrows(pen, center, yours, right)
    say_both(pen, nums(yours), nums(right))


def _nearest_on_path(start: Vec, motion: Vec, box: Box) -> Vec:
    """Ternary search. It works because the distance to a box falls and then rises along a line."""

    def distance(t: float) -> float:
        x, y = start.x + motion.x * t, start.y + motion.y * t
        return math.hypot(max(box.left - x, x - box.right, 0), max(box.top - y, y - box.bottom, 0))

    low, high = 0.0, 1.0
    for _ in range(70):
        third = (high - low) / 3
        low, high = (
            (low, high - third) if distance(low + third) < distance(high - third) else (low + third, high)
        )
    return start + motion * low


def largest_ball(start: Vec, motion: Vec, box: Box) -> float:
    point = _nearest_on_path(start, motion, box)
    return round(math.dist(point, box.nearest_point(point)), 9)


def random_pass(random: Random) -> tuple[Vec, Vec, Box]:
    while True:
        start, motion, box = random_point(random), random_point(random, 50), random_box(random, 10)
        enter, leave = slab_test(start, motion, box.grown(0.5)).both
        if motion.length and max(enter, 0) > min(leave, 1):
            return start, motion, box


def draw_clearance(pen: Pen, yours: float, right: float, start: Vec, motion: Vec, box: Box) -> None:
    view_around(pen, start, start + motion, box, margin=right + 3)
    pen.brick(box, key="brick")
    pen.arrow(start, start + motion, key="the center's path")
    draw_both(
        yours,
        right,
        lambda radius, role, key: pen.capsule(start, start + motion, radius, role, fill=0.06, key=key),
    )
    say_both(pen, f"radius {num(yours)}", f"radius {num(right)}")


# fmt: off
EXERCISES = [
    Exercise.of(balls_meet, [
        Case("head on", (Vec(-20, 0), 2, Vec(20, 0), Vec(0, 0), 3),
             "How far apart are the two centers when the balls touch?"),
        Case("a glancing blow", (Vec(-10, -3), 1, Vec(10, 0), Vec(0, 0), 4),
             "This is the lesson's triangle, with a grown circle."),
        Case("passing wide", (Vec(-10, -6), 2, Vec(20, 0), Vec(0, 0), 3),
             "The path stays further away than the two radii."),
        Case("b is somewhere else", (Vec(0, 0), 2, Vec(0, 30), Vec(0, 20), 3),
             "Here b's own center is (0, 20). The centers start 20 px apart, and meet when 5 px apart."),
        Case("falling short", (Vec(-20, 0), 2, Vec(10, 0), Vec(0, 0), 3),
             "They would meet at t = 1.5, but the motion ends at t = 1."),
        Case("moving away", (Vec(10, 0), 2, Vec(20, 0), Vec(0, 0), 3),
             "b is on the line of the motion, but behind the start."),
        Case("arriving exactly", (Vec(-13, 0), 2, Vec(8, 0), Vec(0, 0), 3),
             "They meet just as the motion ends. As in `hit_circle`, t = 1 counts."),
        Case("a graze", (Vec(-12, -5), 2, Vec(16, 0), Vec(0, 0), 3),
             "The balls touch as a passes, but a never moves into b. As in `hit_circle`, that is a miss."),
        Case("ending inside the other ball", (Vec(-10, 0), 2, Vec(8, 0), Vec(0, 0), 3),
             "The motion ends before it is nearest to b. Draw the triangle on the whole line, and limit "
             "only t."),
        Case("tiny balls", (Vec(-0.75, 0), 0.125, Vec(0.5, 0), Vec(0, 0), 0.25),
             "Every length here is under 1 px. There is a gap of 0.375 to close."),
    ],
        mistakes={
            lambda a, _, motion, b, radius_b: balls_meet(a, 0, motion, b, radius_b): (
                "You used only b's radius. Shrink a to a point, and b must grow by a's radius."
            ),
            lambda a, radius_a, motion, b, _: balls_meet(a, radius_a, motion, b, 0): (
                "You used only a's radius. Shrink a to a point, and b must grow by a's radius."
            ),
        },
        returns="a number from 0 to 1, or None",
        random_case=at_any_size(random_balls),
        draw=draw_balls,
        reward=corner_with,
    ),
    Exercise.of(corner_bounce, [
        Case("a glancing blow", (Vec(-3, -4), Vec(30, 15), Vec(0, 0)),
             "Reflect the velocity in the normal, which runs from the corner to the center and has length 1.",
             {(-870, -1185): "Your normal is 5 long, so the ball gains speed. Divide it by its length."}),
        Case("another corner", (Vec(2, 1), Vec(10, 0), Vec(10, 7)),
             "The normal is the center minus the corner, at length 1."),
        Case("a top right corner", (Vec(43, -4), Vec(-10, 5), Vec(40, 0)),
             "From this corner, the normal points up and to the right: (0.6, -0.8)."),
    ],
        mistakes={
            lambda center, velocity, corner: -velocity: (
                "Flipping both axes sends the ball back the way it came. "
                "Which way does the normal point here?"
            )
        },
        returns="a pair (vx, vy)",
        random_case=at_any_size(random_corner_hit),
        draw=draw_corner_bounce,
    ),
    Exercise.of(largest_ball, [
        Case("passing a corner", (Vec(-19, 8), Vec(32, -24), BRICK),
             "The path is nearest to the brick part of the way along, at a corner. That distance is the "
             "lesson's `aside`."),
        Case("stopping short of a corner", (Vec(-30, -4), Vec(27, 0), BRICK),
             "The path ends before it passes the corner, so its end is the nearest point. Only an `along` "
             "between 0 and the length of the motion is on the path."),
        Case("stopping above a face", (Vec(20, -30), Vec(0, 24), BRICK),
             "No corner is the nearest thing here. The smallest gap is from the path's end to a face."),
        Case("leaving a face", (Vec(20, -6), Vec(0, -24), BRICK),
             "The smallest gap is at the very start. Either end of the path can be the nearest."),
        Case("a very short trip", (Vec(-0.5, 0), Vec(0.5, -0.5), Box(0, 0, 1, 1)),
             "The path is under 1 px long, and is nearest to the corner half-way along."),
        Case("passing the opposite corner", (Vec(59, 12), Vec(-32, 24), BRICK),
             "Any of the four corners can be the nearest. Here it is the bottom right one."),
    ],
        returns="a number, the radius",
        random_case=at_any_size(random_pass),
        draw=draw_clearance,
    ),
]
# fmt: on
