"""Pushes, distances, sweeps and times of impact, against shapely and pymunk."""

import math
import re
from random import Random

import numpy as np
import pymunk
import pytest
import shapely
from pytest import approx

from lessons_lib import Box, Polygon, distance_between, push_apart, sweep_box, sweep_polygon, time_of_impact
from lessons_lib.collision import Vec, advancement, push_out
from lessons_lib.figures.shared.sampling import random_box, random_point
from tests.collision.outlines import SCALES, lattice_points, random_points, scaled, twin
from tests.optional import slow

SQUARE, FLOOR = Box(0, 0, 10, 10), Box(-100, 10, 100, 20)
BAR, POST = Box(-10, -0.5, 10, 0.5), Box(-0.5, 7, 0.5, 8)
TRIANGLE = Polygon([(9, 13), (13, 9), (13, 13)])
STICK = Polygon([(0, 0), (1, 0)])


def few_and_many(few, many):
    return pytest.mark.parametrize("count", [few, pytest.param(many, marks=slow)])


def pairs(count, seed):
    """(a, b, motion, scale). Every other pair is in whole numbers."""
    random = Random(seed)
    for number in range(count):
        points = (random_points, lattice_points)[number % 2]
        a, b = points(random), points(random)
        aim = (Vec(*b[0]) - a[0]) * random.uniform(0, 2) + random_point(random, 4)
        motion = random.choice([Vec(round(aim.x), round(aim.y)), Vec(round(aim.x), 0)])
        yield a, b, motion, random.choice(SCALES)


def difference(a, b):
    """The moves of a that make it meet b."""
    return twin([Vec(*q) - p for p in a for q in b])


def depth(region, point=(0, 0)):
    point = shapely.Point(point)
    return region.exterior.distance(point) if region.area and region.contains(point) else 0.0


def test_the_axes_of_both_shapes_are_tried():
    assert push_apart(SQUARE, TRIANGLE) is push_apart(TRIANGLE, SQUARE) is None
    assert distance_between(SQUARE, TRIANGLE) == approx(1.414214)


@pytest.mark.parametrize("kind", [lambda box: box, lambda box: Polygon(box.corners)])
def test_the_push_is_the_shortest_way_out(kind):
    assert push_apart(kind(Box(0, 0, 100, 4)), kind(Box(95, 3, 195, 7))) == (0, -1)
    assert push_apart(kind(Box(1, 4, 3, 6)), kind(SQUARE)) == (-3, 0)
    assert push_apart(kind(SQUARE.moved((10, 3))), kind(SQUARE)) is None


def test_segments_on_one_line_are_apart():
    other = STICK.moved((2, 0))
    assert (push_apart(STICK, other), distance_between(STICK, other)) == (None, 1)
    assert sweep_polygon(STICK, (0, 5), other) is sweep_polygon(STICK, (5, 0), other) is None


def test_gjk_ends_on_its_awkward_cases():
    assert distance_between(TRIANGLE, TRIANGLE) == distance_between(STICK, STICK) == 0
    assert distance_between(SQUARE, SQUARE.moved((5, 5))) == 0  # the origin is on the first edge
    assert distance_between(SQUARE, SQUARE.moved((13, 4))) == 3
    assert distance_between(Box(13, 14, 13, 14), SQUARE) == 5


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9])
def test_a_tiny_gap_between_long_tilted_faces_is_measured(gap):
    for degrees in range(0, 360, 7):
        plank = Polygon(BAR.corners).turned(degrees)
        edge = plank.edges[0]
        other = plank.moved(edge.normal * (1 + gap) + edge.along * 3)
        assert distance_between(plank, other) == approx(gap, abs=1e-13)


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_no_scale_is_too_big_or_too_small(scale):
    bar, post = scaled(BAR.corners, scale), scaled(POST.corners, scale)
    assert distance_between(bar, post) / scale == approx(6.5)
    assert push_apart(bar, bar).length / scale == approx(1)
    assert sweep_polygon(bar, (0, 13 * scale), post).t == approx(0.5)
    assert time_of_impact(bar, (0, 0), 180, post) == approx(0.454604)


