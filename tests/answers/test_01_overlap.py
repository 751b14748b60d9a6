from itertools import pairwise, product

from pytest import approx

from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def shared_area(a, b):
    """Cut the plane along every side, and add up the pieces that are in both boxes."""
    columns, rows = (pairwise(sorted([*a[axis::2], *b[axis::2]])) for axis in (0, 1))
    return sum(
        (right - left) * (bottom - top)
        for (left, right), (top, bottom) in product(columns, rows)
        if all(
            it.left <= left and right <= it.right and it.top <= top and bottom <= it.bottom for it in (a, b)
        )
    )


def area_is_shared(overlap_area, random):
    a, b = exact.box(random), exact.box(random)
    assert overlap_area(a, b) == shared_area(a, b)


def sprites_share_area(sprites_overlap, random):
    a, b = exact.box(random), exact.box(random)
    said = sprites_overlap(a.center, (a.width, a.height), b.center, (b.width, b.height))
    assert said == (shared_area(a, b) > 0)


def push_is_shortest(push_ball_out, random):
    box, radius = exact.box(random), exact.number(random, 1, 15)
    center = exact.outside(random, box)
    push, gap = push_ball_out(center, radius, box), exact.away_from(box, center).length
    assert exact.away_from(box, center + push).length == approx(max(gap, radius))
    assert exact.squared(push) == approx(max(radius - gap, 0) ** 2)


CORNER_INSIDE = """
def overlap_area(a, b):
    if not corner_inside_shortcut(a, b):
        return 0
    return (min(a.right, b.right) - max(a.left, b.left)) * (min(a.bottom, b.bottom) - max(a.top, b.top))
"""
MIDDLE_SIDES = """
def overlap_area(a, b):
    if not boxes_overlap(a, b):
        return 0
    xs, ys = sorted([a.left, a.right, b.left, b.right]), sorted([a.top, a.bottom, b.top, b.bottom])
    return (xs[2] - xs[1]) * (ys[2] - ys[1])
"""
BY_SIDES = """
def sprites_overlap(center_a, size_a, center_b, size_b):
    for a, wide_a, b, wide_b in zip(center_a, size_a, center_b, size_b):
        if a + wide_a / 2 <= b - wide_b / 2 or a - wide_a / 2 >= b + wide_b / 2:
            return False
    return True
"""
WITH_A_MARGIN = """
def sprites_overlap(center_a, size_a, center_b, size_b):
    return all(abs(center_a[i] - center_b[i]) <= (size_a[i] + size_b[i]) / 2 - 0.01 for i in (0, 1))
"""
BY_ANGLE = """
def push_ball_out(center, radius, box):
    x, y = center
    dx, dy = x - clamp(x, box.left, box.right), y - clamp(y, box.top, box.bottom)
    depth = radius - math.sqrt(dx * dx + dy * dy)
    if depth <= 0:
        return 0, 0
    angle = math.atan2(dy, dx)
    return depth * math.cos(angle), depth * math.sin(angle)
"""
AS_A_SQUARE = """
def push_ball_out(center, radius, box):
    x, y = center
    return push_out(Box(x - radius, y - radius, x + radius, y + radius), box)
"""


class TestOverlap(AnswerTests):
    stem = "01_overlap"
    oracles = {
        "overlap_area": area_is_shared,
        "sprites_overlap": sprites_share_area,
        "push_ball_out": push_is_shortest,
    }
    right = {"overlap_area": [MIDDLE_SIDES], "sprites_overlap": [BY_SIDES], "push_ball_out": [BY_ANGLE]}
    wrong = {
        "overlap_area": [
            (CORNER_INSIDE, "No corner"),
            (MIDDLE_SIDES.replace("not boxes_overlap(a, b)", "False"), "share nothing"),
        ],
        "sprites_overlap": [(WITH_A_MARGIN, "no margin"), (BY_SIDES.replace(">=", ">"), "every side")],
        "push_ball_out": [
            (AS_A_SQUARE, "diagonal"),
            (BY_ANGLE.replace("(dy, dx)", "(y - box.center.y, x - box.center.x)"), "not from the middle"),
        ],
    }
