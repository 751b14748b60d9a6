import math
from fractions import Fraction

from pytest import approx

from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def lane(random):
    return exact.number(random, 1, 40), exact.number(random, 1, 6), exact.number(random, 0, 3)


def substeps_are_fewest(substeps_needed, random):
    step, thickness, radius = lane(random)
    count, zone = substeps_needed(step, thickness, radius), thickness + 2 * radius
    assert (count - 1) * zone <= step < count * zone


def no_frame_catches_it(tunnels, random):
    start, (step, thickness, radius) = exact.number(random, -60, -3), lane(random)
    frames = range(math.ceil((thickness + radius - start) / step) + 1)
    caught = any(x + radius > 0 and x - radius < thickness for x in (start + n * step for n in frames))
    assert tunnels(start, step, thickness, radius) != caught


def edge_meets_wall(time_to_wall, random):
    gap, step, radius, wall = (exact.number(random, *it) for it in ((0, 5), (-3, 8), (0, 4), (-9, 9)))
    t = time_to_wall(wall - radius - gap, step, radius, wall)
    assert t == (approx(Fraction(gap) / Fraction(step)) if step > 0 and step >= gap else None)


COUNTING = """
def substeps_needed(step, thickness, radius):
    n = 1
    while step / n >= thickness + 2 * radius:
        n += 1
    return n
"""
ROUNDING_UP = (
    "def substeps_needed(step, thick, radius): return max(1, math.ceil(step / (thick + 2 * radius)))"
)
REMAINDER = """
def tunnels(start, step, thickness, radius):
    past_front = (start + radius) % step or step
    return past_front >= thickness + 2 * radius
"""
PLAYING = """
def tunnels(start, step, thickness, radius):
    while start < thickness + radius:
        if circle_overlaps((start, 0), radius, Box(0, -9, thickness, 9)) or 0 < start < thickness:
            return False
        start += step
    return True
"""
BY_THE_END = """
def time_to_wall(x, step, radius, wall):
    if step > 0 and x + step + radius >= wall:
        return 1 - (x + step + radius - wall) / step
"""
TOUCH_FIRST = """
def time_to_wall(x, step, radius, wall):
    gap = wall - x - radius
    if step < 0 or gap > step:
        return None
    return gap / step if gap else 0
"""


class TestTunneling(AnswerTests):
    stem = "02_tunneling"
    oracles = {
        "substeps_needed": substeps_are_fewest,
        "tunnels": no_frame_catches_it,
        "time_to_wall": edge_meets_wall,
    }
    right = {"substeps_needed": [COUNTING], "tunnels": [REMAINDER, PLAYING], "time_to_wall": [BY_THE_END]}
    wrong = {
        "substeps_needed": [
            (ROUNDING_UP, "exactly as long"),
            (COUNTING.replace("n += 1", "n *= 2"), "fewest"),
        ],
        "tunnels": [
            (PLAYING.replace("while start < thickness + radius", "for _ in range(1000)"), "frames to arrive"),
            (REMAINDER.replace(" or step", ""), "Touching is not"),
            (REMAINDER.replace("start + radius", "-start - radius"), "Does any frame land"),
        ],
        "time_to_wall": [(TOUCH_FIRST, "does not move into"), (BY_THE_END.replace(">=", ">"), "t = 1")],
    }
