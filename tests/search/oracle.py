"""Levels as networkx graphs, built without the library's own moves."""

import math
from itertools import pairwise, product

import networkx as nx
import numpy as np

from lessons_lib.levels import Level


def graph_of(level, diagonal):
    cells = {(x, y) for y, x in np.argwhere(~level.solid).tolist()}
    cost = level.cost.tolist()
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(cells))
    for (x, y), dx, dy in product(sorted(cells), (-1, 0, 1), (-1, 0, 1)):
        allowed = (dx or dy) and (diagonal or not (dx and dy))
        if allowed and {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= cells:
            graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy) * cost[y + dy][x + dx])
    return graph


def walked_cost(graph, cells):
    """A KeyError means that a move is not allowed."""
    return sum(graph[a][b]["weight"] for a, b in pairwise(cells))


def random_level(rng, mud, largest=14):
    """The top left cell is always open."""
    width, height, walls = rng.randint(1, largest), rng.randint(1, largest), rng.choice([0, 0.1, 0.25, 0.4])
    rows = ["".join(rng.choices(".#~", [1 - walls, walls, mud], k=width)) for _ in range(height)]
    return Level(tuple(rows)).painted({(0, 0): "."})
