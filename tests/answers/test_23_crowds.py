import math

import pytest

from lessons_lib.levels import Level
from tests.answers.usual import AnswerTests


def town(random):
    """A level, and the cost of entering each of its free cells."""
    rows = ["." + "".join(random.choices("....~~#", k=5)) for _ in range(random.randint(2, 5))]
    tiles = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    return Level(tuple(rows)), {cell: 5 if tile == "~" else 1 for cell, tile in tiles.items() if tile != "#"}


def moves(prices, cell, diagonal):
    x, y = cell
    return {
        near: math.dist(cell, near) * price
        for near, price in prices.items()
        if 0 < math.dist(cell, near) < 1.1 + 0.4 * diagonal
        and (near[0], y) in prices
        and (x, near[1]) in prices
    }


def settled_costs(prices, goals, diagonal=False):
    """Improve every cell, until none changes."""
    steps = {cell: moves(prices, cell, diagonal) for cell in prices}
    cost, before = dict.fromkeys(goals, 0), None
    while cost != before:
        before = dict(cost)
        for cell in prices.keys() - goals:
            if totals := [step + cost[near] for near, step in steps[cell].items() if near in cost]:
                cost[cell] = min(totals)
    return cost


def route_is_the_chain_of_arrows(solution, random):
    cut_off, *chain = random.sample([(x, y) for x in range(9) for y in range(9)], random.randint(2, 80))
    towards, first = dict(zip(chain, chain[1:], strict=False)), random.randrange(len(chain))
    assert solution(towards, chain[first], chain[-1]) == chain[first:]
    assert solution(towards, cut_off, chain[-1]) is None


def step_is_on_a_cheapest_path(solution, random):
    level, prices = town(random)
    cost = settled_costs(prices, [(0, 0)], diagonal=True)
    for cell in cost.keys() - {(0, 0)}:
        near = solution(level, cost, cell)
        assert moves(prices, cell, diagonal=True)[near] + cost[near] == pytest.approx(cost[cell])


def costs_are_to_the_cheapest_exit(solution, random):
    level, prices = town(random)
    exits = random.sample(list(prices), random.randint(1, min(len(prices), 4)))
    assert solution(level, exits) == settled_costs(prices, exits)


class TestCrowds(AnswerTests):
    stem = "23_crowds"
    right = {
        "follow_arrows": [
            """
            def follow_arrows(towards, start, goal):
                if start == goal:
                    return [goal]
                return [start] + follow_arrows(towards, towards[start], goal) if start in towards else None
            """,
        ],
        "best_step": [
            """
            def best_step(level, cost, cell):
                for near, step in reversed(list(grid_neighbours(level, diagonal=True)(cell))):
                    if math.isclose(step + cost[near], cost[cell]):
                        return near
            """,
        ],
        "exit_costs": [
            """
            def exit_costs(level, exits):
                cost, frontier = {}, [(0, cell) for cell in exits]
                while frontier:
                    frontier.sort()
                    so_far, cell = frontier.pop(0)
                    if cell not in cost:
                        cost[cell], step = so_far, 5 if level.tile(cell) == "~" else 1
                        frontier += [(so_far + step, near) for near, _ in grid_neighbours(level)(cell)]
                return cost
            """,
        ],
    }
    wrong = {
        "follow_arrows": [
            (
                """
                def follow_arrows(towards, start, goal):
                    if start not in towards:
                        return None
                    route = [start]
                    while route[-1] != goal:
                        route.append(towards[route[-1]])
                    return route
                """,
                "that one cell",
            ),
            (
                """
                def follow_arrows(towards, start, goal):
                    route = [start]
                    for _ in range(100):
                        if route[-1] == goal:
                            return route
                        route.append(towards.get(route[-1]))
                """,
                "any length",
            ),
        ],
        "best_step": [
            (
                """
                def best_step(level, cost, cell):
                    nears = [near for near, _ in grid_neighbours(level, diagonal=True)(cell)]
                    return min(nears, key=lambda near: cost[near] + (5 if level.tile(near) == "~" else 1))
                """,
                "√2",
            ),
            (
                """
                def best_step(level, cost, cell):
                    nears = [near for near in cost if 0 < math.dist(near, cell) < 2]
                    price = lambda near: math.dist(near, cell) * (5 if level.tile(near) == "~" else 1)
                    return min(nears, key=lambda near: cost[near] + price(near))
                """,
                "cut the corner",
            ),
        ],
        "exit_costs": [
            (
                """
                def exit_costs(level, exits):
                    best = {}
                    for door in exits:
                        cost, frontier = {}, [(0, door)]
                        while frontier:
                            so_far, cell = heapq.heappop(frontier)
                            if cell not in cost:
                                cost[cell], step = so_far, 5 if level.tile(cell) == "~" else 1
                                best[cell] = min(so_far, best.get(cell, math.inf))
                                for near, _ in grid_neighbours(level)(cell):
                                    heapq.heappush(frontier, (so_far + step, near))
                    return best
                """,
                "one search for each exit",
            ),
            (
                """
                def exit_costs(level, exits):
                    cost, queue = dict.fromkeys(exits, 0), list(exits)
                    for cell in queue:
                        for near, _ in grid_neighbours(level)(cell):
                            if near not in cost:
                                cost[near] = cost[cell] + (5 if level.tile(cell) == "~" else 1)
                                queue.append(near)
                    return cost
                """,
                "may not be the cheapest",
            ),
        ],
    }
    oracles = {
        "follow_arrows": route_is_the_chain_of_arrows,
        "best_step": step_is_on_a_cheapest_path,
        "exit_costs": costs_are_to_the_cheapest_exit,
    }
