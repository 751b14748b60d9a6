"""Lesson 05's quiz question: a bounce off a tilted wall."""

from random import Random

from lessons_lib.collision import Vec, reflect
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, is_multiple, signed, some_signs
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    signs, (across, down) = some_signs(rng), rng.sample((3, 4), 2)
    arrow = Vec(signs[0] * across, signs[1] * down) * rng.choice((8, 10, 12, 20))
    normal, velocity = arrow.unit(), Vec(rng.randrange(-100, 105, 5), rng.randrange(-100, 105, 5))
    amount = velocity.dot(normal)
    part, bounce = normal * amount, reflect(velocity, arrow)
    slide = velocity - part
    if amount > -19 or slide.length < 19 or not is_multiple(amount, 5):
        return None

    def draw_given(pen: Pen) -> None:
        reach = max(velocity.length, arrow.length) * 1.15
        along = Vec(-normal.y, normal.x) * 4 * reach
        pen.view((-reach, -reach, reach, reach), x="x", y="y")
        pen.polygon(
            [along, -along, -along - normal * 4 * reach, along - normal * 4 * reach], "brick", key="wall"
        )
        pen.arrow(-velocity, (0, 0), key="v")
        pen.arrow((0, 0), arrow, "ink", dash=(4, 3), key="out of the wall")

    def draw_answer(pen: Pen) -> None:
        pen.arrow((0, 0), bounce, "right", key="bounce")

    return Question(
        f"A ball with velocity v = {nums(velocity)} meets a tilted wall. The arrow {nums(arrow)} "
        "points straight out of the wall. Work out the bounce.",
        (velocity, arrow),
        draw_given,
        draw_answer,
        Table(
            ["Step", "Result"],
            [
                ["The normal n, 1 long", nums(normal)],
                ["How much of v lies along it: v · n", num(amount)],
                ["That part, as an arrow", nums(part)],
            ],
        ),
        {
            "The velocity if the ball only slides": nums(slide),
            "The velocity after the bounce, as (x, y)": nums(bounce),
        },
        [
            f"The arrow is {num(arrow.length)} long, so n = {nums(arrow)} / {num(arrow.length)}.",
            f"v · n = {num(velocity.x)} × {signed(normal.x)} + {signed(velocity.y)} × {signed(normal.y)}.",
            f"Take away the part along the normal, and the ball slides: {nums(velocity)} − {nums(part)}.",
            f"Take it away again, and the ball bounces: {nums(slide)} − {nums(part)}.",
        ],
    )
