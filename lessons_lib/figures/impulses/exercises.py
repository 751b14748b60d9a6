"""Lesson 22's exercises."""

from collections.abc import Sequence
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec
from lessons_lib.collision.balls import Ball, collide
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both, view_around
from lessons_lib.figures.shared.sampling import random_point
from lessons_lib.figures.shared.words import num, nums

STILL = Vec(0, 0)


def pair(
    offset: tuple[float, float], one: Any = STILL, other: Any = STILL, mass: float = 1
) -> tuple[Ball, Ball]:
    return Ball((0, 0), one, 10), Ball(offset, other, 10, mass)


def random_pair(random: Random, gaps: Sequence[float] = (0, -0.5, -3)) -> tuple[Ball, Ball]:
    """The gap between them is one of `gaps`. A negative gap is an overlap."""
    x, y = random.choice([(5, 0), (0, 5), (3, 4), (4, 3)])
    distance, center = random.choice([10, 15, 20, 40]), random_point(random)
    offset = Vec(x * random.choice([1, -1]), y * random.choice([1, -1])) * distance / 5
    radius, masses = random.randint(2, distance - 5), random.choices([0.5, 1, 2, 3, 4, 7.5, 20], k=2)
    return (
        Ball(center, random_point(random), radius, masses[0]),
        Ball(center + offset, random_point(random), distance - radius - random.choice(gaps), masses[1]),
    )


def draw_pair(pen: Pen, a: Ball, b: Ball) -> None:
    reach = max(a.velocity.length, b.velocity.length, 20) * 1.2
    view_around(pen, *(Box.around(it.center, 2 * reach, 1.4 * reach) for it in (a, b)), margin=0)
    for ball, name in (a, "a"), (b, "b"):
        pen.ball(ball.center, ball.radius, fill=0.12)
        pen.arrow(ball.center - ball.velocity, ball.center, "guide", key="velocity, before")
        pen.label(ball.center + (0, ball.radius), f"{name}, mass {num(ball.mass)}", side="below")


def draw_velocities(pen: Pen, start: Vec, yours: Any, right: Any, gap: float = 3) -> None:
    """Each in a lane of its own, because they often lie along one line."""
    lanes = {"wrong": start - (0, gap), "right": start + (0, gap)}
    draw_both(yours, right, lambda way, role, key: pen.arrow(lanes[role], lanes[role] + way, role, key=key))


def both(answer: Any) -> str:
    return " and ".join(map(nums, answer))


def stuck_together(a: Ball, b: Ball) -> Vec:
    return (a.momentum + b.momentum) / (a.mass + b.mass)


def draw_lump(pen: Pen, yours: Any, right: Vec, a: Ball, b: Ball) -> None:
    draw_pair(pen, a, b)
    draw_velocities(pen, (a.center + b.center) / 2, yours, right)
    say_both(pen, nums(yours), nums(right))


def bounce_even_if_parting(a: Ball, b: Ball) -> tuple[Vec, Vec]:
    if (a.velocity - b.velocity).dot(b.center - a.center) > 0:
        return collide(a, b)
    one, other = collide(a.with_velocity(-a.velocity), b.with_velocity(-b.velocity))
    return -one, -other


def bounce_unless_same_way(a: Ball, b: Ball) -> tuple[Vec, Vec]:
    return (a.velocity, b.velocity) if a.velocity.dot(b.velocity) > 0 else bounce_even_if_parting(a, b)


def draw_bounce(pen: Pen, yours: Any, right: Any, a: Ball, b: Ball) -> None:
    draw_pair(pen, a, b)
    draw_velocities(pen, a.center, yours[0], right[0])
    draw_velocities(pen, b.center, yours[1], right[1], gap=7)
    say_both(pen, both(yours), both(right))


def parted(a: Ball, b: Ball, share: float, least: float = 0) -> tuple[Vec, Vec]:
    """The centers once `a` has made this share of the move."""
    offset = b.center - a.center
    move = offset.unit() * max(a.radius + b.radius - offset.length, least)
    return a.center - move * share, b.center + move * (1 - share)


def part_balls(a: Ball, b: Ball) -> tuple[Vec, Vec]:
    return parted(a, b, b.mass / (a.mass + b.mass))


