"""Lesson 18's exercises."""

from random import Random

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both
from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer import TILE


def lift_at(start: float, end: float, seconds: float, time: float) -> float:
    return float(np.interp(time, [0, seconds], [start, end], period=2 * seconds))


def draw_trip(
    pen: Pen, yours: float, right: float, start: float, end: float, seconds: float, time: float
) -> None:
    shown, last = (start, end, min(max(yours, -1000), 1000)), max(time, 2 * seconds) + seconds / 2
    room = (max(shown) - min(shown)) / 5 + 1
    pen.chart((0, last), (min(shown) - room, max(shown) + 3 * room), x="time (s)", y="x (px)")
    turns = np.arange(0, last + seconds, seconds).tolist()
    pen.path([(t, lift_at(start, end, seconds, t)) for t in turns], "grown", fill=0, key="the lift")
    draw_both(yours, right, lambda x, role, key: pen.dot((time, x), role, "diamond", 6, key=key))
    say_both(pen, num(yours), num(right))


def lands_on_lift(feet: float, dy: float, top: float, lift_dy: float) -> bool:
    return 0 <= top - feet <= dy - lift_dy


def random_meeting(random: Random) -> tuple[float, ...]:
    """In quarters of a pixel at the finest, so that no sum is rounded."""
    top, unit = random.randint(-20, 100), random.choice([0.25, 1, 5])
    above, dy, lift_dy = random.randint(-4, 12), random.randint(-6, 12), random.randint(-9, 9)
    return top - above * unit, dy * unit, top, lift_dy * unit


def draw_meeting(
    pen: Pen, yours: bool, right: bool, feet: float, dy: float, top: float, lift_dy: float
) -> None:
    heights = feet, feet + dy, top, top + lift_dy
    room = (max(heights) - min(heights)) / 5 + 1
    moments = {0: "before", 1: "after"}
    pen.chart((-0.1, 1.1), (max(heights) + room, min(heights) - 3 * room), y="y (px)", x_ticks=moments)
    pen.path([(0, top), (1, top + lift_dy)], "grown", fill=0, width=5, key="the lift's top")
    pen.arrow((0, feet), (1, feet + dy), key="the feet")
    say_both(pen, *("lands" if answer else "does not land" for answer in (yours, right)))


def floor_on_ramp(left: float, right: float, left_y: float, right_y: float) -> float | None:
    if right <= 0 or left >= TILE:
        return None
    return float(np.interp([left, right], [0, TILE], [left_y, right_y]).min())


def on_the_middle(left: float, right: float, left_y: float, right_y: float) -> float | None:
    middle = float(np.interp((left + right) / 2, [0, TILE], [left_y, right_y]))
    return None if floor_on_ramp(left, right, left_y, right_y) is None else middle


def random_ramp(random: Random) -> tuple[float, float, int, int]:
    left = random.randint(-120, 144) / 4
    return left, left + random.randint(1, 60), random.randint(0, TILE), random.randint(0, TILE)


def draw_ramp(pen: Pen, yours: float | None, truth: float | None, *ramp: float) -> None:
    left, right, left_y, right_y = ramp
    pen.view((min(left, 0) - 40, -30, max(right, TILE) + 10, TILE + 6))
    pen.polygon([(0, left_y), (TILE, right_y), (TILE, TILE), (0, TILE)], "brick", key="the ramp")
    pen.band("x", left, right, "swept", key="from left to right")
    draw_both(yours, truth, lambda y, role, key: pen.box((left, y - 20, right, y), role, key=key))
    say_both(pen, *("not over it" if y is None else f"y = {num(y)}" for y in (yours, truth)))


