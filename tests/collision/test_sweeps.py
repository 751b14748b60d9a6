import itertools
import math
import random

import pymunk
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lessons_lib.collision import Box, reflect, square_corner_shortcut, sweep_box, sweep_circle

BRICK = Box(0, 0, 40, 20)
HALF_ROOT = math.sqrt(0.5)

# start, motion, t, normal; for a ball of radius 5 and BRICK
KNOWN = {
    "a long step is not always a miss": ((20, -50), (0, 60), 0.75, (0, -1)),
    "both ends clear": ((-7, 0), (7, -7), 3 / 7, (-0.8, -0.6)),
    "through the square corner only": ((-9, 1), (10, -10), None, None),
    "level with the round corner": ((-10, -3), (10, 0), 0.6, (-0.8, -0.6)),
    "straight at the corner": ((-10, -10), (10, 10), 1 - 1 / math.sqrt(8), (-HALF_ROOT, -HALF_ROOT)),
    "slanting at the corner": ((-25, -15), (30, 15), 11 / 15, (-0.6, -0.8)),
    "on top, beside the corner": ((0, -15), (0, 20), 0.5, (0, -1)),
    "touching and leaving": ((-5, 10), (-10, 0), None, None),
    "touching and sliding": ((10, -5), (10, 0), None, None),
    "touching and pushing": ((-5, 10), (10, 0), 0, (-1, 0)),
    "overlapping and leaving": ((-4, 10), (-10, 0), None, None),
    "overlapping and pushing": ((-4, 10), (10, 0), 0, (-1, 0)),
    "centre inside, going deeper": ((3, 10), (1, 0), 0, (-1, 0)),
    "centre inside, leaving": ((3, 10), (-1, 0), None, None),
    "at the very middle": ((20, 10), (0, 1), None, None),
    "arriving exactly": ((-15, 10), (10, 0), 1, (-1, 0)),
    "arriving exactly at the corner": ((-14, -3), (10, 0), 1, (-0.8, -0.6)),
    "stopping short": ((-15, 10), (9.999, 0), None, None),
    "grazing a face": ((-20, -5), (80, 0), None, None),
    "grazing the corner": ((-7, 1), (6, -8), None, None),
    "standing still": ((-15, 10), (0, 0), None, None),
    "standing still inside": ((3, 10), (0, -0.0), None, None),
    "moving away": ((-15, 10), (-50, 0), None, None),
    "head on": ((-10, 10), (10, 0), 0.5, (-1, 0)),
}


def symmetries():
    for scale, sx, sy, swap in itertools.product((1, 1e-11, 1e-6, 0.1, 1e6), (1, -1), (1, -1), (False, True)):

        def turn(point, scale=scale, sx=sx, sy=sy, swap=swap):
            x, y = point[0] * sx * scale, point[1] * sy * scale
            return (y, x) if swap else (x, y)

        yield scale, turn


def turned_box(box, turn):
    (x0, y0), (x1, y1) = turn((box.left, box.top)), turn((box.right, box.bottom))
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def assert_hit(hit, t, normal):
    assert (hit is None) == (t is None)
    if hit:
        assert 0 <= hit.t <= 1
        assert (hit.t, *hit.normal) == approx((t, *normal), abs=1e-9)


@pytest.mark.parametrize("name", KNOWN)
def test_known_cases_at_every_scale_and_in_every_mirror(name):
    start, motion, t, normal = KNOWN[name]
    for scale, turn in symmetries():
        hit = sweep_circle(turn(start), turn(motion), 5 * scale, turned_box(BRICK, turn))
        assert_hit(hit, t, normal and [part / scale for part in turn(normal)])


small = st.integers(-8, 8)
pairs = st.tuples(small, small)
boxes = st.builds(
    lambda x, y, w, h: Box(x, y, x + w, y + h), small, small, st.integers(0, 6), st.integers(0, 6)
)


@given(pairs, pairs, st.integers(0, 5), boxes, boxes)
def test_whole_number_scenes_full_of_ties_survive_scaling_and_mirroring(start, motion, radius, mover, box):
    ball, slide = sweep_circle(start, motion, radius, box), sweep_box(mover, motion, box)
    for scale, turn in symmetries():
        new_box = turned_box(box, turn)
        for old, new in (
            (ball, sweep_circle(turn(start), turn(motion), radius * scale, new_box)),
            (slide, sweep_box(turned_box(mover, turn), turn(motion), new_box)),
        ):
            assert_hit(new, old and old.t, old and [part / scale for part in turn(old.normal)])


