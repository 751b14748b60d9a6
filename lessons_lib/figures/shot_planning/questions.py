"""Lesson 14's quiz question: which shots a lower bound prunes."""

from dataclasses import replace
from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, yes_or_no
from lessons_lib.figures.shared.words import count
from lessons_lib.games.breakout import parse_board
from lessons_lib.games.breakout.planning import lower_bound


def question(rng: Random) -> Question | None:
    rows, power = ["".join(rng.choices(".12345", k=4)) for _ in range(2)], rng.randrange(4, 9)
    if sum(int(it) for it in "".join(rows) if it != ".") <= 2 * power:
        return None
    board, taken = parse_board("\n".join(rows), power=power), rng.randrange(1, 5)
    layout, total, known = board.layout, board.hit_points, taken + lower_bound(board) + 1
    # The bound only counts bits, so it does not matter which ones a shot takes.
    bounds = {
        damage: lower_bound(replace(board, mask=board.mask >> damage)) for damage in range(1, power + 1)
    }
    least = min(damage for damage, bound in bounds.items() if taken + 1 + bound < known)
    if least == 1:
        return None
    spare, bricks = bounds[least], layout.boxes[: len(layout.cells)]

    def draw_given(pen: Pen) -> None:
        pen.view((-5, -15, 165, 70), x="", y="", x_ticks=False, y_ticks=False)
        pen.boxes([brick.grown(-1) for brick in bricks], key="brick, with its hit points")
        pen.write_all([it.center for it in bricks], map(str, layout.strengths[: len(bricks)]), size=16)

    def draw_answer(pen: Pen) -> None:
        pen.write((80, 55), f"{total} = {least} now + {spare} × {power} later", "right", size=14)

    return Question(
        f"After {count(taken, 'shot')}, the board looks like this. No shot takes more than {power} hit "
        "points, which gives a lower bound on the shots still needed. You already know a whole plan of "
        f"{known} shots, so you prune every state that cannot lead to a shorter one.",
        layout.rows,
        draw_given,
        draw_answer,
        Table(
            ["The next shot's damage", "Hit points left", "Lower bound", "Shots in all, at least", "Pruned?"],
            [
                [*map(str, (it, total - it, bounds[it], taken + 1 + bounds[it])), yes_or_no(it < least)]
                for it in sorted(rng.sample(list(bounds), 3))
            ],
        ),
        {"The least damage that the next shot must do, so that it is not pruned": str(least)},
        [
            f"The board has {total} hit points. A better plan has at most {known - 1} shots.",
            f"The next shot is number {taken + 1}, so at most {spare} can follow it. They take at most "
            f"{spare} × {power} = {spare * power} hit points.",
            f"So the next shot must take at least {total} − {spare * power} = {least}.",
        ],
    )
