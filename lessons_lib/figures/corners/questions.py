"""Lesson 06's quiz question: a hit on a corner."""

from random import Random

from lessons_lib.collision import (
    Box,
    Vec,
    sweep_circle,
)
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import (
    Question,
    Table,
    box_words,
    corner_of,
    some_brick,
    some_signs,
    view_around,
)
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    brick, signs, scale = some_brick(rng), some_signs(rng), rng.choice((1, 2, 3, 4))
    corner, radius, (aside, back) = corner_of(brick, signs), 5 * scale, rng.sample((3 * scale, 4 * scale), 2)
    outward, sideways = rng.sample((Vec(signs[0], 0), Vec(0, signs[1])), 2)
    length = rng.choice((20, 30, 40, 50, 60))
    along = back + length * rng.randrange(3, 10) / 10
    start, motion = corner + outward * along + sideways * aside, -outward * length
    hit = sweep_circle(start, motion, radius, brick)
    if hit is None or along < radius + 6:
        return None
    center = start + motion * hit.t

    def draw_given(pen: Pen) -> None:
        view_around(pen, [*brick.corners, *Box.around(start, 2 * radius, 2 * radius).corners], 10)
        pen.brick(brick, key="brick")
        pen.ball(start, radius, key="ball, at the start")
        pen.dot(corner, key="corner")

    def draw_answer(pen: Pen) -> None:
        pen.arrow(start, center)
        pen.ball(center, radius, "ghost", key="contact")
        pen.arrow(corner, center, "ink")

    return Question(
        f"A ball of radius {radius} starts at {nums(start)}, and moves by {nums(motion)} in one frame. "
        f"It hits the corner {nums(corner)} of the brick {box_words(brick)}. Find the contact.",
        (brick, start, radius),
        draw_given,
        draw_answer,
        Table(
            ["Distance", "In px"],
            [
                ["Along the ray, to the point nearest the corner", num(along)],
                ["Aside, from there to the corner", num(aside)],
                ["Back along the ray, to the contact", num(back)],
            ],
        ),
        {
            "The t of the contact": num(hit.t),
            "The normal, 1 long": nums(hit.normal),
            "The ball's center at the contact, as (x, y)": nums(center),
        },
        [
            f"From start to corner is {nums(corner - start)}. The direction is {nums(motion.unit())}.",
            f"Back = √({radius}² − {aside}²) = {back}, so t = ({num(along)} − {back}) / {length}.",
            f"The center is then at {nums(start)} + {num(hit.t)} × {nums(motion)} = {nums(center)}.",
            f"The normal runs from the corner to the center: {nums(center - corner)} / {radius}.",
        ],
    )
