"""A player-sized box among walls, one-way platforms and 45-degree slopes. (x, y) is the box's center.

A slope is a solid triangle, and the box stands on it by its uphill corner, so it never overlaps anything.
Among walls alone, these moves are the same as the quicker `sweep_x` and `sweep_y`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, copysign, floor, inf
from typing import NamedTuple

from lessons_lib.games.platformer.tiles import HALF_HEIGHT, HALF_WIDTH, SLACK, TILE
from lessons_lib.levels.level import ONE_WAY, PLATFORM_TILES, SLOPE_DOWN, SLOPE_UP, SOLID, Level

SLOPES = SLOPE_UP + SLOPE_DOWN
GROUND = SOLID + PLATFORM_TILES
STRIDE = TILE / 4  # the farthest that a walker goes between two snaps to the ground


class Block(NamedTuple):
    """A tile or a lift. `kind` is the character of a tile."""

    left: float
    top: float
    right: float
    bottom: float
    kind: str = SOLID

    def surface(self, left: float, right: float) -> float:
        """The y of feet that reach from `left` to `right`, and stand on this block."""
        if self.kind == SLOPE_UP:
            return max(self.top, self.bottom - (right - self.left))
        if self.kind == SLOPE_DOWN:
            return max(self.top, self.bottom - (self.right - left))
        return self.top

    def in_line(self, left: float, right: float) -> bool:
        return self.left < right - SLACK and left + SLACK < self.right

    def holds(self, x: float, y: float) -> bool:
        """Whether the box is inside it. Nothing is ever inside a one-way platform."""
        left, right = x - HALF_WIDTH, x + HALF_WIDTH
        if self.kind == ONE_WAY or not self.in_line(left, right):
            return False
        return self.surface(left, right) < y + HALF_HEIGHT - SLACK and y - HALF_HEIGHT + SLACK < self.bottom


def blocks_near(level: Level, x: float, y: float, across: float, down: float) -> Sequence[Block]:
    """The tiles that the box could touch by moving this far either way, with the level's outer walls."""
    across, down = across + HALF_WIDTH + 1, down + HALF_HEIGHT + 1
    left, right = floor((x - across + SLACK) / TILE), ceil((x + across - SLACK) / TILE)
    top, bottom = floor((y - down + SLACK) / TILE), ceil((y + down - SLACK) / TILE)
    return _blocks_in(level.rows, left, top, right, bottom, ceil((y - SLACK) / TILE))


@lru_cache(maxsize=8192)  # a planner asks about the same few tiles thousands of times
def _blocks_in(
    tiles: tuple[str, ...], left: int, top: int, right: int, bottom: int, middle: int
) -> tuple[Block, ...]:
    lowest = max(len(tiles), middle + 1)  # the pit is empty, however deep the fall
    columns = range(max(left, -1), min(right, len(tiles[0]) + 1))
    rows = range(max(top, -1), min(bottom, lowest))
    blocks = []
    for row, column in product(rows, columns):
        if row < 0 or not 0 <= column < len(tiles[0]):
            kind = SOLID
        elif row >= len(tiles) or (kind := tiles[row][column]) not in GROUND:
            continue
        blocks.append(Block(column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE, kind))
    return tuple(blocks)


def move_y(blocks: Sequence[Block], x: float, y: float, dy: float, dx: float = 0.0) -> tuple[float, bool]:
    """The y at which a move up or down ends, and whether it hit. `dx` widens the box on one side."""
    left, right = x - HALF_WIDTH + (dx if dx < 0 else 0), x + HALF_WIDTH + (dx if dx > 0 else 0)
    end, hit = y + dy, False
    for block in blocks:
        if not block.in_line(left, right):
            continue
        if dy > 0:
            stop = block.surface(left, right) - HALF_HEIGHT
            if y - SLACK <= stop <= end + SLACK:  # only feet that start above it
                end, hit = stop, True
        elif dy < 0 and block.kind != ONE_WAY:
            stop = block.bottom + HALF_HEIGHT
            if end - SLACK <= stop <= y + SLACK:
                end, hit = stop, True
    return end, hit


def move_x(blocks: Sequence[Block], x: float, y: float, dx: float) -> tuple[float, float, bool]:
    """Where a sideways move ends, and whether it was blocked. A slope lifts the box and does not slow it."""
    way, end = copysign(1, dx), x + dx
    while dx:
        stop, slope = _first_ahead(blocks, x, y, way)
        if (stop - end) * way > SLACK:
            break
        if slope is None:
            return stop, y, True
        x, dx = stop, end - stop
        if dx * way <= SLACK:
            return x, y, False
        # Rise by as much as is left to go, or to the top of this slope, and then carry on sideways.
        rise = min(dx * way, y + HALF_HEIGHT - slope.top)
        raised, under_ceiling = move_y(blocks, x, y, -rise, way * rise)
        if under_ceiling and y - raised <= SLACK:
            return x, y, True
        y = raised
    return end, y, False


def _first_ahead(blocks: Sequence[Block], x: float, y: float, way: float) -> tuple[float, Block | None]:
    """The x at which the box would first touch something, and the slope, if that is what it is."""
    head, feet = y - HALF_HEIGHT, y + HALF_HEIGHT
    uphill = SLOPE_UP if way > 0 else SLOPE_DOWN
    first, slope = way * inf, None
    for block in blocks:
        if block.kind == ONE_WAY or block.top >= feet - SLACK or block.bottom <= head + SLACK:
            continue
        stop = (block.left if way > 0 else block.right) - way * HALF_WIDTH
        climbable = block.kind == uphill and feet <= block.bottom + SLACK
        if climbable:
            stop += way * (block.bottom - feet)
        nearer_by = (first - stop) * way
        if (stop - x) * way >= -SLACK and (nearer_by > 0 if climbable else nearer_by >= 0):  # walls win ties
            first, slope = stop, (block if climbable else None)
    return first, slope


def walk(blocks: Sequence[Block], x: float, y: float, dx: float) -> tuple[float, float, bool]:
    """`move_x` for a box on the ground. It snaps down to ground that falls away by 45 degrees or less."""
    blocked = False
    while dx and not blocked:
        stride = max(-STRIDE, min(dx, STRIDE))
        x, y, blocked = move_x(blocks, x, y, stride)
        lower, found = move_y(blocks, x, y, abs(stride))
        y, dx = (lower if found else y), dx - stride
    return x, y, blocked


def round_corner(blocks: Sequence[Block], x: float, y: float, dy: float, most: float, way: int) -> float:
    """The nearest x, at most `most` away and never against `way`, from which a rise of `dy` is clear."""
    beside = [side for block in blocks for side in (block.left - HALF_WIDTH, block.right + HALF_WIDTH)]
    for new_x in sorted(beside, key=lambda side: abs(side - x)):
        if abs(new_x - x) > most + SLACK:
            break
        if (new_x - x) * way >= 0 and not move_y(blocks, new_x, y, dy)[1]:
            reached, height, _ = move_x(blocks, x, y, new_x - x)
            if abs(reached - new_x) <= SLACK and height == y:
                return new_x
    return x
