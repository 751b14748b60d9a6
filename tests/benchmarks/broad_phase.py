"""The grid and the quadtree against brute force and shapely: python -m tests.benchmarks.broad_phase

The clock is processor time. Finding pairs includes building the index, as it must when bodies move.
"""

import gc
import math
import time
from functools import partial

import numpy as np
import pygame
import shapely

from lessons_lib.collision import Box, Quadtree, UniformGrid
from tests.notebooks.test_cures import pasted

SPACING, SIZE, STEP, SWEEPS = 30, 10, 40, 400


def timed(function, repeats=5):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        result = function()
        times.append(1000 * (time.process_time() - began))
    return min(times), result


def crowd(count):
    corners = np.random.default_rng(0).uniform(0, SPACING * math.sqrt(count), (count, 2))
    return np.hstack([corners, corners + SIZE])


def sweep_cost(make, count):
    index, random = make(crowd(count)), np.random.default_rng(1)
    starts = random.uniform(STEP, SPACING * math.sqrt(count) - STEP, (SWEEPS, 2)).tolist()
    shots = list(zip(starts, random.uniform(-STEP, STEP, (SWEEPS, 2)).tolist(), strict=True))
    return timed(lambda: [index.sweep_circle(start, motion, 4) for start, motion in shots])[0] / SWEEPS


def in_python(sides):
    rows = sides.tolist()
    return [
        (i, j)
        for i, (left, top, right, bottom) in enumerate(rows)
        for j, (a, b, c, d) in enumerate(rows[i + 1 :], i + 1)
        if left < c and a < right and top < d and b < bottom
    ]


def in_numpy(sides):
    left, top, right, bottom = sides.T.copy()
    pairs = []
    for i in range(len(sides)):
        rest = slice(i + 1, None)
        across = (left[i] < right[rest]) & (left[rest] < right[i])
        found = np.flatnonzero(across & (top[i] < bottom[rest]) & (top[rest] < bottom[i]))
        pairs += [(i, i + 1 + j) for j in found.tolist()]
    return pairs


def with_collidelistall(rects):
    return [(i, j) for i, rect in enumerate(rects) for j in rect.collidelistall(rects) if i < j]


def with_strtree(shapes):
    found = shapely.STRtree(shapes).query(shapes)
    return sorted(map(tuple, found[:, found[0] < found[1]].T.tolist()))


if __name__ == "__main__":
    gc.disable()
    for make in UniformGrid, Quadtree:
        few, many = sweep_cost(make, 1000), sweep_cost(make, 100_000)
        print(f"{make.__name__:12} a sweep: {few:.3f} ms in 1,000, {many:.3f} in 100,000 ({many / few:.2f}x)")
    sides = crowd(10_000)
    slow, right = timed(partial(in_python, sides), repeats=1)
    arrays, _ = timed(partial(in_numpy, sides))
    print(f"{len(right):,} pairs of 10,000 bodies. Every pair: Python {slow:.0f} ms, numpy {arrays:.0f} ms")
    for name, find in {
        "UniformGrid": lambda: UniformGrid(sides).pairs(),
        "Quadtree": lambda: Quadtree(sides).pairs(),
        "STRtree": partial(with_strtree, shapely.box(*sides.T)),
    }.items():
        spent, pairs = timed(find)
        assert pairs == right, name
        print(f"{name:12} {spent:6.1f} ms: {slow / spent:5.0f}x Python, {arrays / spent:5.1f}x numpy")
    for count in 100, 1000, 10_000:
        rects = [pygame.FRect(Box(*row).xywh) for row in crowd(count)]
        hashed, _ = timed(partial(pasted("colliding_pairs"), rects))
        in_c, _ = timed(partial(with_collidelistall, rects))
        print(f"{count:,} rects. The pasted spatial hash: {hashed:.2f} ms, collidelistall: {in_c:.2f} ms")
