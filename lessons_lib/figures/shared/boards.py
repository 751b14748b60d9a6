"""How lessons 08 and 14 draw a Breakout board."""

import numpy as np

from lessons_lib.explorer import Pen
from lessons_lib.explorer.pen import WHOLE, Sides
from lessons_lib.explorer.theme import AIR, INK, PUPIL, SMALL_TEXT
from lessons_lib.figures.shared.game_art import draw_rainbow, flat
from lessons_lib.games.breakout.board import Board
from lessons_lib.games.breakout.layout import BRICK_HEIGHT, RADIUS, Layout
from lessons_lib.games.breakout.shots import Shot

FRAME = 4  # how thick the walls are drawn


def draw_bricks(
    pen: Pen, layout: Layout, mask: int, bottom: float, at: Sides = WHOLE, title: str = "", game: bool = False
) -> None:
    """Open a panel with the walls, and the bricks that `mask` leaves standing. A `game` has its own look."""
    right = layout.width
    world = (-2 * FRAME, -2 * FRAME, right + 2 * FRAME, bottom)
    pen.view(world, at=at, title=title, x="", y="", x_ticks=False, y_ticks=False)
    if game:
        flat(pen, [pen.panel.world], AIR)
    walls = [(-FRAME, -FRAME, right + FRAME, 0), (-FRAME, 0, 0, bottom), (right, 0, right + FRAME, bottom)]
    pen.boxes(walls, "wall")
    left = {
        index: layout.hit_points(mask, index) for index in layout.standing(mask, range(len(layout.cells)))
    }
    if solid := [layout.boxes[index] for index, points in left.items() if not points]:
        pen.boxes(solid, "wall", key="unbreakable")
    strong = {layout.boxes[index]: points for index, points in left.items() if points > 1}
    breakable = [index for index, points in left.items() if points]
    if game:
        draw_rainbow(pen, layout, breakable)
    else:
        pen.boxes([layout.boxes[index] for index in breakable], width=1.0, key="brick")
        pen.boxes(strong, fill=0.25, width=0.0)
    if BRICK_HEIGHT * pen.panel.scale[0] >= (9 if game else 11):
        places = pen.panel.to_pixels(np.reshape([box.center for box in strong], (-1, 2)))
        words = [str(points) for points in strong.values()]
        pen.sheet.texts(
            places,
            words,
            align=0.5,
            size=min(SMALL_TEXT, BRICK_HEIGHT * pen.panel.scale[0]),
            color=PUPIL if game else INK,
            bold=game,
        )


def draw_board(pen: Pen, board: Board, at: Sides = WHOLE, title: str = "", mask: int | None = None) -> None:
    draw_bricks(pen, board.layout, board.mask if mask is None else mask, board.launch.y + 14, at, title)
    pen.dots(map(board.slot_center, range(board.slots)), "guide", size=2.5, key="slot")


def draw_shot(
    pen: Pen, board: Board, shot: Shot, at: Sides = WHOLE, title: str = "", legs: int | None = None
) -> None:
    """A shot's first `legs`, or all of it. The path is faint once the ball has done its last damage."""
    legs = len(shot.path) - 1 if legs is None else legs
    layout, mask, path = board.layout, shot.masks[legs], shot.path[: legs + 1]
    draw_board(pen, board, at, title, mask)
    bricks = range(len(layout.cells))
    struck = [
        layout.boxes[i] for i in bricks if layout.hit_points(mask, i) < layout.hit_points(board.mask, i)
    ]
    pen.boxes(struck, "open", fill=0.12, key="hit by this shot")
    spent = shot.masks.index(shot.masks[-1]) if shot.damage == board.power else len(path)
    pen.path(path[: spent + 1], width=1.6, key="shot")
    if spent < legs:
        pen.path(path[spent:], "guide", key="out of power")
    pen.ball(path[0], RADIUS, "ghost")
    pen.ball(path[-1], RADIUS, fill=0.9)
