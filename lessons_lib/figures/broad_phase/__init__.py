"""Lesson 15: a crowd, and the few of it that each index picks out."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from lessons_lib.collision import Box, Quadtree, UniformGrid, Vec, slab_test
from lessons_lib.collision.broad_phase import BoxIndex
from lessons_lib.collision.uniform_grid import GridCell
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Steps, Toggle, explore, slow
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.broad_phase.filters import hashing as hashing
from lessons_lib.figures.broad_phase.filters import layers as layers
from lessons_lib.figures.broad_phase.hierarchy import nested_boxes as nested_boxes
from lessons_lib.figures.broad_phase.scenery import (
    BODY,
    CELL,
    HUDDLE,
    QUERY,
    SIDE,
    WORLD,
    cells_under,
    draw_cells,
    draw_crowd,
    draw_grid,
    view_world,
)
from lessons_lib.figures.broad_phase.scenery import crowd as crowd
from lessons_lib.figures.broad_phase.sorting import resorting as resorting
from lessons_lib.figures.broad_phase.sorting import sweep_line as sweep_line
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count

CELL_SIZES = range(4, 129, 4)
Leaf = tuple[Box, Collection[Vec], int]


def three_ways() -> Explorer:
    @lru_cache(maxsize=4)
    def indexes(bodies: int, huddled: int) -> tuple[BoxIndex, UniformGrid, Quadtree]:
        boxes = crowd(bodies, huddled)
        return BoxIndex(boxes), UniformGrid(boxes, CELL), Quadtree(boxes)

    def draw(pen: Pen, center: Vec, bodies: int, huddled: int, size: int, tree: bool) -> None:
        query, said = Box.around(center, size, size), []
        names = ["Brute force", "Grid", "Quadtree"][: 3 if tree else 2]
        for n, (name, index) in enumerate(zip(names, indexes(bodies, huddled), strict=False)):
            tested, hits = index.near(query), index.query(query)
            view_world(
                pen, f"{name}: {count(len(tested), 'test')}", (n / len(names), 0, (n + 1) / len(names), 1)
            )
            if isinstance(index, UniformGrid):
                draw_grid(pen, CELL)
            elif isinstance(index, Quadtree):
                pen.boxes([leaf.area for leaf in index.leaves()], "guide", dash=None, width=0.6)
            draw_crowd(pen, index, tested, hits)
            pen.box(query, fill=0.1, key="your box")
            said.append(f"{name.lower()} {len(tested)}")
        pen.caption(f"They find the same {count(len(hits), 'overlap')}. Tests: {', '.join(said)}.")

    controls = {
        "center": Point("Your box", (80, 144), within=WORLD),
        "bodies": Slider("Bodies", 300, 0, 600, 20),
        "huddled": Slider("In a huddle", 0, 0, 100, 10, unit="%"),
        "size": Slider("Your box's size", QUERY, 4, 100, 4, unit="px"),
        "tree": Toggle("A third method"),
    }
    return explore(
        draw, controls, presets={"A huddle": {"huddled": 90, "center": HUDDLE, "size": 8, "tree": True}}
    )


def grid_query(build_grid: Callable[..., Any], candidates: Callable[..., Iterable[int]]) -> Explorer:
    everything = BoxIndex(boxes := crowd(300))
    found_by = expecting(candidates, "a set of box numbers", {0})
    spots = [box.grown((QUERY - BODY) / 2) for box in boxes[:60]]

    @slow
    def average_work() -> tuple[Any, Any]:
        """The cells looked in and the candidates found, for each size of cell."""
        grids = [UniformGrid(boxes, size) for size in CELL_SIZES]
        looks = np.array([np.mean([len(cells_under(grid, spot)) for spot in spots]) for grid in grids])
        return looks, np.array([np.mean([len(grid.near(spot)) for spot in spots]) for grid in grids])

    @lru_cache(maxsize=4)
    def theirs(size: int) -> Any:
        if (grid := build_grid(boxes, size)) is None:
            raise UnusableAnswer("It returned nothing. It should return the grid.", build_grid)
        return grid

    @slow
    def lost_elsewhere(size: int) -> int:
        """One query can be right by luck."""
        return sum(bool(set(everything.query(it)) - set(found_by(theirs(size), it, size))) for it in spots)

    def draw(pen: Pen, center: Vec, size: int) -> None:
        query = Box.around(center, QUERY, QUERY)
        tested, hits = set(found_by(theirs(size), query, size)), everything.query(query)
        if strangers := tested - set(range(len(boxes))):
            raise UnusableAnswer(f"It offers box {min(strangers)}, but there is no such box.", candidates)
        cells = cells_under(UniformGrid([], size), query)
        view_world(pen, "Your grid", LEFT_HALF)
        draw_cells(pen, cells, size, "closed", "cells looked in")
        draw_grid(pen, size)
        draw_crowd(pen, everything, tested, tested.intersection(hits))
        pen.box(query, fill=0.1)
        _draw_work(pen, average_work())
        pen.rule("x", size)
        pen.caption(f"Your box touches {count(len(cells), 'cell')}, and your code finds")
        pen.caption(f"{count(len(tested), 'candidate')} among {len(boxes)} bodies.")
        if lost := [boxes[n] for n in hits if n not in tested]:
            report_fault(pen, f"it lost {count(len(lost), 'real overlap')}")
        elif unlucky := lost_elsewhere(size):
            report_fault(pen, f"it loses an overlap in {unlucky} of {len(spots)} other queries", "Your code")
        elif len(tested) != (usual := len(UniformGrid(boxes, size).near(query))):
            pen.caption(f"It loses no overlap here, but the lesson's grid finds {count(usual, 'candidate')}.")

    controls = {
        "center": Point("Your box", (84, 136), within=WORLD),
        "size": Slider("Cell size", CELL, 4, 128, 4, unit="px"),
    }
    return explore(
        draw, controls, presets={"Tiny cells": {"size": 4}, "Huge cells": {"size": 128}}, height=360
    )


def _draw_work(pen: Pen, averages: tuple[Any, Any] | None) -> None:
    top = 1.08 * np.add(*averages).max() if averages else 100
    pen.chart((0, 134), (0, top), at=RIGHT_HALF, title="Work for an average query", x="cell size (px)")
    if averages is None:
        return
    looks, tests = averages
    for work, role, name, place, side in (
        (looks, "motion", "cells", 24, "above"),
        (tests, "open", "candidates", 19, "below right"),
        (looks + tests, "ink", "both", 14, "above left"),
    ):
        pen.path(np.column_stack([CELL_SIZES, work]), role, width=2.2, fill=0)
        pen.label((CELL_SIZES[place], work[place]), name, role, side)


def cells_crossed(start: Vec, end: Vec, size: int) -> list[GridCell]:
    """The cells that a ray goes through, in order: the slab test on every cell of its bounding box."""
    spans = (
        range(int(min(pair) // size), int(max(pair) // size) + 1) for pair in zip(start, end, strict=True)
    )
    entered = {}
    for x, y in product(*spans):
        square = Box(x * size, y * size, (x + 1) * size, (y + 1) * size)
        enter, leave = slab_test(start, end - start, square).both
        if max(enter, 0) < min(leave, 1):
            entered[x, y] = enter
    return sorted(entered, key=entered.__getitem__)


def _walk_is_right(walked: list[GridCell], start: Vec, end: Vec, size: int) -> bool:
    """A cell that the ray only touches may be in or out: here, an end can be dragged on to a border."""
    crossed = cells_crossed(start, end, size)
    for x, y in set(walked) - set(crossed):
        square = Box(x * size, y * size, (x + 1) * size, (y + 1) * size).grown(1e-6)
        enter, leave = slab_test(start, end - start, square).both
        if max(enter, 0) > min(leave, 1):
            return False
    return [cell for cell in dict.fromkeys(walked) if cell in crossed] == crossed


def walking(cells_on_ray: Callable[..., Iterable[GridCell]] | None = None) -> Explorer:
    grid_of = lru_cache(maxsize=4)(lambda size: UniformGrid(crowd(300), size))
    theirs = cells_on_ray and expecting(cells_on_ray, "a list of cells (column, row)", [(0, 0)])

    def draw(pen: Pen, start: Vec, end: Vec, size: int) -> None:
        grid, motion = grid_of(size), end - start
        bounds = Box(*np.minimum(start, end), *np.maximum(start, end))
        walked = list(theirs(start, end, size) if theirs else grid.walk(Box(*start, *start), motion))
        hits = {index for index, _ in grid.sweep_circle(start, motion, 0)}
        for name, cells, at in (
            ("The box round the step", cells_under(grid, bounds), LEFT_HALF),
            ("Your walk" if cells_on_ray else "The walk", walked, RIGHT_HALF),
        ):
            tested = {index for cell in cells for index in grid.cells.get(cell, ())}
            view_world(pen, name, at)
            draw_cells(pen, cells, size, "closed", "cells looked in")
            draw_grid(pen, size)
            draw_crowd(pen, grid, tested, hits & tested)
            pen.arrow(start, end)
            pen.caption(f"{name}: {count(len(cells), 'cell')}, {count(len(tested), 'candidate')}.")
        if theirs and not _walk_is_right(walked, start, end, size):
            report_fault(pen, "these are not the cells that the ray goes through, in order", panel=pen.panel)

    controls = {
        "start": Point("Start", (20, 27), within=WORLD),
        "end": Point("End", (116, 123), within=WORLD),
        "size": Slider("Cell size", 16, 8, 64, 8, unit="px"),
    }
    return explore(draw, controls, presets={"Twice as far": {"end": (212, 219)}, "Level": {"end": (236, 27)}})


def _tree_fault(leaves: list[Leaf], points: list[Vec], capacity: int) -> str:
    """The first rule that these leaves break. The depth limit is the learner's to choose."""
    if (filed := sum(len(inside) for _, inside, _ in leaves)) != len(points):
        return f"its leaves hold {filed} of {len(points)} points"
    deepest = max(depth for _, _, depth in leaves)
    for box, inside, depth in leaves:
        size = SIDE / 2**depth
        if (box.width, box.height) != (size, size):
            return f"a leaf at depth {depth} should be a square {size:g} px wide"
        if not all(box.left <= x <= box.right and box.top <= y <= box.bottom for x, y in inside):
            return "a leaf holds a point that is outside it"
        if len(inside) > capacity and len(set(inside)) > 1 and depth < deepest:
            return f"a leaf at depth {depth} holds {len(inside)} points, and should have split"
    xs, ys = np.transpose(points)
    for x, y, size in {_parent(box) for box, _, depth in leaves if depth}:
        if np.count_nonzero((x <= xs) & (xs < x + size) & (y <= ys) & (ys < y + size)) <= capacity:
            return "it splits a square that is not over its capacity"
    return ""


