"""Cut a level's free space into rectangles, and find the portals between them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lessons_lib.collision import Box
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.levels.level import Level, rectangles


def free_regions(level: Level, radius: float) -> list[Box]:
    """Rectangles that cover all that is at least `radius`, in x or y, from the walls and the map's edge."""
    slack = slack_for(level.width, level.height)
    if radius > slack and abs(2 * radius - round(2 * radius)) < slack:
        radius -= slack  # touching is not overlapping, so a gap that fits exactly keeps a very thin region
    xs, left, right = _strips(level.width, radius)
    ys, top, bottom = _strips(level.height, radius)
    walls_before = np.pad(level.solid.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    in_rows = walls_before[bottom] - walls_before[top]
    free = in_rows[:, right] == in_rows[:, left]
    return [Box(xs[a], ys[b], xs[c], ys[d]) for a, b, c, d in rectangles(free)]


def _strips(tiles: int, radius: float) -> tuple[list[float], NDArray[np.intp], NDArray[np.intp]]:
    """Cut one axis wherever a grown wall could end. An agent in strip n is over tiles first[n]:last[n]."""
    starts, ends = np.arange(tiles + 1) - radius, np.arange(tiles + 1) + radius
    cuts = np.union1d(starts, ends)
    cuts = cuts[(cuts >= ends[0]) & (cuts <= starts[-1])]
    return cuts.tolist(), np.searchsorted(ends, cuts[:-1], "right") - 1, np.searchsorted(starts, cuts[1:])


def shared_edges(regions: Sequence[Box]) -> Iterator[tuple[int, int, Box]]:
    """(one, other, edge) wherever two regions share a stretch of side. A corner alone does not count."""
    sides = [(box.left, box.top, box.right, box.bottom) for box in regions]
    for one, other, x, top, bottom in _side_by_side(sides):
        yield one, other, Box(x, top, x, bottom)
    for one, other, y, left, right in _side_by_side([(b, a, d, c) for a, b, c, d in sides]):
        yield one, other, Box(left, y, right, y)


def _side_by_side(
    boxes: list[tuple[float, float, float, float]],
) -> Iterator[tuple[int, int, float, float, float]]:
    """(one, other, x, top, bottom) wherever one box's right side lies along another's left side."""
    starting_at = defaultdict(list)
    for index, (left, top, _, bottom) in sorted(enumerate(boxes), key=lambda item: item[1]):
        starting_at[left].append((top, bottom, index))
    for one, (_, top, right, bottom) in enumerate(boxes):
        beside = starting_at[right]
        for place in range(bisect_right(beside, top, key=lambda side: side[1]), len(beside)):
            other_top, other_bottom, other = beside[place]
            if other_top >= bottom:
                break
            yield one, other, right, max(top, other_top), min(bottom, other_bottom)
