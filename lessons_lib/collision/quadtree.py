"""A quadtree: a square that holds too many boxes splits into quarters, and so on down.

`_split` is lesson 15's `split`. Each box is stored once, by its center. It may stick out of its square, so
each square also keeps its `reach`: the smallest box around everything in it. Searches test the reach.

One far box stretches the root, and the depth limit then leaves the whole crowd in a single leaf. Such a leaf
gets a `finer` tree of its own, fitted to its members.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.broad_phase import Boxes, BoxIndex, Indices
from lessons_lib.collision.slabs import slab_test
from lessons_lib.collision.vector import Vec
from lessons_lib.validation import whole

Rect = tuple[float, float, float, float]  # a Box without its checks, since a tree makes thousands
DEEPEST = 64
MOST_REFITS = 3  # trees within trees
BATCH = 100_000  # pairs


class Square(NamedTuple):
    """A leaf has `members`. Any other square has `quarters`: those of its four that hold something."""

    area: Rect
    reach: Rect
    depth: int
    members: tuple[int, ...] = ()
    quarters: tuple["Square", ...] = ()
    finer: "Square | None" = None


class Quadtree(BoxIndex):
    """Finds the boxes near a place, by splitting crowded squares into four.

    No split can separate boxes that share a center, so `max_depth` overrules `capacity`.
    """

    def __init__(self, boxes: Boxes, capacity: int = 8, max_depth: int = 16) -> None:
        super().__init__(boxes)
        self.capacity = whole("capacity", capacity, least=1)
        self.max_depth = whole("max_depth", max_depth, least=0)
        if self.max_depth > DEEPEST:
            raise ValueError(f"max_depth must be {DEEPEST} or less, not {max_depth}")
        self._rects: list[Rect] = self.sides.T.tolist()
        self._xs, self._ys = (self.sides[:2] / 2 + self.sides[2:] / 2).tolist()
        self.root = self._fitted(list(range(len(self))), 0) if len(self) else None

    def _split(
        self, members: list[int], left: float, top: float, size: float, depth: int, refits: int
    ) -> Square:
        """A leaf if the square holds few enough boxes, and otherwise four quarters that do the same."""
        area, half = (left, top, left + size, top + size), size / 2
        if len(members) <= self.capacity or depth == self.max_depth:
            reach = _box_around([self._rects[index] for index in members])
            finer = self._fitted(members, refits + 1) if self._worth_refitting(members, refits) else None
            return Square(area, reach, depth, tuple(members), (), finer)
        groups: list[list[int]] = [[], [], [], []]
        for index in members:
            is_right, is_below = self._xs[index] >= left + half, self._ys[index] >= top + half
            groups[is_right + 2 * is_below].append(index)
        quarters = [
            self._split(group, left + half * (n % 2), top + half * (n // 2), half, depth + 1, refits)
            for n, group in enumerate(groups)
            if group
        ]
        return Square(area, _box_around([quarter.reach for quarter in quarters]), depth, (), tuple(quarters))

    def leaves(self, worth_opening: Callable[[Rect], bool] = lambda reach: True) -> Iterator[Square]:
        return _leaves(self.root, worth_opening) if self.root else iter(())

    def near(self, box: Box) -> set[int]:
        left, top, right, bottom = as_box("box", box)
        return self._members(lambda reach: _meet(reach, (left, top, right, bottom)))

    def near_pairs(self) -> Iterator[tuple[Indices, Indices]]:
        ones: list[int] = []
        others: list[int] = []
        for one, other in self._leaves_that_meet():
            for place, index in enumerate(one.members, 1):
                partners = other.members[place:] if one is other else other.members
                ones += [index] * len(partners)
                others += partners
                if len(ones) > BATCH:
                    yield np.array(ones, np.intp), np.array(others, np.intp)
                    ones, others = [], []
        yield np.array(ones, np.intp), np.array(others, np.intp)

    def _leaves_that_meet(self) -> Iterator[tuple[Square, Square]]:
        """Each leaf with itself, and each two whose reaches meet."""
        waiting = [(self.root, self.root)] if self.root else []
        while waiting:
            one, other = waiting.pop()
            one, other = one.finer or one, other.finer or other
            if one.members and other.members:
                yield one, other
                continue
            for place, a in enumerate(one.quarters or (one,)):
                for b in one.quarters[place:] if one is other else other.quarters or (other,):
                    if _meet(a.reach, b.reach):
                        waiting.append((a, b))

    def _along(self, mover: Box, motion: Vec) -> set[int]:
        def on_the_way(reach: Rect) -> bool:
            grown = Box(*reach).grown(mover.width / 2, mover.height / 2)
            enter, leave = slab_test(mover.center, motion, grown).both
            return max(enter, 0) <= min(leave, 1)

        (left, top, right, bottom), (dx, dy) = mover, motion
        swept = left + min(dx, 0), top + min(dy, 0), right + max(dx, 0), bottom + max(dy, 0)
        return self._members(lambda reach: _meet(reach, swept) and on_the_way(reach))

    def _members(self, worth_opening: Callable[[Rect], bool]) -> set[int]:
        """The boxes in every leaf that a search gets to, if it skips each square not worth opening."""
        found: set[int] = set()
        leaves = list(self.leaves(worth_opening))
        for leaf in leaves:
            if leaf.finer:
                leaves += _leaves(leaf.finer, worth_opening)
            else:
                found.update(leaf.members)
        return found

    def _fitted(self, members: list[int], refits: int) -> Square:
        """A tree whose root is the smallest square that holds these boxes' centers."""
        xs, ys = [self._xs[index] for index in members], [self._ys[index] for index in members]
        left, top = min(xs), min(ys)
        return self._split(members, left, top, max(max(xs) - left, max(ys) - top), 0, refits)

    def _worth_refitting(self, members: list[int], refits: int) -> bool:
        crowded = len(members) > 2 * self.capacity and self.max_depth > 0 and refits < MOST_REFITS
        return crowded and len({(self._xs[index], self._ys[index]) for index in members}) > 1


def _leaves(root: Square, worth_opening: Callable[[Rect], bool]) -> Iterator[Square]:
    waiting = [root]
    for square in waiting:
        if worth_opening(square.reach):
            waiting += square.quarters
            if square.members:
                yield square


def _meet(a: Rect, b: Rect) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _box_around(rects: list[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
