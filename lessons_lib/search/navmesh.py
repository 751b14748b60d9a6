"""A navigation mesh: A* picks a corridor of convex regions, and the funnel pulls a path tight through it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.rays import raycast
from lessons_lib.collision.tolerance import slack_for
from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.levels.level import Level, as_level
from lessons_lib.search.funnel import Portal, pull_tight
from lessons_lib.search.loop import Step, best_first, solve
from lessons_lib.search.regions import free_regions, shared_edges
from lessons_lib.validation import not_negative

Place = tuple[int, Vec]  # a region, and a point in it
NOWHERE = -1


class Mesh:
    """Rectangles that do not overlap. `doors[one][other]` is the edge that two share, as a flat Box."""

    def __init__(self, regions: Iterable[Iterable[float]]) -> None:
        self.regions = tuple(as_box(f"regions[{n}]", region) for n, region in enumerate(regions))
        self.doors: tuple[dict[int, Box], ...] = tuple({} for _ in self.regions)
        for one, other, edge in shared_edges(self.regions):
            self.doors[one][other] = self.doors[other][one] = edge
        sides = np.reshape([tuple(region) for region in self.regions], (-1, 4))
        self._sides = sides + np.multiply((-1, -1, 1, 1), slack_for(np.abs(sides).max(initial=0)))

    @cached_property
    def islands(self) -> list[int]:
        """For each region, the lowest region that can be reached from it."""
        islands = [NOWHERE] * len(self.regions)
        for first in range(len(islands)):
            waiting = [first]
            while waiting:
                if islands[region := waiting.pop()] == NOWHERE:
                    islands[region] = first
                    waiting += self.doors[region]
        return islands

    def regions_at(self, point: Pair) -> list[int]:
        """A point on an edge is in the regions on both sides of it."""
        point = as_vec("point", point)
        holds = (self._sides[:, :2] <= point) & (self._sides[:, 2:] >= point)
        return list(np.flatnonzero(holds.all(axis=1)).tolist())

    def path(self, start: Pair, goal: Pair) -> list[Vec] | None:
        """The start, each bend and the goal. It is the shortest within its corridor, if not of all."""
        start, goal = self._point("start", start), self._point("goal", goal)
        corridor = self.corridor(start, goal)
        return pull_tight(start, self.portals(corridor), goal) if corridor else None

    def corridor(self, start: Pair, goal: Pair) -> list[int] | None:
        """The regions to go through, in order."""
        solution = solve(self.steps(start, goal))
        if solution is None:
            return None
        corridor: list[int] = []
        for region, _ in solution.path[1:]:
            if region in corridor:  # regions are convex, so leaving one and coming back never helps
                del corridor[corridor.index(region) :]
            corridor.append(region)
        return corridor

    def steps(self, start: Pair, goal: Pair) -> Iterator[Step[Place]]:
        """A*, entering each region at the point of its door that is nearest to the point before."""
        start, end = self._point("start", start), self._point("goal", goal)
        last = self.regions_at(end)
        # A region can be entered at many points, so a search is a slow way to learn that there is no path.
        goal_islands = {self.islands[region] for region in last}
        firsts = [region for region in self.regions_at(start) if self.islands[region] in goal_islands]

        def neighbours(place: Place) -> Iterator[tuple[Place, float]]:
            region, point = place
            if region == NOWHERE:  # the start may be in several regions, or in none
                yield from (((first, point), 0.0) for first in firsts)
                return
            for other, door in self.doors[region].items():
                entry = door.nearest_point(point)
                yield (other, entry), math.dist(point, entry)

        return best_first(
            (NOWHERE, start),
            lambda place: place[0] in last,
            neighbours,
            lambda place: math.dist(place[1], end),
            reopen=False,
        )

    def portals(self, corridor: Sequence[int]) -> list[Portal]:
        """The doors along a corridor, each as its (left, right) ends."""
        portals = []
        for one, other in pairwise(corridor):
            if (door := self.doors[one].get(other)) is None:
                raise ValueError(f"A corridor cannot go from region {one} to {other}: they share no edge")
            a, b, behind = Vec(door.left, door.top), Vec(door.right, door.bottom), self.regions[one]
            a_is_left = door.left == behind.right if a.x == b.x else door.top == behind.top
            portals.append((a, b) if a_is_left else (b, a))
        return portals

    def _point(self, name: str, value: Pair) -> Vec:
        return as_vec(name, value)


class NavMesh(Mesh):
    """The free space of a level, in tiles: cell (0, 0) spans 0 to 1. Mud counts as ordinary ground.

    Walls, and the map's edge, are grown by `radius` with square corners. So a round agent always keeps
    clear, with room to spare at corners. For a square body, `radius` is half of its side, in tiles.
    """

    def __init__(self, level: Level, *, radius: float = 0) -> None:
        self.level, self.radius = as_level(level), not_negative("radius", radius)
        super().__init__(free_regions(level, min(self.radius, level.width)))

    def path(self, start: Pair, goal: Pair, *, nearest: bool = False) -> list[Vec] | None:
        """The start, each bend and the goal, or None. It is the shortest within its corridor.

        The ends are points, in tiles. So divide pixels by the size of a tile, and for a cell, pass its
        center: `(column + 0.5, row + 0.5)`. The cell itself would be read as its top left corner.

        There is no path to or from a point within `radius` of a wall. With `nearest`, there is always a
        path: it starts where the body is, and ends as near to the goal as the body can get.
        """
        if not nearest:
            return super().path(start, goal)
        start, goal = self._point("start", start), as_vec("goal", goal)
        entries = self._nearest_points(start, range(len(self.regions)))
        entry = next(
            (it for it in entries if it == start or not raycast(start, it - start, self._walls)), None
        )
        if entry is None:
            return [start]  # the body fits nowhere in sight
        islands = {self.islands[region] for region in self.regions_at(entry)}
        in_reach = [region for region, island in enumerate(self.islands) if island in islands]
        path = super().path(entry, next(self._nearest_points(goal, in_reach))) or []
        return path if entry == start else [start, *path]

    @cached_property
    def _walls(self) -> list[Box]:
        return self.level.boxes(1)

    def _nearest_points(self, point: Vec, regions: Sequence[int]) -> Iterator[Vec]:
        """The nearest point of each of these regions, nearest first."""
        sides = self._sides[regions]
        gaps = np.hypot(*(np.clip(point, sides[:, :2], sides[:, 2:]) - point).T)
        return (self.regions[regions[n]].nearest_point(point) for n in np.argsort(gaps, kind="stable"))

    def _point(self, name: str, value: Pair) -> Vec:
        return open_point(self.level, name, value)


def open_point(level: Level, name: str, value: Pair) -> Vec:
    """`value` as a point in or on a free tile, or a ValueError that calls it `name`."""
    x, y = point = as_vec(name, value)
    if not (0 <= x <= level.width and 0 <= y <= level.height):
        raise ValueError(f"{name} {point} is off the map, which runs to ({level.width}, {level.height})")
    if level.solid[max(math.ceil(y) - 1, 0) : int(y) + 1, max(math.ceil(x) - 1, 0) : int(x) + 1].all():
        raise ValueError(f"{name} {point} is in a wall")
    return point


def path_length(path: Iterable[Pair]) -> float:
    return sum(math.dist(one, other) for one, other in pairwise(map(tuple, path)))


def centers_shortcut(mesh: Mesh, start: Pair, goal: Pair) -> list[int] | None:
    """A common shortcut: choose the corridor as if a path went from the center of each region to the next."""
    first, last = mesh.regions_at(start), mesh.regions_at(goal)
    if not (first and last):
        return None

    def neighbours(region: int) -> Iterator[tuple[int, float]]:
        for other in mesh.doors[region]:
            yield other, math.dist(mesh.regions[region].center, mesh.regions[other].center)

    solution = solve(best_first(first[0], last.__contains__, neighbours))
    return list(solution.path) if solution else None
