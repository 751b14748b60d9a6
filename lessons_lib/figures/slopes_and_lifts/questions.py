"""Lesson 18's quiz question: one frame down a slope."""

from random import Random

from lessons_lib.collision import Box
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, box_words
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games.platformer.terrain import Block
from lessons_lib.games.platformer.tiles import TILE, tile_box
from lessons_lib.levels.level import SLOPE_DOWN, SLOPE_UP

WIDTH, HEIGHT = 24, 28


def question(rng: Random) -> Question | None:
    tile, uphill = tile_box((rng.randrange(1, 7), rng.randrange(1, 6))), rng.choice((-1, 1))
    kind = SLOPE_UP if uphill > 0 else SLOPE_DOWN
    slope, side = Block(tile.left, tile.top, tile.right, tile.bottom, kind), "right" if uphill > 0 else "left"
    low_x, high_x = tile[::2][::uphill]
    across, speed, pull = rng.randrange(16, 42, 2), rng.randrange(5, 14), rng.choice((1, 2))
    foot, dx = low_x + uphill * across, -uphill * speed
    left, right = sorted((foot, foot - uphill * WIDTH))
    before, after = slope.surface(left, right), slope.surface(left + dx, right + dx)
    if across == TILE or after <= before + pull:
        return None
    player = Box(left, before - HEIGHT, right, before)

    def draw_given(pen: Pen) -> None:
        pen.view(Box(tile.left - 22, tile.top - HEIGHT - 4, tile.right + 22, tile.bottom + 4))
        pen.polygon([(low_x, tile.bottom), (high_x, tile.top), (high_x, tile.bottom)], "brick", key="ground")
        pen.brick(tile.moved((uphill * TILE, 0)))
        pen.box(player, key="player")

    def draw_answer(pen: Pen) -> None:
        pen.box(player.moved((dx, after - before)), "right", fill=0, key="snapped")
        pen.dots([(foot, before), (foot + dx, after)], size=3)

    return Question(
        f"A 45° slope rises to the {side} across the tile {box_words(tile)}, up to flat ground. "
        f"A player, from x = {num(left)} to {num(right)}, has its uphill corner on the ground. In one frame, "
        f"it moves by {num(dx)} in x, and gravity pulls it down by {pull} px.",
        (tile, player),
        draw_given,
        draw_answer,
        Table(
            ["When", "The foot point's x", "From the slope's low end", "The floor's y"],
            [
                ["Before the move", num(foot), str(across), num(before)],
                ["After it", num(foot + dx), str(across - speed), num(after)],
            ],
        ),
        {"The new y of its feet: first without snapping, and then with it": nums((before + pull, after))},
        [
            f"The foot point is the box's {side} corner, {across} px from the slope's low end. "
            + ("That is past the top, so " * (across > TILE) or "So ")
            + f"the feet start at {num(tile.bottom)} − {min(across, TILE)} = {num(before)}.",
            f"Gravity alone takes them to {num(before + pull)}, but the floor is now at "
            f"{num(tile.bottom)} − {across - speed} = {num(after)}.",
            f"That floor is no farther down than the {speed} px moved across, so the feet snap to it.",
        ],
    )
