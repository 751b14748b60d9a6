"""Lesson 00's one exercise."""

from operator import floordiv, mul

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import RIGHT, YOURS, say_both
from lessons_lib.figures.shared.words import num


def step_length(speed: float, frame_rate: float) -> float:
    return speed / frame_rate


def draw_second(pen: Pen, yours: float, right: float, speed: float, frame_rate: int) -> None:
    reach = max(speed, 10)
    rows = {1: "right", 0: "yours"}
    pen.chart((-0.03 * reach, 1.3 * reach), (-0.6, 2.2), x="distance gone in one second (px)", y_ticks=rows)
    pen.rule("x", speed, "ink", key=f"{num(speed)} px")
    for step, row, role, key in (right, 1, "right", RIGHT), (yours, 0, "wrong", YOURS):
        pen.dots([(step * frame, row) for frame in range(frame_rate + 1)], role, key=f"frames, by {key}")
    say_both(pen, f"{num(yours)} px a frame", f"{num(right)} px a frame")


# fmt: off
EXERCISES = [
    Exercise.of(step_length, [
        Case("ten frames a second", (200, 10), "Ten equal steps must add up to 200 px. How long is each?"),
        Case("a step that is not a whole number", (90, 60),
             "Sixty equal steps must add up to 90 px. A step need not be a whole number of pixels."),
        Case("less than a pixel a frame", (15, 60), "A slow ball moves only part of a pixel in each frame."),
        Case("a step that never comes out even", (100, 60),
             "Each step is 1.666… px. Keep all of it, and do not round."),
    ],
        returns="a number of pixels",
        random_case=lambda random: (random.randint(0, 5000), random.randint(1, 240)),
        draw=draw_second,
        mistakes={
            mul: "You multiplied. With more frames in a second, should each step be longer or shorter?",
            floordiv: "Your answers are rounded down, so the ball would fall behind. "
            "`//` throws the fraction away, and `/` keeps it.",
            lambda speed, frame_rate: frame_rate / speed: "Your fraction is upside down: "
            "that is frames for each pixel.",
        },
    )
]
# fmt: on
