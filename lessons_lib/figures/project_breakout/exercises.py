"""The steps of the Breakout project."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec, slab_test
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.project import Blueprint
from lessons_lib.explorer import Pen
from lessons_lib.figures.project_breakout import figure, steps
from lessons_lib.figures.project_breakout.rules import Pair, Sides, read_board, square_around
from lessons_lib.figures.shared.failing_cases import draw_both, draw_both_arrows, say_both, view_around
from lessons_lib.figures.shared.sampling import random_aim, random_box, random_point
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import count, hit_or_miss, num, nums

Arguments = tuple[Any, ...]

LIBRARY = [
    *("boxes_overlap", "push_out", "slab_interval", "slab_test", "sweep_box", "sweep_circle"),
    *("square_corner_shortcut", "reflect", "rebound", "advance_ball", "next_leg", "paddle_bounce"),
]
BRICK, PADDLE = (0, 0, 40, 20), (100, 200, 180, 208)
LEFT_WALL, RIGHT_WALL, CEILING = (-10, 0, 0, 80), (100, 0, 110, 80), (-10, -10, 110, 0)
ROOM: list[Sides] = [LEFT_WALL, RIGHT_WALL, CEILING, (10, 15, 30, 35)]
RANDOM_CASES = 60  # every game on the page checks every step, so these are kept few
HIT = "a pair (t, (normal_x, normal_y)), or None for a miss"
VELOCITY = "a velocity (x, y)"
TOUCHING = "The boxes share an edge and nothing more. Touching is not overlapping."
ON_A_SIDE = "It stands still, exactly on a side. That is not in the slab, so the answer is 'never'."
SLIDING = "It touches, and goes no deeper. That is a miss on all four sides."
EACH_CORNER = "Each of the four corners has its own circle, and its own tilted normal."
INWARD = "Your times are right, but your normals point into the box. A normal points out, toward the mover."


# Random cases. None is so near a boundary that rounding could decide it.


def random_boxes(random: Random) -> Arguments:
    return tuple(random_box(random)), tuple(random_box(random))


def random_slab(random: Random) -> Arguments:
    low = random.randint(-20, 20)
    return random.randint(-30, 30), random.randint(-8, 8) * 5, low, low + random.randint(1, 30)


def random_box_shot(random: Random) -> Arguments:
    while True:
        mover, box = random_box(random, 40, 16), random_box(random, 10)
        aim = random_aim(random, mover.center, box.center)
        motion = random.choice([aim, aim, aim, Vec(aim.x, 0), Vec(0, aim.y)])
        slabs = slab_test(mover.center, motion, box.grown(mover.width / 2, mover.height / 2))
        if slabs.both.enter not in (0, 1, slabs.both.leave):
            return tuple(mover), tuple(motion), tuple(box)


def _is_far_from_a_tie(answer_at: Callable[[float], Any], radius: float) -> bool:
    """Whether a slightly smaller ball and a slightly larger one give much the same answer."""
    return close(answer_at(radius - 1e-6), answer_at(radius + 1e-6), 1e-4)


def _until_no_tie(answer: Function, make: Callable[[Random], Arguments], radius_at: int) -> Function:
    def random_case(random: Random) -> Arguments:
        while True:
            case = make(random)
            before, after = case[:radius_at], case[radius_at + 1 :]
            if _is_far_from_a_tie(lambda radius: answer(*before, radius, *after), case[radius_at]):  # noqa: B023
                return case

    return random_case


def random_ray(random: Random) -> Arguments:
    start, center = random_point(random), random_point(random, 10)
    return tuple(start), tuple(random_aim(random, start, center, 8)), tuple(center), random.randint(2, 12)


def random_ball_shot(random: Random) -> Arguments:
    while True:
        start, box = random_point(random, 40), random_box(random, 10)
        motion = random_aim(random, start, random.choice(box.corners), 6)
        if box.nearest_point(start) != start:
            return tuple(start), tuple(motion), random.randint(2, 8), tuple(box)


def random_bounce(random: Random) -> Arguments:
    """A velocity, and the normal of a surface that it moves into."""
    x, y = random.choice([(1, 0), (0, 1), (0.6, 0.8), (0.8, -0.6), (0.28, 0.96)])
    while abs((velocity := random_point(random, 20)).dot(Vec(x, y))) < 1e-9:
        pass
    return tuple(velocity), ((x, y) if velocity.dot(Vec(x, y)) < 0 else (-x, -y))


def random_flight(random: Random) -> Arguments:
    """Few enough bounces to follow on paper."""
    while True:
        center, velocity = (random.randint(40, 90), random.randint(10, 60)), random_point(random, 120)
        case = center, (velocity.x, velocity.y), random.randint(2, 6), random.sample(ROOM, len(ROOM))
        if len(steps.move_ball(*case)[2]) <= 4:
            return case


def random_return(random: Random) -> Arguments:
    left, width = random.randint(0, 100), random.randint(2, 10) * 10
    velocity = random.randint(-8, 8), random.randint(-8, 8)
    return random.randint(left - 5, left + width + 5), velocity, (left, 200, left + width, 208)


# Other right answers


def both_never(yours: Pair, right: Pair, *_: object) -> bool:
    return yours[0] >= yours[1] and right[0] >= right[1]


def either_face(yours: Any, right: Any, mover: Sides, motion: Pair, box: Sides) -> bool:
    """Where two corners meet exactly, either face's normal will do, or the one midway between them."""
    half = Box(*mover).width / 2, Box(*mover).height / 2
    x, y = slab_test(Box(*mover).center, motion, Box(*box).grown(*half))
    if yours is None or right is None or x.enter != y.enter:
        return False
    back = Vec(-math.copysign(1, motion[0]), -math.copysign(1, motion[1]))
    return any(close(yours, (right[0], normal)) for normal in ((back.x, 0), (0, back.y), back.unit()))


