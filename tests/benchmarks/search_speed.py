"""find_path against tcod and networkx on long queries: python -m tests.benchmarks.search_speed [MAP ...]

The searches take turns on each query, and the clock is processor time, so a busy machine slows all alike.
Building the peers' graphs is not timed, and neither is our first query, which is reported as set-up.
"""

import gc
import math
import random
import sys
import time
from functools import partial

import networkx as nx
import numpy as np
import tcod.path

from lessons_lib.search import find_path, manhattan, octile
from tests.levels.public_maps import load_benchmark, map_names
from tests.search.oracle import graph_of

QUERIES = 8
SCALE = 5741, 8119  # tcod's costs are whole numbers, and these are as 1 is to the square root of 2


def timed(function, *args):
    began = time.process_time()
    result = function(*args)
    return 1000 * (time.process_time() - began), result


def with_us(level, diagonal, start, goal):
    return find_path(level, start, goal, diagonal=diagonal).cost


def with_networkx(level, diagonal):
    graph, heuristic = graph_of(level, diagonal), octile if diagonal else manhattan
    return lambda start, goal: length(nx.astar_path(graph, start, goal, heuristic))


def with_tcod(level):
    free = np.pad(~level.solid, 1)
    graph, cost = tcod.path.CustomGraph(free.shape), free.astype(np.int8)
    for dy, dx in np.ndindex(3, 3):
        dy, dx = dy - 1, dx - 1
        if dx and dy:
            uncut = np.roll(free, -dy, axis=0) & np.roll(free, -dx, axis=1)
            graph.add_edge((dy, dx), SCALE[1], cost=cost, condition=uncut.astype(np.int8))
        elif dx or dy:
            graph.add_edge((dy, dx), SCALE[0], cost=cost)
    graph.set_heuristic(cardinal=SCALE[0], diagonal=SCALE[1])

    def search(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root((start[1] + 1, start[0] + 1))
        return length(finder.path_to((goal[1] + 1, goal[0] + 1)).tolist())

    return search


def length(cells):
    return sum(map(math.dist, cells, cells[1:]))


def race(name, diagonal):
    level, rows = load_benchmark(name)
    rows = sorted((row for row in rows if row.length), key=lambda row: row.length)
    queries = random.Random(0).sample(rows[-max(QUERIES, len(rows) // 10) :], QUERIES)
    set_up, _ = timed(with_us, level, diagonal, queries[0].start, queries[0].start)
    searches = {"find_path": partial(with_us, level, diagonal), "networkx": with_networkx(level, diagonal)}
    if diagonal:
        searches["tcod"] = with_tcod(level)
    times = dict.fromkeys(searches, 0.0)
    for row in queries:
        costs = []
        for who, search in searches.items():
            spent, cost = timed(search, row.start, row.goal)
            times[who] += spent / QUERIES
            costs.append(cost)
        assert max(costs) - min(costs) < 0.01, (row, costs)
    ours = times.pop("find_path")
    peers = "".join(f"  {who} {spent:6.1f} ms ({spent / ours:5.1f}x)" for who, spent in times.items())
    print(f"{name:15} {8 if diagonal else 4}-way  set-up {set_up:4.0f} ms  find_path {ours:6.2f} ms{peers}")


if __name__ == "__main__":
    known = map_names()
    gc.disable()  # or whichever search is running pays for scanning networkx's graph
    for name in sys.argv[1:] or [name for name in known if load_benchmark(name)[0].width >= 512]:
        for diagonal in True, False:
            race(name, diagonal)
            gc.collect()
