"""The crowd of bodies that lesson 15's figures share."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np

from lessons_lib.collision import Box, UniformGrid, Vec
from lessons_lib.collision.broad_phase import BoxIndex
from lessons_lib.collision.uniform_grid import GridCell
from lessons_lib.explorer import Pen

SIDE, BODY, CELL, QUERY = 256, 6, 32, 24
WORLD, HUDDLE = Box(0, 0, SIDE, SIDE), Vec(160, 96)


@lru_cache(maxsize=32)
def crowd(bodies: int, huddled: float = 0, side: float = SIDE) -> tuple[Box, ...]:
    """Small boxes scattered over a square, with `huddled` percent of them packed round one spot."""
    random = Random(15).random
    boxes = []
    for _ in range(bodies):
        x, y, joins = random(), random(), random() * 100 < huddled
        if joins:
            left, top = HUDDLE.x + (60 * x - 33), HUDDLE.y + (60 * y - 33)
        else:
            left, top = x * (side - BODY), y * (side - BODY)
        boxes.append(Box(left, top, left + BODY, top + BODY))
    return tuple(boxes)


def draw_cells(
    pen: Pen, cells: Iterable[tuple[float, float]], size: float, role: str, key: str | None = None
) -> None:
    corners = np.reshape(list(cells), (-1, 2)) * size
    pen.boxes(np.hstack([corners, corners + size]), role, key=key)


def draw_grid(pen: Pen, size: float) -> None:
    left, top, right, bottom = pen.panel.world
    down = [[(x, top), (x, bottom)] for x in np.arange(left // size * size, right, size)]
    across = [[(left, y), (right, y)] for y in np.arange(top // size * size, bottom, size)]
    pen.lines(down + across, "guide", dash=None, width=0.6)


def view_world(pen: Pen, title: str, at: tuple[float, ...], margin: float = 0) -> None:
    pen.view(WORLD.grown(margin), at=at, title=title, x="", y="", x_ticks=False, y_ticks=False)


def draw_crowd(pen: Pen, index: BoxIndex, tested: Collection[int], hits: Collection[int]) -> None:
    boxes = index.sides.T
    pen.boxes(boxes, "brick", width=0, key="never looked at")
    pen.boxes(boxes[sorted(tested)], "open", fill=1, width=0, key="candidate")
    pen.boxes(boxes[sorted(hits)], "right", fill=1, key="really hit")


def cells_under(grid: UniformGrid, box: Box) -> list[GridCell]:
    return list(product(grid.span(box.left, box.right), grid.span(box.top, box.bottom)))