def ties_in_any_order(yours: Any, right: Any, *_: object) -> bool:
    path, _velocity, struck = right
    return (
        close(yours[:2], right[:2])
        and sorted(yours[2]) == sorted(struck)
        and all(close(path[struck.index(box) + 1], path[n + 1]) for n, box in enumerate(yours[2]))
    )


# Known mistakes


def with_inward_normal(sweep: Function) -> Function:
    def flawed(*arguments: Any) -> Any:
        hit = sweep(*arguments)
        return hit and (hit[0], -Vec(*hit[1]))

    return flawed


def center_only(mover: Sides, motion: Pair, box: Sides) -> Any:
    return steps.box_hit(square_around(Box(*mover).center, 0), motion, box)


def unsorted_times(start: float, motion: float, low: float, high: float) -> Pair:
    enter, leave = steps.slab_times(start, motion, low, high)
    return (leave, enter) if motion < 0 else (enter, leave)


def any_time(start: Pair, motion: Pair, center: Pair, radius: float) -> float | None:
    """`circle_hit` for the whole endless line."""
    far = Vec(*motion) * 1024
    t = steps.circle_hit(Vec(*start) - far, far * 2, center, radius)
    return None if t is None else t * 2048 - 1024


def unclamped(ball_x: float, velocity: Pair, paddle: Sides) -> Pair:
    angle = math.radians((ball_x - Box(*paddle).center.x) / Box(*paddle).width * 2 * steps.MAX_ANGLE)
    return Vec(math.sin(angle), -math.cos(angle)) * math.hypot(*velocity)


def aimed_downward(ball_x: float, velocity: Pair, paddle: Sides) -> Pair:
    x, y = steps.paddle_aim(ball_x, velocity, paddle)
    return x, -y


# Drawings of a failing case


def draw_boxes(pen: Pen, yours: bool, right: bool, a: Sides, b: Sides) -> None:
    view_around(pen, a, b)
    pen.brick(b, key="b")
    pen.box(a, key="a")
    say_both(pen, *("overlapping" if answer else "not overlapping" for answer in (yours, right)))


