"""The right answer to each step of the Breakout project."""

import math

Pair = tuple[float, float]
Sides = tuple[float, float, float, float]

MAX_BOUNCES = 20  # in one frame
MAX_ANGLE = 60  # degrees from straight up, at the paddle's ends
LEVEL = """
..........
.22222222.
1111111111
1111111111
..........
...#..#...
..........
.o.o..o.o.
"""


def is_overlapping(a: Sides, b: Sides) -> bool:
    a_left, a_top, a_right, a_bottom = a
    b_left, b_top, b_right, b_bottom = b
    across = a_left < b_right and b_left < a_right
    down = a_top < b_bottom and b_top < a_bottom
    return across and down


def slab_times(start: float, motion: float, low: float, high: float) -> Pair:
    if motion == 0:
        if low < start < high:
            return -math.inf, math.inf  # always
        return math.inf, -math.inf  # never
    at_low, at_high = (low - start) / motion, (high - start) / motion
    return min(at_low, at_high), max(at_low, at_high)


def box_hit(mover: Sides, motion: Pair, box: Sides) -> tuple[float, Pair] | None:
    mover_left, mover_top, mover_right, mover_bottom = mover
    left, top, right, bottom = box
    dx, dy = motion
    # Grow the box by half the mover, which shrinks to its center.
    half_x = (mover_right - mover_left) / 2
    half_y = (mover_bottom - mover_top) / 2
    x, y = mover_left + half_x, mover_top + half_y
    enter_x, leave_x = slab_times(x, dx, left - half_x, right + half_x)
    enter_y, leave_y = slab_times(y, dy, top - half_y, bottom + half_y)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    if enter >= leave or not 0 <= enter <= 1:
        return None
    if enter_x > enter_y:  # the slab that is entered last names the face
        return enter, (-1 if dx > 0 else 1, 0)
    return enter, (0, -1 if dy > 0 else 1)


def circle_hit(start: Pair, motion: Pair, center: Pair, radius: float) -> float | None:
    dx, dy = motion
    to_x, to_y = center[0] - start[0], center[1] - start[1]
    # The triangle is enlarged by the length of the motion.
    length_squared = dx**2 + dy**2
    along = to_x * dx + to_y * dy
    aside_squared = (to_x**2 + to_y**2) * length_squared - along**2
    back_squared = radius**2 * length_squared - aside_squared
    if back_squared <= 0:
        return None  # it misses, only touches, or does not move
    back = math.sqrt(back_squared)
    t = (along - back) / length_squared
    return t if 0 <= t <= 1 else None


def ball_hit(center: Pair, motion: Pair, radius: float, box: Sides) -> tuple[float, Pair] | None:
    (x, y), (dx, dy) = center, motion
    left, top, right, bottom = box

    def away_from_box(x: float, y: float) -> Pair:
        nearest_x = max(left, min(x, right))
        nearest_y = max(top, min(y, bottom))
        return x - nearest_x, y - nearest_y

    away_x, away_y = away_from_box(x, y)
    gap = math.hypot(away_x, away_y)
    if gap <= radius:  # in contact: a hit only if it moves deeper
        if dx * away_x + dy * away_y < 0:
            return 0, (away_x / gap, away_y / gap)
        return None

    times = []
    corners = (left, top), (right, top), (left, bottom), (right, bottom)
    for corner in corners:
        t = circle_hit(center, motion, corner, radius)
        if t is not None:
            times.append(t)
    wide = (left - radius, top, right + radius, bottom)
    tall = (left, top - radius, right, bottom + radius)
    for piece in wide, tall:
        # A box with no size is a point.
        hit = box_hit((x, y, x, y), motion, piece)
        if hit is not None:
            times.append(hit[0])
    if not times:
        return None
    t = min(times)
    away_x, away_y = away_from_box(x + t * dx, y + t * dy)
    return t, (away_x / radius, away_y / radius)


def reflected(velocity: Pair, normal: Pair) -> Pair:
    (vx, vy), (normal_x, normal_y) = velocity, normal
    amount = vx * normal_x + vy * normal_y
    return vx - 2 * amount * normal_x, vy - 2 * amount * normal_y


def move_ball(
    center: Pair, velocity: Pair, radius: float, boxes: list[Sides]
) -> tuple[list[Pair], Pair, list[int]]:
    x, y = center
    path = [(x, y)]
    struck: list[int] = []
    time_left = 1.0
    for _ in range(MAX_BOUNCES):
        dx, dy = velocity[0] * time_left, velocity[1] * time_left
        hits = []
        for index, box in enumerate(boxes):
            hit = ball_hit((x, y), (dx, dy), radius, box)
            if hit is not None:
                hits.append((hit[0], index, hit[1]))
        if not hits:
            path.append((x + dx, y + dy))
            break
        # Tuples are compared by their first item, which is t.
        t, index, normal = min(hits)
        x, y = x + t * dx, y + t * dy
        path.append((x, y))
        struck.append(index)
        velocity = reflected(velocity, normal)
        time_left *= 1 - t
    return path, velocity, struck


def paddle_aim(ball_x: float, velocity: Pair, paddle: Sides) -> Pair:
    left, _, right, _ = paddle
    middle, half = (left + right) / 2, (right - left) / 2
    offset = max(-1, min((ball_x - middle) / half, 1))
    angle = math.radians(offset * MAX_ANGLE)
    speed = math.hypot(velocity[0], velocity[1])
    return speed * math.sin(angle), -speed * math.cos(angle)
