"""Lesson 01's quiz question: which move ends in an overlap?"""

from random import Random

from lessons_lib.collision import Box, Vec, boxes_overlap, push_out
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import (
    Question,
    Table,
    box_words,
    corner_of,
    some_brick,
    some_signs,
    view_around,
    yes_or_no,
)
from lessons_lib.figures.shared.words import num, nums


def question(rng: Random) -> Question | None:
    brick, size = some_brick(rng), (rng.choice((10, 20, 30)), rng.choice((10, 20, 30)))
    player = Box.around(
        corner_of(brick, signs := some_signs(rng)) + Vec(*signs) * rng.choice((20, 25, 30)), *size
    )
    left, top, right, bottom = map(int, brick.grown(15))
    moves = {
        name: Vec(rng.randrange(left, right + 1, 5), rng.randrange(top, bottom + 1, 5)) - player.center
        for name in "AB"
    }
    boxes = {name: player.moved(move) for name, move in moves.items()}
    hits = [name for name, box in boxes.items() if boxes_overlap(box, brick)]
    if len(hits) != 1:
        return None
    hit = boxes[hits[0]]
    depths = hit.right - brick.left, brick.right - hit.left, hit.bottom - brick.top, brick.bottom - hit.top
    if depths.count(min(depths)) > 1:
        return None
    push, rows, steps = push_out(hit, brick), [], []
    for name, box in boxes.items():
        shadows = []
        for axis, (low, high), (start, end) in ("x", box[::2], brick[::2]), ("y", box[1::2], brick[1::2]):
            shadows.append(yes_or_no(low < end and start < high))
            tests = f"{num(low)} < {num(end)} and {num(start)} < {num(high)}"
            steps.append(f"{name} in {axis}: is {tests}? {shadows[-1].title()}.")
        rows.append([name, box_words(box), *shadows, yes_or_no(name in hits)])
    ways = (f"{way} {num(depth)}" for way, depth in zip(("left", "right", "up", "down"), depths, strict=True))

    def draw_given(pen: Pen) -> None:
        view_around(pen, [*brick.grown(25).corners, *player.corners], 8)
        pen.brick(brick, key="brick")
        pen.box(player, key="player, before moving")

    def draw_answer(pen: Pen) -> None:
        for name, box in boxes.items():
            pen.box(box, "ghost")
            pen.label(box.center, name, "motion", gap=2)
        pen.box(hit.moved(push), "right", fill=0, key="pushed out")

    return Question(
        f"The brick is {box_words(brick)}, and the player is {box_words(player)}. From there, the player "
        f"tries move A, by {nums(moves['A'])}, or move B, by {nums(moves['B'])}. "
        "One of the two moves ends in an overlap.",
        (brick, player),
        draw_given,
        draw_answer,
        Table(
            ["Move", "The player's box after it", "Overlap in x?", "Overlap in y?", "Boxes overlap?"], rows
        ),
        {"The shortest push of the player that ends the overlap, as (x, y)": nums(push)},
        [*steps, f"The ways out for {hits[0]}: {', '.join(ways)}. Take the shortest."],
    )
