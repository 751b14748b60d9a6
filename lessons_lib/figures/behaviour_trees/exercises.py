"""Lesson 17's exercises."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import numpy as np

from lessons_lib.collision import Vec
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import say_both, view_around
from lessons_lib.figures.shared.sampling import random_point
from lessons_lib.figures.shared.trees import STYLES
from lessons_lib.figures.shared.words import count
from lessons_lib.games.behaviour import FAILURE, RUNNING, STATUSES, SUCCESS


def parallel(statuses: list[str], needed: int) -> str:
    """The status of the child that is `needed`th best."""
    ranked = sorted(statuses, key=[SUCCESS, RUNNING, FAILURE].index)
    return ranked[needed - 1] if needed <= len(ranked) else FAILURE


def random_children(random: Random) -> tuple[list[str], int]:
    statuses = random.choices(STATUSES, k=random.randint(1, 5))
    return statuses, random.randint(1, len(statuses))


def draw_children(pen: Pen, yours: str, right: str, statuses: list[str], needed: int) -> None:
    pen.chart((-3.5, 3.5), (3, -1), x_ticks=False, y_ticks=False, grid=False)
    pen.box((-0.9, 0, 0.9, 0.6), "ink")
    pen.write((0, 0.3), f"parallel: needs {needed}", size=14)
    for number, status in enumerate(statuses):
        x, (role, mark) = 1.3 * (number - (len(statuses) - 1) / 2), STYLES[status]
        pen.path([(0, 0.6), (x, 1.8)], "guide")
        pen.box((x - 0.55, 1.8, x + 0.55, 2.4), role, fill=0.15)
        pen.write((x, 2.1), f"{mark} {status}", size=14)
    say_both(pen, yours[:20], right)


def _statuses(starts_again: Callable[[int, int], bool], ticks: list[int], wind_up: int) -> dict[int, str]:
    """`starts_again(before, now)` says whether the count goes back to 0 between two of the ticks."""
    statuses, first = {}, 0
    for number, now in enumerate(ticks):
        if number and starts_again(ticks[number - 1], now):
            first = number
        statuses[now] = SUCCESS if (number - first) % (wind_up + 1) == wind_up else RUNNING
    return statuses


def attack_statuses(ticks: list[int], wind_up: int) -> dict[int, str]:
    return _statuses(lambda before, now: now > before + 1, ticks, wind_up)


def random_fight(random: Random) -> tuple[list[int], int]:
    first, length = random.choice([0, 1, 40]), random.randint(4, 20)
    ticks = random.sample(range(first, first + length), random.randint(length // 2, length))
    return sorted(ticks), random.randint(1, 6)


def draw_fight(
    pen: Pen, yours: dict[int, Any], right: dict[int, str], ticks: list[int], wind_up: int
) -> None:
    every_tick = range(ticks[0], ticks[-1] + 1)
    pen.chart(
        (ticks[0] - 0.6, ticks[-1] + 0.6),
        (1.7, -0.7),
        title=f"A wind-up of {count(wind_up, 'tick')}",
        x="tick",
        x_ticks=every_tick,
        y_ticks={0: "yours", 1: "right"},
        grid=False,
    )
    for now in sorted(set(every_tick) - set(ticks)):
        pen.box((now - 0.42, -0.35, now + 0.42, 1.35), "guide", key="attack is not ticked")
    for row, statuses in enumerate([yours, right]):
        for now in ticks:
            status = str(statuses.get(now, "no status"))
            role, mark = STYLES.get(status, ("wrong", "?"))
            box = now - 0.42, row - 0.35, now + 0.42, row + 0.35
            pen.box(box, role, fill=0.15, key=f"{mark} {status[:20]}")
            pen.write((now, row), mark, size=14)


def in_cone(eye: Vec, facing: int, target: Vec, sight: float, degrees: float) -> bool:
    x, y = target - eye
    return math.hypot(x, y) <= sight and abs(math.degrees(math.atan2(y, x * facing))) <= degrees


def random_view(random: Random) -> tuple[Vec, int, Vec, float, float]:
    """No target is exactly on the cone's edge, or on the eye."""
    eye = random_point(random, 5)
    while not (offset := random_point(random, 10)).length:
        pass
    scale, degrees = random.choice([1, 20]), random.choice([it for it in range(5, 180, 5) if it % 45])
    return (
        eye * scale,
        random.choice([-1, 1]),
        (eye + offset) * scale,
        random.randint(5, 12) * scale + 0.5,
        degrees,
    )


def draw_cone(
    pen: Pen, yours: bool, right: bool, eye: Vec, facing: int, target: Vec, sight: float, degrees: float
) -> None:
    view_around(pen, eye - (sight, sight), eye + (sight, sight), target, margin=2)
    angles = np.radians(np.linspace(-degrees, degrees, 40))
    pen.polygon(
        [eye, *(np.column_stack([facing * np.cos(angles), np.sin(angles)]) * sight + eye)],
        "swept",
        key="cone",
    )
    pen.dot(eye, "enemy", "diamond", 6, key="eye")
    pen.dot(target, "mover", size=6, key="target")
    say_both(pen, *("seen" if answer else "not seen" for answer in (yours, right)))


