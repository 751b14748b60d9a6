"""Lesson 03's quiz question: grow a brick for a box and for a ball."""

from random import Random

from lessons_lib.collision import Box, Vec, boxes_overlap, circle_overlaps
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

TRIANGLES = (3, 4), (6, 8), (9, 12), (5, 12), (8, 15), (12, 16)  # whose long sides are whole too
OPTIONS = "Neither", "Only the box", "Only the ball", "Both"


def question(rng: Random) -> Question | None:
    brick, width, height = some_brick(rng), rng.randrange(8, 32, 2), rng.randrange(8, 32, 2)
    grown, signs = brick.grown(width / 2, height / 2), some_signs(rng)
    across, down = rng.sample(rng.choice(TRIANGLES), 2)
    point = corner_of(brick, signs) + (signs[0] * across, signs[1] * down)
    nearest = brick.nearest_point(point)
    distance = (point - nearest).length
    radius = distance + rng.choice((-2, -1, 1, 2))
    box_hits, ball_hits = (
        boxes_overlap(Box.around(point, width, height), brick),
        circle_overlaps(point, radius, brick),
    )
    if width == height or radius <= max(across, down) or (not box_hits and rng.random() < 0.6):
        return None
    mover, ball = (
        Box.around((brick.left - 45, brick.top - 10), width, height),
        (brick.left - 45, brick.top + 35),
    )

    def draw_given(pen: Pen) -> None:
        view_around(pen, [*brick.grown(22).corners, *mover.corners, Vec(*ball) + (-radius, radius)], 5)
        pen.brick(brick, key="brick")
        pen.box(mover, key="the two movers")
        pen.ball(ball, radius)
        pen.dots([mover.center, ball], size=2.5)

    def draw_answer(pen: Pen) -> None:
        pen.box(grown, "grown", fill=0, dash=(5, 3), key="for the box")
        pen.rounded(brick, radius, key="for the ball")
        pen.dot(point)
        pen.label(point, "C")

    return Question(
        f"The brick is {box_words(brick)}. One mover is a box, {width} wide and {height} high. The other is "
        f"a ball of radius {num(radius)}. Grow the brick for each. Then put each "
        f"mover's center at C = {nums(point)}.",
        (brick, mover, radius),
        draw_given,
        draw_answer,
        Table(
            ["Mover", "The smallest box around the grown brick"],
            [
                ["Box", box_words(grown)],
                ["Ball", box_words(brick.grown(radius))],
            ],
        ),
        {
            "The brick's nearest point to C": nums(nearest),
            "Its distance from C": num(distance),
            "Which of the movers overlap the brick at C?": OPTIONS[box_hits + 2 * ball_hits],
        },
        [
            f"The box grows the brick by its halves: {num(width / 2)} in x, and {num(height / 2)} in y.",
            f"C is {across} beyond the brick in x, and {down} in y: "
            f"{'inside' if box_hits else 'not inside'} that.",
            f"The ball grows it by {num(radius)}, with round corners. The distance is "
            f"√({across}² + {down}²) = {num(distance)}: {'less' if ball_hits else 'more'} than the radius.",
        ],
        OPTIONS,
    )
