"""Lesson 04's quiz question: the slab times of two rays."""

from random import Random

from lessons_lib.collision import (
    Vec,
    slab_test,
    sweep_circle,
)
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import (
    Question,
    Table,
    box_words,
    corner_of,
    is_multiple,
    some_brick,
    some_signs,
    view_around,
)
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    brick, (sign_x, sign_y) = some_brick(rng), (signs := some_signs(rng))
    start = corner_of(brick, signs) + (sign_x * rng.randrange(10, 50, 10), sign_y * rng.randrange(10, 50, 10))
    lengths = 20, 40, 50, 100, 200
    motions = {name: Vec(-sign_x * rng.choice(lengths), -sign_y * rng.choice(lengths)) for name in "AB"}
    times = {name: slab_test(start, motion, brick) for name, motion in motions.items()}
    hits = {name: hit for name, motion in motions.items() if (hit := sweep_circle(start, motion, 0, brick))}
    # A graze, a sharp corner or an arrival at t = 1 would test a convention, and not the method.
    if len(hits) != 1 or any(len({*it.x, *it.y, 1}) < 5 or max(*it.x, *it.y) > 3 for it in times.values()):
        return None
    [(winner, hit)] = hits.items()
    point, steps = start + motions[winner] * hit.t, []
    if not all(is_multiple(value, 1) for value in point):
        return None
    for name, motion in motions.items():
        for axis, at, by, sides in zip("xy", start, motion, (brick[::2], brick[1::2]), strict=True):
            sums = (f"{num(side - at)} / {num(by)}" for side in sorted(sides, reverse=by < 0))
            steps.append(f"{name} in {axis}, (side − start) / motion: {' and '.join(sums)}.")
    [miss] = [times[name].both for name in motions if name != winner]
    why = "leaves one slab before it enters the other" if miss.empty else "would arrive after t = 1"

    def draw_given(pen: Pen) -> None:
        view_around(pen, [*brick.corners, start], 20)
        pen.brick(brick, key="brick")
        pen.dot(start, "mover", key="start")

    def draw_answer(pen: Pen) -> None:
        for name, motion in motions.items():
            pen.arrow(start, start + motion, "right" if name == winner else "wrong", key=name)
        pen.dot(point)

    return Question(
        f"The brick is {box_words(brick)}. Two rays start at {nums(start)}. In one frame, ray A moves by "
        f"{nums(motions['A'])}, and ray B by {nums(motions['B'])}. "
        "Use the slab test to find the one that hits in this frame.",
        (brick, start),
        draw_given,
        draw_answer,
        Table(
            ["Ray", "Enters x", "Leaves x", "Enters y", "Leaves y", "Later entry", "Earlier exit"],
            [[name, *map(num, (*it.x, *it.y, *it.both))] for name, it in times.items()],
        ),
        {
            "The ray that hits": winner,
            "The point where it hits": nums(point),
            "The t of the hit": num(hit.t),
        },
        [
            *steps,
            f"{winner} hits at {nums(start)} + {num(hit.t)} × {nums(motions[winner])}. The other {why}.",
        ],
    )
