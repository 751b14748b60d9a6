"""Lesson 10's exercises."""

from random import Random

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.jumping import designed_jump, flight
from lessons_lib.figures.shared.failing_cases import draw_both, say_both
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer import TILE

Design = tuple[float, float]


def design_jump(tiles: float, air_time: float) -> Design:
    """Solve for both at once: the height is `tiles` at half time, and 0 at the end."""
    heights_from = [[t, -(t**2) / 2] for t in (air_time / 2, air_time)]
    jump_speed, gravity = np.linalg.solve(heights_from, [tiles * TILE, 0]).tolist()
    return jump_speed, gravity


def draw_design(pen: Pen, yours: Design, right: Design, tiles: float, air_time: float) -> None:
    pen.chart((0, 1.5 * air_time), (0, 2.2 * tiles * TILE), x="time (s)", y="height (px)")
    pen.rule("y", tiles * TILE)
    draw_both(
        yours,
        right,
        lambda design, role, key: pen.path(flight(design[0], design[1], 1, 1.5 * air_time), role, key=key),
    )
    say_both(pen, nums(yours), nums(right))


def slowed(speed: float, keep: float, dt: float) -> float:
    return float(speed * np.exp(np.log(keep) * 60 * dt))


def random_slide(random: Random) -> tuple[int, float, float]:
    return random.randint(-600, 600), random.randint(50, 100) / 100, 1 / random.randint(2, 240)


def draw_slide(pen: Pen, yours: float, right: float, speed: float, keep: float, dt: float) -> None:
    shown = speed, right, min(max(-1000, yours), 1000)
    room = (max(shown) - min(shown)) / 5 + 1
    pen.chart((0, 1.2 * dt), (min(shown) - room, max(shown) + 3 * room), x="time (s)", y="speed (px/s)")
    pen.path([(t, slowed(speed, keep, t)) for t in np.linspace(0, 1.2 * dt, 30)], key="the true speed")
    draw_both(yours, right, lambda end, role, key: pen.dot((dt, end), role, "diamond", 6, key=key))
    say_both(pen, f"{num(yours)} px/s", f"{num(right)} px/s")


def jump_reach(jump_speed: float, gravity: float, run_speed: float, rise: float) -> float | None:
    """Find the landing by binary search on the time after the top of the jump."""
    early, late = jump_speed / gravity, 1000.0
    if jump_speed * early / 2 < rise:
        return None
    for _ in range(60):
        t = (early + late) / 2
        early, late = (t, late) if jump_speed * t - gravity * t * t / 2 > rise else (early, t)
    return run_speed * early


def reach_on_the_way_up(jump_speed: float, gravity: float, run_speed: float, rise: float) -> float | None:
    reach = jump_reach(jump_speed, gravity, run_speed, rise)
    return None if reach is None else 2 * run_speed * jump_speed / gravity - reach


def random_ledge(random: Random) -> tuple[int, int, int, int]:
    """The rise is never exactly the top of the jump, where rounding would decide."""
    while True:
        jump_speed, gravity = 10 * random.randint(10, 70), 50 * random.randint(4, 40)
        if 2 * gravity * (rise := random.randint(-300, 200)) != jump_speed**2:
            return jump_speed, gravity, random.randint(50, 400), rise


def draw_reach(pen: Pen, yours: float | None, right: float | None, *jump: float) -> None:
    jump_speed, gravity, run_speed, rise = jump
    arc = flight(jump_speed, gravity, run_speed, 2 * jump_speed / gravity + 0.4)
    top = max(arc[:, 1].max(), rise) + 60
    pen.chart((0, arc[-1, 0]), (min(rise, 0) - 20, top), x="across (px)", y="height (px)")
    pen.path(arc, key="the jump")
    pen.rule("y", rise, "brick", key="height of the platform")
    draw_both(yours, right, lambda x, role, key: pen.dot((x, rise), role, "diamond", 6, key=key))
    say_both(pen, *("too high" if answer is None else f"{num(answer)} px" for answer in (yours, right)))


