"""Lesson 02's exercises."""

from collections.abc import Callable
from itertools import count
from operator import ge, gt
from random import Random

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.learner import expecting_a_time
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, draw_both, say_both, view_around
from lessons_lib.figures.shared.scenery import draw_step
from lessons_lib.figures.shared.sizes import at_any_size
from lessons_lib.figures.shared.words import hit_or_miss, num
from lessons_lib.figures.tunneling import swept, three_lanes


def substeps_needed(step: float, thickness: float, radius: float) -> int:
    return next(tests for tests in count(1) if step < tests * (thickness + 2 * radius))


def random_lane(random: Random) -> tuple[int, ...]:
    return random.randint(0, 200), random.randint(1, 20), random.randint(0, 6)


def draw_substeps(pen: Pen, yours: float, right: int, step: float, thickness: float, radius: float) -> None:
    view_around(pen, (-radius, -30, max(step, thickness) + radius, 20))
    pen.band("x", -radius, thickness + radius, "grown", width=1, key="danger zone")
    pen.brick((0, -20, thickness, 20), key="brick")
    for tests, y, role, key in (yours, -9, "wrong", YOURS), (right, 9, "right", RIGHT):
        centers = [(-radius + step * test / tests, y) for test in range(1, min(int(tests), 200) + 1)]
        pen.balls(centers, radius, role, key=f"tests, by {key}")
    pen.balls([(-radius, -9), (-radius, 9)], radius, key="the worst start")
    say_both(pen, num(yours), num(right))


def tunnels(start: float, step: float, thickness: float, radius: float) -> bool:
    return next(x for frame in count() if (x := start + frame * step) > -radius) >= thickness + radius


def random_shot(random: Random) -> tuple[int, ...]:
    return random.randint(-120, -10), random.randint(5, 80), random.randint(1, 20), random.randint(0, 6)


def compares_step_with_zone(longer: Callable[[float, float], bool]) -> Function:
    return lambda start, step, thickness, radius: longer(step, thickness + 2 * radius)


def draw_frames(
    pen: Pen, yours: bool, right: bool, start: float, step: float, thickness: float, radius: float
) -> None:
    shown = range(int((thickness + radius - start) / step) + 2)[-30:]  # more would be too small to see
    frames = [(start + frame * step, 0) for frame in shown]
    view_around(pen, (frames[0][0], -25), (frames[-1][0], 15))
    pen.band("x", -radius, thickness + radius, "grown", width=1, key="danger zone")
    pen.brick((0, -14, thickness, 14), key="brick")
    pen.balls(frames, radius, key="the ball at each frame")
    say_both(pen, *("it tunnels" if answer else "it is caught" for answer in (yours, right)))


def time_to_wall(x: float, step: float, radius: float, wall: float) -> float | None:
    return swept(Vec(x, 0), Vec(step, 0), radius, Box(wall, -100, wall + 1, 100))


def random_approach(random: Random) -> tuple[int, ...]:
    wall, radius = random.randint(-20, 20), random.randint(0, 8)
    return wall - radius - random.randint(0, 40), random.randint(-15, 60), radius, wall


def draw_contact(
    pen: Pen, yours: float | None, right: float | None, x: float, step: float, radius: float, wall: float
) -> None:
    view_around(pen, (x, -16), (x + step, 10), (wall + 10, 0))
    pen.brick((wall, -100, wall + 10, 100), key="wall")
    draw_step(pen, Vec(x, 0), Vec(x + step, 0), radius)
    draw_both(yours, right, lambda t, role, key: pen.ball((x + t * step, 0), radius, role, key=key))
    say_both(pen, hit_or_miss(yours), hit_or_miss(right))


def lanes_with(time_to_wall: Function) -> Explorer:
    time_to_wall = expecting_a_time(time_to_wall)
    return three_lanes(
        continuous_test=lambda at, motion, radius, box: time_to_wall(at.x, motion.x, radius, box.left)
    )


CAN_OR_DOES = "A step longer than the zone can miss, but it need not. Which argument does the code ignore?"

