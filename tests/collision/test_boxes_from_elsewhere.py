"""Boxes as people bring them, and a Box used as people expect."""

from types import SimpleNamespace

import numpy as np
import pytest

from lessons_lib import Point, check, collision, explore
from lessons_lib.collision import Box, Quadtree, UniformGrid, Vec, sweep_circle
from lessons_lib.collision.bounce_shortcuts import one_bounce_shortcut, touching_hits_shortcut
from lessons_lib.exercises.answers import plain, written
from lessons_lib.search.navmesh import Mesh

BOX = Box(30, 2, 130, 12)


class Rect:
    """As pygame's: it names its sides, but is a sequence of x, y, width and height."""

    def __init__(self, *, left, top, right, bottom):
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def __len__(self):
        return 4

    def __getitem__(self, index):
        return (self.left, self.top, self.right - self.left, self.bottom - self.top)[index]

    def __iter__(self):
        return iter(self[:])


@pytest.fixture(params=[Rect, SimpleNamespace])
def foreign(request):
    return lambda box: request.param(left=box.left, top=box.top, right=box.right, bottom=box.bottom)


def test_a_rect_is_hit_at_its_right_side(foreign):
    assert sweep_circle((150, 5), (-100, 0), 5, foreign(Box(30, 0, 130, 10))).t == pytest.approx(0.15)


NEAR_THE_END, BALL = Box(120, 0, 140, 11), (Vec(150, 5), Vec(-100, 0), 5)
USES = [
    lambda box: collision.sweep_box(box, (50, 0), Box(150, 0, 160, 20)),
    lambda box: collision.boxes_overlap(box, NEAR_THE_END),
    lambda box: collision.circle_overlaps((132, 5), 5, box),
    lambda box: collision.slab_test(*BALL[:2], box),
    lambda box: collision.detect_substeps(*BALL, box, 10),
    lambda box: collision.square_corner_shortcut(*BALL, box),
    lambda box: collision.advance_ball(*BALL, [box], 1),
    lambda box: one_bounce_shortcut(*BALL, [box], 1),
    lambda box: touching_hits_shortcut(*BALL, [box], 1, 3),
    lambda box: Quadtree([box, NEAR_THE_END]).pairs(),
    lambda box: UniformGrid([NEAR_THE_END]).query(box),
    lambda box: list(UniformGrid([], 10).walk(box, Vec(5, 0))),
    lambda box: Mesh([box]).regions,
    lambda box: Point("Ball", (40, 5), within=box).within,
    plain,
]


@pytest.mark.parametrize("use", USES)
def test_the_library_reads_sides_by_name(foreign, use):
    assert use(foreign(BOX)) == use(BOX)


DRAWINGS = [
    lambda pen, it: pen.view(it(BOX)),
    lambda pen, it: pen.view(BOX, at=it(Box(0.2, 0.1, 0.9, 0.8))),
    lambda pen, it: pen.brick(it(BOX)),
    lambda pen, it: pen.boxes([it(BOX), (0, 0, 5, 5)]),
    lambda pen, it: pen.rounded(it(BOX), 3),
    lambda pen, it: pen.mask(np.eye(2, dtype=bool), it(BOX), "wall"),
    lambda pen, it: pen.image(np.zeros((2, 2, 3), np.uint8), it(BOX)),
]


@pytest.mark.parametrize("drawing", DRAWINGS)
def test_the_pen_reads_sides_by_name(foreign, drawing, monkeypatch):
    monkeypatch.setenv("LESSONS_STRICT", "1")
    assert (
        explore(lambda pen: drawing(pen, foreign)).packed()
        == explore(lambda pen: drawing(pen, tuple)).packed()
    )


def test_a_box_can_be_indexed_and_sliced():
    assert (BOX[0], BOX[-1], BOX[:2], BOX[1::2], len(BOX)) == (30, 12, (30, 2), (2, 12), 4)
    with pytest.raises(IndexError, match=r"no \[4\]"):
        BOX[4]


def test_a_box_is_four_numbers_to_numpy():
    assert np.array(BOX).tolist() == [30, 2, 130, 12]
    assert np.array([BOX, NEAR_THE_END]).tolist() == [[30, 2, 130, 12], [120, 0, 140, 11]]


def test_a_right_answer_in_numpy_passes():
    def overlap_area(a, b):
        a, b = np.array(a), np.array(b)
        return np.prod(np.clip(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]), 0, None))

    assert check(overlap_area).passed


def test_a_box_is_compared_as_numbers_and_printed_as_a_box():
    assert (plain(BOX), written([BOX])) == ((30, 2, 130, 12), "[Box(30, 2, 130, 12)]")
