"""Which jump speeds and gravities clear a gap, with some to spare. For lesson 19 and the playground."""

from functools import lru_cache

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.explorer import Explorer, Pen, Point, Slider, explore
from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer import TILE, Physics, widest_gap
from lessons_lib.games.platformer.physics import fall
from lessons_lib.games.platformer.tiles import WIDTH
from lessons_lib.games.platformer.windows import air_time, reach

SETTINGS = Box(200, 200, 700, 2400)  # jump speeds across, and gravities up


def _clears(
    jump_speed: float, gravity: float, run_speed: float, gap: float, rise: float, spare: float
) -> bool:
    """It could clear a gap that is wider by the share `spare`, and higher by that share if it is uphill."""
    seconds = air_time(jump_speed, gravity, Physics.fall_speed, max(rise, rise * (1 + spare)))
    return reach(run_speed, seconds) >= gap * (1 + spare)


@lru_cache(maxsize=16)
def _border(gap: float, rise: float, run_speed: float, spare: float) -> list[tuple[float, float]]:
    """More gravity never helps, so halving finds the most that each jump speed can bear."""
    border = []
    for jump_speed in np.linspace(SETTINGS.left, SETTINGS.right, 26).tolist():
        low, high = 1.0, 2 * SETTINGS.bottom
        while high - low > 1:
            gravity = (low + high) / 2
            clears = _clears(jump_speed, gravity, run_speed, gap, rise, spare)
            low, high = (gravity, high) if clears else (low, gravity)
        border.append((jump_speed, low))
    return border


def _draw_best_jump(pen: Pen, physics: Physics, gap: float, rise: float, spare: float) -> None:
    """The path of the toe, which starts a body's width past the edge."""
    right, top = gap * (1 + spare) + 2 * TILE, max(physics.jump_height, rise) + TILE
    bottom, time_up = max(-rise, 0) + TILE, physics.jump_speed / physics.gravity
    pen.view(
        (-TILE, -top, right, bottom),
        at=(0.56, 0, 1, 1),
        title="Its best jump",
        x="",
        y="",
        x_ticks=False,
        y_ticks=False,
    )
    world = pen.panel.world
    pen.boxes([(world.left, 0, 0, world.bottom), (gap, -rise, world.right, world.bottom)])
    arc = []
    for t in np.linspace(0, 2 * time_up + 1.5, 120).tolist():
        x, y = (
            WIDTH + physics.run_speed * t,
            fall(-physics.jump_speed, physics.gravity, physics.fall_speed, t)[0],
        )
        arc.append((x, y))
        if x > gap and y > -rise and t > time_up:
            break
    pen.path(arc, key="the player's toe")
    pen.dot((gap * (1 + spare), -max(rise, rise * (1 + spare))), "right", "star", 8, key="the mark to beat")


def jump_map() -> Explorer:
    def draw(pen: Pen, setting: Vec, tiles: int, rise: int, run_speed: int, spare: int) -> None:
        gap, height, share = tiles * TILE, rise * TILE, spare / 100
        jump_speed, gravity = np.clip(setting, SETTINGS[:2], SETTINGS[2:]).tolist()
        physics = Physics(jump_speed=jump_speed, gravity=gravity, run_speed=run_speed)
        pen.chart(
            SETTINGS[::2],
            SETTINGS[1::2],
            at=(0, 0, 0.56, 1),
            title="Every setting",
            x="jump speed (px/s)",
            y="gravity (px/s²)",
        )
        barely, safely = (_border(gap, height, run_speed, margin) for margin in (0, share))
        pen.polygon(barely + safely[::-1], "x", key="clears")
        pen.polygon(
            [(SETTINGS.left, 0), *safely, (SETTINGS.right, 0)],
            "right",
            fill=0.45,
            key=f"with {spare}% to spare",
        )
        pen.label((270, 2100), "falls short", "wrong", "right")
        pen.dot((jump_speed, gravity), "motion")
        _draw_best_jump(pen, physics, gap, height, share)
        widest = widest_gap(physics, height)
        pen.caption(f"Jump speed {num(jump_speed)} and gravity {num(gravity)}")
        pen.caption(
            f"reach {num(widest, 0)} px, and the gap is {gap} px." if widest else "do not rise high enough."
        )
        if widest >= gap:
            enough = "with" if _clears(jump_speed, gravity, run_speed, gap, height, share) else "but NOT with"
            frames = (widest - gap) / run_speed * physics.rate
            pen.caption(f"That clears it, {enough} {spare}% to spare.")
            if physics.jump_height < (needed := height * (1 + share)):
                pen.caption(f"It rises {num(physics.jump_height, 1)} px, and would need {num(needed, 1)}.")
            pen.caption(f"The window is about {num(frames, 0)} frames.")
        else:
            pen.caption("That falls short.")

    controls = {
        "setting": Point("Jump speed and gravity", (400, 800), snap=(10, 50), within=SETTINGS),
        "tiles": Slider("Gap", 6, 1, 10, unit="tiles"),
        "rise": Slider("Far side higher by", 0, -3, 4, unit="tiles"),
        "run_speed": Slider("Run limit", 200, 80, 360, 20, unit="px/s"),
        "spare": Slider("To spare", 20, 0, 50, 5, unit="%"),
    }
    presets: dict[str, dict[str, object]] = {
        "Snappy": {"setting": (600, 1800), "run_speed": 300},
        "A high ledge": {"tiles": 3, "rise": 3},
    }
    return explore(draw, controls, presets=presets)
