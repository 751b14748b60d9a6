"""Lesson 17: an enemy in its level, beside the tree that drives it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Paint, Pen, Point, Slider, Steps, Toggle, explore, slow
from lessons_lib.explorer.pen import Sides
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.figures.shared.platforming import (
    buttons_for,
    draw_body,
    draw_game,
    draw_level,
    hint_for,
    keys_of,
    view_whole,
)
from lessons_lib.figures.shared.trees import draw_tree, with_switches
from lessons_lib.figures.shared.verdicts import fault_in_words
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games import behaviour
from lessons_lib.games.behaviour import (
    FAILURE,
    RUNNING,
    SUCCESS,
    Node,
    StatusByNode,
    Tick,
    active_action,
    as_node,
)
from lessons_lib.games.enemies import (
    Enemy,
    Senses,
    World,
    advance_world,
    can_see,
    first_world,
    hides,
    resume_shortcut,
    tiles_between,
)
from lessons_lib.games.guard import GUARD
from lessons_lib.games.platformer import TILE, Body, Input, Physics, course_level, step
from lessons_lib.games.platformer.steppers import Stepper, as_stepper
from lessons_lib.games.platformer.tiles import tile_box
from lessons_lib.levels import Level, parse_level
from lessons_lib.levels.level import as_level

PHYSICS = Physics()
SCENE, TREE = (0, 0, 0.66, 1), (0.66, 0, 1, 1)
SIGHT = Slider("Sight", 7, 0, 12, unit="tiles")
PATIENCE = Slider("Patience", 1.5, 0, 5, 0.5, unit="s")
REMEMBERED, STORY_TICKS, YARD_SIGHT = 300, 240, 14
YARD = parse_level("""
..................
..................
..................
..#...............
.P#............E.G
##########..######
""")


def draw_enemies(pen: Pen, world: World, watched: Enemy, sight: float) -> None:
    for enemy in world.enemies:
        draw_body(pen, enemy.body, "enemy", "enemy")
    eye = watched.body[:2]
    pen.ball(eye, sight * TILE, "guide", key="sight")
    pen.label((eye[0], watched.body.box.top), watched.doing if watched.lit else "", "enemy", bold=True)
    if watched.unseen == 0:
        pen.path([eye, world.frame.body[:2]], "enemy", fill=0)
    elif watched.last_seen:
        pen.dot(tile_box(watched.last_seen).center, "ink", "x", 5, key="last seen")


def draw_history(pen: Pen, worlds: Sequence[World], enemy: int, now: int, span: int, at: Sides) -> list[str]:
    """A bar for each stretch of ticks with one action. Returns those actions, in order."""
    pen.chart((0, span), (0, 1), at=at, x="tick", y_ticks=False, grid=False)
    left, story = 0, []
    for doing, ticks in groupby(world.enemies[enemy].doing for world in worlds):
        right = left + len(list(ticks))
        if doing != "nothing":
            story.append(doing)
            pen.box((left, 0.1, right, 0.9), "mover", fill=0.3 if left <= now < right else 0.06, width=1)
            if (right - left) * pen.panel.scale[0] > 7 * len(doing):
                pen.write(((left + right) / 2, 0.5), doing)
        left = right
    pen.rule("x", now + 0.5, "ink")
    return story


def guarded(tree: Node = GUARD, level: Level | None = None, *, stepper: Stepper = step) -> Game:
    """A playable level whose enemies follow `tree`. The tree shows the nearest enemy's statuses."""
    tree, given = as_node("tree", tree), course_level("guarded") if level is None else as_level(level)
    stepper = as_stepper(stepper)
    Past = tuple[World, ...]

    def tick(past: Past, pad: Pad, played: Level, sight: int, patience: float, **_: object) -> Past:
        world = advance_world(
            played, past[-1], keys_of(pad), PHYSICS, tree, Senses(sight, patience), stepper=stepper
        )
        return *past[-REMEMBERED:], world

    def draw(
        pen: Pen, past: Past, played: Level, sight: int, patience: float, back: int, kinds: bool
    ) -> None:
        now = max(len(past) - 1 + back, 0)
        world, statuses = past[now], {}
        draw_game(pen, played, world.frame, at=(0, 0, SCENE[2], 0.77))
        pen.caption(f"Caught {count(world.caught, 'time')}.")
        if world.enemies:
            gaps = [math.dist(enemy.body[:2], world.frame.body[:2]) for enemy in world.enemies]
            watched = world.enemies[nearest := gaps.index(min(gaps))]
            if not watched.lit:  # before its first tick, show what it is about to do
                ahead = advance_world(
                    played, world, Input(), PHYSICS, tree, Senses(sight, patience), stepper=stepper
                )
                watched = replace(watched, lit=ahead.enemies[nearest].lit)
            draw_enemies(pen, world, watched, sight)
            draw_history(pen, past, nearest, now, REMEMBERED, (0, 0.77, SCENE[2], 1))
            pen.caption(f"Nearest enemy: {watched.doing}.")
            statuses = watched.lit
        else:
            pen.caption("This level has no enemy: paint an E.")
        draw_tree(pen, tree, statuses, TREE, kinds=kinds)
        pen.caption(
            f"Enemies see {count(sight, 'tile')}, and search for {num(patience)} s after losing sight of you."
        )
        if back:
            pen.caption(f"Rewound {len(past) - 1 - now} of {count(-back, 'tick')}.")

    controls = {
        "sight": SIGHT,
        "patience": PATIENCE,
        "back": Slider("Rewind", 0, -REMEMBERED, 0, unit="ticks"),
        "kinds": Toggle("Kinds of node", tree is not GUARD),  # the lesson opens before it defines them
        "played": Paint(given, brushes=""),  # a value, so that a link to the game carries its level
    }
    return play(
        lambda played, **_: (first_world(played),),
        tick,
        draw,
        controls,
        over=lambda past: past[-1].frame.won or past[-1].frame.fell,
        restart_on=["played"],
        buttons=buttons_for(given),
        hint=hint_for(given),
        height=360,
        paused_only=["back"],
    )


