"""Lesson 22's quiz question: two balls that meet head-on."""

from random import Random

from lessons_lib.collision import Ball, Vec
from lessons_lib.collision.balls import collide
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, is_multiple, signed
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    (mass_a, mass_b), e = rng.sample((1, 2, 4, 5, 10), 2), rng.choice((0, 0.2, 0.5, 0.8, 1))
    speed_a, speed_b = rng.randrange(20, 160, 10), rng.randrange(-100, 70, 10)
    closing, from_one = speed_a - speed_b, 1 / mass_a + 1 / mass_b
    impulse = (1 + e) * closing / from_one
    if closing < 20 or not (is_multiple(impulse, mass_a) and is_multiple(impulse, mass_b)):
        return None
    a = Ball(Vec(-10, 0), Vec(speed_a, 0), 10, mass_a)
    b = Ball(Vec(10, 0), Vec(speed_b, 0), 10, mass_b)
    new_a, new_b = (velocity.x for velocity in collide(a, b, e))

    def draw_speeds(pen: Pen, speeds: tuple[float, float], y: float, role: str, key: str) -> None:
        for x, speed in zip((-22, 22), speeds, strict=True):
            pen.arrow((x - speed / 10, y), (x + speed / 10, y), role, key=key)
            pen.write((x, y - 5), num(speed), role, size=13)

    def draw_given(pen: Pen) -> None:
        pen.view((-50, -28, 50, 28), x="", y="", x_ticks=False, y_ticks=False)
        for ball, name, role, side in (a, "A", "mover", -1), (b, "B", "brick", 1):
            pen.ball(ball.center, ball.radius, role)
            pen.write(ball.center, name, size=14)
            pen.write((side * 35, 0), f"mass {num(ball.mass)}", size=13)
        draw_speeds(pen, (speed_a, speed_b), -16, "motion", "velocity before")

    def draw_answer(pen: Pen) -> None:
        draw_speeds(pen, (new_a, new_b), 22, "right", "after")

    return Question(
        f"Ball A has mass {mass_a} and velocity {speed_a}. It runs head-on into ball B, which has mass "
        f"{mass_b} and velocity {num(speed_b)}. Positive is to the right, and the restitution is e = {e}.",
        (a, b),
        draw_given,
        draw_answer,
        Table(
            ["Step", "Result"],
            [
                ["The closing speed", num(closing)],
                ["The change that it needs", num((1 + e) * closing)],
                ["The change from an impulse of 1", num(from_one)],
                ["The impulse", num(impulse)],
            ],
        ),
        {"The new velocities of A and of B": nums((new_a, new_b))},
        [
            f"They close at {speed_a} − {signed(speed_b)} = {closing}, so the impulse is "
            f"(1 + {e}) × {closing} / (1/{mass_a} + 1/{mass_b}) = {num(impulse)}.",
            f"A loses it: {speed_a} − {num(impulse)} / {mass_a} = {num(new_a)}.",
            f"B gains it: {num(speed_b)} + {num(impulse)} / {mass_b} = {num(new_b)}.",
            f"The total momentum is {num((a.momentum + b.momentum).x)}, both before and after.",
        ],
    )
