"""Enemies, their paths, and large numbers of them."""

import math
import random
from collections.abc import Callable
from itertools import combinations, pairwise

import numpy as np

from lessons_lib.collision import Box, Vec, move_and_slide
from lessons_lib.explorer import Choice, Paint, Pen, Pin, Point, Slider, slow
from lessons_lib.figures.fix_my_game.like_pygame import Rect, Vector2
from lessons_lib.figures.fix_my_game.switch import FRAME, Code, Verdict, switch, view
from lessons_lib.figures.shared.words import count
from lessons_lib.levels import Cell, Level, parse_level
from lessons_lib.search import best_first, find_path, solve

DOORS = parse_level("""
    ........#.......
    ........#.......
    ................
    ........#.......
    ........#.......
    ........#.......
    ................
    ................
""")
HALL = parse_level("""
    ......#####.....
    ..........#.....
    ........#.#.....
    ........#.#.....
    ........#.#.....
    ........#.......
    ........#.......
    ................
""")
ROOM = 14  # pixels, the width of an enemy in the crowd


def _is_free(level: Level) -> Callable[[int, int], bool]:
    return lambda x, y: level.contains((x, y)) and level.rows[y][x] != "#"


def _draw_map(pen: Pen, level: Level, start: Cell, goal: Cell) -> None:
    pen.view_level(level, ticks=False)
    pen.level(level)
    for cell, name in (start, "start"), (goal, "goal"):
        pen.label(np.add(cell, 0.5), name, side="below")


@switch(
    {
        "size": Choice("Enemy's width in tiles", [1, 2]),
        "level": Paint(DOORS, "#."),
        "start": Pin("Start", (2, 4)),
        "goal": Pin("Goal", (13, 3)),
    },
    height=300,
)
def doorways(pen: Pen, neighbours: Code, size: int, level: Level, start: Cell, goal: Cell) -> Verdict:
    def moves(cell: Cell) -> list[tuple[Cell, float]]:
        found = map(tuple, neighbours(cell, _is_free(level), size))
        return [(it, math.dist(cell, it)) for it in found if level.contains(it)]

    _draw_map(pen, level, start, goal)
    body, walls = Box(*start, start[0] + size, start[1] + size), level.boxes(1)
    pen.box(body, "ghost")
    if not (found := solve(best_first(start, goal.__eq__, moves, lambda cell: math.dist(cell, goal)))):
        return True, "No path", "there is no path, so the enemy stays where it is."
    pen.path(np.add(found.path, size / 2), "route", key="path")
    for one, other in pairwise(found.path):
        slide = move_and_slide(body, Vec(*other) - one, walls)
        if jams := [hit for hit in slide.hits if hit.t < 1]:
            pen.box(body.moved((Vec(*other) - one) * jams[0].t), "enemy", key="enemy")
            return False, "It hits a wall", f"the enemy's body hits a wall as it leaves cell {one}."
        body = slide.box
    pen.box(body, "enemy", key="enemy")
    return True, "Clear", f"the enemy walks {found.cost:.1f} tiles, and keeps clear of every wall."


@slow
def _crowd_frames(move: Code, target: Vec) -> list[list[Vec]]:
    enemies = [Vector2(20 + 21 * (n % 3), 25 + 22 * (n // 3) + 5 * (n % 3)) for n in range(9)]
    frames = []
    for _ in range(120):
        frames.append([Vec(*it) for it in enemies])
        move(enemies, Vector2(*target), 3, ROOM)
    return frames


@switch({"target": Point("Player", (180, 55), within=Box(110, 25, 230, 85)), "frame": FRAME})
def crowd(pen: Pen, move: Code, target: Vec, frame: int | None) -> Verdict | None:
    view(pen, 0, 0, 270, 105)
    pen.ball(target, ROOM / 2, key="player")
    pen.step(frame, 119)
    if not (frames := _crowd_frames(move, target)):
        return None
    pen.balls(frames[0], ROOM / 2, "enemy", fill=0, dash=(3, 3), key="where they start")
    pen.balls(frames[pen.step(frame, 119)], ROOM / 2, "enemy", fill=0.3, key="enemy")
    shake = max(map(math.dist, frames[-1], frames[-2]))
    overlaps = sum(math.dist(*pair) < ROOM - 0.5 for pair in combinations(frames[-1], 2))
    is_well = shake < 0.1 and not overlaps
    ending = f"still move by {shake:.1f} px a frame" if shake >= 0.1 else "stand still"
    sentence = f"after two seconds the enemies {ending}. Pairs that overlap: {overlaps} of 36."
    return is_well, "Calm" if is_well else "A pile" if overlaps else "They jitter", sentence


@switch({"level": Paint(HALL, "#."), "start": Pin("Start", (1, 6)), "goal": Pin("Goal", (14, 4))}, height=300)
def odd_path(pen: Pen, a_star: Code, level: Level, start: Cell, goal: Cell) -> Verdict:
    _draw_map(pen, level, start, goal)
    best, path = find_path(level, start, goal, diagonal=True), a_star(start, goal, _is_free(level))
    if best:
        pen.path(np.add(best.cells, 0.5), "right", width=8, opacity=0.3, key="a shortest path")
    if not path:
        return not best, "No path", "it finds no path, but there is one." if best else "there is no path."
    pen.path(np.add(path, 0.5), "route", width=2.5, key="the code's path")
    length = sum(math.dist(*move) for move in pairwise(path))
    if not best or length < best.cost - 1e-9:
        return False, "Through a wall", "the path cuts through a wall, or through a wall's corner."
    is_best = length <= best.cost + 1e-9
    lengths = f"the path is {length:.1f} tiles long, and the shortest is {best.cost:.1f}."
    return is_best, "Shortest" if is_best else "Too long", lengths


@switch({"number": Slider("Objects", 40, 10, 80, 5)})
def many_objects(pen: Pen, colliding_pairs: Code, number: int) -> Verdict:
    tests: list[tuple[float, ...]] = []

    class Counted(Rect):
        def colliderect(self, other: Rect) -> bool:
            tests.append((self.x, self.y, other.x, other.y))
            return Rect.colliderect(self, other)

    rng = random.Random(2)
    rects = [Counted(rng.uniform(0, 760), rng.uniform(50, 290), 24, 24) for _ in range(number)]
    pairs = sorted(map(tuple, colliding_pairs(rects)))
    right = [(i, j) for i, j in combinations(range(number), 2) if Rect.colliderect(rects[i], rects[j])]
    view(pen, 0, 0, 790, 320)
    pen.lines(np.add(tests, 12), "x", opacity=0.25 if len(tests) > 200 else 1, width=1, key="a test")
    pen.boxes(rects, "mover", key="object")
    pen.boxes([rects[n] for pair in pairs for n in pair], "enemy", key="colliding")
    if pairs != right:
        return (
            False,
            "Wrong pairs",
            f"it gives {count(len(pairs), 'pair')}, and the right answer has {len(right)}.",
        )
    sentence = (
        f"{number} objects take {count(len(tests), 'test')}, which find {count(len(pairs), 'collision')}."
    )
    return len(tests) <= number**2 / 8, count(len(tests), "test"), sentence
