"""Lesson 09's quiz question: a move in x, and then in y."""

from random import Random

from lessons_lib.collision import Box, Vec, boxes_overlap, move_and_slide
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, box_words, some_cells, some_signs
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer.tiles import TILE, span, tile_box


def question(rng: Random) -> Question | None:
    left, top, signs = rng.randrange(30, 108, 2), rng.randrange(30, 72, 2), some_signs(rng)
    player, (dx, dy) = (
        Box(left, top, left + 24, top + 28),
        (it * rng.choice((15, 20, 25, 30)) for it in signs),
    )
    walls = [tile_box(cell) for cell in sorted(some_cells(rng, 5, 4, 5))]
    # A side that lands exactly on a tile's edge would test a convention.
    on_an_edge = any(side % TILE == 0 for side in (*player, *player.moved((dx, dy))))
    if on_an_edge or any(boxes_overlap(player, wall) for wall in walls):
        return None
    box, rows, steps, tries, pushes = player, [], [], [], []
    for axis, motion in ("x", Vec(dx, 0)), ("y", Vec(0, dy)):
        tried, box = box.moved(motion), move_and_slide(box, motion, walls).box
        push = round(sum(box.center - tried.center))
        columns, tile_rows = (" and ".join(map(str, span(*sides))) for sides in (tried[::2], tried[1::2]))
        rows.append([f"In {axis}", box_words(tried), columns, tile_rows, num(push)])
        outcome = (
            f"That is {abs(push)} px into a wall, so it is pushed back" if push else "No wall is under it"
        )
        steps.append(f"The move in {axis} takes the player to {box_words(tried)}. {outcome}.")
        tries.append(tried)
        pushes.append(push)
    if pushes.count(0) != 1:  # after two pushes, it would be in a corner that the picture shows
        return None

    def draw_given(pen: Pen) -> None:
        pen.view((0, 0, 5 * TILE, 4 * TILE), x_ticks=range(0, 161, TILE), y_ticks=range(0, 129, TILE))
        pen.boxes(walls, "wall", key="wall")
        pen.box(player, key="player")

    def draw_answer(pen: Pen) -> None:
        pen.boxes(tries, "ghost", key="tried")
        pen.box(box, "right", key="end")

    return Question(
        f"Tiles are {TILE} px wide. The player is {box_words(player)}, and tries to move by "
        f"{nums((dx, dy))}. Move it in x, and then in y. After each move, push it back out of any wall that "
        "it is in.",
        (player, tuple(walls)),
        draw_given,
        draw_answer,
        Table(["Move", "The box, before any push", "Columns", "Rows", "Push"], rows),
        {"The player's top left corner at the end, as (x, y)": nums(box[:2])},
        [f"To find a pixel's column or row, divide by {TILE} and round down.", *steps],
    )
