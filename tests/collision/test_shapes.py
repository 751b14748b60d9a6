import dataclasses
import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lessons_lib.collision import (
    Box,
    Vec,
    boxes_overlap,
    circle_overlaps,
    detect_discrete,
    detect_substeps,
    flip_axes_shortcut,
    push_out,
    reflect,
    slab_interval,
    slab_test,
    sweep_box,
    sweep_circle,
)

BRICK = Box(0, 0, 40, 20)
small, sizes = st.integers(-8, 8), st.integers(1, 9)
boxes = st.builds(lambda x, y, w, h: Box(x, y, x + w, y + h), small, small, sizes, sizes)


@given(boxes, boxes)
def test_boxes_overlap_when_they_share_some_area(a, b):
    assert boxes_overlap(a, b) == (shapely.box(*a).intersection(shapely.box(*b)).area > 0)


@given(boxes, boxes)
def test_push_out_is_the_shortest_way_out(a, b):
    moves = [move for n in range(-20, 21) for move in ((n, 0), (0, n))]
    shortest = min(math.hypot(*move) for move in moves if not boxes_overlap(a.moved(move), b))
    assert push_out(a, b).length == shortest
    assert not boxes_overlap(a.moved(push_out(a, b)), b)


@given(small, small, sizes, boxes)
def test_a_circle_overlaps_what_is_nearer_than_its_radius(x, y, radius, box):
    assert circle_overlaps((x, y), radius, box) == (shapely.Point(x, y).distance(shapely.box(*box)) < radius)


def test_touching_is_not_overlapping_even_after_rounding():
    assert not boxes_overlap(Box(0, 0, 0.1 + 0.2, 1), Box(0.3, 0, 1, 1))
    assert not circle_overlaps((-0.3, -0.4), 0.5, BRICK)


def test_a_point_overlaps_only_the_inside():
    assert circle_overlaps((1, 1), 0, BRICK)
    assert not circle_overlaps((0, 1), 0, BRICK)


def test_slab_intervals():
    slabs = slab_test((-20, 50), (80, -50), BRICK)
    assert (slabs.x, slabs.y, slabs.both) == ((0.25, 0.75), (0.6, 1), (0.6, 0.75))


@pytest.mark.parametrize("zero", [0, 0.0, -0.0, np.float64(0)])
def test_no_motion_on_an_axis_gives_no_nan(zero):
    assert slab_interval(10, zero, 0, 20) == (-math.inf, math.inf)
    for start in (-1, 0, 20, 21):
        assert slab_interval(start, zero, 0, 20) == (math.inf, -math.inf)
        assert slab_interval(start, zero, 0, 20).empty


def test_sampling():
    assert detect_discrete((20, -50), (0, 60), 5, BRICK) == 1
    assert detect_discrete((20, -10), (0, 60), 5, BRICK) is None
    assert detect_substeps((20, -10), (0, 60), 5, BRICK, 4) == 0.25
    assert detect_discrete((-7, 0), (7, -7), 5, BRICK) is None


@pytest.mark.parametrize("step", [20, 30, 40, 60, 120])
def test_the_chance_of_tunneling_head_on(step):
    starts = [-5 - step * (n + 0.5) / 120 for n in range(120)]
    missed = sum(detect_discrete((20, y), (0, step), 5, BRICK) is None for y in starts)
    assert missed / 120 == approx(max(0, 1 - 30 / step))


def test_reflection_takes_a_normal_of_any_length():
    assert reflect((3, 4), (0, -7)) == (3, -4)
    assert reflect((10, 0), (-4, -3)) == approx((-2.8, -9.6))


def test_flipping_axes_is_reflection_on_a_face_but_not_at_a_corner():
    assert flip_axes_shortcut((30, 15), (0, -1)) == reflect((30, 15), (0, -1))
    assert flip_axes_shortcut((30, 15), (-0.6, -0.8)) == (-30, -15)


def test_any_pair_of_numbers_is_a_point():
    assert sweep_circle(np.array([-10, 10]), [10, 0], np.float32(5), (0, 0, 40, 20)).t == 0.5


def test_vectors_do_arithmetic_with_plain_pairs():
    assert (1, 2) + Vec(3, 4) * 2 == (7, 10)
    assert (1, 2) - 0.5 * Vec(2, 2) == (0, 1)


def test_records_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        BRICK.left = 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Box(5, 0, 1, 1), r"inside out: left \(5\)"),
        (lambda: Box(0, 9, 1, 1), r"top \(9\).*y points down"),
        (lambda: Box(0, 0, math.inf, 1), "right.*inf"),
        (lambda: Box("0", 0, 1, 1), "left.*'0'"),
        (lambda: sweep_circle((math.nan, 0), (1, 0), 1, BRICK), "center.*nan"),
        (lambda: sweep_circle((0, 0), (1, math.inf), 1, BRICK), "motion.*inf"),
        (lambda: sweep_circle((0, 0), (1, 0), -2, BRICK), "radius.*-2"),
        (lambda: sweep_circle((0, 0, 0), (1, 0), 1, BRICK), r"center.*\(0, 0, 0\)"),
        (lambda: sweep_circle((0, 0), (1, 0), 1, None), "box.*None"),
        (lambda: sweep_box(BRICK, 3, BRICK), "motion.*3"),
        (lambda: circle_overlaps((0, 0), math.nan, BRICK), "radius.*nan"),
        (lambda: detect_substeps((0, 0), (1, 0), 1, BRICK, 0), "substeps.*0"),
        (lambda: detect_substeps((0, 0), (1, 0), 1, BRICK, 2.5), "substeps.*2.5"),
        (lambda: slab_interval(0, 1, 7, 3), r"low \(7\)"),
        (lambda: reflect((1, 0), (0, 0)), r"normal.*\(0.0, 0.0\)"),
    ],
)
def test_bad_input_names_the_value(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize("bad", [float("inf"), float("-inf"), float("nan")])
def test_every_side_of_a_box_of_floats_must_be_finite(side, bad):
    sides = [0.0, 0.0, 1.0, 1.0]
    sides[side] = bad
    with pytest.raises(ValueError, match="finite"):
        Box(*sides)