def draw_parting(pen: Pen, yours: Any, right: Any, a: Ball, b: Ball) -> None:
    draw_pair(pen, a.with_velocity(STILL), b.with_velocity(STILL))

    def draw(centers: Any, role: str, key: str) -> None:
        for ball, center in zip((a, b), centers, strict=True):
            pen.ball(center, ball.radius, role, fill=0, key=key)

    draw_both(yours, right, draw)
    say_both(pen, both(yours), both(right))


# fmt: off
EXERCISES = [
    Exercise.of(stuck_together, [
        Case("two equal lumps", pair((20, 0), (40, 0)),
             "The momentum is (40, 0) before and after. Afterwards, a mass of 2 carries it."),
        Case("a heavy lump at rest", pair((20, 0), (40, 0), mass=3),
             "The momentum is (40, 0) before and after. Afterwards, a mass of 4 carries it."),
        Case("two lumps that cross", pair((12, 16), (40, 0), (0, -20), mass=3),
             "Both bring momentum: (40, 0) and (0, −60). They stick, so the normal plays no part."),
    ],
        returns="a velocity, (vx, vy)",
        random_case=random_pair,
        draw=draw_lump,
        mistakes={
            lambda a, b: (a.velocity + b.velocity) / 2: "That is the plain average of the velocities. "
            "The heavier lump should count for more.",
            lambda a, b: (
                a.momentum + b.momentum
            ): "That is the momentum. Divide it by the mass that carries it.",
        },
    ),
    Exercise("bounce_pair", lambda a, b: collide(a, b), [
        Case("one ball catching another up", pair((20, 0), (30, 0), (10, 0)),
             "Both move the same way, but the gap is closing at 20. Equal masses swap their velocities."),
        Case("two balls that are already parting", pair((18, 0), (-20, 0), (20, 0)),
             "They overlap, but the gap is opening. Their velocities must not change."),
        Case("a head-on hit", pair((20, 0), (20, 0), (-20, 0), mass=3),
             "The gap is closing at 40, so the impulse is 60."),
        Case("a very gentle touch", pair((0, 20), (0, 0.5)), "However slowly the gap closes, it is a hit."),
        Case("b runs into a", pair((20, 0), STILL, (-20, 0)),
             "Ball a is still, but the gap is closing at 20. The closing speed needs both velocities."),
        Case("b gets away", pair((20, 0), (10, 0), (30, 0)),
             "Ball a moves towards b, but the gap is opening. The closing speed needs both velocities."),
        Case("a deep overlap", pair((10, 0), (20, 0)),
             "Equal masses swap their velocities, however deep the overlap. The normal must be 1 long."),
    ],
        returns="two velocities, ((vx, vy), (vx, vy))",
        without=["collide", "advance_balls"],
        random_case=random_pair,
        draw=draw_bounce,
        mistakes={
            bounce_unless_same_way: "You ask whether they move the same way. That does not say whether "
            "the gap between them is closing.",
            bounce_even_if_parting: "You bounce balls that are already parting, "
            "which pulls them together again.",
        },
    ),
    Exercise.of(part_balls, [
        Case("two equal balls", pair((12, 0)), "They overlap by 8. Each moves 4, away from the other."),
        Case("a heavy ball", pair((12, 0), mass=3),
             "They overlap by 8. Ball b is three times as heavy, so it moves a third as far as a."),
        Case("two balls that are apart", pair((25, 0)), "They do not overlap, so neither moves."),
        Case("a slanting overlap", pair((6, 8)), "They overlap by 10, along the normal (0.6, 0.8)."),
        Case("a tiny overlap", pair((0, 19.5)), "They overlap by 0.5, and that counts too."),
        Case("a small ball and a large one", (Ball((0, 0), STILL, 4), Ball((15, 0), STILL, 13)),
             "Each ball has its own radius. These add up to 17, so they overlap by 2."),
    ],
        returns="two centers, ((x, y), (x, y))",
        random_case=lambda random: random_pair(random, [-15, -5, -0.5, 0, 0.5, 4]),
        draw=draw_parting,
        mistakes={
            lambda a, b: parted(a, b, 0.5): "You move both equally far. The heavier ball should move less.",
            lambda a, b: parted(a, b, a.mass / (a.mass + b.mass)): "You move the heavier ball farther. "
            "Each ball's share comes from the other one's mass.",
            lambda a, b: parted(a, b, b.mass / (a.mass + b.mass), -1e9): "You pull together balls that are "
            "apart. Leave them where they are.",
        },
    ),
]
# fmt: on