def test_boxes_give_the_same_answers_as_polygons():
    random = Random(0)
    for _ in range(500):
        a, b, motion = random_box(random, 6, 8), random_box(random, 6, 8), random_point(random, 8)
        assert (push_apart(a, b) or (0, 0)) == push_out(a, b)
        hit, same = sweep_box(a, motion, b), sweep_polygon(Polygon(a.corners), motion, b)
        assert sweep_polygon(tuple(a), motion, b) == hit
        assert same is None if hit is None else (same.t, *same.normal) == approx((hit.t, *hit.normal))


@few_and_many(200, 4000)
def test_distances_and_pushes_agree_with_shapely(count):
    overlaps = 0
    for a, b, _, scale in pairs(count, 1):
        one, other, deep = scaled(a, scale), scaled(b, scale), depth(difference(a, b))
        distance, push = distance_between(one, other), push_apart(one, other)
        assert distance / scale == approx(twin(a).distance(twin(b)), abs=1e-10)
        assert (distance == 0) == twin(a).intersects(twin(b))
        assert (push is not None) == (deep > 1e-10)
        if push:
            overlaps += 1
            assert push.length / scale == approx(deep, abs=1e-10)
            assert depth(difference(a, b), push / scale) < 1e-10
    assert count / 20 < overlaps < count / 2


@few_and_many(100, 3000)
def test_pushes_agree_with_pymunk(count):
    random, overlaps = Random(2), 0
    for _ in range(count):
        a, b = random_points(random, 2), random_points(random, 2)
        if min(len(a), len(b)) > 2 and (push := push_apart(Polygon(a), Polygon(b))):
            shapes = [pymunk.Poly(pymunk.Body(), points) for points in (a, b)]
            for shape in shapes:
                shape.cache_bb()
            contact, overlaps = shapes[0].shapes_collide(shapes[1]), overlaps + 1
            assert push.unit() == approx(tuple(-contact.normal), abs=1e-6)
    assert overlaps > count / 4


@few_and_many(200, 4000)
def test_sweeps_agree_with_shapely(count):
    hits = 0
    for a, b, motion, scale in pairs(count, 3):
        region = difference(a, b)
        if depth(region) > 1e-10 or not region.area or not motion.length:
            continue
        hit = sweep_polygon(scaled(a, scale), motion * scale, scaled(b, scale))
        # A little past the end, because arriving exactly is a hit.
        inside = region.buffer(-1e-9, join_style="mitre").intersection(twin([(0, 0), motion * 1.00001]))
        assert (hit is None) == inside.is_empty
        if hit:
            hits += 1
            assert hit.t == approx(inside.distance(shapely.Point(0, 0)) / motion.length, abs=1e-5)
            assert region.exterior.distance(shapely.Point(motion * hit.t)) < 1e-10
            assert region.distance(shapely.Point(motion * hit.t + hit.normal)) == approx(1)
    assert hits > count / 6


def test_a_straight_sweep_does_not_cover_a_turn():
    assert sweep_polygon(BAR, (0, 0), POST) is None
    assert time_of_impact(BAR, (0, 0), 180, POST) == approx(0.454604)
    assert time_of_impact(BAR, (0, 0), 80, POST) is None
    beside = POST.moved((5, 0))
    assert time_of_impact(BAR, (0, 0), 180, beside) < 0.5 < time_of_impact(BAR, (0, 0), -180, beside)


@pytest.mark.parametrize(
    ("mover", "motion", "turn", "still", "t"),
    [
        (SQUARE, (0, 0), 10, FLOOR, 0),  # resting, and a corner digs in
        (SQUARE, (0, -20), 10, FLOOR, None),  # resting, and lifted clear
        (SQUARE, (50, 0), 0, FLOOR, None),  # sliding
        (SQUARE.moved((0, 1)), (0, -20), 0, FLOOR, 0),  # overlapping already
        (SQUARE.moved((0, 5 - math.sqrt(50))), (50, 0), 720, FLOOR, None),  # each corner only grazes
        (SQUARE.moved((0, -40)), (0, 40), 90, FLOOR, approx(1)),  # lands flat as the step ends
        (BAR, (0, 0), 90, Box(-10, 0.5, -9, 1.5), None),  # swings away from what it touches
        (BAR, (0, 0), 180, Polygon([(-9, 0.5), (-9, 0.6)]), approx(0.961157)),  # comes round again
        (Polygon([(-5, 0), (5, 0)]), (0, 0), 90, Box(2, 2, 2, 2), approx(0.5)),  # a blade and a point
        (Polygon([(-5, 0), (5, 0)]), (0, 0), 45, Box(2, 2, 2, 2), approx(1)),  # arriving exactly
        (Polygon([(-1, 0), (1, 0)]), (0, 100), 360, Polygon([(-9, 50), (9, 50)]), approx(0.5)),  # flat on
        (Box(3, 3, 3, 3), (0, 14), 90, FLOOR, 0.5),  # a point has nothing to turn
    ],
)
def test_a_turning_shape_hits_only_what_it_moves_into(mover, motion, turn, still, t):
    assert time_of_impact(mover, motion, turn, still) == t