def draw_slab(
    pen: Pen, yours: Pair, right: Pair, start: float, motion: float, low: float, high: float
) -> None:
    times = [t for t in (*right, 0, 1) if math.isfinite(t)]
    first, last = min(times) - 1, max(times) + 0.5
    places = low, high, start, start + motion
    pen.chart((min(places) - 30, max(places) + 20), (last, first), x="position (px)", y="time t")
    pen.band("x", low, high, key="slab")
    pen.path([(start + motion * t, t) for t in (first, last)], "guide")
    pen.arrow((start, 0), (start + motion, 1), key="this frame")
    for answer, role, key, at in (
        (right, "right", "the right answer", 10),
        (yours, "wrong", "your answer", 15),
    ):
        pen.interval("y", *answer, max(places) + at, role, key=key)
    say_both(pen, *(f"enter {num(enter)}, leave {num(leave)}" for enter, leave in (yours, right)))


def _draw_hits(pen: Pen, yours: Any, right: Any, start: Vec, motion: Pair, shape_at: Function) -> None:
    def draw(hit: Any, role: str, key: str) -> None:
        center = start + Vec(*motion) * max(-100, min(hit[0], 100))
        shape_at(center, role, key)
        pen.normal(center, hit[1], role)

    shape_at(start, "mover", "start")
    pen.arrow(start, start + motion, key="motion")
    draw_both(yours, right, draw)
    say_both(pen, *(f"t = {num(it[0])}, normal {nums(it[1])}" if it else "a miss" for it in (yours, right)))


def draw_box_hit(pen: Pen, yours: Any, right: Any, mover: Sides, motion: Pair, box: Sides) -> None:
    first = Box(*mover)
    view_around(pen, first, first.moved(motion), box, margin=16)
    pen.brick(box, key="box")

    def shape_at(center: Vec, role: str, key: str) -> None:
        pen.box(first.moved(center - first.center), role, key=key)

    _draw_hits(pen, yours, right, first.center, motion, shape_at)


def draw_ball_hit(
    pen: Pen, yours: Any, right: Any, center: Pair, motion: Pair, radius: float, box: Sides
) -> None:
    start = Vec(*center)
    view_around(pen, start, start + motion, Box(*box).moved((0, -12)), box, margin=radius + 12)
    pen.rounded(box, radius, key="grown box")
    pen.brick(box, key="box")
    _draw_hits(pen, yours, right, start, motion, lambda at, role, key: pen.ball(at, radius, role, key=key))


def draw_circle_hit(
    pen: Pen, yours: Any, right: Any, start: Pair, motion: Pair, center: Pair, radius: float
) -> None:
    first, step = Vec(*start), Vec(*motion)
    view_around(pen, first, first + step, square_around(center, radius))
    pen.ball(center, radius, "grown", key="circle")
    pen.arrow(first, first + step, key="ray")
    draw_both(yours, right, lambda t, role, key: pen.dot(first + step * t, role, "diamond", 6, key=key))
    say_both(pen, hit_or_miss(yours), hit_or_miss(right))


def draw_reflection(pen: Pen, yours: Pair, right: Pair, velocity: Pair, normal: Pair) -> None:
    reach, origin = math.hypot(*velocity) + 1, Vec(0, 0)
    view_around(pen, square_around(origin, reach), margin=reach / 3)
    along = Vec(-normal[1], normal[0]) * reach
    pen.path([-along, along], "ink", key="surface")
    pen.normal(origin, normal, "guide", key="normal")
    pen.arrow(-Vec(*velocity), origin, key="coming in")
    draw_both_arrows(pen, origin, yours, right)
    say_both(pen, nums(yours), nums(right))


