"""The platformer project: the game on a learner's steps, and the planner on their stepper."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from lessons_lib.exercises.build import Build
from lessons_lib.explorer import Choice, Explorer, Pen, Steps, Toggle, explore, slow
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.figures.shared.game_art import draw_score
from lessons_lib.figures.shared.platforming import (
    BUTTONS,
    HINT,
    draw_body,
    draw_level,
    draw_trail,
    keys_of,
    view_following,
    view_whole,
)
from lessons_lib.figures.shared.verdicts import draw_verdict
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer import TILE, Body, Input, Physics, goal_of, is_solid, plan_route
from lessons_lib.games.platformer.planning import COARSE, FINE, Resolution
from lessons_lib.games.platformer.steppers import Stepper
from lessons_lib.games.platformer.tiles import cell_at, crosses, tile_box
from lessons_lib.levels import Level, parse_level
from lessons_lib.levels.level import GOAL, START
from lessons_lib.search import BudgetExceeded
from lessons_lib.validation import whole

RATES = 30, 60, 120
ROBOT_SECONDS, GHOST_EVERY = 6, 0.4
PLANNER_BUDGET, PLANNER_SECONDS = 4000, 60
RESOLUTIONS = Resolution(16, 200), COARSE, FINE  # the first solves most levels, in far fewer states
Run = Sequence[Any]  # the rules' Game after each frame


def read_level(text: str) -> Level:
    """Only what the file to take home can read too."""
    level = parse_level(text)
    if level.has_platform_tiles:
        raise ValueError(
            "This game has no slopes or one-way platforms: lesson 18 adds them. Use . # $ P and G"
        )
    if level.start is None or level.goal is None or tuple(text.split()) != level.rows:
        raise ValueError(
            f"A level is rows of . # and $, with a {START} to start at and a {GOAL} for the goal"
        )
    return level


def stepper_of(build: Build) -> Stepper:
    """The learner's stepper, as the planner calls it. Its constants are its own: only the rate is used."""

    def stepper(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
        direction = keys.right - keys.left
        return Body(*build.rules.step_player(list(level.rows), body, direction, keys.jump, 1 / physics.rate))

    return stepper


def _next_frame(build: Build, level: Level, game: Any, keys: Input, rate: float) -> Any:
    return build.rules.next_frame(list(level.rows), game, keys.right - keys.left, keys.jump, 1 / rate)


def robot_run(build: Build, level: Level, rate: int) -> tuple[Run, str]:
    """A robot runs toward the flag, and presses jump at each wall or edge. Also says how that ends."""
    run, goal = [build.rules.new_game(list(level.rows))], goal_of(level)
    way = 1 if (goal[0] + 0.5) * TILE >= run[0].player.x else -1
    for frame in range(1, ROBOT_SECONDS * rate + 1):
        x, y = run[-1].player[:2]
        jump = is_solid(level, *cell_at(x + way * TILE, y)) or not is_solid(level, *cell_at(x, y + TILE))
        game = _next_frame(build, level, run[-1], Input(way < 0, way > 0, jump), rate)
        if game.falls:
            sank = any(is_solid(level, *cell_at(it.player.x, it.player.y)) for it in run)
            return run, "falls through the floor" if sank else "falls into a pit"
        run.append(game)
        if game.won:
            return run, f"wins in {frame / rate:.1f} s, with {count(len(game.coins), 'coin')}"
    if any(crosses(goal, *game.player[:2], *game.player[:2]) for game in run):
        return run, "reaches the flag, but nothing happens"
    is_stuck = abs(run[-1].player.x - run[-rate].player.x) < 1
    return run, "is stuck" if is_stuck else f"is still on its way after {ROBOT_SECONDS} s"


def _draw_cells(pen: Pen, build: Build, level: Level, players: Sequence[Any]) -> None:
    boxes = [build.rules.box_at(*player[:2]) for player in players]
    under = {tuple(cell) for box in boxes for cell in build.rules.cells_under(box)}
    solid = {tuple(cell) for box in boxes for cell in build.rules.solid_cells(list(level.rows), box)}
    if under:
        pen.boxes([tile_box(cell) for cell in sorted(under)], "open", key="cells_under")
    if solid:
        pen.boxes(
            [tile_box(cell) for cell in sorted(solid)], "wrong", fill=0.45, hatch="xx", key="solid_cells"
        )
    pen.caption(f"Your code marks {count(len(under), 'cell')}, and calls {len(solid)} solid.")


def figure(build: Build, level_text: str) -> Game:
    level = read_level(level_text)
    start = build.rules.new_game(list(level.rows))
    robot_at = cache(lambda rate: robot_run(build, level, rate))

    def tick(game: Any, pad: Pad, rate: int, **_: bool) -> Any:
        return _next_frame(build, level, game, keys_of(pad), rate)

    def draw(pen: Pen, game: Any, rate: int, robot: bool, cells: bool) -> None:
        body, ghosts = Body(*game.player), []
        view_following(pen, level, body)
        draw_level(pen, level, game.coins, game=True)
        if robot:
            run, ending = robot_at(rate)
            # The ghosts would crowd a game that is being played.
            ghosts = [it.player for it in run[:: round(GHOST_EVERY * rate)][1:]] if game is start else []
            draw_trail(pen, [it.player for it in run], key="the robot")
            pen.boxes([Body(*ghost).box for ghost in ghosts], "ghost")
            pen.caption(f"At {rate} Hz, the robot {ending}.")
        if cells:
            _draw_cells(pen, build, level, [game.player, *ghosts])
        draw_body(pen, body)
        draw_score(pen, f"Coins {len(game.coins)}/{len(level.coins)}")
        if game.won:
            draw_verdict(pen, "You won!", True)
            pen.caption(f"You won, with {len(game.coins)} of {count(len(level.coins), 'coin')}.")
        elif game.falls:
            pen.caption(f"You have fallen {count(game.falls, 'time')}.")
        pen.caption(build.summary)

    controls = {
        "rate": Choice("Rate (Hz)", RATES, 60),
        "robot": Toggle("Show the robot", True),
        "cells": Toggle("Show cells", not build.has("move_x")),
    }
    return play(
        lambda **_: start,
        tick,
        draw,
        controls,
        over=lambda game: bool(game.won),
        rate="rate",
        buttons=BUTTONS,
        hint=HINT,
        height=312,
    )


def planned_run(build: Build, level: Level, budget: int) -> tuple[Run, str]:
    """The planner's keys, pressed in the learner's game. With no route, no key is pressed for 3 s."""
    physics, run = Physics(), [build.rules.new_game(list(level.rows))]
    try:
        route = plan_route(level, physics, stepper=stepper_of(build), budget=budget, resolutions=RESOLUTIONS)
        failure = "The planner found no route to the flag with your stepper."
    except BudgetExceeded:
        route, failure = (
            None,
            f"The planner gave up after {budget:,} states. There may still be a route.",
        )
    for keys in route.inputs if route else [Input()] * round(3 * physics.rate):
        game = _next_frame(build, level, run[-1], keys, physics.rate)
        if game.falls:
            break
        run.append(game)
    if route is None:
        return (
            run,
            f"{failure} With no key held, the player {'falls out of the level' if game.falls else 'waits'}.",
        )
    found = (
        f"The planner tried {count(route.expansions, 'state')}, and found a route of {num(route.seconds)} s."
    )
    return run, f"{found} Its keys {'win' if run[-1].won else 'do not win'} your game."


def planner(build: Build, level_text: str, budget: int = PLANNER_BUDGET) -> Explorer:
    level, budget = read_level(level_text), whole("budget", budget, least=1)
    planned = slow(lambda: planned_run(build, level, budget))  # in draw, where an error is explained

    def draw(pen: Pen, frame: int | None) -> None:
        view_whole(pen, level)
        if (found := planned()) is None:
            draw_level(pen, level, game=True)
            return
        run, outcome = found
        so_far = run[: pen.step(frame, len(run) - 1) + 1]
        draw_level(pen, level, so_far[-1].coins, game=True)
        draw_trail(pen, [game.player for game in so_far], key="its path")
        pen.box(Body(*run[0].player).box, "ghost", key="start")
        draw_body(pen, Body(*so_far[-1].player))
        if len(so_far) == len(run):
            draw_verdict(pen, "The planner wins!" if run[-1].won else "No win yet", run[-1].won)
        pen.caption(outcome)
        pen.caption(build.summary)

    return explore(draw, {"frame": Steps("Frame", per_second=60)}, height=330, seconds=PLANNER_SECONDS)
