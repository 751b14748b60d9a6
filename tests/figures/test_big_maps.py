"""A figure draws a big map, or says that it is too big. It never asks whether the reader's loops can end."""

import inspect
import pkgutil
import re
from functools import partial
from importlib import import_module

import numpy as np
import pytest

from lessons_lib import Level, Project, explore, figures, parse_level, search
from lessons_lib.figures import (
    astar,
    behaviour_trees,
    crowds,
    editor,
    heuristics,
    jump_feel,
    jump_points,
    navmesh,
    playground,
    project,
    project_search,
)
from lessons_lib.figures.shared import platforming
from lessons_lib.figures.shared.map_limits import for_maps_up_to, wall_corners
from lessons_lib.figures.shared.searching import map_controls, scene_of
from lessons_lib.levels import make_rooms
from lessons_lib.search.paths import plain_a_star
from tests.optional import slow

TOO_BIG = "This map is too big for this figure."
METHODS = {"Dijkstra": search.dijkstra, "A*": search.a_star}
REFUSE = [
    partial(astar.side_by_side, METHODS),
    partial(astar.expansion, search.grid_steps, METHODS),
    partial(astar.your_path, plain_a_star),
    partial(crowds.crowd),
    partial(crowds.field, lambda level, goal: ({}, {})),
    partial(heuristics.race),
    partial(heuristics.diagonal_moves, lambda level, cell: search.grid_neighbours(level)(cell)),
    partial(heuristics.audit, {"Octile": search.octile}),
    partial(heuristics.weights, lambda g, h, weight: g + weight * h),
    partial(heuristics.over_frames, lambda steps, budget: "found" if list(steps) else "no path"),
    partial(heuristics.going_deep, lambda level, start, goal: [[start]]),
    partial(navmesh.zigzag),
    partial(navmesh.wide_agent),
    partial(project_search.figure, Project("search", {}).build(), "P.G"),
]
DRAW = [
    partial(astar.flood),
    partial(astar.movement_range, lambda level, start, budget: [start]),
    partial(editor.level_editor),
    partial(jump_points.jumps),
    partial(jump_points.big_map),
    partial(playground.search_sandbox),
]
PLATFORMERS = [
    partial(platforming.playable),
    partial(jump_feel.with_assists),
    partial(behaviour_trees.guarded),
    partial(project.can_it_be_finished),
]


def name_of(make):
    return make.func.__name__


def field(width, height):
    return Level(("." * width,) * height)


@pytest.fixture(autouse=True)
def raise_what_a_figure_would_show(monkeypatch):
    monkeypatch.setenv("LESSONS_STRICT", "1")


@pytest.fixture(scope="module")
def rubble():
    """512 x 512, with a tenth of the cells walls: the kind of map that is the most work."""
    walls = np.random.default_rng(0).random((512, 512)) < 0.1
    return Level(tuple(map("".join, np.where(walls, "#", "."))))


def caption_on(level, figure):
    figure.values = {name: value for name, value in scene_of(level).items() if name in figure.controls}
    return figure.caption


@pytest.mark.parametrize("make", REFUSE, ids=name_of)
def test_a_figure_that_cannot_draw_it_gives_its_limit_and_another_way(make, rubble):
    figure = make()
    first = figure.caption
    assert re.fullmatch(rf"{TOO_BIG} .+ the limit is \d.+ Use a .+ map, or .+", caption_on(rubble, figure))
    figure.reset()
    assert figure.caption == first and TOO_BIG not in first


@pytest.mark.parametrize("make", DRAW, ids=name_of)
@slow
def test_the_other_figures_draw_it(make, rubble):
    figure = make()
    first = figure.caption
    caption = caption_on(rubble, figure)
    assert TOO_BIG not in caption
    assert caption != first or make.func is astar.movement_range


@pytest.mark.parametrize("make", PLATFORMERS, ids=name_of)
def test_the_platformer_figures_draw_it(make, rubble):
    level = Level(("P.$.G.#E".ljust(512, "."), "#" * 512, *rubble.rows[2:]))
    assert " of 1" in make(level=level).caption


@pytest.mark.parametrize("make", [navmesh.zigzag, navmesh.wide_agent])
def test_a_navmesh_draws_a_big_map_whose_walls_are_simple(make):
    assert "tiles long" in caption_on(make_rooms(512, 512, room=31), make())


def test_every_figure_that_can_be_given_a_level_is_tried_here():
    def can_be_given_a_level(function):
        signature, source = inspect.signature(function), inspect.getsource(function)
        is_figure = getattr(signature.return_annotation, "__name__", "") in (
            "Explorer",
            "Game",
            "LevelEditor",
        )
        paints = re.search(r"Paint\(|map_controls\(", source) and 'del controls["level"]' not in source
        return is_figure and ("level" in signature.parameters or paints)

    modules = [
        import_module(f"{figures.__name__}.{it.name}") for it in pkgutil.iter_modules(figures.__path__)
    ]
    functions = {it for module in modules for _, it in inspect.getmembers(module, inspect.isfunction)}
    assert set(filter(can_be_given_a_level, functions)) == {it.func for it in REFUSE + DRAW + PLATFORMERS}


def limited_caption(level, side, corners=None):
    draw = for_maps_up_to(side, corners=corners)(lambda pen, level, start, goal: pen.caption("drawn"))
    return explore(draw, map_controls(level)).caption


def test_the_limit_counts_free_cells_in_a_map_of_any_shape():
    assert limited_caption(field(16, 1), 4) == "drawn"
    assert limited_caption(field(17, 1).painted({(3, 0): "#"}), 4) == "drawn"
    assert "It has 17 free cells, and the limit is 16 (4 × 4)." in limited_caption(field(17, 1), 4)


def test_the_limit_on_corners_counts_those_of_every_wall():
    level = parse_level("....\n.#..\n..#.\n....")
    assert wall_corners(level) == 8
    assert limited_caption(level, 4, corners=8) == "drawn"
    assert "have 8 corners, and the limit is 7." in limited_caption(level, 4, corners=7)


def test_big_map_is_advised_only_for_a_map_that_it_draws():
    assert "big_map(level)" in heuristics.race(field(1024, 1024)).caption
    for make in heuristics.race, jump_points.big_map:
        assert "find_path(level, start, goal)" in make(field(1025, 1024)).caption