# fmt: off
EXERCISES = [
    Exercise.of(lift_at, [
        Case("on the way out", (100, 180, 2, 0.5),
             "A quarter of the time has gone, so a quarter of the 80 px."),
        Case("at the far end", (100, 180, 2, 2), "After exactly one trip, it is at end."),
        Case("on the way back", (100, 180, 2, 2.5), "It turned at 2 s, and has come 20 px back."),
        Case("much later", (100, 180, 2, 9), "Two round trips take 8 s. What is left is 1 s."),
        Case("going left", (60, 0, 3, 1), "Here end is less than start, so x shrinks at first."),
        Case("a quick lift", (0, 60, 1.5, 1.75),
             "A trip need not take a whole number of seconds. It turned at 1.5 s, and has come 10 px back."),
    ],
        mistakes={
            lambda start, end, seconds, time: start + (end - start) * (time / seconds % 1): (
                "Your lift jumps back to the start. It should travel back, so a round trip is 2 × seconds."
            ),
            lambda start, end, seconds, time: (
                start + (end - start) * time / seconds
            ): "Your lift never turns.",
        },
        returns="an x",
        without=["Lift"],
        random_case=lambda random: (
            *random.sample(range(-100, 300, 5), 2),
            random.randint(3, 50) / 10,
            random.randint(0, 400) / 10,
        ),
        draw=draw_trip,
    ),
    Exercise.of(lands_on_lift, [
        Case("a still lift", (96, 10, 100, 0), "The feet start 4 px above it, and fall 10 px."),
        Case("not there yet", (80, 10, 100, 0), "The feet start 20 px above it, and fall only 10 px."),
        Case("a rising lift", (96, 1, 100, -8),
             "The feet fall 1 px and the lift rises 8. Together they close the 4 px gap."),
        Case("a sinking lift", (96, 6, 100, 8), "The feet reach 102, but by then the top is at 108."),
        Case("1 px short", (101, 3, 100, 0), "The feet start below the top, so they pass through."),
        Case("overtaken", (98, -2, 100, -8), "Both rise, but the lift is faster. It catches the feet."),
        Case("standing", (100, 1, 100, 0), "Feet that start exactly on the top count as above it."),
        Case("just arriving", (96, 2, 100, -2), "Both end at exactly 98, and that counts."),
        Case("riding", (100, 3, 100, 3),
             "The feet and the lift move together. They start on it and end on it, and that counts."),
        Case("jumping up through it", (104, -9, 100, 0), "The feet come from below, so they pass through."),
        Case("below a sinking lift", (102, 9, 100, 5), "The feet start below the top, so they pass through."),
    ],
        mistakes={
            lambda feet, dy, top, lift_dy: (
                feet <= top <= feet + dy
            ): "This treats the lift as if it stood still.",
            lambda feet, dy, top, lift_dy: feet <= top + lift_dy <= feet + dy: (
                "You compare the feet before the frame with the top after it. Compare before with before."
            ),
            lambda feet, dy, top, lift_dy: top + lift_dy <= feet + dy: (
                "This pulls up feet that were never above the lift. Check where they started."
            ),
        },
        returns="True or False",
        random_case=random_meeting,
        draw=draw_meeting,
    ),
    Exercise.of(floor_on_ramp, [
        Case("a gentle rise", (4, 24, 32, 16), "It rises 16 px in 32. The right corner is 24 px along."),
        Case("a gentle fall", (8, 28, 16, 32),
             "This ramp is highest on the left, so the left corner touches."),
        Case("past the top", (20, 45, 32, 16),
             "The right corner is past the tile. The box rests on the tile's highest point."),
        Case("before the top", (-10, 15, 0, 16),
             "The left corner is before the tile. The box rests on its highest point."),
        Case("a wide box", (-5, 40, 24, 8),
             "The box is wider than the tile. Neither corner is over it, but the box still rests on it."),
        Case("touching its start", (-25, 0, 32, 16), "The box only touches the tile's left side."),
        Case("touching its end", (32, 57, 32, 16), "The box only touches the tile's right side."),
        Case("just on", (-25, 0.5, 32, 16), "Half a pixel of the box is over the tile."),
        Case("nearly off", (31.5, 57, 16, 32), "Half a pixel of the box is over the tile."),
    ],
        mistakes={
            on_the_middle: "You stand the box on its middle. Use the corner where the ramp is highest."
        },
        returns="a y, or None",
        random_case=random_ramp,
        draw=draw_ramp,
    ),
]
# fmt: on
