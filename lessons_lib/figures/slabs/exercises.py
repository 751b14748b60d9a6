"""Lesson 04's exercises."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from itertools import pairwise
from operator import le, lt
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec, boxes_overlap, slab_test, sweep_box
from lessons_lib.collision.slabs import ALWAYS, NEVER, Slabs
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_aim, random_box, random_point
from lessons_lib.figures.shared.scenery import BRICK
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.slab_times import draw_slabs
from lessons_lib.figures.shared.words import hit_or_miss, num
from lessons_lib.figures.slabs import swept_box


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


def flawed_sweep(
    in_still_slab: Callable[[float, float, float], bool], in_order: Callable[[float, float], bool] = lt
) -> Function:
    """`both_moving`, with other rules for an axis with no motion, and for comparing entry with exit."""

    def meet(a: Box, motion_a: Vec, b: Box, motion_b: Vec) -> float | None:
        start, motion, grown = a.center, motion_a - motion_b, b.grown(a.width / 2, a.height / 2)
        x, y = slab_test(start, motion, grown)
        if motion.x == 0:
            x = ALWAYS if in_still_slab(grown.left, start.x, grown.right) else NEVER
        if motion.y == 0:
            y = ALWAYS if in_still_slab(grown.top, start.y, grown.bottom) else NEVER
        enter, leave = Slabs(x, y).both
        return enter if in_order(enter, leave) and 0 <= enter <= 1 else None

    return meet


def random_movers(random: Random) -> tuple[Box, Vec, Box, Vec]:
    """Never boxes that only brush corners or meet as the frame ends, where rounding would decide."""
    while True:
        a, b, drift = random_box(random, 30, 16), random_box(random, 30, 16), random_point(random, 20)
        aim = random_aim(random, a.center, b.center)
        motion = random.choice([aim, aim, aim, Vec(aim.x, 0), Vec(0, aim.y)])
        enter, leave = slab_test(a.center, motion, b.grown(a.width / 2, a.height / 2)).both
        if not boxes_overlap(a.grown(1), b) and enter not in (leave, 1):
            return a, motion + drift, b, drift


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
    @wraps(both_moving)  # so that the figure names the learner's function in its messages
    def sweep(mover: Box, motion: Vec, brick: Box) -> Any:
        return both_moving(mover, motion, brick, STILL)

    return swept_box(sweep, start_apart=True)


A, B, STILL = Box(0, 0, 10, 10), Box(30, 0, 40, 10), Vec(0, 0)
SKIPS_AN_AXIS = (
    "Your answers skip an axis on which the boxes do not move relative to each other. "
    "If their shadows are apart on that axis, they stay apart."
)
FOUR_SIDES = "Touching must be a miss on all four sides."
TOUCHING_HITS = "Your answers count touching as a hit. A sweep hits only what it moves into."

# fmt: off
EXERCISES = [
    Exercise.of(time_inside, [
        Case("in through the top, out through the side", (Vec(-20, -20), Vec(100, 50), BRICK),
             "It is in the x slab from 0.2 to 0.6, and in the y slab from 0.4 to 0.8. How long is it in "
             "both?",
             {0.4: "That is when it enters, or its time in one slab. You need the length of the shared "
                   "interval.",
              0.6: "That is when it leaves, or its time in either slab. You need the length of the shared "
                   "interval."}),
        Case("past the corner", (Vec(-25, 15), Vec(50, -40), BRICK),
             "It leaves one slab before it enters the other, so it is never inside. A time inside cannot "
             "be negative."),
        Case("the step ends inside", (Vec(-10, 10), Vec(20, 0), BRICK),
             "The frame ends at t = 1. Later time does not count."),
        Case("the step starts inside", (Vec(30, 10), Vec(40, 0), BRICK),
             "The frame starts at t = 0. Earlier time does not count."),
        Case("sliding along the top", (Vec(-10, 0), Vec(60, 0), BRICK),
             "It has no motion in y, and lies exactly on a side. Touching is not inside."),
        Case("sliding along the bottom", (Vec(50, 20), Vec(-60, 0), BRICK), FOUR_SIDES),
        Case("sliding along the left", (Vec(0, -10), Vec(0, 40), BRICK), FOUR_SIDES),
        Case("sliding along the right", (Vec(40, 30), Vec(0, -40), BRICK), FOUR_SIDES),
        Case("standing still inside", (Vec(10, 10), STILL, BRICK),
             "It does not move, so it is inside for the whole frame."),
        Case("a step of half a pixel", (Vec(-0.125, 10), Vec(0.5, 0), BRICK),
             "The step is small, but it is not 0. It enters after 0.125 px of its 0.5."),
        Case("backward", (Vec(60, 40), Vec(-100, -50), BRICK),
             "It moves left and up, so it enters each slab by the high side."),
    ],
        returns="a number from 0 to 1",
        random_case=at_any_size(random_ray),
        draw=draw_time_inside,
    ),
    Exercise.of(blocks_view, [
        Case("looking along the top", (Vec(-20, 0), Vec(60, 0), BRICK),
             "This view only touches the box. It has no motion in y, and lies exactly on a side: is it "
             "ever in the y slab?"),
        Case("looking straight through", (Vec(-20, 10), Vec(60, 10), BRICK),
             "With no motion on an axis, the view is in that slab always or never. Here it is always."),
        Case("looking over the top", (Vec(-20, -10), Vec(60, -10), BRICK),
             "This view has no motion in y, and it starts above the box. Is it ever in the y slab?"),
        Case("looking along the bottom", (Vec(-20, 20), Vec(60, 20), BRICK), FOUR_SIDES),
        Case("looking along the left", (Vec(0, -20), Vec(0, 40), BRICK), FOUR_SIDES),
        Case("looking along the right", (Vec(40, 40), Vec(40, -20), BRICK), FOUR_SIDES),
        Case("the box is beyond the target", (Vec(-30, 5), Vec(-10, 10), BRICK),
             "Only t from 0 to 1 lies between the two."),
        # Powers of two, so that no way of working these out has a rounding error.
        Case("looking past a corner", (Vec(-16, 16), Vec(16, -16), BRICK),
             "This view leaves one slab just as it enters the other. It only touches the corner."),
        Case("the target touches the box", (Vec(-16, 2), Vec(0, 10), BRICK),
             "This view ends exactly on a side, so it only touches the box."),
        Case("the eye touches the box", (Vec(40, 10), Vec(56, 18), BRICK),
             "This view starts exactly on a side and looks away, so it only touches the box."),
        Case("looking very nearly along the top", (Vec(-20, -0.125), Vec(60, 0.125), BRICK),
             "Its motion in y is small, but it is not 0. Halfway along, the view dips into the box."),
        Case("both are inside", (Vec(10, 5), Vec(30, 15), BRICK),
             "This view crosses no side, but all of it is in the box."),
        Case("from corner to corner", (Vec(-24, -12), Vec(104, 52), BRICK),
             "This view meets the outline only at two corners. Between them, it is in the box."),
    ],
        returns="True or False",
        without=["slab", "first_hit"],
        random_case=at_any_size(random_view),
        draw=draw_view,
    ),
    Exercise.of(both_moving, [
        Case("only a moves", (A, Vec(40, 0), B, Vec(0, 0)),
             "With b at rest this is the lesson's swept AABB test."),
        Case("only b moves", (A, Vec(0, 0), B, Vec(-40, 0)),
             "Imagine riding on b. Which way does a seem to move, and how fast?"),
        Case("a chase", (A, Vec(50, 0), B, Vec(25, 0)),
             "The gap is 20 px. By how much does it shrink in one frame?",
             {20 / 75: "That is when they would meet head-on. In a chase, the gap shrinks slowly."}),
        Case("side by side at one speed", (A, Vec(40, 10), B, Vec(40, 10)),
             "They keep their distance, so they never meet."),
        Case("passing in another row", (A, Vec(40, 0), Box(30, 50, 40, 60), STILL),
             "Neither box moves in y, and their y shadows are 40 px apart. Can they ever meet?"),
        Case("passing in another column", (A, Vec(5, 40), Box(50, 30, 60, 40), Vec(5, 0)),
             "Both move by 5 in x, so their x shadows stay 40 px apart. Can they ever meet?"),
        Case("sliding along the top", (A, Vec(40, 0), Box(30, 10, 40, 20), STILL),
             "The bottom of a slides along the top of b. They touch, but neither moves into the other."),
        Case("sliding along a side", (A, Vec(0, 20), Box(-10, 30, 0, 40), Vec(0, -20)),
             "The left of a slides along the right of b. They touch, but neither moves into the other."),
        Case("sliding along the bottom", (A, Vec(40, 0), Box(30, -10, 40, 0), STILL), FOUR_SIDES),
        Case("sliding along the left", (A, Vec(0, -40), Box(10, -30, 20, -20), STILL), FOUR_SIDES),
        Case("only touching a corner", (A, Vec(32, 0), Box(26, -6, 36, 4), Vec(0, 32)),
             "At t = 0.5 two corners touch, and then they move apart. The boxes never overlap."),
        Case("arriving exactly", (A, Vec(12, 0), Box(26, 0, 36, 10), Vec(-4, 0)),
             "The 16 px gap closes just as the frame ends: that is t = 1."),
        Case("falling short", (A, Vec(5, 0), B, Vec(-5, 0)),
             "The gap is 20 px, and it shrinks by only 10 in this frame."),
        Case("moving apart", (A, Vec(-40, 0), B, Vec(40, 0)), "The gap only grows in this frame."),
        Case("a is wide and flat", (Box(0, 0, 20, 4), Vec(40, 0), Box(40, 0, 50, 10), STILL),
             "The gap is 20 px, from the right of a to the left of b.",
             {0.7: "Are the width and height swapped? b grows in x by half of a's width.",
              0.625: "That is b grown by its own size. It must grow by half of a's size."}),
        Case("backward", (Box(30, 30, 40, 40), Vec(-40, -40), Box(0, 0, 20, 25), STILL),
             "a moves left and up, so it meets the right and the bottom of b first."),
        Case("odd sizes and small steps", (Box(0, 0, 3, 5), Vec(0, 0.25), Box(1, 5.125, 8, 6), Vec(0, -0.25)),
             "The gap is 0.125 px, and it shrinks by 0.5 px in one frame."),
    ],
        returns="a number from 0 to 1, or None",
        random_case=at_any_size(random_movers),
        draw=draw_movers,
        reward=still_brick_with,
        mistakes={
            flawed_sweep(lambda *_: True): SKIPS_AN_AXIS,
            flawed_sweep(lambda *_: True, le): SKIPS_AN_AXIS,
            flawed_sweep(lambda low, at, high: low <= at <= high): TOUCHING_HITS,
            flawed_sweep(lambda low, at, high: low <= at <= high, le): TOUCHING_HITS,
            flawed_sweep(lambda low, at, high: low < at < high, le): TOUCHING_HITS,
            lambda a, motion_a, b, motion_b: both_moving(a, motion_a, b, -motion_b): "You added the motions. "
            "When boxes move the same way, the gap shrinks slowly. Subtract the motions.",
        },
    ),
]
# fmt: on
