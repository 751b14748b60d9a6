"""How any figure draws the platformer, in pixels, and how a level is made playable."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from lessons_lib.collision import Box
from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.learner import require_shape
from lessons_lib.explorer import Pen, Slider
from lessons_lib.explorer.controls import Control
from lessons_lib.explorer.panel import TitleAndAxes
from lessons_lib.explorer.pen import WHOLE, Sides
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.explorer.theme import AMBER, EYE, GREEN, PUPIL
from lessons_lib.figures.shared.game_art import draw_ground, draw_lifts, draw_platforms, draw_score, draw_sky
from lessons_lib.figures.shared.steppers import difference
from lessons_lib.figures.shared.verdicts import draw_verdict
from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer import (
    TILE,
    Body,
    Frame,
    Input,
    Physics,
    advance,
    first_frame,
    goal_of,
    step,
)
from lessons_lib.games.platformer.game import Stepper
from lessons_lib.games.platformer.lifts import has_one_ways, lifts_of
from lessons_lib.games.platformer.physics import is_lost
from lessons_lib.games.platformer.terrain import blocks_near
from lessons_lib.levels import Cell, Level
from lessons_lib.levels.level import as_level

MOST_ROWS = 14  # a following view scrolls up and down a taller level
BUTTONS = {"left": "◀", "right": "▶", "space": "Jump"}
HINT = "Hold the buttons, or ← → to run, space to jump"
JUMP_SPEED = Slider("Jump speed", 400, 200, 600, 20, unit="px/s")
PHYSICS_SLIDERS: Mapping[str, Control] = {
    "jump_speed": JUMP_SPEED,
    "gravity": Slider("Gravity", 800, 200, 2400, 50, unit="px/s²"),
    "run_speed": Slider("Run limit", 200, 80, 360, 20, unit="px/s"),
    "friction": Slider("Friction", 9.75, 0.25, 15, 0.25, unit="/s"),
}
FEELS = {
    "The Moon": {"jump_speed": 240, "gravity": 200},
    "Snappy": {"jump_speed": 600, "gravity": 1800, "run_speed": 300},
    "Ice": {"friction": 0.5},
}


def view_whole(pen: Pen, level: Level, *, at: Sides = WHOLE, title: str = "", ticks: bool = False) -> None:
    """All of a level. With `ticks`, the axes count pixels at the tiles' edges."""
    width, height = level.width * TILE, level.height * TILE
    if not ticks:
        pen.view((0, 0, width, height), at=at, title=title, x="", y="", x_ticks=False, y_ticks=False)
        return
    across, down = range(-TILE, width + TILE + 1, TILE), range(0, height + 1, TILE)
    pen.view((-TILE, 0, width + TILE, height), at=at, title=title, x_ticks=across, y_ticks=down)


def view_following(pen: Pen, level: Level, body: Body, *, at: Sides = WHOLE, columns: int = 0) -> None:
    """Keep a body in the middle, as far as the level allows. Even a phone shows at least `columns`."""
    room = pen.layout.take(at, TitleAndAxes("", "", "", False, False), aspect=1, least=pen.layout.height)
    height = max(min(level.height, MOST_ROWS), min(level.width, columns) * room.height / room.width) * TILE
    width = height * room.width / room.height

    def middle(wanted: float, shown: float, whole: float) -> float:
        return whole / 2 if shown >= whole else min(max(wanted, shown / 2), whole - shown / 2)

    lowest = level.height * TILE - height / 2  # spare room goes above the level, so the ground never floats
    center = (
        middle(body.x, width, level.width * TILE),
        min(middle(body.y, height, level.height * TILE), lowest),
    )
    pen.view(Box.around(center, width, height), at=at, x="", y="", x_ticks=False, y_ticks=False)


def centers(cells: Iterable[Cell]) -> Any:
    return (np.reshape(list(cells), (-1, 2)) + 0.5) * TILE


