"""The seeker's game: ask the steps for a route, watch how they find it, and walk it."""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from lessons_lib.figures.project_search.steps import (
    a_star_path,
    breadth_first_path,
    coin_heuristic,
    dijkstra_path,
    eight_neighbours,
    four_neighbours,
    smooth_path,
)

Place = tuple[int, int]  # a cell, as (column, row)
Spot = tuple[float, float]  # the same, but it may be between cells
MovesFrom = Callable[[Any], list[tuple[Any, float]]]

SEARCHES = ("Breadth-first", "Dijkstra", "A*")
STRIDE = 0.25  # how far the seeker walks in one frame, in cells
MOST_EXPANSIONS = 50_000  # far more than a search needs here, unless it goes round in circles


class Options(NamedTuple):
    search: str
    diagonals: bool
    coins: bool
    smooth: bool


class Route(NamedTuple):
    expanded: list[Any]  # in order: cells, or in a coin hunt (cell, coins left)
    cells: list[Place]  # empty if there is no route
    cost: float
    waypoints: list[Place]  # the cells that the seeker heads for, one after another


def places_of(grid: list[str], tile: str) -> list[Place]:
    return [(x, y) for y, row in enumerate(grid) for x, its in enumerate(row) if its == tile]


def tile_under(grid: list[str], spot: Spot) -> str:
    """Everything off the map is wall."""
    x, y = round(spot[0]), round(spot[1])
    return grid[y][x] if 0 <= y < len(grid) and 0 <= x < len(grid[y]) else "#"


def moves_on(grid: list[str], diagonals: bool) -> MovesFrom:
    neighbours = eight_neighbours if diagonals else four_neighbours

    @cache
    def moves(cell: Place) -> list[tuple[Place, float]]:
        if tile_under(grid, cell) == "#":
            return []
        return [((x, y), cost) for (x, y), cost in neighbours(grid, cell)]

    return moves


def watched(moves: MovesFrom, expanded: list[Any]) -> MovesFrom:
    """A search asks for a node's neighbours when it expands it. So this sees all that a search does."""

    def neighbours(node: Any) -> list[tuple[Any, float]]:
        expanded.append(node)
        if len(expanded) > MOST_EXPANSIONS:
            raise RuntimeError("The search goes on and on. Does it remember the cells that it has reached?")
        return list(moves(node))

    return neighbours


def manhattan_guess(cell: Place, goal: Place) -> float:
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def octile_guess(cell: Place, goal: Place) -> float:
    across, down = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return max(across, down) + (math.sqrt(2) - 1) * min(across, down)


def cost_along(path: list[Any], moves: MovesFrom) -> float:
    """It is infinite if the path makes a move that does not exist."""
    return sum(dict(moves(node)).get(after, math.inf) for node, after in pairwise(path))


def plan_leg(grid: list[str], start: Place, goal: Place, moves: MovesFrom, options: Options) -> Route:
    expanded: list[Place] = []
    if options.search == "A*":
        guess = octile_guess if options.diagonals else manhattan_guess
        path = a_star_path(start, goal, watched(moves, expanded), guess)
    else:
        search = dijkstra_path if options.search == "Dijkstra" else breadth_first_path
        path = search(start, goal, watched(moves, expanded))
    cells = [(x, y) for x, y in path or []]
    cost = cost_along(cells, moves) if cells else math.inf
    if options.smooth and cells and cost < math.inf:
        return Route(expanded, cells, cost, [(x, y) for x, y in smooth_path(grid, list(cells))])
    return Route(expanded, cells, cost, cells)


def coin_hops(goal: Place, cost: Callable[[Place, Place], float]) -> MovesFrom:
    """A node is (cell, coins left). One move goes all the way to a coin, or at the end to the goal."""

    def hops(node: tuple[Place, frozenset[Place]]) -> list[tuple[Any, float]]:
        cell, coins = node
        return [((stop, coins - {stop}), cost(cell, stop)) for stop in sorted(coins) or [goal]]

    return hops


def plan_coin_hunt(grid: list[str], start: Place, goal: Place, moves: MovesFrom, options: Options) -> Route:
    @cache
    def leg(one: Place, other: Place) -> Route:
        return plan_leg(grid, one, other, moves, options)

    @cache
    def distance(one: Place, other: Place) -> float:
        # A diagonal step into mud costs more than the same step out, so take the cheaper direction.
        return min(leg(one, other).cost, leg(other, one).cost)

    def guess(node: Any, _: Any) -> float:
        return coin_heuristic(node[0], sorted(node[1]), goal, distance)

    coins = frozenset(places_of(grid, "$")) - {start, goal}
    if any(leg(start, stop).cost == math.inf for stop in [*coins, goal]):
        return Route([], [], math.inf, [])
    expanded: list[Any] = []
    hops = watched(coin_hops(goal, lambda one, other: leg(one, other).cost), expanded)
    stops = [cell for cell, _ in a_star_path((start, coins), (goal, frozenset()), hops, guess) or []]
    legs = [leg(one, other) for one, other in pairwise(stops)]
    cells = stops[:1] + [cell for part in legs for cell in part.cells[1:]]
    waypoints = stops[:1] + [cell for part in legs for cell in part.waypoints[1:]]
    return Route(expanded, cells, sum(part.cost for part in legs), waypoints)


def plan_trip(grid: list[str], start: Place, goal: Place, options: Options) -> Route:
    planner = plan_coin_hunt if options.coins else plan_leg
    return planner(grid, start, goal, moves_on(grid, options.diagonals), options)


def walk_route(grid: list[str], start: Place, waypoints: list[Place]) -> list[Spot]:
    """Where the seeker is in each frame. Mud slows it down, and a wall stops it for good."""
    spots: list[Spot] = [start]
    for target in waypoints:
        while (gap := math.dist(spots[-1], target)) > 0:
            x, y = spots[-1]
            share = STRIDE / gap / (3 if tile_under(grid, (x, y)) == "~" else 1)
            spot = target if share >= 1 else (x + (target[0] - x) * share, y + (target[1] - y) * share)
            if tile_under(grid, spot) == "#":
                return spots
            spots.append(spot)
    return spots


def coins_left(grid: list[str], spots: list[Spot]) -> list[Place]:
    visited = {(round(x), round(y)) for x, y in spots}
    return [coin for coin in places_of(grid, "$") if coin not in visited]
