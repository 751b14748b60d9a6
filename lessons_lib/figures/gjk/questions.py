"""Lesson 21's quiz question: the first round of GJK."""

from random import Random

from lessons_lib.collision import Vec
from lessons_lib.collision.gjk import nearest_on_edge, support
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.polygon_scenery import draw_pair
from lessons_lib.figures.shared.question import Question, Table, is_multiple, view_around
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    a, b = (some_triangle(rng, left) for left in rng.sample((0, 5), 2))
    first = b[0] - a[0]
    from_a, from_b = support(a, first), support(b, -first)
    corner = from_b - from_a
    edge = corner - first
    share = -first.dot(edge) / (edge.dot(edge) or 1)
    readings = [[point.dot(way) for point in shape] for shape, way in ((a, first), (b, -first))]
    if not (0 < share < 1 and is_multiple(share, 0.05)) or any(it.count(max(it)) > 1 for it in readings):
        return None
    nearest = nearest_on_edge(first, corner)

    def draw_given(pen: Pen) -> None:
        view_around(pen, [(0, 0), (9, 6)], 1)
        draw_pair(pen, a, b)
        pen.dots([a[0], b[0]], key="first corners")

    def draw_answer(pen: Pen) -> None:
        pen.arrow(a[0], b[0], "guide", key="first point")
        pen.arrow(from_a, from_b, "motion", key="new corner")
        pen.arrow(tail := a[0] + (from_a - a[0]) * share, tail + nearest, "right", key="nearest")

    return Question(
        f"Shape a has corners {', '.join(map(nums, a))}. Shape b has corners {', '.join(map(nums, b))}. "
        f"GJK starts its simplex at b's first corner minus a's, which is {nums(first)}. "
        "Do one round: look toward the origin, and add the support point of b − a.",
        (a, b),
        draw_given,
        draw_answer,
        Table(
            ["Shape", "Direction", "Its corners' dot products", "Support point"],
            [
                ["b", nums(-first), ", ".join(map(num, readings[1])), nums(from_b)],
                ["a", nums(first), ", ".join(map(num, readings[0])), nums(from_a)],
            ],
        ),
        {
            "The new corner of the simplex": nums(corner),
            "The simplex's nearest point to the origin after this round, as (x, y)": nums(nearest),
        },
        [
            f"Toward the origin is {nums(-first)}. Take b's farthest corner that way, "
            "and a's the opposite way.",
            f"The new corner is {nums(from_b)} − {nums(from_a)} = {nums(corner)}, "
            f"so the edge runs by {nums(edge)}.",
            f"The origin falls along it at a share of {nums(-first)} · edge / (edge · edge) = "
            f"{num(-first.dot(edge))} / {num(edge.dot(edge))} = {num(share)}.",
            f"So the nearest point is {nums(first)} + {num(share)} × {nums(edge)} = {nums(nearest)}.",
        ],
    )


def some_triangle(rng: Random, left: int) -> tuple[Vec, ...]:
    """Its corners are on three sides of a square, so they are never in line."""
    top, (i, j, k) = rng.randrange(3), rng.choices((1, 2, 3), k=3)
    corners = rng.sample([(i, 0), (4, j), (k, 4), (0, j)], 3)
    return tuple(Vec(left + x, top + y) for x, y in corners)
