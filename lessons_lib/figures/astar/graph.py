"""Waypoints joined by roads: a search with no grid in sight."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Toggle, explore
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.search import best_first, solve

Graph = dict[Vec, list[Vec]]

PLACES = {
    "A": (30, 40),
    "B": (60, 15),
    "C": (65, 62),
    "D": (100, 30),
    "E": (115, 68),
    "F": (135, 10),
    "G": (160, 42),
    "H": (5, 12),
}
ROADS = "AB", "AC", "AH", "BH", "BC", "BD", "CE", "DE", "DF", "DG", "EG", "FG"
LAND = Box(0, 4, 170, 74)


class _WatchedGraph(Graph):
    """A search asks for a node's neighbours when it expands that node."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        self.expanded: set[Vec] = set()

    def __getitem__(self, node: Vec) -> list[Vec]:
        self.expanded.add(node)
        return super().__getitem__(node)


def waypoints(route: Callable[[Graph, Vec, Vec], Sequence[Vec] | None]) -> Explorer:
    """The way that `route(graph, start, goal)` finds from A, among waypoints that can be dragged."""
    theirs = expecting(route, "a list of points (x, y), or None if there is no path", [(0.5, 0.5)], None)

    def draw(pen: Pen, goal: str, closed: bool, **places: Vec) -> None:
        roads = [(places[it[0]], places[it[1]]) for it in ROADS if not (closed and it == "BD")]
        graph: Graph = {place: [] for place in places.values()}
        for a, b in roads:
            graph[a].append(b)
            graph[b].append(a)
        start, end, watched = places["A"], places[goal], _WatchedGraph(graph)
        path = [Vec(*it) for it in theirs(watched, start, end) or ()]

        pen.view(LAND.grown(7), x="", y="", x_ticks=False, y_ticks=False)
        pen.lines(roads, "guide", dash=None, width=1.5, key="edge, with its cost")
        pen.path(path, "route", width=4.5, key="your path")
        pen.dots(watched.expanded, "closed", size=15, fill=0.5, key="expanded")
        pen.dots(places.values(), "ink", key="node")
        pen.dot(end, "right", "star", 10, key="goal")
        for name, place in places.items():
            pen.label(place, name, gap=16, bold=True)
        for a, b in roads:
            pen.label((a + b) / 2, num(math.dist(a, b), 0), side="on", size=12)

        if not path:
            report_fault(pen, "it finds no path, but there is one", "Your search")
        elif (path[0], path[-1]) != (start, end) or any(b not in graph.get(a, ()) for a, b in pairwise(path)):
            report_fault(pen, f"its path does not follow the edges from A to {goal}", "Your search")
        else:
            names = {place: name for name, place in places.items()}
            cost = sum(math.dist(a, b) for a, b in pairwise(path))
            pen.caption(f"Your path is {', '.join(names[it] for it in path)}, and costs {num(cost, 0)}.")
            pen.caption(f"It expanded {len(watched.expanded)} of {count(len(graph), 'node')}.")
            best = solve(best_first(start, end.__eq__, lambda a: [(b, math.dist(a, b)) for b in graph[a]]))
            if best and best.cost < cost - 1e-6:
                pen.caption(f"But there is a path that costs {num(best.cost, 0)}.")

    controls = {
        **{name: Point(f"Waypoint {name}", place, within=LAND) for name, place in PLACES.items()},
        "goal": Choice("Goal", list(PLACES)[1:], "G"),
        "closed": Toggle("Close the road from B to D"),
    }
    return explore(draw, controls, presets={"A closed road": {"closed": True}}, height=360)
