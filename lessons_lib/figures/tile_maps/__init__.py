"""Lesson 09: the tiles under a box, and a move in x and then in y."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from lessons_lib.collision import Box, Vec, boxes_overlap, push_out, sweep_box
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, explore
from lessons_lib.explorer.theme import DASHED
from lessons_lib.figures.shared.platforming import draw_level, view_whole
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import compare, draw_verdict, report_fault
from lessons_lib.figures.shared.words import count, num, nums
from lessons_lib.games.platformer import TILE, is_solid
from lessons_lib.games.platformer.tiles import tile_box, tiles_under
from lessons_lib.levels import Cell, Level, parse_level

Move = Callable[[Level, Box, Vec], Box]
TilesUnder = Callable[[Box], Iterable[Cell]]

SIZE = 24, 28  # simpler numbers than the game's own player has
ROOM = parse_level("""
............
.......$$...
....#..###..
....#.......
.$..#..E...G
############
""")
INSIDE = Box(0, 0, ROOM.width * TILE, ROOM.height * TILE)
MOST_TILES = 500
TRIGGERS = {"$": "a coin", "E": "an enemy", "G": "the goal"}


def walls_under(level: Level, box: Box) -> list[Box]:
    return [tile_box(cell) for cell in tiles_under(box) if is_solid(level, *cell)]


def shortest_pushes(level: Level, box: Box, motion: Vec) -> Box:
    """A common shortcut: make the whole move, then take the shortest way out of each tile in turn."""
    box = box.moved(motion)
    for wall in walls_under(level, box):
        box = box.moved(push_out(box, wall))
    return box


def whole_way(box: Box, leg: Vec) -> Box:
    return box.moved(leg / 2).grown(abs(leg.x) / 2, abs(leg.y) / 2)


def swept_move(level: Level, box: Box, motion: Vec) -> Box:
    for leg in Vec(motion.x, 0), Vec(0, motion.y):
        hits = [sweep_box(box, leg, wall) for wall in walls_under(level, whole_way(box, leg))]
        box = box.moved(leg * min((hit.t for hit in hits if hit), default=1))
    return box


def _draw_examined(pen: Pen, cells: Iterable[Cell]) -> None:
    pen.boxes([tile_box(cell).grown(-1) for cell in cells], "open", fill=0.14, key="tile tested")


def pushed_move(level: Level, box: Box, motion: Vec) -> Box:
    """Move in x and push back out of the walls, then the same in y."""
    for leg in Vec(motion.x, 0), Vec(0, motion.y):
        box = box.moved(leg)
        if leg.length and (walls := walls_under(level, box)):
            way = leg.unit()
            front = max(map(way.dot, box.corners))
            box = box.moved(way * (min(way.dot(corner) for wall in walls for corner in wall.corners) - front))
    return box


def _close_up(pen: Pen, axis: str, before: Box, tried: Box, ended: Box, cells: list[Cell]) -> str:
    """One half of a move, in a panel of its own."""
    at, title = ((0.68, 0, 1, 0.5), "First in x") if axis == "x" else ((0.68, 0.5, 1, 1), "Then in y")
    sides = np.array([tuple(box) for box in (before, ended, *map(tile_box, cells))])
    seen = *(sides.min(axis=0)[:2] - 3), *(sides.max(axis=0)[2:] + 3)
    pen.view(seen, at=at, title=title, x="", y="", x_ticks=False, y_ticks=False)
    draw_level(pen, ROOM, enemies=True, keys=False)
    _draw_examined(pen, cells)
    pen.box(before, "ghost")
    pen.box(ended)
    if (push := (ended.center - tried.center).length) < 1e-6:
        pen.arrow(before.center, ended.center)
        return f"nothing stops it in {axis}"
    pen.box(tried, "ink", width=1.5, dash=DASHED, key="before the push")
    pen.arrow(tried.center, ended.center, "ink", width=2.4, key="push")
    return f"it is pushed back {num(push)} px in {axis}"


def x_then_y(move: Move = pushed_move, *, swept: bool = False) -> Explorer:
    checked = expecting(move, "the Box where it ends up", INSIDE)

    def draw(pen: Pen, start: Vec, end: Vec) -> None:
        edges = range(0, 13 * TILE, TILE)
        pen.view(INSIDE, at=(0, 0, 0.68, 1), title="The level", x_ticks=edges, y_ticks=edges[:7])
        draw_level(pen, ROOM, enemies=True, keys=False)
        box, motion = Box.around(start, *SIZE), end - start
        if walls_under(ROOM, box):
            pen.box(box, "wrong", key="player")
            pen.caption("A move must begin outside the walls. Drag the start out.")
            return
        legs = Vec(motion.x, 0), motion
        across, final = (Box(*checked(ROOM, box, leg)) for leg in legs)
        pen.box(box.moved(motion), "ink", width=1, dash=DASHED)
        pen.box(box, "ghost", key="before")
        pen.box(final, key="after")
        pen.path([start, across.center, final.center])
        pen.label(start, "start", "motion", gap=20)
        pen.label(end, "aim", "ink", "right", gap=16)
        right_across, right = (swept_move(ROOM, box, leg) for leg in legs)
        if wrong := math.dist(right.center, final.center) > 1e-6:
            pen.box(right, "right", key="where it should end")
        pushes = []
        for axis, before, leg, ended in (
            ("x", box, Vec(motion.x, 0), across),
            ("y", across, Vec(0, motion.y), final),
        ):
            cells = tiles_under(whole_way(before, leg) if swept else before.moved(leg))
            pushes.append(_close_up(pen, axis, before, before.moved(leg), ended, cells))
        pen.caption(f"It tries to move by {nums(motion)}. First {pushes[0]}, then {pushes[1]}.")
        pen.caption(f"It ends at {nums(final.center)}.")
        if wrong:
            report_fault(pen, f"it should end at {nums(right.center)}")
        elif math.dist(right, final) > 1e-6:
            report_fault(pen, f"the box should still be {SIZE[0]} by {SIZE[1]} px")
        else:
            fault = f"that should end at {nums(right_across.center)}"
            compare(pen, across, right_across, fault, "Its move in x alone")

    fast = {"start": (80, 110), "end": (190, 120)}
    slow = {"start": (96, 126), "end": (126, 156)}
    first = fast if swept else slow
    controls = {
        "start": Point("Start", first["start"], 2, INSIDE),
        "end": Point("Aim", first["end"], 2, INSIDE),
    }
    presets = {
        "Along the floor": {"start": (200, 146), "end": (176, 156)},
        "Head first": {"start": (260, 120), "end": (284, 96)},
        "Round a corner": {"start": (110, 46), "end": (136, 70)},
    }
    if move is not pushed_move:  # the opening figure allows only moves that a push can correct
        presets |= {"Too fast": fast, "A long fall": {"start": (300, 20), "end": (300, 140)}}
    return explore(draw, controls, presets=presets, height=350)


def seam() -> Explorer:
    floor = parse_level("...\n###")

    def draw(pen: Pen, x: int, walk: int, sink: int) -> None:
        box, motion = Box.around((x, 18), *SIZE), Vec(-walk, sink)
        for title, move, at in [
            ("The shortest push", shortest_pushes, LEFT_HALF),
            ("One axis at a time", swept_move, RIGHT_HALF),
        ]:
            pen.view((8, -10, 80, 52), at=at, title=title, x_ticks=[16, 32, 48, 64], y_ticks=[0, 16, 32, 48])
            draw_level(pen, floor, flag=False)
            tried, final = box.moved(motion), move(floor, box, motion)
            went = box.left - final.left
            pen.path([(box.left, 0), (box.left, 32)], "ink", width=2, key="its left side began here")
            pen.box(tried, "ghost", key="after the move")
            pen.box(final, key="after the pushes")
            corner = final.center.x, tried.center.y
            pen.arrows([(tried.center, corner), (corner, final.center)], "ink")
            pen.label((32, 46), "seam", "ink", "right", gap=4)
            right = abs(went - walk) < 1e-9
            draw_verdict(pen, "It walks on" if right else "It snags", right)
            pen.caption(f"With {title.lower()}, it walks {num(went)} of {walk} px.")

    controls = {
        "x": Slider("Player's x", 54, 36, 60, unit="px"),
        "walk": Slider("Walks left", 3, 1, 8, unit="px"),
        "sink": Slider("Sinks", 6, 1, 10, unit="px"),
    }
    return explore(draw, controls, presets={"At a seam": {"x": 44}}, height=320)


def nearby_tiles(tiles_under: TilesUnder) -> Explorer:
    tiles_under = expecting(tiles_under, "a list of cells (column, row)", {(0, 0)})

    def draw(pen: Pen, center: Vec, size: int) -> None:
        view_whole(pen, ROOM, ticks=True)
        draw_level(pen, ROOM, enemies=True)
        box = Box.around(center, size, size + 4)
        cells = sorted((column, row) for column, row in tiles_under(box))
        if len(cells) > MOST_TILES:
            pen.caption(f"Your code tests {count(len(cells), 'tile')}.")
            report_fault(pen, "there are too many to draw")
            return
        _draw_examined(pen, cells)
        pen.box(box, key="player")
        pen.write_all([(32 * n + 16, 8) for n in range(-1, 13)], map(num, range(-1, 13)), "guide")
        pen.write_all([(-16, 32 * n + 16) for n in range(1, 6)], map(str, range(1, 6)), "guide")
        named = ": " + ", ".join(map(nums, cells)) if 0 < len(cells) <= 6 else ""
        pen.caption(f"Your code tests {count(len(cells), 'tile')}{named}.")
        found = {TRIGGERS.get(ROOM.tile(cell)) for cell in cells if ROOM.contains(cell)}
        found.add("a wall" if any(is_solid(ROOM, *cell) for cell in cells) else None)
        pen.caption(f"It finds {' and '.join(sorted(filter(None, found))) or 'only air'}.")
        around = product(range(-4, ROOM.width + 4), range(-4, ROOM.height + 4))
        near = (cell for cell in around if abs(cell[0] * TILE - center.x) < 3 * TILE)
        if cells != (right := [cell for cell in near if boxes_overlap(box, tile_box(cell))]):
            pen.boxes([tile_box(cell) for cell in set(cells) ^ set(right)], "wrong", key="mistake")
            which = "a different set of tiles" if len(cells) == len(right) else count(len(right), "tile")
            report_fault(pen, f"the player overlaps {which}")

    controls = {
        "center": Point("Player", (230, 62), 2, INSIDE),
        "size": Slider("Player's width", 24, 8, 72, 4, unit="px"),
    }
    presets = {
        "Standing": {"center": (80, 146)},
        "Off the edge": {"center": (6, 80)},
        "On an enemy": {"center": (230, 144)},
    }
    return explore(draw, controls, presets=presets, height=380)


class Mistake(NamedTuple):
    row: str  # of the level, on a floor
    wrong: str
    right: str


COIN_WALL, COIN_AGAIN, STILL_FALLING = "A solid coin", "One coin, many points", "Through the floor"
MISTAKES = {
    COIN_WALL: Mistake("......$.......", 'solid = tile != "."', 'solid = tile == "#"'),
    COIN_AGAIN: Mistake("......$.......", "score += 1", "collected.add(cell)"),
    STILL_FALLING: Mistake("..............", "It lands, and keeps its speed", "It lands, and speed = 0"),
}
WALK, GRAVITY, LAST_FRAME = 3, 0.5, 120  # in px and frames


class Walker(NamedTuple):
    box: Box
    fall: float  # its speed downward
    score: int


@cache
def _walk(name: str, mistaken: bool) -> tuple[Level, list[Walker]]:
    """Walk right with the lesson's own move, with or without one mistake."""
    mistake = name if mistaken else None
    level = Level(("." * 14, MISTAKES[name].row, "#" * 14))
    walls = level.painted(dict.fromkeys(level.coins, "#")) if mistake == COIN_WALL else level
    box, fall, score = Box(4, 2 * TILE - SIZE[1], 4 + SIZE[0], 2 * TILE), 0.0, 0
    frames, collected = [Walker(box, fall, score)], set[Cell]()
    for _ in range(LAST_FRAME):
        fall += GRAVITY
        before, box = box, pushed_move(walls, box, Vec(WALK, fall))
        if box.top < before.top + fall and mistake != STILL_FALLING:
            fall = 0.0
        touched = set(tiles_under(box)).intersection(level.coins)
        collected |= touched
        score = score + len(touched) if mistake == COIN_AGAIN else len(collected)
        frames.append(Walker(box, fall, score))
    return level, frames


