from pytest import approx

from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def share_inside(start, motion, box):
    stretches = exact.times_overlapping((*start, *start), motion, box)
    return sum(end - begin for begin, end in stretches if end <= 1)


def share_is_exact(time_inside, random):
    ray = exact.point(random), exact.step(random), exact.box(random)
    assert time_inside(*ray) == approx(share_inside(*ray))


def view_enters_the_box(blocks_view, random):
    eye, motion, box = exact.point(random), exact.step(random), exact.box(random)
    assert blocks_view(eye, eye + motion, box) == (share_inside(eye, motion, box) > 0)


def overlap_begins_then(both_moving, random):
    a, b, drift, motion = exact.box(random), exact.box(random), exact.point(random), exact.step(random)
    if not exact.times_overlapping(a, (0, 0), b):
        assert both_moving(a, motion + drift, b, drift) == approx(exact.box_time(a, motion, b))


LIANG_BARSKY = """
def time_inside(start, motion, box):
    (x, y), (dx, dy), first, last = start, motion, 0, 1
    for p, q in (-dx, x - box.left), (dx, box.right - x), (-dy, y - box.top), (dy, box.bottom - y):
        if p == 0 and q <= 0:
            return 0
        if p < 0:
            first = max(first, q / p)
        if p > 0:
            last = min(last, q / p)
    return max(0, last - first)
"""
SAMPLING = """
def time_inside(start, motion, box):
    points = [start + motion * ((n + 0.5) / 1000) for n in range(1000)]
    return sum(box.left < x < box.right and box.top < y < box.bottom for x, y in points) / 1000
"""
CLIPPED_VIEW = LIANG_BARSKY + "def blocks_view(eye, to, box): return time_inside(eye, to - eye, box) > 0"
CROSSING_SIDES = """
def blocks_view(eye, target, box):
    def parts(a, b, c, d):
        return (b - a).cross(c - a) * (b - a).cross(d - a) < 0

    corners = list(box.corners)
    sides = zip(corners, corners[1:] + corners[:1])
    crosses = any(parts(eye, target, c, d) and parts(c, d, eye, target) for c, d in sides)
    return crosses or any(box.left < x < box.right and box.top < y < box.bottom for x, y in (eye, target))
"""
BY_GAPS = """
def both_moving(a, motion_a, b, motion_b):
    entries, exits = [], []
    for i in 0, 1:
        speed, near, far = motion_a[i] - motion_b[i], b[i] - a[i + 2], b[i + 2] - a[i]
        if speed == 0 and (near >= 0 or far <= 0):
            return None
        if speed < 0:
            near, far = far, near
        entries.append(near / speed if speed else -math.inf)
        exits.append(far / speed if speed else math.inf)
    return max(entries) if 0 <= max(entries) <= 1 and max(entries) < min(exits) else None
"""
GROWING = "def both_moving(a, move_a, b, move_b): return first_hit(a.center, move_a - move_b, b.grown({}))"


class TestSlabs(AnswerTests):
    stem = "04_slabs"
    trials = 300
    oracles = {
        "time_inside": share_is_exact,
        "blocks_view": view_enters_the_box,
        "both_moving": overlap_begins_then,
    }
    right = {
        "time_inside": [LIANG_BARSKY],
        "blocks_view": [CLIPPED_VIEW],
        "both_moving": [BY_GAPS, GROWING.format("a.width / 2, a.height / 2")],
    }
    wrong = {
        "time_inside": [(SAMPLING, "not exact"), (LIANG_BARSKY.replace("q <= 0", "q < 0"), "not inside")],
        "blocks_view": [
            (CROSSING_SIDES, "two corners"),
            (CROSSING_SIDES.replace("crosses or any", "crosses  # "), "crosses no side"),
        ],
        "both_moving": [
            (GROWING.format("a.height / 2, a.width / 2"), "width and height"),
            (GROWING.format("b.width / 2, b.height / 2"), "a's size"),
            (BY_GAPS.replace("speed == 0 and (near >= 0 or far <= 0)", "False"), "skip an axis"),
            (BY_GAPS.replace("speed < 0", "False"), "left and up"),
        ],
    }
