"""Lesson 04's exercises."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from lessons_lib.collision import Box, Vec, boxes_overlap, slab_test, sweep_box
from lessons_lib.exercises.drawing import draw_both, say_both, view_around
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.sampling import random_aim, random_box, random_point
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.figures.scenery import BRICK
from lessons_lib.figures.slabs import draw_slabs, swept_box
from lessons_lib.figures.words import hit_or_miss, num


def time_inside(start: Vec, motion: Vec, box: Box) -> float:
    """Cut the step where it crosses the line of a side, and test the middle of each piece, exactly."""
    x, y, dx, dy, left, top, right, bottom = map(Fraction, (*start, *motion, *box))
    crossings = [(side - x) / dx for side in (left, right) if dx] + [
        (side - y) / dy for side in (top, bottom) if dy
    ]
    cuts = sorted({Fraction(0), Fraction(1), *(t for t in crossings if 0 < t < 1)})
    pieces = [(after - before, (before + after) / 2) for before, after in pairwise(cuts)]
    return float(
        sum(length for length, t in pieces if left < x + t * dx < right and top < y + t * dy < bottom)
    )


def random_ray(random: Random) -> tuple[Vec, Vec, Box]:
    box, start = random_box(random, 10), random_point(random)
    motion = random_aim(random, start, box.center)
    return start, random.choice([motion, motion, motion, Vec(motion.x, 0), Vec(0, motion.y)]), box


def _draw_ray(pen: Pen, start: Vec, motion: Vec, box: Box) -> None:
    view_around(pen, start, start + motion, box)
    pen.brick(box, key="box")
    draw_slabs(pen, start, motion, box, slab_test(start, motion, box))
    pen.arrow(start, start + motion, key="ray")


def draw_time_inside(pen: Pen, yours: float, right: float, start: Vec, motion: Vec, box: Box) -> None:
    _draw_ray(pen, start, motion, box)
    entry = start + motion * min(max(slab_test(start, motion, box).both.enter, 0), 1)
    draw_both(
        yours, right, lambda share, role, key: pen.dot(entry + motion * share, role, "diamond", 6, key=key)
    )
    say_both(pen, f"{num(yours)} of the step", f"{num(right)} of the step")


def blocks_view(eye: Vec, target: Vec, box: Box) -> bool:
    return time_inside(eye, target - eye, box) > 0


def random_view(random: Random) -> tuple[Vec, Vec, Box]:
    """Never a view that only touches a corner or ends on a side, where rounding would decide."""
    while True:
        eye, motion, box = random_ray(random)
        enter, leave = slab_test(eye, motion, box).both
        if max(enter, 0) != min(leave, 1):
            return eye, eye + motion, box


def draw_view(pen: Pen, yours: bool, right: bool, eye: Vec, target: Vec, box: Box) -> None:
    _draw_ray(pen, eye, target - eye, box)
    pen.label(eye, "eye", "motion", "below")
    pen.label(target, "target", "motion", "below")
    say_both(pen, *("blocked" if answer else "in view" for answer in (yours, right)))


def both_moving(a: Box, motion_a: Vec, b: Box, motion_b: Vec) -> float | None:
    hit = sweep_box(a, motion_a - motion_b, b)
    return hit.t if hit else None


def random_movers(random: Random) -> tuple[Box, Vec, Box, Vec]:
    a, drift = random_box(random, 30, 16), random_point(random, 20)
    while boxes_overlap(a.grown(1), b := random_box(random, 30, 16)):
        pass
    return a, random_aim(random, a.center, b.center) + drift, b, drift


def draw_movers(
    pen: Pen, yours: float | None, right: float | None, a: Box, motion_a: Vec, b: Box, motion_b: Vec
) -> None:
    view_around(pen, a, b, a.moved(motion_a), b.moved(motion_b))
    for box, motion, role, name in (a, motion_a, "mover", "a"), (b, motion_b, "brick", "b"):
        pen.box(box, role, key=name)
        pen.arrow(box.center, box.center + motion, role)
    draw_both(
        yours,
        right,
        lambda t, role, key: pen.boxes([a.moved(motion_a * t), b.moved(motion_b * t)], role, fill=0, key=key),
    )
    say_both(pen, hit_or_miss(yours), hit_or_miss(right))


def still_brick_with(both_moving: Function) -> Explorer:
    return swept_box(lambda mover, motion, brick: both_moving(mover, motion, brick, Vec(0, 0)))


A, B = Box(0, 0, 10, 10), Box(30, 0, 40, 10)

EXERCISES = [
    Exercise(
        "time_inside",
        time_inside,
        [
            Case(
                "in through the top, out through the side",
                (Vec(-20, -20), Vec(100, 50), BRICK),
                "It is in the x slab from 0.2 to 0.6, and in the y slab from 0.4 to 0.8. "
                "How long is it in both?",
                {
                    0.4: (
                        "That is when it enters, or its time in one slab. "
                        "You need the length of the shared stretch."
                    ),
                    0.6: (
                        "That is when it leaves, or its time in either slab. "
                        "You need the length of the shared stretch."
                    ),
                },
            ),
            Case(
                "past the corner",
                (Vec(-25, 15), Vec(50, -40), BRICK),
                "It leaves one slab before it enters the other. A time inside cannot be negative.",
            ),
            Case(
                "the step ends inside",
                (Vec(-10, 10), Vec(20, 0), BRICK),
                "The frame ends at t = 1. Later time does not count.",
            ),
            Case(
                "the step starts inside",
                (Vec(30, 10), Vec(40, 0), BRICK),
                "The frame starts at t = 0. Earlier time does not count.",
            ),
        ],
        returns="a number from 0 to 1",
        random_case=random_ray,
        draw=draw_time_inside,
    ),
    Exercise(
        "blocks_view",
        blocks_view,
        [
            Case(
                "looking along the top",
                (Vec(-20, 0), Vec(60, 0), BRICK),
                "This view only touches the box. It has no motion in y, and lies exactly on a side: is "
                "it ever in the y slab? "
                "No number in place of 1 / 0 says that, and nor does skipping the axis.",
            ),
            Case(
                "looking straight through",
                (Vec(-20, 10), Vec(60, 10), BRICK),
                "With no motion on an axis, the view is in that slab always or never. Here it is always.",
            ),
            Case(
                "looking over the top",
                (Vec(-20, -10), Vec(60, -10), BRICK),
                "An axis with no motion cannot just be skipped. This view is never in the y slab.",
            ),
            Case(
                "looking along the bottom",
                (Vec(-20, 20), Vec(60, 20), BRICK),
                "Touching must be a miss on all four sides.",
            ),
            Case(
                "looking along the left",
                (Vec(0, -20), Vec(0, 40), BRICK),
                "Touching must be a miss on all four sides.",
            ),
            Case(
                "the box is beyond the target",
                (Vec(-30, 5), Vec(-10, 10), BRICK),
                "Only t from 0 to 1 lies between the two.",
            ),
        ],
        returns="True or False",
        without=["slab", "first_hit"],
        random_case=random_view,
        draw=draw_view,
    ),
    Exercise(
        "both_moving",
        both_moving,
        [
            Case(
                "only a moves",
                (A, Vec(40, 0), B, Vec(0, 0)),
                "With b at rest this is the lesson's swept AABB test.",
            ),
            Case(
                "only b moves",
                (A, Vec(0, 0), B, Vec(-40, 0)),
                "Imagine riding on b. Which way does a seem to move, and how fast?",
            ),
            Case(
                "a chase",
                (A, Vec(50, 0), B, Vec(25, 0)),
                "The gap is 20 px. By how much does it shrink in one frame?",
                {20 / 75: "You added the motions. Moving the same way, they close in slowly: subtract."},
            ),
            Case(
                "side by side at one speed",
                (A, Vec(40, 10), B, Vec(40, 10)),
                "They keep their distance, so they never meet.",
            ),
        ],
        returns="a number from 0 to 1, or None",
        random_case=random_movers,
        draw=draw_movers,
        reward=still_brick_with,
    ),
]
