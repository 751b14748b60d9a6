"""The rules of the game: coins, pits and the goal."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lessons_lib.collision import Box
from lessons_lib.games.platformer.physics import Body, Input, Physics, as_physics, is_lost, standing_in, step
from lessons_lib.games.platformer.places import goal_of, start_of
from lessons_lib.games.platformer.steppers import Stepper as Stepper
from lessons_lib.games.platformer.steppers import as_stepper
from lessons_lib.games.platformer.tiles import crosses
from lessons_lib.levels import Cell, Level


@dataclass(frozen=True)
class Frame:
    """The game at one moment. Once true, `won` and `fell` stay true, and a player who fell stays still."""

    body: Body
    coins: frozenset[Cell] = frozenset()  # those collected
    won: bool = False
    fell: bool = False  # into a pit, or else `body.memory.crushed` says that a lift crushed it
    time: float = 0.0

    @property
    def box(self) -> Box:
        return self.body.box


def first_frame(level: Level) -> Frame:
    return Frame(standing_in(level, start_of(level)))


def advance(level: Level, frame: Frame, keys: Input, physics: Physics, stepper: Stepper = step) -> Frame:
    """The next frame. Coins and the goal are swept too, so no speed can skip them."""
    if frame.fell:
        return frame
    body = stepper(level, frame.body, keys, physics)
    move = frame.body.x, frame.body.y, body.x, body.y
    coins = frame.coins.union(coin for coin in level.coins if crosses(coin, *move))
    won = frame.won or crosses(goal_of(level), *move)
    return Frame(body, coins, won, not won and is_lost(level, body), frame.time + 1 / physics.rate)


def replay(
    level: Level, inputs: Iterable[Input], physics: Physics, *, stepper: Stepper = step
) -> list[Frame]:
    """Play from the level's start, and return the frame after each input."""
    frames, physics, stepper = [first_frame(level)], as_physics(physics), as_stepper(stepper)
    if not isinstance(inputs, Iterable):
        raise ValueError(f"inputs must be a list of Input, as route.inputs is, not {reprlib.repr(inputs)}")
    for number, keys in enumerate(inputs):
        frames.append(advance(level, frames[-1], _as_input(number, keys), physics, stepper))
    return frames[1:]


def _as_input(number: int, keys: Any) -> Input:
    try:
        if len(keys) in (3, 4) and all(key in (False, True) for key in keys):
            return Input(*map(bool, keys))
    except (TypeError, ValueError):
        pass
    raise ValueError(f"inputs[{number}] must be an Input(left, right, jump, down), not {reprlib.repr(keys)}")