def three_mistakes() -> Explorer:
    def draw(pen: Pen, mistake: str, frame: int) -> None:
        for mistaken, at in (True, (0, 0, 1, 0.5)), (False, (0, 0.5, 1, 1)):
            level, frames = _walk(mistake, mistaken)
            box, fall, score = frames[frame]
            title = f"Bug: {MISTAKES[mistake].wrong}" if mistaken else f"Fix: {MISTAKES[mistake].right}"
            pen.view((0, 8, 14 * TILE, 132), at=at, title=title, x="", y="", x_ticks=False, y_ticks=False)
            taken = level.coins if score and not mistaken else ()
            draw_level(pen, level, taken, flag=False)
            pen.path([each.box.center for each in frames[: frame + 1]], key="its path")
            pen.box(box, key="player")
            if mistake == STILL_FALLING:
                place = "on" if box.bottom <= 2 * TILE else "under"
                result = f"{place} the floor, with a speed of {num(fall)} px a frame downward"
                pen.label((0, 112), f"Speed downward: {num(fall)}", "ink", "right", bold=True)
            else:
                result = f"at x = {num(box.center.x)}, with a score of {score}"
                pen.label((0, 112), f"Score: {score}", "ink", "right", bold=True)
            pen.caption(f"With the {'bug' if mistaken else 'fix'}, the player is {result}.")

    controls = {"mistake": Choice("Bug", list(MISTAKES)), "frame": Slider("Frame", 90, 0, LAST_FRAME)}
    presets = {
        "Count the coins": {"mistake": COIN_AGAIN, "frame": 90},
        "Just walk": {"mistake": STILL_FALLING, "frame": 120},
    }
    return explore(draw, controls, presets=presets, height=400)