def switchboard(tick: Tick) -> Explorer:
    """The guard's tree, with switches in place of its senses."""

    tree, tick = with_switches(GUARD), expecting(tick, "SUCCESS, FAILURE or RUNNING", SUCCESS)

    def draw(pen: Pen, reach: bool, lately: bool, remembers: bool, route: bool) -> None:
        answers = {"player in reach": reach, "saw player lately": lately, "remembers player": remembers}
        statuses: StatusByNode = {}
        right: StatusByNode = {}
        status, right_status = (
            ticker(tree, answers | {"chase": RUNNING if route else FAILURE}, record)
            for ticker, record in ((tick, statuses), (behaviour.tick, right))
        )
        draw_tree(pen, tree, statuses, (0.22, 0, 0.78, 1))
        doing = node.name if (node := active_action(statuses)) else "nothing"
        pen.caption(f"Your tick visits {count(len(statuses), 'node')}, and chooses: {doing}.")
        if (status, statuses) != (right_status, right):  # no cross: in a tree, that means a node has failed
            pen.caption(fault_in_words("it breaks the rules in the table above", "That"))

    controls = {
        "reach": Toggle("Player in reach"),
        "lately": Toggle("Saw player lately", True),
        "remembers": Toggle("Remembers player", True),
        "route": Toggle("Chase finds a route", True),
    }
    presets = {"All quiet": {"lately": False, "remembers": False}, "No way there": {"route": False}}
    return explore(draw, controls, presets=presets)


