"""Shortest paths at any angle, by shapely and networkx."""

import math
from itertools import combinations

import networkx as nx
import numpy as np
import shapely


def floor_of(level):
    """The free tiles, less a speck wherever two walls meet only at a corner."""
    rows, columns = np.nonzero(~level.solid)
    solid = level.solid
    a, b, c, d = solid[:-1, :-1], solid[:-1, 1:], solid[1:, :-1], solid[1:, 1:]
    y, x = np.add(np.nonzero((a == d) & (b == c) & (a != b)), 1)
    specks = shapely.union_all(shapely.box(x - 1e-7, y - 1e-7, x + 1e-7, y + 1e-7))
    return shapely.union_all(shapely.box(columns, rows, columns + 1, rows + 1)).difference(specks)


class VisibilityGraph:
    def __init__(self, floor):
        shapely.prepare(floor)
        self.floor, self.graph = floor, nx.Graph()
        self.corners = sorted(set(map(tuple, shapely.get_coordinates(floor.simplify(0)).tolist())))
        self._join(list(combinations(self.corners, 2)))

    def distance(self, start, goal):
        self._join([(start, goal)] + [(end, corner) for end in (start, goal) for corner in self.corners])
        return nx.dijkstra_path_length(self.graph, start, goal)

    def _join(self, pairs):
        clear = shapely.covers(self.floor, shapely.linestrings(pairs))
        self.graph.add_weighted_edges_from(
            (a, b, math.dist(a, b)) for (a, b), seen in zip(pairs, clear, strict=True) if seen
        )


def trips(level, random, count):
    """Pairs of different free tiles, as their centers."""
    centers = [(x + 0.5, y + 0.5) for y, x in np.argwhere(~level.solid).tolist()]
    return [tuple(random.sample(centers, 2)) for _ in range(count)]
