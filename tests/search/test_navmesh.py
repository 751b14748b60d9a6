import math
from itertools import product
from random import Random
from statistics import mean

import numpy as np
import pytest
import shapely

from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.levels import make_caves, make_maze, make_rooms, parse_level
from lessons_lib.search import NavMesh, find_path, path_length, shortest_path
from lessons_lib.search.funnel import pull_tight
from lessons_lib.search.navmesh import Mesh, centers_shortcut
from tests.optional import slow
from tests.search.any_angle import VisibilityGraph, floor_of, trips


def noisy_levels(count, tiles="..#"):
    random = Random(0)
    return [(random_level(random, 9, 7, tiles), random) for _ in range(count)]


def test_regions_cover_the_free_tiles_once_each():
    for level, _ in noisy_levels(40):
        covered = np.zeros(level.solid.shape, int)
        for left, top, right, bottom in (map(int, region) for region in NavMesh(level).regions):
            covered[top:bottom, left:right] += 1
        assert (covered == ~level.solid).all()


def test_a_path_exists_when_a_grid_path_does_and_keeps_to_the_floor():
    found = set()
    for level, random in noisy_levels(120):
        mesh, floor = NavMesh(level), floor_of(level)
        for start, goal in trips(level, random, 8):
            path = mesh.path(start, goal)
            cells = [(int(x), int(y)) for x, y in (start, goal)]
            assert (path is None) == (find_path(level, *cells) is None)
            found.add(path is None)
            if path:
                assert (path[0], path[-1]) == (start, goal)
                assert floor.covers(shapely.LineString(path)), (level, path)
    assert found == {True, False}


def test_the_funnel_is_exact_where_there_is_one_way_even_from_edges_and_corners():
    for seed in range(6):
        level, random = make_maze(11, 9, seed=seed), Random(seed)
        mesh, oracle = NavMesh(level), VisibilityGraph(floor_of(level))
        for trip in trips(level, random, 25):
            start, goal = (tuple(v + random.choice([-0.5, 0, 0.5]) for v in point) for point in trip)
            if start != goal:
                assert path_length(mesh.path(start, goal)) == pytest.approx(oracle.distance(start, goal))


@pytest.mark.parametrize("levels", [3, pytest.param(15, marks=slow)])
def test_the_true_shortest_path_matches_shapely(levels):
    for level, random in noisy_levels(levels):
        mesh, oracle = NavMesh(level), VisibilityGraph(floor_of(level))
        for trip in trips(level, random, 5):
            path = shortest_path(level, *trip)
            assert (path is None) == (mesh.path(*trip) is None)
            if path:
                assert path_length(path) == pytest.approx(oracle.distance(*trip))


@slow
@pytest.mark.parametrize("make", [make_rooms, make_caves])
def test_paths_average_within_two_percent_of_the_shortest(make):
    ratios = []
    for seed in range(4):
        level = make(33, 33, seed=seed)
        mesh, oracle = NavMesh(level), VisibilityGraph(floor_of(level))
        for trip in trips(level, Random(seed), 25):
            ratios.append(path_length(mesh.path(*trip)) / oracle.distance(*trip))
    assert min(ratios) > 1 - 1e-9
    assert mean(ratios) < 1.02


@pytest.mark.parametrize("radius", [0.1, 0.3, 0.5, 0.7, 1.0, 1.2])
def test_an_agent_keeps_its_radius_from_every_wall(radius):
    paths = 0
    for level, random in noisy_levels(40, "." * (3 if radius <= 0.5 else 30) + "#"):
        mesh, floor = NavMesh(level, radius=radius), floor_of(level)
        for trip in trips(level, random, 10):
            path = mesh.path(*trip)
            if radius <= 0.5:
                assert (path is None) == (find_path(level, *((int(x), int(y)) for x, y in trip)) is None)
            if path:
                paths += 1
                line = shapely.LineString(path)
                assert floor.covers(line)
                assert floor.boundary.distance(line) > radius - 1e-6
    assert paths > 20