@pytest.mark.parametrize("turn", [1e6, -1e9, 1e20, 1e308])
def test_any_number_of_laps_ends(turn):
    assert time_of_impact(BAR, (0, 0), turn, POST.moved((0, 4))) is None
    fall = (10 - math.hypot(10, 0.5) + 50) / 100
    assert time_of_impact(BAR.moved((0, -50)), (0, 100), turn, FLOOR) == approx(fall, abs=2e-4)


def test_running_out_of_steps_errs_early(monkeypatch):
    monkeypatch.setattr(advancement, "MOST_STEPS", 2)
    assert 0 < time_of_impact(BAR, (0, 0), 180, POST) < 0.45


def poses(points, motion, turn, times):
    """[time, corner, x or y], by complex numbers and shapely's centroid."""
    center = complex(*twin(points).centroid.coords[0])
    arms, times = np.array([complex(*point) for point in points]) - center, np.array(times)[:, None]
    placed = center + complex(*motion) * times + arms * np.exp(1j * math.radians(turn) * times)
    return np.dstack([placed.real, placed.imag])


@few_and_many(40, 2000)
def test_the_time_of_impact_is_a_contact_and_is_never_later_than_sampling(count, monkeypatch):
    monkeypatch.setattr(advancement, "MOST_STEPS", 100)  # a tenth of the steps is enough
    random, times, hits = Random(4), np.linspace(0, 1, 300), 0
    for a, b, motion, scale in pairs(count, 5):
        turn = random.choice([90, -180, 360, random.uniform(-1000, 1000), random.uniform(-1, 1), 1e-7])
        t = time_of_impact(scaled(a, scale), motion * scale, turn, scaled(b, scale))
        hulls = shapely.convex_hull(shapely.linestrings(poses(a, motion, turn, times)))
        for seen in times[shapely.intersects(hulls, twin(b))]:
            if t is not None and t <= seen + 1e-9:
                break
            assert depth(difference(poses(a, motion, turn, [seen])[0], b)) < 1e-9, (a, b, motion, turn)
        if t is not None:
            hits += 1
            assert 0 <= t <= 1
            assert twin(poses(a, motion, turn, [t])[0]).distance(twin(b)) < 1e-9, (a, b, motion, turn)
            if abs(turn) > 1e-3 and twin(a).area + twin(b).area:
                after = poses(a, motion, turn, t + np.logspace(-7, -2, 6))
                assert any(depth(difference(pose, b)) > 1e-13 for pose in after), (a, b, motion, turn)
    assert count / 4 < hits < count * 0.9


@pytest.mark.parametrize(
    ("function", "arguments", "named"),
    [
        (
            push_apart,
            (None, SQUARE),
            "a must be a Box(left, top, right, bottom) or a Polygon(points), not None",
        ),
        (push_apart, (SQUARE, [(0, 0), (1, 1)]), "b must be"),
        (distance_between, (SQUARE, (1, 2)), "not (1, 2)"),
        (distance_between, (SQUARE, np.zeros((3, 2))), "Polygon(points)"),
        (sweep_polygon, (TRIANGLE, (1, math.inf), SQUARE), "motion must be two finite numbers"),
        (sweep_polygon, (TRIANGLE, (1, 1), "wall"), "not 'wall'"),
        (time_of_impact, (TRIANGLE, (1, 1), math.nan, SQUARE), "turn must be a finite number, not nan"),
        (time_of_impact, (TRIANGLE, 3, 90, SQUARE), "motion"),
        (TRIANGLE.turned, ("90",), "degrees must be a finite number, not '90'"),
    ],
)
def test_bad_input_is_named(function, arguments, named):
    with pytest.raises(ValueError, match=re.escape(named)):
        function(*arguments)