def _parent(square: Box) -> tuple[float, float, float]:
    size = 2 * square.width
    return square.left // size * size, square.top // size * size, size


def splitting(split: Callable[..., Iterable[Leaf]]) -> Explorer:
    theirs = expecting(split, "a list of leaves (square, points, depth)", [(WORLD, [HUDDLE], 0)])

    @lru_cache(maxsize=4)
    def leaves_of(huddled: int, stacked: int, capacity: int) -> tuple[list[Vec], list[Leaf], str]:
        points = [box.center for box in crowd(120, huddled)] + [Vec(43, 171)] * stacked
        leaves = [(Box(*box), inside, depth) for box, inside, depth in theirs(WORLD, points, capacity)]
        return points, leaves, _tree_fault(leaves, points, capacity)

    def draw(pen: Pen, huddled: int, stacked: int, capacity: int, step: int | None) -> None:
        points, leaves, fault = leaves_of(huddled, stacked, capacity)
        deepest = max((depth for _, _, depth in leaves), default=0)
        shown = pen.step(step, deepest)
        size = SIDE / 2**shown
        view_world(pen, f"Down to depth {shown}", LEFT_HALF, margin=4)
        waiting = {(box.left // size, box.top // size) for box, _, depth in leaves if depth > shown}
        draw_cells(pen, waiting, size, "open", "too full: splits next")
        pen.boxes([box for box, _, depth in leaves if depth <= shown], "ink", width=0.8, key="leaf")
        pen.dots(points, "brick", size=2.2, key="a body's center")
        depths = [depth for _, _, depth in leaves if depth <= shown]
        at_depth = np.bincount(depths, minlength=9)
        top = max(np.bincount([depth for _, _, depth in leaves], minlength=1).max() * 1.15, 5)
        pen.chart((-0.6, len(at_depth) - 0.4), (0, top), at=RIGHT_HALF, x="depth", y="leaves")
        pen.boxes([(n - 0.4, 0, n + 0.4, many) for n, many in enumerate(at_depth) if many], "mover")
        fullest = max((len(inside) for _, inside, _ in leaves), default=0)
        pen.caption(f"Your tree has {count(len(leaves), 'leaf', 'leaves')}, and goes to depth {deepest}.")
        pen.caption(f"The fullest holds {count(fullest, 'point')}.")
        if fault:
            report_fault(pen, fault)
        elif fullest > capacity:
            pen.caption(f"That is over the capacity of {capacity}: the tree stopped splitting there.")

    controls = {
        "huddled": Slider("In a huddle", 70, 0, 100, 10, unit="%"),
        "capacity": Slider("Capacity", 4, 1, 16),
        "stacked": Slider("On one spot", 0, 0, 8),
        "step": Steps("Depth", per_second=1.5),
    }
    return explore(draw, controls, presets={"Five on one spot": {"stacked": 5}}, height=360)


def growth() -> Explorer:
    """The world grows with its crowd, so that those outside the huddle always have the same room."""
    sizes = 30, 100, 300, 1000

    @slow
    def tests(huddled: int) -> dict[str, list[int]]:
        crowds = [crowd(n, huddled, SIDE * math.sqrt(n / 100)) for n in sizes]
        return {
            "brute force": [n * (n - 1) // 2 for n in sizes],
            "grid": [_pair_tests(UniformGrid(boxes, CELL)) for boxes in crowds],
            "quadtree": [_pair_tests(Quadtree(boxes)) for boxes in crowds],
        }

    def draw(pen: Pen, huddled: int) -> None:
        across, up = {math.log10(n): f"{n:,}" for n in sizes}, {n: f"{10**n:,}" for n in range(7)}
        pen.chart((1.4, 3.3), (0, 6), x="bodies", y="pairs tested", x_ticks=across, y_ticks=up)
        if (counts := tests(huddled)) is None:
            return
        looks = ("wrong", "x"), ("motion", "square"), ("ink", "o")
        for (name, made), (role, marker) in zip(counts.items(), looks, strict=True):
            points = np.log10(np.column_stack([sizes, np.maximum(made, 1)]))
            pen.path(points, role, fill=0)
            pen.dots(points, role, marker)
            pen.label(points[-1], name, role, "right")
        said = ", ".join(f"{name} {made[-1]:,}" for name, made in counts.items())
        pen.caption(f"Pairs tested among 1,000 bodies: {said}.")

    controls = {"huddled": Slider("In a huddle", 0, 0, 100, 10, unit="%")}
    return explore(draw, controls, presets={"All in a huddle": {"huddled": 100}})


def _pair_tests(index: BoxIndex) -> int:
    return sum(len(ones) for ones, _ in index.near_pairs())