def test_a_door_lets_through_an_agent_that_just_fits():
    level = parse_level("...#...\n...#...\n.......\n...#...\n...#...")
    lengths = [NavMesh(level, radius=r).path((1.5, 2.5), (5.5, 2.5)) for r in (0.5, 0.51, 1e300)]
    assert lengths == [[(1.5, 2.5), (5.5, 2.5)], None, None]


def test_walls_that_meet_at_a_corner_are_closed():
    assert NavMesh(parse_level("P#\n#G")).path((0.5, 0.5), (1.5, 1.5)) is None


@pytest.mark.parametrize(("sx", "sy", "swap"), list(product((1, -1), (1, -1), (1, -1))))
def test_funnel_degeneracies_in_every_winding(sx, sy, swap):
    def moved(*points):
        return [(sx * x, sy * y)[::swap] for x, y in points]

    def mesh(*regions):
        corners = [np.array(moved(region[:2], region[2:])) for region in regions]
        return Mesh([(*pair.min(axis=0), *pair.max(axis=0)) for pair in corners])

    bent = mesh((0, 0, 2, 1), (2, 0, 3, 3))
    collinear = mesh((0, 0, 1, 2), (0, 2, 5, 3), (4, 0, 5, 2))
    stairs = mesh((0, 0, 2, 1), (1, 1, 3, 2), (2, 2, 4, 3))
    for regions, points in [
        (bent, [(0.5, 0.5), (2, 1), (2.5, 2.5)]),
        (bent, [(0.5, 0.5), (2, 0.5)]),
        (bent, [(2, 0.5)]),
        (collinear, [(0.5, 0.5), (1, 2), (4, 2), (4.5, 0.5)]),
        (stairs, [(0.5, 0.5), (2.5, 2.5)]),
    ]:
        for path in moved(*points), moved(*points)[::-1]:
            assert regions.path(path[0], path[-1]) == path


def test_centers_choose_the_wrong_corridor():
    mesh = Mesh([(0, 1, 2, 5), (10, 1, 12, 5), (0, 5, 12, 45), (0, 0, 12, 1)])
    path = mesh.path((1, 4), (11, 4))
    by_centers = pull_tight(path[0], mesh.portals(centers_shortcut(mesh, (1, 4), (11, 4))), path[-1])
    assert (path_length(path), path_length(by_centers)) == pytest.approx((10.828427, 14.324555))


@pytest.mark.parametrize(
    ("start", "goal", "words"),
    [
        ((1.5, 0.5), (0.5, 0.5), "start .* in a wall"),
        ((0.5, 0.5), (2, 0.5), "goal .* in a wall"),
        ((0.5, 0.5), (-0.1, 0.5), "goal .* off the map"),
        ((math.nan, 0), (0.5, 0.5), "start must be two finite"),
    ],
)
def test_bad_points_are_named(start, goal, words):
    with pytest.raises(ValueError, match=words):
        NavMesh(parse_level(".##.")).path(start, goal)


def test_bad_meshes_are_named():
    with pytest.raises(ValueError, match="radius"):
        NavMesh(parse_level(".."), radius=-1)
    with pytest.raises(ValueError, match="level"):
        NavMesh("..")
    with pytest.raises(ValueError, match="share no edge"):
        NavMesh(parse_level(".#.")).portals([0, 1])


@pytest.mark.parametrize("hundredths", range(1, 50))
def test_an_agent_may_start_touching_a_wall_on_either_side(hundredths):
    mesh = NavMesh(parse_level("#...#\n#...#"), radius=hundredths / 100)
    for x in (100 + hundredths) / 100, (400 - hundredths) / 100:
        assert mesh.path((x, 1), (2.5, 1)) == [(x, 1), (2.5, 1)]


def test_a_goal_that_is_walled_in_costs_no_search():
    room = {(column, row): "#" for column in range(60, 63) for row in range(60, 63)} | {(61, 61): "."}
    level = random_level(Random(0), 64, 64, "....#").painted(room | {(32, 32): ".", (59, 61): "."})
    mesh, start = NavMesh(level), (32.5, 32.5)
    assert mesh.path(start, (59.5, 61.5)) and mesh.path(start, (61.5, 61.5)) is None
    assert len(list(mesh.steps(start, (61.5, 61.5)))) == 1
