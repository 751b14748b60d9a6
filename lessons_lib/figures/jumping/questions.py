"""Lesson 10's quiz question: a jump by two methods."""

from itertools import accumulate
from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer.physics import Physics, fall


def question(rng: Random) -> Question | None:
    rate, frames, loss = rng.choice((5, 10)), rng.choice((3, 4, 5)), rng.randrange(20, 320, 4)
    physics, dt = Physics(jump_speed=frames * loss, gravity=loss * rate, rate=rate), 1 / rate
    if physics == Physics(rate=10):  # the lesson's own example
        return None
    speeds, exact = [physics.jump_speed], []
    for _ in range(frames):
        moved, speed = fall(-speeds[-1], physics.gravity, physics.fall_speed, dt)  # y is down in the game
        speeds.append(-speed)
        exact.append(-moved)
    euler = [speed * dt for speed in speeds[1:]]
    ledge = 5 * round(physics.jump_height * rng.uniform(0.62, 1.18) / 5)
    if not 20 <= ledge <= 400 or any(abs(ledge - sum(rises)) < 1 for rises in (exact, euler)):
        return None
    clearing = (sum(euler) > ledge) + (sum(exact) > ledge)

    def draw_given(pen: Pen) -> None:
        pen.chart((0, 10), (0, 1.7 * ledge), y="height (px)", x_ticks=False)
        pen.brick((7, 0, 10, ledge), key="ledge")
        pen.box((0.6, 0, 1.4, ledge / 5), key="player")
        pen.arrow((1, ledge / 5), (1, 0.6 * ledge))
        pen.label((1, 0.6 * ledge), f"{num(physics.jump_speed)} px/s", "motion")
        pen.write((0.3, 1.58 * ledge), f"gravity {num(physics.gravity)} px/s², at {rate} Hz", align=0)

    def draw_answer(pen: Pen) -> None:
        for rises, role, name in (euler, "wrong", "Euler"), (exact, "right", "average"):
            points = [
                (1 + 5.5 * n / frames, height) for n, height in enumerate(accumulate(rises, initial=0.0))
            ]
            pen.path(points, role, key=name)
            pen.dots(points, role, size=3)

    first, second, gravity = num(speeds[0]), num(speeds[1]), num(physics.gravity)
    return Question(
        f"A slow game runs at {rate} Hz. The player jumps at {num(physics.jump_speed)} px/s, and gravity is "
        f"{num(physics.gravity)} px/s². Trace the way up by semi-implicit Euler, and by the average speed, "
        f"to see whether it reaches a ledge {ledge} px high. Here, count upward as positive.",
        (physics, ledge),
        draw_given,
        draw_answer,
        Table(
            ["Frame", *map(str, range(1, frames + 1))],
            [
                ["Speed after it", *map(num, speeds[1:])],
                ["Rise by semi-implicit Euler", *map(num, euler)],
                ["Rise by the average speed", *map(num, exact)],
            ],
        ),
        {
            "Which jumps reach the ledge?": ("neither", "only the one by the average speed", "both")[
                clearing
            ],
            "The height of the jump: first by Euler, and then by the average speed": nums(
                (sum(euler), sum(exact))
            ),
        },
        [
            f"Each frame lasts {num(dt)} s, and takes {gravity} × {num(dt)} = {loss} off the speed.",
            f"Frame 1: {second} × {num(dt)} by Euler; ({first} + {second}) / 2 × {num(dt)} by the average.",
            f"The rises add up to {num(sum(euler))} by Euler, and to {num(sum(exact))} by the average.",
            f"The formula agrees with the average: {first}² / (2 × {gravity}) = {num(physics.jump_height)}.",
        ],
    )
