"""Lesson 02's quiz question: a ball's substeps."""

from random import Random

from lessons_lib.collision import (
    Box,
    Vec,
    circle_overlaps,
    detect_discrete,
    detect_substeps,
    sweep_circle,
)
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import (
    Question,
    Table,
    yes_or_no,
)
from lessons_lib.figures.shared.words import num


def question(rng: Random) -> Question | None:
    left, radius, substeps = rng.randrange(0, 65, 5), rng.choice((2, 3, 4, 5, 6, 10)), rng.choice((4, 5))
    brick, way = Box(left, -20, left + rng.choice((4, 6, 10, 15, 20)), 20), rng.choice((-1, 1))
    zone, motion = brick.grown(radius), Vec(way * rng.choice((40, 60, 80, 100, 120)), 0)
    start = Vec((zone.left if way > 0 else zone.right) - motion.x * rng.randrange(3, 18) / 20, 0)
    hit = sweep_circle(start, motion, radius, brick)
    if hit is None or start.x % 5:
        return None
    places = {look / substeps: start + motion * look / substeps for look in range(1, substeps + 1)}
    seen, gap = detect_substeps(start, motion, radius, brick, substeps), hit.t * motion.length

    def draw_given(pen: Pen) -> None:
        xs = start.x - way * 15, start.x + way * 135
        pen.view((min(xs), -25, max(xs), 25), y="", y_ticks=False)
        pen.brick(brick, key="brick")
        pen.ball(start, radius, key="ball, at the start")

    def draw_answer(pen: Pen) -> None:
        pen.band("x", zone.left, zone.right, "grown", width=1, key="danger zone")
        pen.balls(places.values(), radius, "ghost", key="substeps")

    return Question(
        f"A ball of radius {radius} starts at x = {num(start.x)}, and moves by {num(motion.x)} along x in "
        f"one frame. A brick in its way runs from x = {left} to {num(brick.right)}. "
        f"Test it at {substeps} substeps, and then find the exact contact.",
        (brick, start, radius),
        draw_given,
        draw_answer,
        Table(
            ["t", *map(num, places)],
            [
                ["The center's x", *(num(place.x) for place in places.values())],
                [
                    "Overlap?",
                    *(yes_or_no(circle_overlaps(place, radius, brick)) for place in places.values()),
                ],
            ],
        ),
        {
            "The danger zone for the center": f"{num(zone.left)} to {num(zone.right)}",
            "Does the discrete test, with no substeps, find a hit?": yes_or_no(
                detect_discrete(start, motion, radius, brick)
            ),
            "The t that the substeps report, if any": "none" if seen is None else num(seen),
            "The exact t of the first contact, from 0 to 1": num(hit.t),
        },
        [
            f"The zone is the brick, with {radius} more at each end. Its very edge is touching, not overlap.",
            f"Each substep moves by {num(motion.x)} / {substeps} = {num(motion.x / substeps)}.",
            "The discrete test sees only the end of the step, at t = 1.",
            f"The center reaches the zone after {num(gap)} px, so t = {num(gap)} / {num(motion.length)}.",
        ],
    )