# fmt: off
EXERCISES = [
    Exercise.of(design_jump, [
        Case("the course's own jump", (3.125, 1),
             "It rises 100 px in half a second. Return the jump speed first, then the gravity.",
             {(200, 200): "air_time is up and down together. The way up takes half of it.",
              (12.5, 25): "The height is in tiles, and a tile is 32 px.",
              (200, 400): "The area is a triangle, so the jump speed is twice the average speed.",
              (400, 400): "The jump speed is right. Gravity uses it up in half of air_time.",
              (-400, 800): "Give the jump speed as a positive number. The stepper adds the minus sign."}),
        Case("a quick hop", (2, 0.5), "Gravity must use up all of the jump speed on the way up."),
        Case("an ordinary jump", (2.5, 0.7),
             "The height, the jump speed and the gravity need not be whole numbers.",
             {(457, 1306): "Do not round: the jump speed and the gravity need not be whole numbers."}),
    ],
        returns="a pair (jump_speed, gravity)",
        random_case=lambda random: (random.randint(1, 40) / 4, random.randint(20, 300) / 100),
        draw=draw_design,
        reward=designed_jump,
    ),
    Exercise.of(slowed, [
        Case("one frame at 60 Hz", (200, 0.85, 1 / 60),
             "In 1/60 s it is multiplied by keep, once.",
             {200 * 0.85 ** (1 / 60): "keep is for 1/60 s, not for a second. How many sixtieths are there "
                                      "in dt?",
              200 * 0.85**60 / 60: "Python works out ** before *. Put the whole power in brackets."}),
        Case("one frame at 30 Hz", (200, 0.85, 1 / 30),
             "This should equal two frames at 60 Hz: 200 × 0.85 × 0.85."),
        Case("a long frame", (200, 0.85, 0.2),
             "This is twelve sixtieths of a second. Each keeps 85% of what the last one left."),
        Case("one frame at 240 Hz", (200, 0.85, 1 / 240),
             "This is a quarter of 1/60 s, so four such frames must keep 85%. A power can be a fraction."),
        Case("sliding left", (-200, 0.85, 1 / 60), "A speed to the left is negative. It shrinks too."),
        Case("a frozen screen", (200, 0.98, 1), "This frame lasts a whole second, which is sixty sixtieths."),
    ],
        mistakes={
            lambda speed, keep, dt: speed * (1 - (1 - keep) * 60 * dt): (
                "You took 15% of 200 twice. The second 15% should come off the 170 that is left."
            ),
            lambda speed, keep, dt: speed * keep: "That is friction per frame. It must depend on dt.",
        },
        returns="a speed",
        random_case=random_slide,
        draw=draw_slide,
    ),
    Exercise.of(jump_reach, [
        Case("level ground", (400, 800, 200, 0),
             "It rises for 0.5 s and falls for 0.5 s. Falling from rest for a time t covers gravity × t² / "
             "2."),
        Case("two tiles up", (400, 800, 200, 64),
             "The top is 36 px above the platform, and falling 36 px takes 0.3 s."),
        Case("too high", (400, 800, 200, 128), "It rises only 100 px, so there is no answer."),
        Case("a drop", (400, 800, 200, -44), "A lower platform gives it longer to fall, so it goes farther."),
        Case("exactly at the top", (400, 800, 200, 100),
             "The jump rises exactly 100 px, so it just reaches this platform, after 0.5 s."),
        Case("only just low enough", (300, 800, 200, 56),
             "This jump rises 56.25 px, so it has a quarter of a pixel to fall."),
        Case("only just too high", (300, 800, 200, 56.5), "This jump rises 56.25 px, which is not enough."),
        Case("a long drop", (400, 800, 200, -300),
             "It falls 400 px from the top, which takes 1 s. Ignore the limit on falling."),
    ],
        mistakes={reach_on_the_way_up: "That is the earlier time, on the way up. You land on the way down."},
        returns="a number of pixels, or None",
        random_case=random_ledge,
        draw=draw_reach,
    ),
]
# fmt: on
