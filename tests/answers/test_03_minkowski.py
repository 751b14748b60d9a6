from lessons_lib.collision import Box
from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests


def corner_is_inside_when_they_overlap(grow_for_corner, random):
    brick, player = exact.box(random), exact.box(random)
    grown = grow_for_corner(brick, player.width, player.height)
    inside = grown.left < player.left < grown.right and grown.top < player.top < grown.bottom
    assert inside == bool(exact.times_overlapping(player, (0, 0), brick))


def gap_holds_the_ball(fits_between, random):
    a, b, radius = exact.box(random), exact.box(random), exact.number(random, 1, 6) / 2
    difference = Box(a.left - b.right, a.top - b.bottom, a.right - b.left, a.bottom - b.top)
    assert fits_between(a, b, radius) == (exact.squared(exact.away_from(difference, (0, 0))) >= 4 * radius**2)


def corners_reach_furthest(grow_by_diamond, random):
    box, reach = exact.box(random), exact.number(random, 1, 9)
    sums = [at + tip for at in box.corners for tip in ((reach, 0), (-reach, 0), (0, reach), (0, -reach))]
    ways = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]
    furthest = [max(sums, key=lambda at: at.x * x + at.y * y) for x, y in ways]
    assert sorted(grow_by_diamond(box, reach)) == sorted(furthest)


GROW = "def grow_for_corner(box, w, h): return "
BY_CLAMPING = """
def fits_between(a, b, radius):
    dx = max(0, max(a.left, b.left) - min(a.right, b.right))
    dy = max(0, max(a.top, b.top) - min(a.bottom, b.bottom))
    return dx * dx + dy * dy >= 4 * radius * radius
"""
CORNER_TO_CORNER = """
def fits_between(a, b, radius):
    return min(math.dist(p, q) for p in a.corners for q in b.corners) >= 2 * radius
"""
ONE_WAY = """
def fits_between(a, b, radius):
    return math.hypot(max(0, b.left - a.right), max(0, b.top - a.bottom)) >= 2 * radius
"""
DIAMOND = "def grow_by_diamond(box, r): return "


class TestMinkowski(AnswerTests):
    stem = "03_minkowski"
    oracles = {
        "grow_for_corner": corner_is_inside_when_they_overlap,
        "fits_between": gap_holds_the_ball,
        "grow_by_diamond": corners_reach_furthest,
    }
    right = {
        "grow_for_corner": [GROW + "grow(box, w, h).moved((-w / 2, -h / 2))"],
        "fits_between": [BY_CLAMPING],
        "grow_by_diamond": [DIAMOND + "[*box.grown(r, 0).corners, *box.grown(0, r).corners]"],
    }
    wrong = {
        "grow_for_corner": [
            (GROW + "grow(box, w, h)", "player's center"),
            (GROW + "Box(box.left - w, box.top, box.right, box.bottom + h)", "y points down"),
        ],
        "fits_between": [(CORNER_TO_CORNER, "No two corners"), (ONE_WAY, "Either brick")],
        "grow_by_diamond": [
            (DIAMOND + "[*grow(box, r, 0).corners, *grow(box, 0, r).corners]", "straight out by `reach`"),
            (DIAMOND + "[*box.grown(r).corners, *box.corners]", "keeps its length"),
        ],
    }
