"""Lesson 19: a game with assists to switch, the window of presses, short hops and corners."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Slider, Toggle, explore, slow
from lessons_lib.explorer.controls import Control
from lessons_lib.explorer.hurry import is_unfinished
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.figures.jump_map import jump_map
from lessons_lib.figures.shared.platforming import (
    buttons_for,
    draw_body,
    draw_game,
    draw_level,
    draw_trail,
    hint_for,
    keys_of,
)
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.platformer import (
    TILE,
    Body,
    Frame,
    Input,
    Physics,
    advance,
    first_frame,
    standing_in,
    step,
)
from lessons_lib.games.platformer.physics import assisted_jump
from lessons_lib.games.platformer.state import Memory
from lessons_lib.games.platformer.tiles import HALF_HEIGHT, WIDTH
from lessons_lib.games.platformer.windows import Attempt, Gap, attempt, gap_of, run_up
from lessons_lib.levels.level import Level, as_level

__all__ = ["hops_and_corners", "jump_map", "press_timeline", "with_assists"]

Timers = tuple[float, float]
Rule = Callable[[Timers, bool, bool, Physics], tuple[bool, Timers]]

STRICT = Physics(repeat_jump=False)
LONG_AGO = math.inf, math.inf
# For each fault: the ground and the presses, frame by frame, and how many jumps they should give.
TRIALS = {
    "it jumps with no press": ("##..", "....", 0),
    "a second press in mid-air jumps again": ("#...", "J.J.", 1),
    "under a low ceiling, one press jumps twice": ("#..#", "J...", 1),
}
ASSISTS = {
    "coyote_time": ("Coyote time", 0.1),
    "jump_buffer": ("Jump buffering", 0.1),
    "jump_cut": ("Variable height", 0.5),
    "corner_correction": ("Corner correction", 8),
}
LEAST_COLUMNS = 16  # so that the next pillar is in view before the jump to it
EARLIEST = -24
LATEST = 15  # frames after the edge; later than any coyote time on the slider
FIELD = Level(("." * 9,) * 5 + ("#" * 9,))
SLOT = Level((".....", ".....", "##.##", ".....", ".....", "#####"))


class Play(NamedTuple):
    frame: Frame
    presses: int = 0
    jumps: int = 0


def _took_off(before: Body, after: Body) -> bool:
    return after.vy < min(before.vy, 0)


def with_assists(level: Level) -> Game:
    """Any level as a game, with a switch for each assist. Every jump needs a press of its own."""
    level = as_level(level)

    def tick(game: Play, pad: Pad, **switches: bool) -> Play:
        settings: dict[str, Any] = {name: ASSISTS[name][1] for name, on in switches.items() if on}
        keys, before = keys_of(pad), game.frame.body
        frame = advance(level, game.frame, keys, replace(STRICT, **settings))
        pressed = keys.jump and not before.memory.held
        return Play(frame, game.presses + pressed, game.jumps + _took_off(before, frame.body))

    def draw(pen: Pen, game: Play, **switches: bool) -> None:
        draw_game(pen, level, game.frame, columns=LEAST_COLUMNS)
        pen.caption(f"{count(game.presses, 'press', 'presses')} gave {count(game.jumps, 'jump')}.")
        pen.caption(
            f"Assists: {', '.join(ASSISTS[name][0].lower() for name in ASSISTS if switches[name]) or 'none'}."
        )

    return play(
        lambda **_: Play(first_frame(level)),
        tick,
        draw,
        {name: Toggle(label) for name, (label, _) in ASSISTS.items()},
        presets={"All four": dict.fromkeys(ASSISTS, True)},
        over=lambda game: game.frame.won or game.frame.fell,
        buttons=buttons_for(level),
        hint=hint_for(level),
        height=312,
    )


def _course_rule(timers: Timers, on_ground: bool, pressed: bool, physics: Physics) -> tuple[bool, Timers]:
    memory = Memory(since_ground=timers[0], since_press=timers[1])
    jumps, _, memory = assisted_jump(Body(0, 0, on_ground=on_ground, memory=memory), pressed, physics)
    return jumps, (memory.since_ground, memory.since_press)


def _jumps(
    rule: Rule, timers: Timers, frames: Iterable[tuple[bool, bool]], physics: Physics
) -> Iterator[int]:
    """The frames in which a rule jumps. Each frame is (on the ground, pressed)."""
    for frame, (on_ground, pressed) in enumerate(frames):
        jumps, timers = rule(timers, on_ground, pressed, physics)
        if jumps:
            yield frame


def _other_fault(rule: Rule) -> str:
    """One that no single jump over a gap would show."""
    physics = replace(STRICT, coyote_time=0.1, jump_buffer=0.1)
    for fault, (ground, keys, jumps) in TRIALS.items():
        frames = [(tile == "#", key == "J") for tile, key in zip(ground, keys, strict=True)]
        if len(list(_jumps(rule, LONG_AGO, frames, physics))) > jumps:
            return fault
    return ""


@lru_cache(maxsize=8)
def _flights(gap: Gap) -> tuple[list[Body], list[Attempt], Attempt]:
    """The run-up, a jump from each of its frames, and the run with no jump. No rule changes these."""
    bodies = run_up(gap, gap.last_frame + LATEST)
    jumps = [attempt(gap, body._replace(on_ground=True)) for body in bodies]
    return bodies, jumps, attempt(gap._replace(physics=Physics(jump_speed=0)), gap.start)


def outcomes(rule: Rule, gap: Gap, physics: Physics) -> dict[int, Attempt]:
    """What each press leads to. The rule has only to say when the jump starts, which is quick."""
    bodies, jumps, no_jump = _flights(gap)
    timers, results = LONG_AGO, {}
    for press, body in enumerate(bodies):
        frames = [(it.on_ground, not wait) for wait, it in enumerate(bodies[press : press + LATEST])]
        wait = next(_jumps(rule, timers, frames, physics), None)
        if wait is None:
            result = Attempt([body, *no_jump.bodies[press + 1 :]], no_jump.cleared)
        else:
            result = Attempt(
                bodies[press : press + wait] + jumps[press + wait].bodies, jumps[press + wait].cleared
            )
        results[press - gap.last_frame] = result
        _, timers = rule(timers, body.on_ground, False, physics)
    return results


def press_timeline(should_jump: Rule | None = None) -> Explorer:
    """Every frame in which jump could be pressed, and whether that clears the gap."""
    returns = "a pair (jump, (since_ground, since_press))"
    rule = expecting(should_jump, returns, (True, (0.0, 0.0))) if should_jump else _course_rule
    tried = slow(outcomes)

    def window(rule: Rule, gap: Gap, physics: Physics) -> list[int]:
        return [press for press, it in (tried(rule, gap, physics) or {}).items() if it.cleared]

    def draw(
        pen: Pen, tiles: int, rise: int, press: int, landing: bool, coyote: float = 0, buffer: float = 0
    ) -> None:
        rows, helped = {"no help": STRICT}, replace(STRICT, coyote_time=coyote, jump_buffer=buffer)
        if should_jump:
            rows |= {"+ coyote": replace(STRICT, coyote_time=coyote), "+ buffer": helped}
        gap, split = gap_of(tiles, Physics(), rise=rise, landing=landing), 0.6 if should_jump else 0.7
        _draw_gap(pen, gap, tiles, split)
        windows = {name: window(rule, gap, physics) for name, physics in rows.items()}
        right = [len(window(_course_rule, gap, physics)) for physics in rows.values()]
        if (results := tried(rule, gap, helped)) is None or is_unfinished():
            _open_windows(pen, list(rows), EARLIEST, split)
            return
        landed = [body.on_ground for body in _flights(gap)[0]].index(True)
        _draw_attempts(pen, gap, results, press)
        _draw_windows(pen, windows, landed - gap.last_frame, press, split)
        sizes = [len(presses) for presses in windows.values()]
        if LATEST in windows["no help"]:
            pen.caption("This gap needs no jump: running off the edge is enough.")
        else:
            pen.caption(f"The window is {count(sizes[0], 'frame')} wide, or {num(sizes[0] / STRICT.rate)} s.")
            if should_jump:
                pen.caption(f"Coyote time makes it {sizes[1]}, and with the buffer too it is {sizes[2]}.")
        pen.caption(f"A press in frame {num(press)} {'clears' if results[press].cleared else 'misses'}.")
        if right != sizes:
            report_fault(pen, f"the windows should be {', '.join(map(str, right))} frames wide")
        elif should_jump and (fault := _other_fault(rule)):
            report_fault(pen, fault, "Something else")

    controls: dict[str, Control] = {
        "tiles": Slider("Gap", 6, 1, 9, unit="tiles"),
        "rise": Slider("Far side higher by", 0, -2, 3, unit="tiles"),
        "press": Slider("Press in frame", 4 if should_jump else -4, EARLIEST, LATEST),
    }
    presets: dict[str, dict[str, float]]
    if should_jump:
        controls["coyote"] = Slider("Coyote time", 0.1, 0, 0.2, 0.05, unit="s")
        controls["buffer"] = Slider("Buffer", 0.1, 0, 0.2, 0.05, unit="s")
        presets = {"A little early": {"press": -9}, "A long run-up": {"landing": False}}
        presets["Eight tiles"] = {"tiles": 8, "coyote": 0.2, "press": 12}
    else:
        presets = {"One frame late": {"press": 1}, "Just landed": {"landing": True, "press": -6}}
    controls["landing"] = Toggle("Land near the edge first", should_jump is not None)
    return explore(draw, controls, presets=presets, height=420 if should_jump else 370)


def _draw_gap(pen: Pen, gap: Gap, tiles: int, split: float) -> None:
    floor = TILE * [row[0] for row in gap.level.rows].index("#")
    world = gap.edge - 4 * TILE, floor - 4.5 * TILE, gap.edge + (tiles + 3) * TILE, gap.level.height * TILE
    pen.view(world, at=(0, 0, 1, split), x="", y="", x_ticks=False, y_ticks=False)
    draw_level(pen, gap.level, flag=False, keys=False)


def _draw_attempts(pen: Pen, gap: Gap, tried: dict[int, Attempt], press: int) -> None:
    for it in tried.values():
        if it.cleared:
            pen.path([body[:2] for body in it.bodies[::2]], "right", fill=0, width=1.0, opacity=0.4)
    pen.path([body[:2] for body in _flights(gap)[0][: gap.last_frame + press + 1]], "guide", width=1.6)
    bodies, cleared = tried[press]
    pen.path([body[:2] for body in bodies], "motion" if cleared else "wrong", width=2.6)
    if cleared:  # the arc follows the center, so alone it seems to end over the pit
        pen.box(bodies[-1].box, "ghost", key="where it lands")
    draw_body(pen, bodies[0], key="player, at the press")


def _open_windows(pen: Pen, names: list[str], first: int, split: float) -> None:
    ticks = dict(enumerate(names))
    across, down = (first - 0.5, LATEST + 0.5), (len(names) - 0.4, -0.6)
    pen.chart(across, down, at=(0, split, 1, 1), x="frame of the press", y_ticks=ticks, grid=False)


def _draw_windows(pen: Pen, windows: dict[str, list[int]], landed: int, press: int, split: float) -> None:
    first = min([EARLIEST, *(presses[0] - 2 for presses in windows.values() if presses)])
    _open_windows(pen, list(windows), first, split)
    pen.band("x", landed - 0.5, 0.5, "brick", fill=0.18, width=0, key="on the ground")
    for row, presses in enumerate(windows.values()):
        cells = [(frame - 0.4, row - 0.33, frame + 0.4, row + 0.33) for frame in presses]
        pen.boxes(cells, "right", fill=0.85, width=0, key="clears")
        misses = [(frame, row) for frame in range(first, LATEST + 1) if frame not in presses]
        pen.dots(misses, "wrong", "diamond", 2.5, key="misses")
    pen.box((press - 0.55, len(windows) - 1.45, press + 0.55, len(windows) - 0.55), "motion", width=2.4)


def _jump(level: Level, body: Body, physics: Physics, held: float, right: bool = False) -> list[Body]:
    """Up to the landing. Jump is held for `held` seconds."""
    bodies = [body]
    while len(bodies) == 1 or not bodies[-1].on_ground:
        keys = Input(right=right, jump=len(bodies) <= round(held * physics.rate))
        bodies.append(step(level, bodies[-1], keys, physics))
    return bodies


def hops_and_corners() -> Explorer:
    def draw(pen: Pen, held: float, cut: float, offset: int, correction: int) -> None:
        physics = replace(STRICT, jump_cut=cut, corner_correction=correction)
        bare: dict[str, Any] = {"x": "", "y": "", "x_ticks": False, "y_ticks": False}
        pen.view((0, 16, 8 * TILE, 6 * TILE), at=(0, 0, 0.58, 1), title="Variable height", **bare)
        draw_level(pen, FIELD, flag=False, keys=False)
        start = standing_in(FIELD, (0, 4))._replace(vx=physics.run_speed)
        draw_trail(pen, _jump(FIELD, start, physics, 1, right=True), "guide", key="jump held")
        hop = _jump(FIELD, start, physics, held, right=True)
        draw_trail(pen, hop)
        pen.dot(hop[round(held * physics.rate)][:2], key="jump let go")
        draw_body(pen, hop[-1], key=None)
        pen.caption(f"Held for {num(held)} s, the jump rises {num(start.y - min(it.y for it in hop), 0)} px.")

        pen.view((TILE / 2, 16, 4.5 * TILE, 6 * TILE), at=(0.58, 0, 1, 1), title="Corner correction", **bare)
        draw_level(pen, SLOT, flag=False, keys=False)
        middle = standing_in(SLOT, (2, 4))
        rise = _jump(SLOT, middle._replace(x=middle.x + offset), physics, 1)
        top = min(rise, key=lambda body: body.y)
        through, reach = top.y + HALF_HEIGHT < 3 * TILE, (TILE - WIDTH) / 2 + correction
        pen.interval(
            "x", middle.x - reach, middle.x + reach, 5.2 * TILE, "right", fill=0.85, key="gets through"
        )
        pen.box(rise[0].box, "ghost")
        draw_trail(pen, rise[: rise.index(top) + 1])
        draw_body(pen, top, "mover" if through else "wrong", key=None)
        nudge = f"is moved {num(abs(top.x - rise[0].x))} px and " if top.x != rise[0].x else ""
        pen.caption(
            f"At {num(offset)} px off center, the player {nudge}{'gets through' if through else 'bumps'}."
        )
        pen.caption(f"The target is {num(2 * reach)} px wide.")

    controls = {
        "held": Slider("Jump held for", 0.1, 0.05, 0.5, 0.05, unit="s"),
        "cut": Slider("Speed kept", 0.5, 0, 1, 0.1),
        "offset": Slider("Off center by", 9, -18, 18, unit="px"),
        "correction": Slider("Correction", 8, 0, 12, unit="px"),
    }
    return explore(draw, controls, presets={"Neither": {"cut": 1, "correction": 0}}, height=300)
