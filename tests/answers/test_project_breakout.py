import math

from pytest import approx

from lessons_lib.collision import Vec
from lessons_lib.exercises.answers import close
from tests.answers import exact_sweeps as exact
from tests.answers.usual import AnswerTests

ROOM = [(-30, -30, -20, 30), (20, -30, 30, 30), (-30, -30, 30, -20), (-30, 20, 30, 30)]


def boxes_share_room(is_overlapping, random):
    a, b = exact.box(random), exact.box(random)
    assert is_overlapping(a, b) == bool(exact.times_overlapping(a, (0, 0), b))


def it_is_inside_between_them(slab_times, random):
    start, motion, low = (exact.number(random, -2, 2) for _ in range(3))
    enter, leave = slab_times(start, motion, low, high := low + exact.number(random, 1, 3))
    for t in (n / 4 for n in range(-20, 20)):
        assert (enter < t < leave) == (low < start + t * motion < high)


def overlap_begins_at_that_face(box_hit, random):
    mover, motion, box = exact.box(random), exact.step(random), exact.box(random)
    t = None if exact.times_overlapping(mover, (0, 0), box) else exact.box_time(mover, motion, box)
    hit = box_hit(mover, motion, box)
    assert (hit and hit[0]) == approx(t)
    if hit:
        normal = Vec(*hit[1])
        face = max(corner.dot(normal) for corner in box.corners)
        assert min((corner + motion * t).dot(normal) for corner in mover.corners) == approx(face)
        assert normal.length == 1 and motion.dot(normal) < 0


def it_enters_the_circle_then(circle_hit, random):
    shot = exact.point(random), exact.step(random), exact.point(random, 3), exact.number(random, 1, 6)
    on_the_edge, motion = Vec(random.choice([-3, 3]), random.choice([-4, 4])), shot[1]
    for it in shot, (on_the_edge, motion, (0, 0), 5), (on_the_edge - motion, motion, (0, 0), 5):
        assert circle_hit(*it) == approx(exact.circle_time(*it))


def it_touches_then(ball_hit, random):
    box = exact.box(random)
    start = exact.outside(random, box)
    motion = random.choice([exact.step(random), box.center - start + exact.point(random)])
    shot = start, motion, exact.number(random, 1, 6), box
    assert close(ball_hit(*shot), exact.ball_contact(*shot))


def it_is_a_mirror_image(reflected, random):
    velocity, normal = exact.point(random, 50), exact.outside(random, (0, 0, 0, 0)).unit()
    assert close(reflected(velocity, normal), exact.mirrored(velocity, normal))


def each_leg_ends_at_the_earliest_hit(move_ball, random):
    boxes = random.sample([*ROOM, block := exact.box(random)], 5)
    velocity = Vec(random.uniform(-90, 90), random.uniform(-90, 90))
    path, struck, left = [exact.outside(random, block, 2)], [], 1
    said = move_ball(path[0], velocity, 2, boxes)
    while hits := [
        (*hit, index)
        for index, box in enumerate(boxes)
        if (hit := exact.ball_contact(path[-1], velocity * left, 2, box))
    ]:
        t, normal, index = min(hits)
        path.append(path[-1] + velocity * left * t)
        struck.append(index)
        velocity, left = exact.mirrored(velocity, normal), left * (1 - t)
    assert close(said, ([*path, path[-1] + velocity * left], velocity, struck))


def angle_follows_the_offset(paddle_aim, random):
    paddle, velocity, offset = exact.box(random), Vec(*exact.outside(random, (0,) * 4)), random.uniform(-2, 2)
    x, y = paddle_aim(paddle.center.x + offset * paddle.width / 2, velocity, paddle)
    assert math.degrees(math.atan2(x, -y)) == approx(sorted([-60, 60 * offset, 60])[1])
    assert math.hypot(x, y) == approx(velocity.length)


