from pytest import approx

from lessons_lib.collision import Box, Vec
from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests

RING = [Box(x, y, x + 8, y + 8) for x in (-12, -4, 4) for y in (-12, -4, 4) if (x, y) != (-4, -4)]


def it_ends_there(between_walls, random):
    x, motion = exact.number(random, -5, 5), exact.number(random, -200, 200)
    low, high = x - exact.number(random, 0, 9), x + exact.number(random, 1, 9)
    assert between_walls(x, motion, low, high) == approx(exact.folded(x, motion, low, high))


def earliest(center, motion, bricks):
    """By place in the list, the (t, normal) of each contact that ties for first."""
    hits = {i: hit for i, brick in bricks if (hit := exact.ball_contact(center, motion, 1, brick))}
    return {i: hit for i, hit in hits.items() if hit[0] < min(t for t, _ in hits.values()) + 1e-12}


def the_earliest_are_listed(bricks_struck, random):
    center, motion, bricks = exact.point(random, 3), exact.step(random), random.sample(RING, 6)
    assert bricks_struck(center, motion, 1, bricks) == list(earliest(center, motion, enumerate(bricks)))


def each_contact_takes_a_point(smash, random):
    center, motion = exact.point(random, 2), Vec(random.uniform(-30, 30), random.uniform(-30, 30))
    points = [random.randint(0, 3) for _ in RING]
    said = smash(center, motion, 1, RING, points)
    while hits := earliest(center, motion, [it for it in enumerate(RING) if points[it[0]]]):
        ((index, (t, normal)),) = hits.items()
        points[index] -= 1
        center, motion = center + motion * t, exact.mirrored(motion * (1 - t), normal)
    assert said == points


LAPS = """
def between_walls(x, motion, low, high):
    laps, rest = divmod(x + motion - low, high - low)
    return high - rest if laps % 2 else low + rest
"""
TRUNCATED = """
def between_walls(x, motion, low, high):
    laps, rest = int((x + motion - low) / (high - low)), (x + motion - low) % (high - low)
    return high - rest if laps % 2 else low + rest
"""
BEST_SO_FAR = """
def bricks_struck(center, motion, radius, bricks):
    best, struck = math.inf, []
    for index, brick in enumerate(bricks):
        hit = sweep_circle(center, motion, radius, brick)
        if hit and hit.t < best - 1e-9:
            best, struck = hit.t, [index]
        elif hit and hit.t < best + 1e-9:
            struck.append(index)
    return struck
"""
NEAREST = """
def bricks_struck(center, motion, radius, bricks):
    hit = [i for i, brick in enumerate(bricks) if sweep_circle(center, motion, radius, brick)]
    gaps = {i: math.dist(center, bricks[i].nearest_point(center)) for i in hit}
    return [i for i in hit if gaps[i] == min(gaps.values())]
"""
RECURSIVE = (
    BEST_SO_FAR
    + """
def smash(center, motion, radius, bricks, hit_points):
    standing = [i for i, points in enumerate(hit_points) if points > 0]
    struck = [standing[i] for i in bricks_struck(center, motion, radius, [bricks[i] for i in standing])]
    if not struck:
        return list(hit_points)
    hits = [sweep_circle(center, motion, radius, bricks[i]) for i in struck]
    center, motion = center + motion * hits[0].t, motion * (1 - hits[0].t)
    motion = bounce(motion, [hit.normal for hit in hits])
    return smash(center, motion, radius, bricks, [n - (i in struck) for i, n in enumerate(hit_points)])
"""
)


def bouncing(how):
    return RECURSIVE.replace("motion = bounce(motion, [hit.normal for hit in hits])", how)


class TestBounces(AnswerTests):
    stem = "07_bounces"
    trials = 50
    oracles = {
        "between_walls": it_ends_there,
        "bricks_struck": the_earliest_are_listed,
        "smash": each_contact_takes_a_point,
    }
    right = {"between_walls": [LAPS], "bricks_struck": [BEST_SO_FAR], "smash": [RECURSIVE]}
    wrong = {
        "between_walls": [(TRUNCATED, "low wall"), (LAPS.replace("laps % 2", "False"), "other 3")],
        "bricks_struck": [
            (NEAREST, "nearer at the start"),
            (BEST_SO_FAR.replace("hit.t, [index]", "hit.t, struck + [index]"), "Only the earliest"),
        ],
        "smash": [
            (bouncing("for hit in hits: motion = reflect(motion, hit.normal)"), "only once"),
            (bouncing("motion = reflect(motion, hits[0].normal)"), "both normals"),
            (bouncing("motion = -motion"), "at a slant"),
        ],
    }