def line_of_sight() -> Explorer:
    level = YARD.painted(dict.fromkeys([(8, 2), (9, 2), (10, 2)], "#"))

    def draw(pen: Pen, enemy: Vec, player: Vec, sight: int) -> None:
        view_whole(pen, level)
        draw_level(pen, level, flag=False)
        in_range = math.dist(enemy, player) <= sight * TILE
        tested = tiles_between(level, enemy, player) if in_range else []
        blocking = [cell for cell in tested if hides(cell, enemy, player)]
        pen.boxes(map(tile_box, blocking), "wall", key="in the way")
        pen.boxes(map(tile_box, tested), "open", fill=0, width=2.5, key="tested")
        pen.ball(enemy, sight * TILE, "guide", key="sight")
        draw_body(pen, Body(*enemy), "enemy", "enemy")
        draw_body(pen, Body(*player))
        seen = can_see(level, enemy, player, sight * TILE)
        pen.path([enemy, player], "ink", dash=None if seen else (4, 4))
        pen.caption(
            f"The player is {num(math.dist(enemy, player) / TILE, 1)} tiles away, and sight reaches {sight}."
        )
        if in_range:
            pen.caption(f"Tiles tested: {len(tested)}. In the way: {len(blocking)}.")
        pen.caption("Seen!" if seen else "Hidden.")

    inside = Box(16, 16, level.width * TILE - 16, 144)
    controls = {
        "enemy": Point("Enemy", (400, 144), 4, inside),
        "player": Point("Player", (264, 48), 4, inside),
        "sight": SIGHT,
    }
    return explore(draw, controls, presets={"Under the ledge": {"player": (200, 144)}})


def _peeks(tick: int, world: World) -> Input:
    return Input(jump=tick == 0)


def _comes_out(tick: int, world: World) -> Input:
    return Input(right=world.frame.body.x < 3.3 * TILE, jump=tick == 0)


def _dodges(tick: int, world: World) -> Input:
    return _comes_out(tick, world)._replace(jump=tick == 0 or world.enemies[0].notes.get("attack") == 18)


PLAYERS: dict[str, Callable[[int, World], Input]] = {
    "comes out": _comes_out,
    "peeks": _peeks,
    "dodges": _dodges,
}


def story(tree: Node, player: str, senses: Senses, ticker: Tick = behaviour.tick) -> tuple[list[World], bool]:
    """Each tick of a scripted player's visit to the yard, and whether it ended in a touch."""
    worlds = [first_world(YARD)]
    for tick in range(STORY_TICKS):
        world = advance_world(
            YARD, worlds[-1], PLAYERS[player](tick, worlds[-1]), PHYSICS, tree, senses, ticker
        )
        if world.caught:
            return worlds, True
        worlds.append(world)
    return worlds, False


def timeline(tree: Node = GUARD) -> Explorer:
    tree, told = as_node("tree", tree), slow(story)

    def draw(pen: Pen, player: str, patience: float, resume: bool, step: int | None) -> None:
        senses = Senses(YARD_SIGHT, patience)
        found = told(tree, player, senses, resume_shortcut if resume else behaviour.tick)
        worlds, caught = found or ([first_world(YARD)], False)
        world = worlds[now := pen.step(step, len(worlds) - 1) if found else 0]
        view_whole(pen, YARD, at=(0, 0, SCENE[2], 0.75))
        draw_level(pen, YARD, flag=False)
        draw_body(pen, world.frame.body)
        draw_enemies(pen, world, enemy := world.enemies[0], senses.sight)
        actions = draw_history(pen, worlds, 0, now, STORY_TICKS, (0, 0.75, SCENE[2], 1))
        draw_tree(pen, tree, enemy.lit, TREE)
        if not found:
            return
        pen.caption(f"Tick {now}: {enemy.doing}. With {num(patience)} s of patience:")
        pen.caption(
            " → ".join([*(actions[:12] or ["nothing"]), *["…"] * (len(actions) > 12), *["caught"] * caught])
            + "."
        )

    controls = {
        "player": Choice("The player", list(PLAYERS)),
        "patience": replace(PATIENCE, default=0.5),
        "resume": Toggle("Shortcut"),
        "step": Steps("Tick", 50, per_second=30),
    }
    presets = {
        "One thing at a time": {"resume": True},
        "Peek and hide": {"player": "peeks", "step": 120},
        "Dodge": {"player": "dodges", "step": 105},
    }
    return explore(draw, controls, presets=presets, height=350)