SHARED_PART = (
    "def is_overlapping(a, b): return all(max(a[i], b[i]) < min(a[i + 2], b[i + 2]) for i in (0, 1))"
)
CORNER_INSIDE = """
def is_overlapping(a, b):
    corners = [(x, y, q) for p, q in ((a, b), (b, a)) for x in p[::2] for y in p[1::2]]
    return any(q[0] < x < q[2] and q[1] < y < q[3] for x, y, q in corners)
"""
INVERSE = """
def slab_times(start, motion, low, high):
    if motion == 0:
        return (math.inf, -math.inf) if start <= low or start >= high else (-math.inf, math.inf)
    return sorted((side - start) * (1 / motion) for side in (low, high))
"""
TINY_MOTION = "def slab_times(x, dx, low, high): return sorted((it - x) / (dx or 1e-9) for it in (low, high))"
BY_GAPS = """
def box_hit(mover, motion, box):
    x, y = (slab_times(0, motion[i], box[i] - mover[i + 2], box[i + 2] - mover[i]) for i in (0, 1))
    t = max(x[0], y[0])
    if 0 <= t <= 1 and t < min(x[1], y[1]):
        sideways = x[0] >= y[0]
        return t, ((-math.copysign(1, motion[0]), 0) if sideways else (0, -math.copysign(1, motion[1])))
"""
QUADRATIC = """
def circle_hit(start, motion, center, radius):
    x, y, (dx, dy) = start[0] - center[0], start[1] - center[1], motion
    a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius**2
    if b * b > a * c:
        for t in [(-b - math.sqrt(b * b - a * c)) / a]:
            if 0 <= t <= 1:
                return t
"""
BY_THE_HINTS = """
def circle_hit(start, motion, center, radius):
    if length := math.hypot(*motion):
        along = sum((center[i] - start[i]) * motion[i] for i in (0, 1)) / length
        aside_squared = math.dist(start, center) ** 2 - along**2
        if aside_squared < radius**2:
            t = (along - math.sqrt(radius**2 - aside_squared)) / length
            return t if 0 <= t <= 1 else None
"""
BOTH_ROOTS = QUADRATIC.replace("/ a]", "/ a, (-b + math.sqrt(b * b - a * c)) / a]")
SQUARE_THEN_CORNER = """
def ball_hit(center, motion, radius, box):
    def at(t):
        point = [center[i] + t * motion[i] for i in (0, 1)]
        nearest = [max(box[i], min(point[i], box[i + 2])) for i in (0, 1)]
        return nearest, (point[0] - nearest[0], point[1] - nearest[1])

    x, y = at(0)[1]
    if math.hypot(x, y) <= radius:
        t = 0 if x * motion[0] + y * motion[1] < 0 else None
    else:
        slabs = [slab_times(center[i], motion[i], box[i] - radius, box[i + 2] + radius) for i in (0, 1)]
        t = max(slabs[0][0], slabs[1][0], 0)
        if t > 1 or t >= min(slabs[0][1], slabs[1][1]):
            return None
        if all(at(t)[1]):
            t = circle_hit(center, motion, at(t)[0], radius)
    if t is not None:
        x, y = at(t)[1]
        return t, (x / math.hypot(x, y), y / math.hypot(x, y))
"""
BY_ANGLES = """
def reflected(velocity, normal):
    angle = 2 * math.atan2(normal[1], normal[0]) - math.atan2(velocity[1], velocity[0])
    return -math.hypot(*velocity) * math.cos(angle), -math.hypot(*velocity) * math.sin(angle)
"""
MAIN_AXIS = "def reflected(v, n): return (-v[0], v[1]) if abs(n[0]) > abs(n[1]) else (v[0], -v[1])"
MOTION_LEFT = """
def move_ball(center, velocity, radius, boxes):
    path, struck, motion = [center], [], velocity
    while len(struck) < MAX_BOUNCES:
        hits = {i: hit for i, box in enumerate(boxes) if (hit := ball_hit(path[-1], motion, radius, box))}
        index = min(hits, key=lambda i: hits[i][0], default=None)
        t, normal = hits.get(index, (1, None))
        path.append((path[-1][0] + t * motion[0], path[-1][1] + t * motion[1]))
        if not hits:
            break
        struck.append(index)
        motion = reflected((motion[0] * (1 - t), motion[1] * (1 - t)), normal)
        velocity = reflected(velocity, normal)
    return path, velocity, struck
"""
FROM_THE_LEFT = """
def paddle_aim(ball_x, velocity, paddle):
    share = min(1, max(0, (ball_x - paddle[0]) / (paddle[2] - paddle[0])))
    angle, speed = math.radians(-150 + 120 * share), math.hypot(*velocity)
    return speed * math.cos(angle), speed * math.sin(angle)
"""


class TestProjectBreakout(AnswerTests):
    stem = "project_breakout"
    oracles = {
        "is_overlapping": boxes_share_room,
        "slab_times": it_is_inside_between_them,
        "box_hit": overlap_begins_at_that_face,
        "circle_hit": it_enters_the_circle_then,
        "ball_hit": it_touches_then,
        "reflected": it_is_a_mirror_image,
        "move_ball": each_leg_ends_at_the_earliest_hit,
        "paddle_aim": angle_follows_the_offset,
    }
    right = {
        "is_overlapping": [SHARED_PART],
        "slab_times": [INVERSE],
        "box_hit": [BY_GAPS],
        "circle_hit": [QUADRATIC, BY_THE_HINTS],
        "ball_hit": [SQUARE_THEN_CORNER],
        "reflected": [BY_ANGLES],
        "move_ball": [MOTION_LEFT],
        "paddle_aim": [FROM_THE_LEFT],
    }
    wrong = {
        "is_overlapping": [(CORNER_INSIDE, "no corner"), (SHARED_PART.replace("all(", "any("), "one axis")],
        "slab_times": [(TINY_MOTION, "always"), (INVERSE.replace("== 0", "** 2 < 1e-6"), "not 0")],
        "box_hit": [
            (BY_GAPS.replace("x[0] >= y[0]", "abs(motion[0]) > abs(motion[1])"), "later entry"),
            (BY_GAPS.replace("max(x[0], y[0])", "max(x[0], y[0], 0)"), "before t = 0"),
        ],
        "circle_hit": [
            (BOTH_ROOTS, "before t = 0"),
            (BOTH_ROOTS.replace("if b * b >", "if c >= 0 and b * b >"), "comes out"),
        ],
        "ball_hit": [
            (
                SQUARE_THEN_CORNER.replace("+ y * motion[1] < 0", "< 0 or y * motion[1] < 0"),
                "x and y together",
            ),
            (SQUARE_THEN_CORNER.replace("t > 1 or", "t >= 1 or"), "t = 1"),
            (SQUARE_THEN_CORNER.replace("t > 1 or", "not 0 < t <= 1 or"), "starts inside the square"),
        ],
        "reflected": [(MAIN_AXIS, "tilted"), ("def reflected(v, n): return -v[0], -v[1]", "is kept")],
        "move_ball": [
            (MAIN_AXIS.replace("reflected", "flip") + MOTION_LEFT.replace("reflected", "flip"), "tilted"),
            (MOTION_LEFT.replace("velocity = reflected(velocity, normal)", "velocity = motion"), "its speed"),
        ],
        "paddle_aim": [
            (FROM_THE_LEFT.replace("math.hypot(*velocity)", "abs(velocity[1])"), "speed 5"),
            (FROM_THE_LEFT.replace("-150 + 120", "-180 + 180"), "30 degrees"),
        ],
    }
