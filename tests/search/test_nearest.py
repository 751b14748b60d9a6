"""`nearest=True`: as near to the goal as this body can get."""

import math
import random
from itertools import pairwise, product

import pytest

from lessons_lib import Box, Level, NavMesh, find_path, move_and_slide, raycast

ROOMS = Level(["#########", "#...#...#", "#...#...#", "#.......#", "#...#...#", "#########"])


def random_level(rng):
    return Level(["".join(rng.choices("#~.", (2, 1, 7), k=10)) for _ in range(8)]).painted({(4, 4): "."})


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_grid_path_ends_at_the_nearest_cell_and_then_the_cheapest(seed, diagonal):
    level = random_level(random.Random(seed))
    cells = [it for it in product(range(10), range(8)) if level.tile(it) != "#"]
    costs = {it: path.cost for it in cells if (path := find_path(level, (4, 4), it, diagonal=diagonal))}
    for goal in product(range(-1, 11), range(-1, 9)):
        path = find_path(level, (4, 4), goal, diagonal=diagonal, nearest=True)
        best = min((math.dist(cell, goal), cost) for cell, cost in costs.items())
        assert (math.dist(path.cells[-1], goal), path.cost) == pytest.approx(best)


def test_bad_ends_are_still_named():
    with pytest.raises(ValueError, match="start .* is in a wall"):
        find_path(ROOMS, (0, 0), (1, 1), nearest=True)
    with pytest.raises(ValueError, match="goal is None"):
        find_path(ROOMS, (1, 1), None, nearest=True)
    with pytest.raises(ValueError, match="goal's column"):
        find_path(ROOMS, (1, 1), (1.5, 1), nearest=True)
    with pytest.raises(ValueError, match="start .* is in a wall"):
        NavMesh(ROOMS).path((0.5, 0.5), (2, 2), nearest=True)


def test_a_body_stops_at_a_door_that_is_too_narrow():
    mesh = NavMesh(ROOMS, radius=0.75)
    assert mesh.path((2, 2), (6.5, 3.5)) is None
    assert mesh.path((2, 2), (6.5, 3.5), nearest=True) == [(2, 2), (3.25, 3.5)]
    assert mesh.path((1.1, 1.1), (-5, 9), nearest=True) == [(1.1, 1.1), (1.75, 1.75), (1.75, 4.25)]


def test_it_changes_nothing_where_there_is_a_path():
    mesh = NavMesh(ROOMS, radius=0.3)
    assert mesh.path((2, 2), (7, 2), nearest=True) == mesh.path((2, 2), (7, 2))


def test_a_start_in_the_margin_never_leaves_through_a_wall():
    level = Level(["#.#...", "#.#...", "#.#..."])
    assert NavMesh(level, radius=0.75).path((1.5, 1.5), (5, 1), nearest=True) == [(1.5, 1.5)]
    assert NavMesh(level, radius=9).path((4, 1), (5, 1), nearest=True) == [(4, 1)]


@pytest.mark.parametrize("radius", [0.2, 0.5, 0.75])
@pytest.mark.parametrize("seed", range(5))
def test_a_body_can_walk_every_path_and_no_point_in_reach_is_nearer(seed, radius):
    rng = random.Random(seed)
    level = random_level(rng)
    mesh, walls = NavMesh(level, radius=radius), level.boxes(1)
    for _ in range(10):
        start, goal = (4 + rng.random(), 4 + rng.random()), (rng.uniform(-1, 11), rng.uniform(-1, 9))
        path = mesh.path(start, goal, nearest=True)
        assert path[0] == start and not any(raycast(a, b - a, walls) for a, b in pairwise(path))
        for a, b in pairwise(path[1:]):
            assert move_and_slide(
                Box.around(a, 2 * radius, 2 * radius), b - a, walls
            ).box.center == pytest.approx(tuple(b))
        for region in mesh.regions if len(path) > 1 else ():
            if math.dist(point := region.nearest_point(goal), goal) < math.dist(path[-1], goal) - 1e-9:
                assert mesh.path(path[-1], point) is None