EYE = Vec(0, 0)
FACING_LEFT = (
    "This is only 11° off. If you compare angles, remember that 180° and −180° are the same direction."
)

# fmt: off
EXERCISES = [
    Exercise.of(parallel, [
        Case("enough successes", ([SUCCESS, FAILURE, SUCCESS], 2), "Exactly `needed` successes is enough."),
        Case("more than enough", ([SUCCESS, SUCCESS], 1), "More than `needed` successes is fine too."),
        Case("still a chance", ([FAILURE, SUCCESS, RUNNING], 2),
             "One child has failed, but the running child may still succeed."),
        Case("no chance left", ([FAILURE, FAILURE, RUNNING], 2),
             "Even if the running child succeeds, that makes only one. There is no point in waiting."),
        Case("done, with a child still running", ([RUNNING, SUCCESS], 1),
             "It has enough successes, so it need not wait for the other child."),
        Case("more needed than there are", ([SUCCESS, RUNNING], 3),
             "It has too few children ever to get three successes, so it fails at once."),
    ],
        returns="SUCCESS, FAILURE or RUNNING",
        random_case=random_children,
        draw=draw_children,
    ),
    Exercise.of(attack_statuses, [
        Case("an attack that is interrupted", ([0, 1, 5, 6, 7], 2),
             "The attack is interrupted after tick 1. From tick 5, it must wind up for two ticks again."),
        Case("no interruption", ([3, 4, 5], 2),
             "These ticks follow one another. The guard winds up for two, and lunges on the third."),
        Case("one tick is missed", ([0, 1, 3, 4, 5], 2),
             "Tick 2 is missing, and even one missed tick is an interruption."),
        Case("two attacks in a row", ([0, 1, 2, 3, 4, 5], 2),
             "After a lunge, the next attack needs a whole wind-up of its own."),
        Case("interrupted twice", ([0, 2, 4, 5], 1),
             "Ticks 0, 2 and 4 each begin a new attack. Only the last of those gets to its lunge."),
    ],
        returns="a dictionary from each tick to RUNNING or SUCCESS",
        random_case=random_fight,
        mistakes={
            partial(_statuses, lambda before, now: False): (
                "After an interruption, it goes on counting from where it stopped. So it lunges too soon."
            ),
            partial(_statuses, lambda before, now: True): (
                "It starts the wind-up again on every tick, so the guard never lunges."
            ),
        },
        draw=draw_fight,
    ),
    Exercise.of(in_cone, [
        Case("straight ahead", (EYE, 1, Vec(5, 0), 8, 40), "This is in range, and in the cone's middle."),
        Case("too far", (EYE, 1, Vec(9, 1), 8, 40), "The direction is right, but it is out of range."),
        Case("too low", (EYE, 1, Vec(3, 4), 8, 40),
             "This is 53° off, so its cosine is 0.6. The cone's edge, at 40°, has a cosine of 0.77. A dot "
             "product is a cosine only when both arrows have length 1."),
        Case("too high", (EYE, 1, Vec(3, -4), 8, 40), "This is 53° off. Upward counts like downward."),
        Case("just inside", (EYE, 1, Vec(4, 3), 8, 40),
             "This is 37° off, and the cone reaches the full 40° to each side of the facing arrow."),
        Case("behind", (EYE, -1, Vec(5, 1), 8, 40), "The enemy faces left, so this is behind its back."),
        Case("facing left, a little above", (EYE, -1, Vec(-5, -1), 8, 40), FACING_LEFT),
        Case("facing left, a little below", (EYE, -1, Vec(-5, 1), 8, 40), FACING_LEFT),
        Case("too far, on a slant", (EYE, 1, Vec(7.5, 4), 8, 40),
             "In a straight line, this is 8.5 away, so it is out of range."),
        Case("exactly at the end of its sight", (EYE, 1, Vec(8, 0), 8, 40),
             "This is exactly `sight` away, and the edge counts as inside."),
        Case("a cone that goes all the way round", (EYE, 1, Vec(-4, 0), 8, 180),
             "This is 180° off, and a cone that reaches 180° to each side sees all the way round."),
        Case("very close", (EYE, 1, Vec(0.25, 0.125), 8, 40), "This is under 1 px away, and 27° off."),
    ],
        mistakes={
            lambda eye, facing, target, sight, degrees: in_cone(
                eye, facing, target, sight, math.degrees(math.acos(math.cos(degrees)))
            ): "You are mixing degrees and radians. `math.cos` takes radians.",
        },
        returns="True or False",
        random_case=random_view,
        draw=draw_cone,
    ),
]
# fmt: on
