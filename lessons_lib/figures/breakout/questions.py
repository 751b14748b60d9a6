"""Lesson 08's quiz question: the angle off the paddle."""

import math
from random import Random

from lessons_lib.collision import Box, Vec
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, signed
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.breakout.paddle import MAX_ANGLE, paddle_bounce

RADIUS, LANDING_Y = 5, 100


def question(rng: Random) -> Question | None:
    middle, reach, frames = (
        rng.randrange(100, 310, 10),
        rng.choice((20, 30, 40, 50, 60)),
        rng.randrange(4, 11),
    )
    aside = reach * rng.choice((-1, 1)) * rng.choice((10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90)) / 100
    landing, velocity = Vec(middle + aside, LANDING_Y), Vec(rng.randrange(-8, 9), rng.choice((4, 5, 6, 8)))
    if aside % 1 or not velocity.x:
        return None
    start, offset = landing - velocity * frames, aside / reach
    leaving = paddle_bounce(offset, velocity.length)
    angle = math.degrees(math.atan2(leaving.x, -leaving.y))

    def draw_given(pen: Pen) -> None:
        pen.view((min(middle - 85, start.x - 10), 10, max(middle + 85, start.x + 10), LANDING_Y + 18))
        pen.brick(Box.around((middle, LANDING_Y + RADIUS + 3), 2 * reach, 6), key="paddle")
        pen.ball(start, RADIUS, key="ball, at the start")

    def draw_answer(pen: Pen) -> None:
        pen.path([start, landing])
        pen.ball(landing, RADIUS, "ghost")
        pen.arrow(landing, landing + leaving.unit() * 40, "right", key="it leaves")

    return Question(
        f"A paddle {2 * reach} px wide has its center at x = {middle}. A ball starts at {nums(start)}, and "
        f"moves by {nums(velocity)} each frame. It hits the paddle when its center reaches y = {LANDING_Y}. "
        f"The paddle's very ends send a ball off at {MAX_ANGLE}° from straight up.",
        (middle, reach, start),
        draw_given,
        draw_answer,
        Table(
            ["Step", "Result"],
            [
                ["Frames until it lands", str(frames)],
                ["Its x then", num(landing.x)],
                ["The offset", num(offset)],
            ],
        ),
        {"Its angle off the paddle, in degrees from straight up (left is negative)": num(angle)},
        [
            f"The ball lands after ({LANDING_Y} − {num(start.y)}) / {num(velocity.y)} = {frames} frames, at "
            f"x = {num(start.x)} + {frames} × {signed(velocity.x)} = {num(landing.x)}.",
            f"The paddle reaches {reach} px each way, "
            f"so the offset is ({num(landing.x)} − {middle}) / {reach}.",
            "The paddle is not a mirror, so only the offset matters: "
            f"{num(offset)} × {MAX_ANGLE}° = {num(angle)}°.",
        ],
    )