def draw_flight(
    pen: Pen, yours: Any, right: Any, center: Pair, velocity: Pair, radius: float, boxes: list[Sides]
) -> None:
    view_around(pen, *right[0], *boxes, (0, -45), margin=10)  # with room above for the verdicts
    pen.boxes(boxes, key="boxes, by index")
    for index, box in enumerate(boxes):
        pen.write(Box(*box).center, str(index), bold=True)
    pen.ball(center, radius, key="start")
    draw_both(yours, right, lambda flight, role, key: pen.path(flight[0], role, key=key))
    say_both(pen, *(f"{count(len(it[0]), 'point')}, velocity {nums(it[1])}" for it in (yours, right)))


def draw_return(pen: Pen, yours: Pair, right: Pair, ball_x: float, velocity: Pair, paddle: Sides) -> None:
    ball, scale = Vec(ball_x, paddle[1] - 5), 40 / (math.hypot(*velocity) or 1)
    view_around(pen, paddle, square_around(ball, 45))
    pen.box(paddle, "ink", fill=0.9, key="paddle")
    pen.ball(ball, 5)
    draw_both_arrows(pen, ball, Vec(*yours) * scale, Vec(*right) * scale)
    say_both(pen, nums(yours), nums(right))


# fmt: off
EXERCISES = [
    Exercise.of(steps.is_overlapping, [
        Case("over a corner", ((35, 15, 45, 25), BRICK), "They share a square of 5 by 5 px."),
        Case("beside it", ((50, 5, 60, 15), BRICK), "They overlap in y, but there is a gap in x."),
        Case("above it", ((10, -20, 20, -10), BRICK), "They overlap in x, but there is a gap in y."),
        Case("wholly inside", ((10, 5, 20, 15), BRICK), "No edges cross, but all of a lies in b."),
        Case("a cross", ((15, -10, 25, 30), BRICK), "They overlap, with no corner inside the other box."),
        Case("touching the left", ((-10, 5, 0, 15), BRICK), TOUCHING),
        Case("touching the right", ((40, 5, 50, 15), BRICK), TOUCHING),
        Case("touching the top", ((10, -10, 20, 0), BRICK), TOUCHING),
        Case("touching the bottom", ((10, 20, 20, 30), BRICK), TOUCHING),
        Case("only just in", ((39.75, 5, 50, 15), BRICK), "A quarter of a pixel is still an overlap."),
    ],
        returns="True or False",
        without_library=LIBRARY,
        random_case=at_any_size(random_boxes),
        random_cases=RANDOM_CASES,
        draw=draw_boxes,
        mistakes={
            lambda a, b: a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]: (
                "Your answers count touching as overlapping. Boxes that only share an edge do not overlap."
            ),
            lambda a, b: (a[0] < b[2] and b[0] < a[2]) or (a[1] < b[3] and b[1] < a[3]): (
                "Your answers need an overlap on only one axis. Boxes must overlap in x and also in y."
            ),
        },
    ),
    Exercise.of(steps.slab_times, [
        Case("forward", (-20, 100, 0, 40), "The sides are 20 px and 60 px away, and the step is 100 px."),
        Case("backward", (60, -100, 0, 40), "It moves backward, so it comes to the high side first."),
        Case("starting inside", (10, 20, 0, 40), "It entered in the past, so that time is negative."),
        Case("in a later frame", (-30, 10, 0, 40), "Both times are above 1. Return them as they are."),
        Case("still, inside", (10, 0, 0, 40), "It is always in the slab: from -math.inf to math.inf."),
        Case("still, outside", (50, 0, 0, 40), "It is never in the slab: (math.inf, -math.inf)."),
        Case("still, on the low side", (0, 0, 0, 40), ON_A_SIDE),
        Case("still, on the high side", (40, 0, 0, 40), ON_A_SIDE),
        Case("a tiny step", (-1, 0.0005, 0, 40), "The motion is small, but it is not 0."),
        Case("a slab somewhere else", (5, 20, 10, 30), "The sides are 5 px and 25 px away."),
    ],
        returns="a pair (enter, leave)",
        without_library=LIBRARY,
        random_case=at_any_size(random_slab),
        random_cases=RANDOM_CASES,
        agrees=both_never,
        draw=draw_slab,
        mistakes={
            unsorted_times: "Your answers always enter by the low side. Put the earlier time first.",
        },
    ),
    Exercise.of(steps.box_hit, [
        Case("up into the bottom", ((15, 45, 25, 55), (0, -50), BRICK),
             "The gap is 25 px, and the step 50 px. The bottom's normal points down, and y runs down."),
        Case("into the left side", ((-30, 5, -20, 15), (40, 0), BRICK),
             "The gap is 20 px, and the step 40 px. The normal points back at the mover."),
        Case("down onto the top, at a slant", ((-25, -30, -15, -20), (100, 50), BRICK),
             "It enters the x slab at 0.15 and the y slab at 0.4. The later entry gives t and the face."),
        Case("a wide mover, into the right side", ((60, 0, 90, 4), (-80, 8), BRICK),
             "The mover is 30 px wide and 4 px tall, so the box grows by different amounts in x and y."),
        Case("right through in one step", ((15, 45, 25, 55), (0, -200), BRICK),
             "It is clear at the start and at the end, but it meets the box on the way."),
        Case("past the corner", ((-40, 10, -30, 20), (60, -60), BRICK),
             "It leaves the y slab before it enters the x slab."),
        Case("past the corner, going down", ((10, -40, 20, -30), (-60, 60), BRICK),
             "It leaves the x slab before it enters the y slab."),
        Case("falling short", ((-30, 5, -20, 15), (16, 0), BRICK), "It would arrive after t = 1."),
        Case("moving away", ((-30, 5, -20, 15), (-40, 0), BRICK), "Both of its x times are in the past."),
        Case("arriving exactly", ((-26, 5, -16, 15), (16, 0), BRICK), "Arriving at t = 1 is a hit."),
        Case("touching, pushing", ((-10, 5, 0, 15), (8, 0), BRICK), "It moves in at once: t = 0."),
        Case("touching, leaving", ((-10, 5, 0, 15), (-8, 0), BRICK), "It only touches, and moves away."),
        Case("sliding along the top", ((-20, -10, -10, 0), (64, 0), BRICK), "It is never in the y slab."),
        Case("sliding along the bottom", ((50, 20, 60, 30), (-64, 0), BRICK), SLIDING),
        Case("sliding along the left", ((-10, -20, 0, -10), (0, 64), BRICK), SLIDING),
        Case("sliding along the right", ((40, 30, 50, 40), (0, -64), BRICK), SLIDING),
        Case("only touching a corner", ((-26, 6, -16, 16), (32, -32), BRICK),
             "It leaves one slab just as it enters the other. That is only a touch."),
        Case("corner to corner", ((-26, -26, -16, -16), (32, 32), BRICK),
             "It enters both slabs at t = 0.5. That is a hit, with either face's normal."),
        Case("starting inside", ((5, 5, 15, 15), (8, 0), BRICK), "It entered before t = 0: return None."),
        *(
            Case(f"half a pixel {way}", (mover, motion, BRICK), "The step is small, but it closes the gap.")
            for way, mover, motion in (
                ("to the right", (-3.25, 5, -0.25, 8), (0.5, 0)),
                ("to the left", (40.25, 5, 43.25, 8), (-0.5, 0)),
                ("down", (5, -3.25, 8, -0.25), (0, 0.5)),
                ("up", (5, 20.25, 8, 23.25), (0, -0.5)),
            )
        ),
    ],
        returns=HIT,
        without_library=LIBRARY,
        random_case=at_any_size(random_box_shot),
        random_cases=RANDOM_CASES,
        agrees=either_face,
        draw=draw_box_hit,
        mistakes={
            with_inward_normal(steps.box_hit): INWARD,
            center_only: "Your answers sweep only the mover's center. First grow the box by half the mover.",
        },
    ),
    Exercise.of(steps.circle_hit, [
        Case("straight at the center", ((-15, 0), (40, 0), (0, 0), 5),
             "The center is 15 px along, so the edge is 10 px along. The whole step is 40 px.",
             {0.5: "That is where the ray comes out. It goes in before the nearest point."}),
        Case("a glancing blow", ((-10, -3), (12, 0), (0, 0), 5), "Along is 10, aside 3, and back 4."),
        Case("at a slant", ((4, 2), (12, 16), (13, 14), 5), "The step is 20 px long, and along is 15."),
        Case("passing wide", ((-10, -8), (32, 0), (0, 0), 5), "Aside is 8, which is more than the radius."),
        Case("grazing", ((-16, -5), (32, 0), (0, 0), 5), "Aside equals the radius. It only touches."),
        Case("falling short", ((-15, 0), (8, 0), (0, 0), 5), "It would arrive after t = 1."),
        Case("behind it", ((15, 0), (32, 0), (0, 0), 5), "The line meets the circle only before t = 0."),
        Case("arriving exactly", ((-21, 0), (16, 0), (0, 0), 5), "Arriving at t = 1 is a hit."),
        Case("on the edge, going in", ((-5, 0), (8, 0), (0, 0), 5), "It goes in at once: t = 0."),
        Case("starting inside", ((-2, 0), (16, 0), (0, 0), 5), "It entered before t = 0: return None."),
        Case("standing still", ((-15, 0), (0, 0), (0, 0), 5), "With no motion, it goes into nothing."),
        Case("a step of one pixel", ((-5.5, 0), (1, 0), (0, 0), 5), "The edge is half a pixel away."),
        Case("on the edge, going out", ((5, 0), (8, 0), (0, 0), 5),
             "It comes out at t = 0, and never goes in."),
    ],
        returns="a number from 0 to 1, or None for a miss",
        without_library=LIBRARY,
        random_case=at_any_size(_until_no_tie(steps.circle_hit, random_ray, radius_at=3)),
        random_cases=RANDOM_CASES,
        draw=draw_circle_hit,
        mistakes={any_time: "Your answers follow the endless line. Only a t from 0 to 1 is in this frame."},
    ),
    Exercise.of(steps.ball_hit, [
        Case("up into the bottom", ((20, 45), (0, -40), 5, BRICK),
             "The ray meets the tall box, and then the wide one. The earliest hit is 5 px below the box."),
        Case("into the left side", ((-25, 10), (40, 0), 5, BRICK), "The center stops 5 px from the side."),
        Case("a glancing blow", ((-10, -3), (12, 0), 5, BRICK),
             "It meets the corner's circle at (-4, -3). The normal runs from the corner to there, 1 long."),
        Case("the top right corner", ((44, -10), (0, 12), 5, BRICK), EACH_CORNER),
        Case("the bottom right corner", ((50, 23), (-12, 0), 5, BRICK), EACH_CORNER),
        Case("the bottom left corner", ((-4, 30), (0, -12), 5, BRICK), EACH_CORNER),
        Case("just missing a corner", ((-9, 1), (10, -10), 5, BRICK),
             "It crosses the corner of a square grown box, but stays over 5 px from the real corner."),
        Case("through several pieces", ((60, 2), (-100, 0), 5, BRICK),
             "This ray meets the wide box, the tall box and two circles. The earliest hit wins."),
        Case("falling short", ((20, 45), (0, -10), 5, BRICK), "It would arrive after t = 1."),
        Case("touching, pushing", ((20, 25), (3, -8), 5, BRICK), "It moves deeper at once: t = 0."),
        Case("touching a side, pushing", ((-5, 10), (4, -8), 5, BRICK), "It moves deeper in x: t = 0."),
        Case("touching, leaving", ((20, 25), (3, 8), 5, BRICK), "It has just bounced, so this is a miss."),
        Case("sliding along the top", ((10, -5), (64, 0), 5, BRICK), "It touches, and goes no deeper."),
        Case("sliding along the bottom", ((56, 25), (-64, 0), 5, BRICK), SLIDING),
        Case("sliding along the left", ((-5, -16), (0, 64), 5, BRICK), SLIDING),
        Case("sliding along the right", ((45, 36), (0, -64), 5, BRICK), SLIDING),
        Case("a little inside, pushing", ((-4.5, 10), (0.125, 2), 5, BRICK),
             "It is in contact, and moves deeper: t = 0. The normal must still be 1 long."),
        Case("a little inside, leaving", ((-4, 10), (-8, 0), 5, BRICK),
             "It is on its way out, so this is a miss."),
        Case("standing still", ((20, 45), (0, 0), 5, BRICK), "With no motion, it goes into nothing."),
        Case("arriving exactly", ((20, 41), (0, -16), 5, BRICK), "Arriving at t = 1 is a hit."),
        Case("touching, standing still", ((45, 10), (0, 0), 5, BRICK), "It goes no deeper: a miss."),
        Case("touching a corner, leaving", ((-3, -4), (2, -8), 5, BRICK),
             "It drifts right, but it rises much faster, so it is leaving. Judge x and y together."),
        Case("very near a corner", ((-4, -4), (4, 0), 5, BRICK),
             "It starts inside the square grown box, but outside the corner's circle. It meets that at "
             "(-3, -4)."),
    ],
        returns=HIT,
        without_library=LIBRARY,
        random_case=at_any_size(_until_no_tie(steps.ball_hit, random_ball_shot, radius_at=2)),
        random_cases=RANDOM_CASES,
        draw=draw_ball_hit,
        mistakes={
            with_inward_normal(steps.ball_hit): INWARD,
            lambda center, motion, radius, box: steps.box_hit(square_around(center, radius), motion, box): (
                "Your answers treat the ball as a square. Each corner of the box needs a circle."
            ),
        },
    ),
    Exercise.of(steps.reflected, [
        Case("off the floor", ((3, 4), (0, -1)), "The part along the floor is kept. The rest is reversed."),
        Case("off a wall", ((-6, 2), (1, 0)), "The part along the wall is kept. The rest is reversed."),
        Case("off a corner", ((10, 0), (-0.8, -0.6)),
             "The normal is tilted, so both x and y change. The dot product is -8."),
        Case("head on", ((6, 8), (-0.6, -0.8)), "It comes in against the normal, and goes straight back."),
    ],
        returns=VELOCITY,
        without_library=LIBRARY,
        random_case=at_any_size(random_bounce, keeping=[1]),
        random_cases=RANDOM_CASES,
        draw=draw_reflection,
        mistakes={
            lambda velocity, normal: (Vec(*velocity) + steps.reflected(velocity, normal)) / 2: (
                "Your ball slides along the surface. Take away the part along the normal twice, not once."
            ),
            lambda velocity, normal: [-v if n else v for v, n in zip(velocity, normal, strict=True)]: (
                "Your answers flip x or y. That is right on a face, but a corner needs the dot product."
            ),
        },
    ),
    Exercise.of(steps.move_ball, [
        Case("nothing in the way", ((50, 50), (20, -10), 5, ROOM),
             "The path has two points, the start and the end. Nothing is struck."),
        Case("one bounce", ((75, 50), (40, 10), 5, ROOM),
             "It meets box 1 at (95, 55), with half of the frame left. The path has three points, "
             "and the ball keeps its speed."),
        Case("the nearer box is later in the list", ((20, 65), (0, -80), 5, ROOM),
             "Both box 2 and box 3 are in its way. The earliest hit is the one that happens."),
        Case("three bounces", ((65, 25), (100, -40), 5, ROOM),
             "The legs take 0.3, 0.2, 0.4 and 0.1 of the frame. A t is a share of the time that is left."),
        Case("into an inner corner", ((79, 21), (32, -32), 5, ROOM),
             "Two boxes tie. Bounce off one, and the next sweep finds the other at t = 0. That point is in "
             "the path twice."),
        Case("no boxes", ((50, 50), (20, -10), 5, []), "With an empty list, the ball flies straight on."),
        Case("no room at all", ((5, 40), (8, 0), 5, [LEFT_WALL, (10, 0, 20, 80)]),
             "Every hit is at t = 0. Stop after MAX_BOUNCES: the path is the start and 20 contacts."),
        Case("off a corner", ((40, 38), (-12, 0), 5, ROOM),
             "It meets a corner of box 3 at (34, 38). The normal is tilted, so both x and y change."),
    ],
        returns="(path, velocity, struck): a list of points, a pair, and a list of indexes",
        without_library=LIBRARY,
        random_case=at_any_size(_until_no_tie(steps.move_ball, random_flight, radius_at=2)),
        random_cases=RANDOM_CASES // 3,
        agrees=ties_in_any_order,
        draw=draw_flight,
        mistakes={
            lambda *given: (steps.move_ball(*given)[0][1:], *steps.move_ball(*given)[1:]): (
                "Your paths lack their first point. A path begins with the ball's center at the start."
            ),
            lambda *given: (steps.move_ball(*given)[0], given[1], steps.move_ball(*given)[2]): (
                "You return the velocity that the ball began with. Return the one after its last bounce."
            ),
        },
    ),
    Exercise.of(steps.paddle_aim, [
        Case("in the middle", (140, (3, 4), PADDLE), "The offset is 0, so it goes straight up at speed 5."),
        Case("halfway to the right end", (160, (0, 10), PADDLE),
             "The offset is 0.5, so the angle is 30 degrees. math.sin and math.cos take radians."),
        Case("at the left end", (100, (6, 8), PADDLE), "The offset is -1, so the angle is -60 degrees."),
        Case("past the right end", (184, (0, 10), PADDLE), "The offset would be 1.1. It counts as 1."),
        Case("past the left end", (96, (0, 10), PADDLE), "The offset would be -1.1. It counts as -1."),
        Case("a narrow paddle", (14, (6, -8), (10, 50, 15, 58)), "This paddle is only 5 px wide."),
    ],
        returns=VELOCITY,
        without_library=LIBRARY,
        random_case=at_any_size(random_return),
        random_cases=RANDOM_CASES,
        draw=draw_return,
        mistakes={
            unclamped: "Your angle goes on growing past the paddle's ends. Clamp the offset to -1 and 1.",
            aimed_downward: "Your ball leaves downward. y runs down, so up is negative.",
        },
    ),
]
# fmt: on


