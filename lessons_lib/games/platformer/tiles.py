"""From pixels to tiles, and a player-sized box swept through them. (x, y) is the box's center."""

from math import ceil, floor

from lessons_lib.collision import Box
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.levels.level import SOLID, Cell, Level
from lessons_lib.levels.lines import MAX_SIDE

TILE = 32
WIDTH, HEIGHT = 0.8 * TILE, 0.9 * TILE
HALF_WIDTH, HALF_HEIGHT = WIDTH / 2, HEIGHT / 2
# A box that was set against a wall may be inside it by a rounding error. That still counts as touching.
SLACK = slack_for(MAX_SIDE * TILE)


def cell_at(x: float, y: float) -> Cell:
    return floor(x / TILE), floor(y / TILE)


def tile_box(cell: Cell) -> Box:
    left, top = float(cell[0] * TILE), float(cell[1] * TILE)  # a Box is made sooner from floats
    return Box(left, top, left + TILE, top + TILE)


def is_solid(level: Level, column: int, row: int) -> bool:
    """A level has walls at its left, right and top. Below it is a pit."""
    rows = level.rows
    if row < 0 or not 0 <= column < len(rows[0]):
        return True
    return row < len(rows) and rows[row][column] == SOLID


def span(low: float, high: float) -> range:
    """The columns, or rows, that the pixels from `low` to `high` overlap."""
    return range(floor((low + SLACK) / TILE), ceil((high - SLACK) / TILE))


def tiles_under(box: Box) -> list[Cell]:
    return [(column, row) for row in span(box.top, box.bottom) for column in span(box.left, box.right)]


def entered(center: float, half: float, motion: float) -> range:
    """The columns, or rows, that a box's leading side reaches as it moves, nearest first."""
    if motion > 0:
        side = center + half
        return range(ceil((side - SLACK) / TILE), floor((side + motion + SLACK) / TILE) + 1)
    if motion < 0:
        side = center - half
        return range(floor((side + SLACK) / TILE) - 1, ceil((side + motion - SLACK) / TILE) - 2, -1)
    return range(0)


def sweep_x(level: Level, x: float, y: float, dx: float) -> tuple[float, bool]:
    """The x at which a sideways move ends, and whether a wall ended it.

    This is lesson 09's `swept_move` in x. Columns come nearest first, so the first wall found is the hit.
    """
    for column in entered(x, HALF_WIDTH, dx):
        for row in span(y - HALF_HEIGHT, y + HALF_HEIGHT):
            if is_solid(level, column, row):
                return (column * TILE - HALF_WIDTH if dx > 0 else (column + 1) * TILE + HALF_WIDTH), True
    return x + dx, False


def sweep_y(level: Level, x: float, y: float, dy: float) -> tuple[float, bool]:
    """The y at which a move up or down ends, and whether a floor or a ceiling ended it."""
    for row in entered(y, HALF_HEIGHT, dy):
        if dy > 0 and row >= level.height:
            break  # the pit has no bottom
        for column in span(x - HALF_WIDTH, x + HALF_WIDTH):
            if is_solid(level, column, row):
                return (row * TILE - HALF_HEIGHT if dy > 0 else (row + 1) * TILE + HALF_HEIGHT), True
    return y + dy, False


def crosses(cell: Cell, x: float, y: float, new_x: float, new_y: float) -> bool:
    """Whether a box overlaps a tile at any moment of a move in x and then in y."""
    # Grow the tile by the box, and the move becomes two straight lines.
    middle, reach_x = (cell[0] + 0.5) * TILE, TILE / 2 + HALF_WIDTH - SLACK
    left, right = middle - reach_x, middle + reach_x
    if (x >= right and new_x >= right) or (x <= left and new_x <= left):
        return False
    height, reach_y = (cell[1] + 0.5) * TILE, TILE / 2 + HALF_HEIGHT - SLACK
    if abs(y - height) < reach_y:
        return True
    return abs(new_x - middle) < reach_x and min(y, new_y) - reach_y < height < max(y, new_y) + reach_y
