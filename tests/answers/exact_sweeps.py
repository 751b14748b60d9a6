"""Random scenes, and sweeps that decide every hit or miss in fractions, for lessons 01 to 08."""

import math
from fractions import Fraction
from itertools import pairwise, product

from lessons_lib.collision import Box, Vec


def number(random, low, high):
    """Mostly whole, so that shapes often touch exactly. A float holds eighths exactly too."""
    return random.choice([random.randint(low, high)] * 2 + [random.randint(8 * low, 8 * high) / 8])


def point(random, reach=8):
    return Vec(number(random, -reach, reach), number(random, -reach, reach))


def box(random):
    x, y = point(random, 5)
    return Box(x, y, x + number(random, 1, 8), y + number(random, 1, 8))


def step(random):
    x, y = point(random, 16)
    return random.choice([Vec(x, y), Vec(x, y), Vec(x, 0), Vec(0, y)])


def away_from(sides, at):
    """The arrow to a point from the nearest point of a box."""
    return Vec(*(at[axis] - sorted([sides[axis], at[axis], sides[axis + 2]])[1] for axis in (0, 1)))


def squared(arrow):
    return sum(Fraction(part) ** 2 for part in arrow)


def outside(random, sides, clear=0):
    while squared(away_from(sides, at := point(random, 16))) <= clear**2:
        pass
    return at


def times_overlapping(mover, motion, still):
    """The stretches of time, from 0 to 2, in which two boxes overlap. A point is a box with no size."""
    a, move, b = ([*map(Fraction, it)] for it in (mover, motion, still))
    cuts = {(b[i] - a[(i + 2) % 4]) / move[i % 2] for i in range(4) if move[i % 2]}

    def overlaps(t):
        return all(a[i] + t * move[i] < b[i + 2] and b[i] < a[i + 2] + t * move[i] for i in (0, 1))

    pieces = pairwise(sorted({Fraction(t) for t in (0, 1, 2, *cuts) if 0 <= t <= 2}))
    return [(begin, end) for begin, end in pieces if overlaps((begin + end) / 2)]


def box_time(mover, motion, still):
    return next((float(t) for t, _ in times_overlapping(mover, motion, still) if t <= 1), None)


def circle_time(start, motion, center, radius):
    x, y, dx, dy, radius = map(Fraction, (start[0] - center[0], start[1] - center[1], *motion, radius))
    a, b, c = dx**2 + dy**2, x * dx + y * dy, x**2 + y**2 - radius**2
    if c < 0 or b >= 0 or b * b <= a * c or (-b > a and a + 2 * b + c > 0):
        return None
    return (-b - math.sqrt(b * b - a * c)) / a


def ball_contact(start, motion, radius, sides):
    """(t, normal) from four faces and four corners, or None."""
    start, motion, away = Vec(*start), Vec(*motion), away_from(sides, start)
    if squared(away) <= radius**2:
        return (0, away / away.length) if motion.dot(away) < 0 else None
    times = [circle_time(start, motion, corner, radius) for corner in product(sides[::2], sides[1::2])]
    for axis in (it for it in (0, 1) if motion[it]):
        face = sides[axis] - radius if motion[axis] > 0 else sides[axis + 2] + radius
        t = Fraction(face - start[axis]) / Fraction(motion[axis])
        if 0 <= t <= 1 and sides[1 - axis] <= start[1 - axis] + t * motion[1 - axis] <= sides[3 - axis]:
            times.append(float(t))
    t = min((it for it in times if it is not None), default=None)
    return None if t is None else (t, away_from(sides, start + motion * t) / radius)


def mirrored(velocity, normal):
    """By complex numbers, and so with no dot product."""
    turn = complex(*normal) / abs(complex(*normal))
    after = -complex(*velocity).conjugate() * turn**2
    return Vec(after.real, after.imag)


def folded(x, motion, low, high):
    """Where a point ends between two walls, one leg at a time."""
    while not low <= x + motion <= high:
        wall = high if motion > 0 else low
        x, motion = wall, wall - x - motion
    return x + motion
