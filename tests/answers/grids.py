"""Random maps, and the true costs on them, found with no queue and none of the library."""

import math
from itertools import product

STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)
DIAGONAL = (1, 1), (-1, 1), (-1, -1), (1, -1)


def any_trip(random, tiles="....#~~"):
    """Rows, and two cells that are not walls."""
    width, height = random.randint(1, 8), random.randint(1, 7)
    rows = ["".join(random.choices(tiles, k=width)) for _ in range(height)]
    free = [(x, y) for x, y in product(range(width), range(height)) if rows[y][x] != "#"]
    return (rows, *random.choices(free, k=2)) if free else any_trip(random, tiles)


def true_moves(rows, ways=STRAIGHT):
    """For each free cell, the cost of each move from it."""
    costs = {(x, y): 5 if it == "~" else 1 for y, row in enumerate(rows) for x, it in enumerate(row)}
    free = {(x, y) for x, y in costs if rows[y][x] != "#"}
    return {
        (x, y): {
            (x + dx, y + dy): costs[x + dx, y + dy] * math.hypot(dx, dy)
            for dx, dy in ways
            if {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= free
        }
        for x, y in free
    }


def true_costs(moves, start):
    costs, before = {start: 0}, None
    while costs != before:
        before = dict(costs)
        for node in before:
            for near, cost in moves[node].items():
                costs[near] = min(costs.get(near, math.inf), costs[node] + cost)
    return costs
