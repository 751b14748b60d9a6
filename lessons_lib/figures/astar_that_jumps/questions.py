"""Lesson 13's quiz question: the bucket that two actions lead to."""

from random import Random

from lessons_lib.collision import Box
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, signed
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer.physics import Body, Physics, fall
from lessons_lib.games.platformer.planning import COARSE

PHYSICS = Physics()


def question(rng: Random) -> Question | None:
    vx, gravity, seconds, pixels = (
        rng.choice((-1, 1)) * PHYSICS.run_speed,
        PHYSICS.gravity,
        COARSE.seconds,
        COARSE.pixels,
    )
    start = Body(rng.randrange(50, 155, 5), rng.randrange(70, 155, 5), vx, rng.randrange(-400, 140, 20))
    end, states = start, []
    steps = [
        f"In each action, x changes by {num(vx * seconds)}, "
        f"and gravity adds {num(gravity * seconds)} to the y speed."
    ]
    for number in 1, 2:
        dy, vy = map(round, fall(end.vy, gravity, PHYSICS.fall_speed, seconds))
        steps.append(
            f"In action {number}, the average speed moves y by "
            f"({num(end.vy)} + {signed(vy)}) / 2 × {seconds} = {num(dy)}."
        )
        states.append(end := Body(end.x + round(vx * seconds), end.y + dy, vx, vy))
    if not (end.x % pixels and end.y % pixels):  # it would be on the edge of a bucket
        return None
    column, row = end.x // pixels, end.y // pixels

    def draw_given(pen: Pen) -> None:
        pen.view(Box.around((start.x, start.y - 10), 110, 140))
        pen.dot(start[:2], "mover", size=5, key="player's center")
        pen.normal(start[:2], start[2:4], key="its direction")

    def draw_answer(pen: Pen) -> None:
        pen.box([pixels * it for it in (column, row, column + 1, row + 1)], "right", key="bucket")
        pen.path(points := [it[:2] for it in (start, *states)])
        pen.dots(points[1:], size=2.5)

    return Question(
        f"A player in mid-air is at {nums(start[:2])}, with velocity {nums(start[2:4])} px/s. Its sideways "
        f"speed stays the same, and gravity is {num(gravity)} px/s². The search plays two actions of "
        f"{seconds} s each, moving by the average speed. For a bucket, it divides x and y by {pixels}, and "
        "rounds down.",
        start[:4],
        draw_given,
        draw_answer,
        Table(
            ["The state after", "x", "y", "Speed in x", "Speed in y"],
            [[f"Action {number}", *map(num, state[:4])] for number, state in enumerate(states, 1)],
        ),
        {"The two position numbers of the last state's bucket, as (x, y)": nums((column, row))},
        [
            *steps,
            f"{num(end.x)} / {pixels} rounds down to {num(column)}, and {num(end.y)} / {pixels} to "
            f"{num(row)}. The bucket is only a label, so the state keeps its true position.",
        ],
    )