def draw_level(
    pen: Pen,
    level: Level,
    collected: Collection[Cell] = (),
    *,
    flag: bool = True,
    enemies: bool = False,
    keys: bool = True,
    game: bool = False,
    clock: float = 0.0,
) -> None:
    """The tiles that are in view, the coins that are left, the flag, and perhaps the E tiles."""
    world, right = pen.panel.world, level.width * TILE
    left, top = max(0, int(world.left // TILE)), max(0, int(world.top // TILE))
    seen = level.solid[top : int(world.bottom // TILE) + 1, left : int(world.right // TILE) + 1]
    cells = np.argwhere(seen)[:, ::-1] + (left, top)
    if game:
        draw_sky(pen, level.height * TILE)
    outside = [(world.left, world.top, 0, world.bottom), (right, world.top, world.right, world.bottom)]
    outside.append((0, world.top, right, 0))
    pen.boxes([box for box in outside if box[0] < box[2] and box[1] < box[3]], "wall", fill=0.12)
    if game:
        draw_ground(pen, level, cells, "solid" if keys else None)
    else:
        pen.boxes(np.hstack([cells, cells + 1]) * TILE, "brick", width=1.0, key="solid" if keys else None)
    if level.has_platform_tiles:
        middle = (world.left + world.right) / 2, (world.top + world.bottom) / 2
        draw_platforms(
            pen, blocks_near(level, *middle, world.width / 2, world.height / 2), game=game, keys=keys
        )
    draw_lifts(pen, lifts_of(level), clock, keys=keys)
    if coins := [coin for coin in level.coins if coin not in collected]:
        pen.balls(centers(coins), 9, "coin", key="coin" if keys else None)
        pen.balls(centers(coins), 9, "ink", color=AMBER, width=1.2)
    if enemies and level.enemies:
        pen.dots(
            centers(level.enemies), "enemy", "diamond", 9 * pen.panel.scale[0], key="enemy" if keys else None
        )
    if flag:
        draw_flag(pen, goal_of(level), "goal" if keys else None)


def draw_flag(pen: Pen, cell: Cell, key: str | None = "goal") -> None:
    x, y = cell[0] * TILE + 8, cell[1] * TILE
    pen.path([(x, y + TILE), (x, y)], "ink", color=GREEN)
    pen.polygon([(x, y), (x + 21, y + 8), (x, y + 16)], "right", fill=0.9, width=1.0, key=key)


def draw_body(pen: Pen, body: Body, role: str = "mover", key: str | None = "player") -> None:
    """A box whose eyes look the way that it faces."""
    pen.rounded(body.box.grown(-4), 4, role, fill=0.75, key=key)
    eyes = np.add([(-4.5, -5), (4.5, -5)], (body.x + 3 * body.facing, body.y))
    pen.balls(eyes, 3.8, "ink", color=EYE, fill=1.0, width=0.0)
    pen.dots(eyes + (1.2 * body.facing, 0), "ink", size=1.8 * pen.panel.scale[0], color=PUPIL)


def draw_trail(pen: Pen, bodies: Iterable[Body], role: str = "motion", key: str | None = None) -> None:
    pen.path([(body.x, body.y) for body in bodies], role, key=key)


def keys_of(pad: Pad) -> Input:
    return Input(pad.left, pad.right, pad.space or pad.up, pad.down)


def buttons_for(level: Level) -> dict[str, str]:
    return BUTTONS | {"down": "▼"} if has_one_ways(level) else BUTTONS


def hint_for(level: Level) -> str:
    return f"{HINT}, ↓ to drop" if has_one_ways(level) else HINT


def draw_game(pen: Pen, level: Level, frame: Frame, *, at: Sides = WHOLE, columns: int = 0) -> None:
    """A view that follows the player, with the score in its corner."""
    view_following(pen, level, frame.body, at=at, columns=columns)
    draw_level(pen, level, frame.coins, game=True, clock=frame.body.memory.clock)
    draw_body(pen, frame.body)
    draw_score(pen, f"Coins {len(frame.coins)}/{len(level.coins)}")
    if frame.won or frame.fell:
        loss = "You were crushed." if frame.body.memory.crushed else "You fell into a pit."
        ending = f"You won in {frame.time:.1f} s!" if frame.won else loss
        draw_verdict(pen, ending, frame.won)
        pen.caption(ending)
    pen.caption(f"Coins: {len(frame.coins)} of {len(level.coins)}.")


def running_jump(level: Level, body: Body, physics: Physics) -> list[Body]:
    """Each frame of a jump at full speed, the way that `body` faces, for six seconds at most."""
    keys = Input(body.facing < 0, body.facing > 0, True)
    bodies = [step(level, body._replace(vx=body.facing * physics.run_speed), keys, physics)]
    while not (bodies[-1].on_ground or is_lost(level, bodies[-1])) and len(bodies) < 6 * physics.rate:
        bodies.append(step(level, bodies[-1], keys, physics))
    return bodies


def playable(level: Level, stepper: Stepper = step) -> Game:
    """Any level as a game, with sliders for its physics."""
    level = as_level(level)

    def stepped(level: Level, body: Body, keys: Input, physics: Physics) -> Body:
        after = stepper(level, body, keys, physics)
        require_shape(numbers := plain(after), stepper, "a Body", [Body(0.0, 0.0)])
        return Body(*numbers)._replace(memory=getattr(after, "memory", body.memory))

    @lru_cache(maxsize=16)
    def remark(physics: Physics) -> str:
        return "" if stepper is step else difference(stepped, physics)

    def tick(frame: Frame, pad: Pad, **physics: Any) -> Frame:
        return advance(level, frame, keys_of(pad), Physics(**physics), stepped)

    def draw(pen: Pen, frame: Frame, **values: Any) -> None:
        physics = Physics(**values)
        draw_game(pen, level, frame)
        if differs := remark(physics):
            pen.caption(f"Your step differs from the course's. {differs}")
            return  # the guide and the numbers below come from the course's rules
        if frame.body.on_ground and not frame.won:
            arc = [(body.x, body.y) for body in running_jump(level, frame.body, physics)]
            pen.path(arc[4:], "guide", width=1.6, key="a running jump from here")
        seconds = 2 * physics.jump_speed / physics.gravity
        pen.caption(f"A jump rises {num(physics.jump_height, 0)} px and lasts {num(seconds)} s.")
        slide = physics.run_speed / physics.friction
        pen.caption(f"From {num(physics.run_speed)} px/s, you slide {num(slide, 1)} px to a stop.")

    return play(
        lambda **_: first_frame(level),
        tick,
        draw,
        PHYSICS_SLIDERS,
        presets=FEELS,
        over=lambda frame: frame.won or frame.fell,
        buttons=buttons_for(level),
        hint=hint_for(level),
        height=312,
    )