# What the game does without each step


def no_overlap(a: Sides, b: Sides) -> bool:
    return False


def never_in_slab(start: float, motion: float, low: float, high: float) -> Pair:
    return 1, 0


def no_box_hit(mover: Sides, motion: Pair, box: Sides) -> None:
    return None


def no_circle_hit(start: Pair, motion: Pair, center: Pair, radius: float) -> None:
    return None


def no_ball_hit(center: Pair, motion: Pair, radius: float, box: Sides) -> None:
    return None


def stop_dead(velocity: Pair, normal: Pair) -> Pair:
    return 0, 0


def fly_straight(center: Pair, velocity: Pair, radius: float, boxes: list[Sides]) -> Any:
    return [center, (center[0] + velocity[0], center[1] + velocity[1])], velocity, []


def no_aim(ball_x: float, velocity: Pair, paddle: Sides) -> Pair:
    return velocity


def play_a_moment(rules: Any) -> None:
    game = rules.Breakout(rules.LEVEL)
    for _ in range(200):  # enough for a serve to reach the bricks
        game.play_frame(game.ball[0])


BLUEPRINT = Blueprint(
    "My Breakout",
    EXERCISES,
    {
        "is_overlapping": no_overlap,
        "slab_times": never_in_slab,
        "box_hit": no_box_hit,
        "circle_hit": no_circle_hit,
        "ball_hit": no_ball_hit,
        "reflected": stop_dead,
        "move_ball": fly_straight,
        "paddle_aim": no_aim,
    },
    figure,
    steps.LEVEL,
    read_level=read_board,
    play=play_a_moment,
)