# fmt: off
EXERCISES = [
    Exercise.of(substeps_needed, [
        Case("a step of 100 px and a zone of 30", (100, 20, 5),
             "Each substep must be shorter than the danger zone, which is the thickness plus two radii.",
             {3: "Three substeps are 33.3 px each, and can still jump over the zone.",
              100 / 30: "A game cannot make a third of a test. Return a whole number."}),
        Case("a slow ball", (10, 20, 5),
             "The step is already shorter than the zone. The game must still test once."),
        Case("a step of 70 px", (70, 20, 5),
             "Two substeps are longer than the 30 px zone. What is the fewest that are shorter?"),
        Case("substeps that fit exactly", (60, 20, 5),
             "What happens if the ball just touches the front of the brick in one test, and the back in the "
             "next?",
             {2: "Two substeps are exactly as long as the zone. The ball can just touch in both tests, "
                 "and touching is a miss."}),
        Case("standing still", (0, 20, 5), "Even with no motion, the game must test once."),
        Case("a tiny ball and thin glass", (2, 0.25, 0.25),
             "The zone is only 0.75 px wide, and each substep must be shorter than that."),
        Case("a bullet", (5000, 1, 1), "The zone is 3 px wide, so this takes over a thousand substeps."),
    ],
        returns="a whole number, 1 or more",
        random_case=at_any_size(random_lane),
        draw=draw_substeps,
        mistakes={
            lambda step, thickness, radius: step // (thickness + 2 * radius): "You rounded down, which "
            "leaves each substep at least as long as the zone. It must be shorter.",
            lambda step, thickness, radius: substeps_needed(step, thickness, radius / 2): "Your zone has "
            "one radius in it. It needs two radii: one on each side of the brick.",
        },
    ),
    Exercise.of(tunnels, [
        Case("a long step that lands in the brick", (-50, 60, 20, 5),
             "This ball goes from −50 to 10. Does any frame land between −5 and 25?"),
        Case("the same step from nearer", (-20, 60, 20, 5),
             "This ball goes from −20 to 40. Does any frame land between −5 and 25?"),
        Case("several frames away", (-130, 40, 20, 5),
             "This ball is at −130, −90, −50, −10 and then 30. Does any frame land between −5 and 25?"),
        Case("only the ball's edge is in the brick", (-38, 60, 20, 5),
             "The center is past the brick at 22, but the ball is not. The zone is a radius wider on each "
             "side."),
        Case("only the front of the ball is in the brick", (-63, 60, 20, 5),
             "The center is short of the brick at −3, but the ball reaches 5 px further."),
        Case("touching the front, then the back", (-5, 30, 20, 5),
             "Touching is not overlapping, so neither the frame at −5 nor the one at 25 catches it."),
        Case("half a pixel deep", (-20.5, 45, 20, 5),
             "The frame at 24.5 is only just inside the zone, which ends at 25."),
        Case("a slow ball, a long way off", (-3000, 2, 20, 5),
             "It takes about 1,500 frames to arrive, and its step is too short to jump over the zone."),
    ],
        returns="True or False",
        random_case=at_any_size(random_shot),
        draw=draw_frames,
        mistakes={
            compares_step_with_zone(gt): CAN_OR_DOES,
            compares_step_with_zone(ge): CAN_OR_DOES,
            lambda *shot: not tunnels(*shot): "Every answer is the opposite of the right one. "
            "True means that the ball gets through, and False that it is caught.",
        },
    ),
    Exercise.of(time_to_wall, [
        Case("a hit during the step", (-25, 50, 5, 0),
             "How far can the center go before the ball touches? What fraction of the step is that?",
             {0.5: "That is when the center reaches the wall. The ball's edge gets there first.",
              20: "That is the distance in pixels. Divide it by the step to get a fraction."}),
        Case("too far away", (-25, 10, 5, 0),
             "The ball is 20 px from touching, and moves only 10 in this frame."),
        Case("moving away", (-25, -40, 5, 0), "This ball is leaving, so the wall is never in its way."),
        Case("standing still", (-25, 0, 5, 0), "A ball that does not move cannot hit anything."),
        Case("arriving exactly", (-25, 20, 5, 0), "It reaches the wall as the frame ends: that is t = 1."),
        Case("touching, and pushing in", (-5, 10, 5, 0), "It is moving into the wall from the start: t = 0."),
        Case("touching, and leaving", (-5, -10, 5, 0),
             "This ball has just bounced. Calling it a hit would bounce it back in. Which way is it moving?"),
        Case("a step of half a pixel", (-5.125, 0.5, 5, 0),
             "The step is small, but the gap is smaller: 0.125 px. What fraction of the step is that?"),
        Case("touching, and standing still", (-5, 0, 5, 0),
             "This ball does not move into the wall, so it does not hit it."),
        Case("a wall somewhere else", (10, 40, 5, 25), "This wall is at 25, so the center stops at 20."),
    ],
        returns="a number from 0 to 1, or None",
        random_case=at_any_size(random_approach),
        draw=draw_contact,
        reward=lanes_with,
    ),
]
# fmt: on
