"""Lesson 20's quiz question: the shortest push off a ramp."""

from random import Random

from lessons_lib.collision import Box, Polygon, Vec, push_apart
from lessons_lib.collision.separating_axes import shadow
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.polygon_scenery import draw_pair
from lessons_lib.figures.shared.question import Question, Table, box_words, some_signs, view_around
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    (sign_x, sign_y), (wide, high) = some_signs(rng), rng.sample((30, 40), 2)
    corner = Vec(
        rng.randrange(0, 30, 10) + wide * (sign_x < 0), rng.randrange(0, 30, 10) + high * (sign_y < 0)
    )
    ramp = corner, corner + (sign_x * wide, 0), corner + (0, sign_y * high)
    slope = Vec(high, sign_x * sign_y * wide) / 50  # the normal of the long edge
    place = corner + (sign_x * rng.randrange(10, 45, 5), sign_y * rng.randrange(10, 45, 5))
    box = Box.around(place, rng.choice((10, 20, 30)), rng.choice((10, 20)))
    rows, ways = [], []
    for name, axis in ("x", Vec(1, 0)), ("y", Vec(0, 1)), (nums(slope), slope):
        (a_low, a_high), (b_low, b_high) = shadow(box.corners, axis), shadow(ramp, axis)
        ways += [round(a_high - b_low), round(b_high - a_low)]
        rows.append(
            [name, f"{num(a_low)} to {num(a_high)}", f"{num(b_low)} to {num(b_high)}", *map(num, ways[-2:])]
        )
    least = min(ways)
    if least < 2 or ways.count(least) > 1 or not (push := push_apart(box, Polygon(ramp))):
        return None
    best, forward = divmod(ways.index(least), 2)

    def draw_given(pen: Pen) -> None:
        view_around(pen, [*ramp, *box.corners], 12)
        draw_pair(pen, box.corners, ramp)

    def draw_answer(pen: Pen) -> None:
        pen.box(box.moved(push), "right", fill=0, key="pushed")
        pen.arrow(box.center, box.center + push, "ink")

    return Question(
        f"Shape a is {box_words(box)}. Shape b is a ramp, with corners {nums(ramp[0])}, {nums(ramp[1])} and "
        f"{nums(ramp[2])}. Compare their shadows on three axes: x, y, "
        f"and the normal of the slope, {nums(slope)}.",
        (box, ramp),
        draw_given,
        draw_answer,
        Table(["Axis", "a's shadow", "b's shadow", "Push back", "Push forward"], rows),
        {"The shortest push that moves shape a clear of b, as (x, y)": nums(push)},
        [
            "A corner's reading is its dot product with the axis. "
            "A shadow runs from the lowest to the highest.",
            "To get clear, a goes back by its high end minus b's low end, or forward by b's high end minus "
            "its low end.",
            f"No axis has a gap. The smallest push is {least}, {'forward' if forward else 'back'} along "
            f"{rows[best][0]}, which is {nums(push)}.",
        ],
    )
