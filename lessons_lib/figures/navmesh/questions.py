"""Lesson 16's quiz question: what the next portal does to the funnel."""

from random import Random

from lessons_lib.collision import Vec
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, signed
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.search.funnel import funnel_steps, turn

OUTCOMES = {
    "Only the left edge moves in": "The new left end is inside the funnel, but the new right end is not.",
    "Only the right edge moves in": "The new right end is inside the funnel, but the new left end is not.",
    "Both edges move in": "Both new ends are inside the funnel, so it narrows from both sides.",
    "The path bends left": "Even the new right end is left of the left edge, so the portal is hidden.",
    "The path bends right": "Even the new left end is right of the right edge, so the portal is hidden.",
}


def question(rng: Random) -> Question | None:
    apex, near, far = Vec(rng.randrange(3), rng.randrange(3, 10)), rng.randrange(5, 9), rng.randrange(9, 14)
    top, new_top = rng.randrange(2, 9), rng.randrange(0, 11)
    left, right = Vec(near, top), Vec(near, top + rng.randrange(2, 5))
    ends = Vec(far, new_top), Vec(far, min(12, new_top + rng.randrange(1, 5)))
    crosses = [[turn(apex, edge, end) for edge in (left, right)] for end in ends]
    _, after, *_ = funnel_steps(apex, [(left, right), ends], ends[0])
    moved, bend = (after.left == ends[0], after.right == ends[1]), after.path[-1]
    happened = [moved == (True, False), moved == (False, True), all(moved), bend == left, bend == right]
    if not any(happened) or not all(crosses[0] + crosses[1]) or max(map(abs, crosses[0] + crosses[1])) > 40:
        return None
    if rng.random() > 0.4 ** sum(moved):  # or narrowing would be so common that it paid to guess
        return None
    outcome, a, b = list(OUTCOMES)[happened.index(True)], left - apex, ends[1] - apex

    def draw_given(pen: Pen) -> None:
        pen.view((-1, -1, 14, 13), x="x", y="y")
        pen.polygon([left, apex, right], "open", key="funnel")
        for point, name, side in (apex, "apex", "below"), (left, "left", "above"), (right, "right", "below"):
            pen.dot(point, size=3)
            pen.label(point, name, side=side)

    def draw_answer(pen: Pen) -> None:
        pen.lines([(edge, apex + (edge - apex) * 5) for edge in (left, right)])
        pen.path(ends, "route", key="next portal")

    return Question(
        f"A funnel has its apex at {nums(apex)}. Its left edge runs to {nums(left)}, and its right edge to "
        f"{nums(right)}. The next portal's left end is {nums(ends[0])}, and its right end is "
        f"{nums(ends[1])}. Use cross products to test those ends against the edges.",
        (apex, left, right),
        draw_given,
        draw_answer,
        Table(
            ["The portal's", "b, from the apex", "Cross product with the left edge", "With the right edge"],
            [
                [f"{name} end", nums(ends[n] - apex), *map(num, crosses[n])]
                for n, name in enumerate(("Left", "Right"))
            ],
        ),
        {
            "The arrows a, along the left edge and the right": f"{nums(a)} and {nums(right - apex)}",
            "What does this portal do to the funnel?": outcome,
        },
        [
            f"From the apex, the left edge is a = {nums(a)}, and the right edge is a = {nums(right - apex)}.",
            f"The left edge and the right end give {num(a.x)} × {signed(b.y)} − {signed(a.y)} × {num(b.x)} = "
            f"{num(crosses[1][0])}. Positive means right of the edge, and negative means left.",
            OUTCOMES[outcome],
        ],
        list(OUTCOMES),
    )
