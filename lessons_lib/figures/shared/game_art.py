"""The look of the games that can be played. Diagrams of them keep the course's roles instead."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lessons_lib.explorer import Pen
from lessons_lib.explorer.outlines import Points
from lessons_lib.explorer.pen import Sides
from lessons_lib.explorer.theme import AIR, CLOUD, EARTH, GRASS, HILL, PAPER, PUPIL, RAINBOW, Look
from lessons_lib.games.breakout.layout import Layout
from lessons_lib.games.platformer import TILE, Lift
from lessons_lib.games.platformer.terrain import SLOPES, Block
from lessons_lib.levels import Level
from lessons_lib.levels.level import ONE_WAY, SLOPE_UP

TURF, PLANK = 7, 9  # how thick grass and a one-way platform are drawn
PUFFS = np.array([(-22, 4), (-4, -5), (16, 0), (30, 6), (4, 7)])


def flat(pen: Pen, boxes: Iterable[Sides], color: str, key: str | None = None) -> None:
    pen.boxes(boxes, "ink", color=color, fill=1.0, width=0.0, key=key)


def draw_score(pen: Pen, text: str) -> None:
    place = pen.panel.place
    pen.sheet.text(place.right - 10, place.top + 15, text, align=1, size=15, bold=True, halo=True)


def draw_sky(pen: Pen, horizon: float) -> None:
    """Clouds and hills slide by more slowly than the level, so that they seem far away."""
    left, top, right, bottom = world = pen.panel.world
    flat(pen, [world], AIR)

    def spaced(gap: float, slowness: float) -> tuple[Points, Points]:
        shift = left * slowness
        numbers = np.arange((left - shift) // gap - 1, (right - shift) // gap + 2)
        return numbers * gap + shift, numbers * 0.618 % 1  # the second varies, but is always the same

    xs, variety = spaced(290, 0.8)
    clouds = np.column_stack([xs + 110, top + 40 + 90 * variety])
    pen.balls((clouds[:, None] + PUFFS).reshape(-1, 2), 15, "ink", color=CLOUD, fill=1.0, width=0.0)
    xs, variety = spaced(330, 0.6)
    hills = np.column_stack([xs, max(horizon, bottom) + 30 + 60 * variety])
    pen.balls(hills, 210, "ink", color=HILL, fill=1.0, width=0.0)


def draw_ground(pen: Pen, level: Level, cells: NDArray[np.intp], key: str | None) -> None:
    """`cells` are solid. Grass grows on those that have air above them."""
    corners = cells * float(TILE)
    flat(pen, np.hstack([corners, corners + TILE]), EARTH, key)
    pen.boxes(np.hstack([corners, corners + TILE]), "ink", color=PUPIL, width=1.0, opacity=0.15)
    columns, rows = cells.T
    bare = (rows > 0) & ~level.solid[rows - 1, columns]
    if level.has_platform_tiles:
        bare &= np.array([level.rows[row - 1][column] not in SLOPES for column, row in cells], dtype=bool)
    tops = corners[bare]
    flat(pen, np.hstack([tops, tops + (TILE, TURF)]), GRASS)


def draw_platforms(pen: Pen, blocks: Sequence[Block], *, game: bool, keys: bool) -> None:
    """The slopes and one-way platforms among `blocks`."""
    for left, top, right, bottom, kind in blocks:
        if kind in SLOPES:
            low, high = ((left, bottom), (right, top)) if kind == SLOPE_UP else ((right, bottom), (left, top))
            corner = high[0], bottom
            if game:
                pen.polygon([low, high, corner], color=EARTH, fill=1.0, width=0.0)
                turf = [low, high, (high[0], top + TURF), (low[0], bottom + TURF)]
                pen.polygon(turf, color=GRASS, fill=1.0, width=0.0)
            else:
                pen.polygon([low, high, corner], "brick", width=1.0)
    if shelves := [(*block[:3], block.top + PLANK) for block in blocks if block.kind == ONE_WAY]:
        pen.boxes(shelves, "brick", fill=0.15, width=1.0, hatch="/", key="one-way platform" if keys else None)
        pen.lines([[(left, top), (right, top)] for left, top, right, _ in shelves], "brick", width=3.0)


def draw_lifts(pen: Pen, lifts: Iterable[Lift], clock: float, *, keys: bool) -> None:
    """Each lift where it is now, on a dotted track. One that is one-way is hatched."""
    for lift in lifts:
        middle = lift.box.center
        pen.path([middle, middle + lift.travel], "guide")
        look: Look = {"fill": 0.15, "hatch": "/"} if lift.one_way else {"fill": 0.7}
        look["key"] = "lift" if keys else None
        pen.box(lift.at(clock)[:4], "grown", **look)


def draw_rainbow(pen: Pen, layout: Layout, bricks: list[int]) -> None:
    """A colour for each row of bricks."""
    rows = sorted({box.top for box in layout.boxes[: len(layout.cells)]})
    colors = {top: RAINBOW[row % len(RAINBOW)] for row, top in enumerate(rows)}
    boxes = [layout.boxes[index] for index in bricks]
    for color in RAINBOW:
        flat(pen, [box for box in boxes if colors[box.top] == color], color)
    pen.boxes(boxes, "ink", color=PAPER, width=1.0)
