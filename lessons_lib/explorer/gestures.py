"""Turn drags, arrow keys and brush strokes into new values."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.explorer.controls import Control, Paint, Pin, Point
from lessons_lib.explorer.panel import Panel
from lessons_lib.explorer.sheet import Rect
from lessons_lib.levels.level import EMPTY, GOAL, SOLID, START, Cell, Level

HANDLE_RADIUS = 7


class Handle(NamedTuple):
    name: str
    label: str
    x: float
    y: float
    limits: Rect  # where it can be dragged, in the picture
    cell: float  # the side of a pin's cell, or 0 for a point


def handles(controls: Mapping[str, Control], values: Mapping[str, Any], panel: Panel) -> list[Handle]:
    """Where each handle is in the picture. One that is out of view waits at the edge."""
    found = []
    for name, control in controls.items():
        if isinstance(control, Point | Pin):
            point = np.add(values[name], 0.5 if isinstance(control, Pin) else 0)
            x, y = np.clip(panel.to_pixels(point), panel.place[:2], panel.place[2:]).tolist()
            cell = panel.scale[0] if isinstance(control, Pin) else 0
            found.append(Handle(name, control.label, x, y, _limits(control, panel), cell))
    return found


def _limits(control: Point | Pin, panel: Panel) -> Rect:
    if isinstance(control, Pin) or control.within is None:
        return panel.place
    corners = np.sort(panel.to_pixels(np.reshape(tuple(control.within), (2, 2))), axis=0)
    return Rect(*np.clip(corners, panel.place[:2], panel.place[2:]).ravel().tolist())


@dataclass
class Hand:
    """The reader's pointer and keys on one explorer. Each gesture changes `values` in place."""

    controls: Mapping[str, Control]
    brush: str = SOLID
    strokes: int = 0  # how many have begun
    _stroke: tuple[str, Cell] | None = None  # the tile being laid, and the last cell reached
    _before_stroke: Level | None = None

    def __post_init__(self) -> None:
        brushes = (control.brushes for control in self.controls.values() if isinstance(control, Paint))
        self.brush = next(filter(None, brushes), self.brush)[0]

    def apply(self, action: Mapping[str, Any], values: Mapping[str, Any], panel: Panel) -> dict[str, Any]:
        """The values after one of the browser's actions."""
        after = dict(values)
        if action["do"] == "drag":
            self.drag(after, panel, action["name"], action["to"])
        elif action["do"] == "nudge":
            self.nudge(after, panel, action["name"], action["by"])
        elif action["do"] == "paint":
            self.paint(after, panel, action["to"], action["begins"])
        return after

    def drag(self, values: dict[str, Any], panel: Panel, name: str, pixel: Iterable[float]) -> None:
        x, y = panel.to_world(pixel)
        is_pin = isinstance(self.controls[name], Pin)
        self._move(values, panel, name, (math.floor(x), math.floor(y)) if is_pin else (x, y))

    def nudge(self, values: dict[str, Any], panel: Panel, name: str, by: Iterable[float]) -> None:
        control = self.controls[name]
        step = np.multiply(control.snaps if isinstance(control, Point) else 1, np.sign(panel.scale))
        self._move(values, panel, name, np.add(values[name], step * tuple(by)).tolist())

    def paint(self, values: dict[str, Any], panel: Panel, pixel: Iterable[float], begins: bool) -> None:
        """A stroke that begins on the brush's own tile rubs it out."""
        name = self._level_name()
        if name is None:
            return
        level: Level = values[name]
        x, y = panel.to_world(pixel)
        cell = math.floor(x), math.floor(y)
        if begins or self._stroke is None:
            rubs_out = (
                level.contains(cell) and level.tile(cell) == self.brush and self.brush not in START + GOAL
            )
            self._stroke = (EMPTY if rubs_out else self.brush), cell
            self._before_stroke, self.strokes = level, self.strokes + 1
        tile, previous = self._stroke
        self._stroke = tile, cell
        pinned = [values[name] for name, control in self.controls.items() if isinstance(control, Pin)]
        cells = [at for at in _between(previous, cell) if level.contains(at)]
        if tile in (START, GOAL) and cells:  # it is carried, and must not rub out what it passes over
            level, cells = self._before_stroke or level, cells[-1:]
        values[name] = level.painted({at: tile for at in cells if tile != SOLID or at not in pinned})

    def _move(self, values: dict[str, Any], panel: Panel, name: str, to: Iterable[float]) -> None:
        control, world = self.controls[name], panel.world
        if isinstance(control, Point):
            limits = [sorted(world[0::2]), sorted(world[1::2])]
            if box := control.within:
                limits = [[box.left, box.right], [box.top, box.bottom]]
            values[name] = control.accept(name, tuple(map(_snapped, to, control.snaps, limits)))
        else:
            limits = [[world.left, world.right - 1], [world.top, world.bottom - 1]]
            cell = control.accept(name, tuple(map(_snapped, to, (1, 1), limits)))
            level = values.get(self._level_name() or "")
            if level is None or (level.contains(cell) and level.tile(cell) != SOLID):
                values[name] = cell

    def _level_name(self) -> str | None:
        return next((name for name, control in self.controls.items() if isinstance(control, Paint)), None)


def _snapped(value: float, snap: float, limits: list[float]) -> float:
    least, most = math.ceil(limits[0] / snap - 1e-9), math.floor(limits[1] / snap + 1e-9)
    if least > most:  # no multiple of `snap` lies within the limits
        return min(max(value, limits[0]), limits[1])
    return round(min(max(round(value / snap), least), most) * snap, 12)


def _between(start: Cell, end: Cell) -> list[Cell]:
    """The cells along a line, so that a quick stroke leaves no gaps."""
    count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
    return [(column, row) for column, row in np.linspace(start, end, count).round().astype(int).tolist()]