def test_sweep_circle_agrees_with_pymunk():
    rng, hits, corners = random.Random(1), 0, 0
    for _ in range(5000):
        box = Box.around((rng.uniform(-9, 9), rng.uniform(-9, 9)), rng.uniform(1, 40), rng.uniform(1, 40))
        start, end = [(rng.uniform(-50, 50), rng.uniform(-50, 50)) for _ in range(2)]
        radius = rng.uniform(0, 12)
        if math.dist(start, box.nearest_point(start)) <= radius:
            continue  # pymunk calls every start in contact a hit
        shape = pymunk.Poly(pymunk.Body(body_type=pymunk.Body.STATIC), box.corners)
        shape.cache_bb()
        expected = shape.segment_query(start, end, radius)
        hit = sweep_circle(start, (end[0] - start[0], end[1] - start[1]), radius, box)
        assert_hit(hit, expected and expected.alpha, expected and expected.normal)
        hits += bool(hit)
        corners += bool(hit and all(hit.normal))
    assert hits > 1000 and corners > 300


def test_sweep_box_agrees_with_the_swept_area_in_shapely():
    rng, hits = random.Random(2), 0
    for _ in range(1500):
        mover = Box.around(
            (rng.uniform(-40, 80), rng.uniform(-40, 60)), rng.uniform(1, 20), rng.uniform(1, 20)
        )
        motion, brick = (rng.uniform(-80, 80), rng.uniform(-80, 80)), shapely.box(*BRICK)
        if shapely.box(*mover).intersects(brick):
            continue
        swept = shapely.MultiPoint(mover.corners + mover.moved(motion).corners).convex_hull
        hit = sweep_box(mover, motion, BRICK)
        assert bool(hit) == swept.intersects(brick)
        if hit:
            hits += 1
            stopped = mover.moved([part * hit.t for part in motion])
            assert shapely.box(*stopped).distance(brick) == approx(0, abs=1e-9)
            assert shapely.box(*stopped.moved(hit.normal)).distance(brick) == approx(1)
    assert hits > 150


def test_a_box_that_meets_a_corner_exactly_gets_the_normal_between_the_faces():
    assert_hit(sweep_box(Box(-4, -4, -2, -2), (4, 4), BRICK), 0.5, (-HALF_ROOT, -HALF_ROOT))


def test_a_box_slides_along_a_floor_and_past_its_corner():
    assert sweep_box(Box(-10, -2, -8, 0), (100, 0), BRICK) is None


def test_a_point_cannot_cross_a_wall_with_no_thickness():
    assert_hit(sweep_circle((-1, 5), (4, 0), 0, Box(0, 0, 0, 10)), 0.25, (-1, 0))


def test_a_nearly_parallel_ball_still_lands():
    assert sweep_circle((0, -5.000001), (40, 0.000002), 5, BRICK).t == approx(0.5)


def test_a_scene_far_from_the_origin():
    assert sweep_circle((1e6 - 10, 1e6 - 3), (10, 0), 5, BRICK.moved((1e6, 1e6))).t == approx(0.6)


def test_a_moving_paddle_is_a_still_one_with_the_motion_subtracted():
    assert_hit(sweep_circle((10, 0), (-20, 0), 1, Box(0, -1, 4, 1)), 0.25, (1, 0))


@pytest.mark.parametrize(
    ("start", "motion", "bounced"),
    [((-10, -3), (10, 0), (-2.8, -9.6)), ((-25, -15), (30, 15), (-6, -33))],
)
def test_corner_bounces(start, motion, bounced):
    assert reflect(motion, sweep_circle(start, motion, 5, BRICK).normal) == approx(bounced)


def test_the_square_corner_shortcut_is_wrong_in_the_known_ways():
    assert square_corner_shortcut((-9, 1), (10, -10), 5, BRICK).t == approx(0.4)
    early = square_corner_shortcut((-10, -3), (10, 0), 5, BRICK)
    assert (early.t, *reflect((10, 0), early.normal)) == approx((0.5, -10, 0))
