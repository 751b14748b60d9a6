"""Lesson 07's quiz question: two bounces in one frame."""

from random import Random

from lessons_lib.collision import Box, Vec, advance_ball
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, box_words, corner_of, some_signs
from lessons_lib.figures.shared.words import num, nums

RADIUS = 5


def question(rng: Random) -> Question | None:
    room, signs = Box(0, 0, rng.randrange(80, 130, 10), rng.randrange(60, 90, 10)), some_signs(rng)
    velocity = Vec(signs[0] * rng.choice((40, 50, 60, 80, 100)), signs[1] * rng.choice((20, 40, 50, 60)))
    inside, (to_x, to_y) = room.grown(-RADIUS), rng.sample(range(1, 10), 2)  # in tenths of a frame
    start = corner_of(inside, signs) - (velocity.x * to_x / 10, velocity.y * to_y / 10)
    if inside.grown(-1).nearest_point(start) != start:
        return None
    walls = [
        room.moved(by) for by in ((room.width, 0), (-room.width, 0), (0, room.height), (0, -room.height))
    ]
    flight = advance_ball(start, velocity, RADIUS, walls, 1)
    if len(flight.contacts) != 2:
        return None
    first, second = flight.contacts
    points, times = [start, first.center, second.center, flight.center], [0, first.time, second.time, 1]
    rows, steps = [], [f"The center turns {RADIUS} px before each wall, so it stays in {box_words(inside)}."]
    for leg, axis in enumerate((to_y < to_x, to_x < to_y, None)):
        takes, motion = times[leg + 1] - times[leg], points[leg + 1] - points[leg]
        rows.append(
            [str(leg + 1), nums(motion / takes), num(takes), nums(points[leg + 1]), num(1 - times[leg + 1])]
        )
        steps.append(
            f"Leg 3 meets nothing, so it uses all the time that is left, which is {num(takes)}."
            if axis is None
            else f"Leg {leg + 1} reaches {'xy'[axis]} = {num(points[leg + 1][axis])} after "
            f"{num(abs(motion[axis]))} / {num(abs(velocity[axis]))} = {num(takes)} of a frame. "
            f"The bounce flips the velocity's {'xy'[axis]}."
        )

    def draw_given(pen: Pen) -> None:
        pen.view(room.grown(6))
        pen.box(room, "brick", fill=0, width=3, key="walls")
        pen.ball(start, RADIUS, key="ball, at the start")

    def draw_answer(pen: Pen) -> None:
        pen.path(points, key="path")
        pen.balls(points[1:], RADIUS, "ghost")

    return Question(
        f"A ball of radius {RADIUS} bounces inside the room {box_words(room)}. It starts at {nums(start)}, "
        f"with velocity {nums(velocity)} px a frame. Follow it from contact to contact for one frame.",
        (room, start),
        draw_given,
        draw_answer,
        Table(["Leg", "Velocity", "Takes", "Ends at", "Time left"], rows),
        {"The ball's center at the end of the frame, as (x, y)": nums(flight.center)},
        steps,
    )
