"""Draw a run's values, with their names, in the scene that they describe."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from lessons_lib.collision import Vec
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.theme import AMBER, BLUE, BROWN, GREEN, PURPLE, RED, SKY, TEAL, Look
from lessons_lib.explorer.watching.listing import brief
from lessons_lib.explorer.watching.shapes import Shape, in_pixels, on_a_grid
from lessons_lib.levels.level import Level

TILE = 32  # pixels, for code that is given both a map and a box
COLOURS = PURPLE, AMBER, SKY, TEAL, BLUE, GREEN, BROWN, RED
# The course's own words for a pair that is a way to go, and no place.
DIRECTIONS = {"motion", "velocity", "normal", "direction", "push", "relative", "axis", "offset"}
SIZES = {"size"}
ROOM_FOR_A_NUMBER = 18


class Scene:
    """Its kind follows from the arguments: a grid of cells, a plane in pixels, or nothing to draw."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        self.arguments, given = arguments, list(arguments.values())
        self.level = next(filter(None, map(_level_in, given)), None)
        self._pairs_are_points = not any(isinstance(it, Vec) or hasattr(it, "corners") for it in given)
        things = [it for value in given if (it := in_pixels(value, pairs_are_points=self._pairs_are_points))]
        has_solids = any(it.kind != "points" for it in things) or not self._pairs_are_points
        self.is_grid = not has_solids and bool(self.level)
        self.is_empty = not (things or self.level)
        self._colours: tuple[dict[str, str], ...] = {}, {}  # by name, for collections and for single things

    def open(self, pen: Pen, seen: Iterable[Mapping[str, Any]]) -> None:
        """Start a panel that holds the arguments, and the boxes among all the values that were `seen`."""
        if self.level and self.is_grid:
            pen.view_level(self.level)
            pen.level(self.level)
            return
        shapes = [self._shape(name, it) for name, it in self.arguments.items() if not _is_a(DIRECTIONS, name)]
        distinct = {id(it): (name, it) for values in seen for name, it in values.items()}
        later = [self._shape(name, it) for name, it in distinct.values()]
        shapes += [it for it in later if it and it.kind == "boxes"]
        points = [corner for it in filter(None, shapes) for corner in _extent(it)] or [(0.0, 0.0)]
        points += [Vec(*self._anchor(name)) + it for name, it in self._directions(self.arguments).items()]
        low, high = np.min(points, axis=0), np.max(points, axis=0)
        margin = max(0.2 * max(*(high - low), 1), TILE if self.level else 0)
        pen.view((*(low - margin), *(high + margin)))
        if self.level:
            corners = np.argwhere(self.level.solid)[:, ::-1]
            pen.boxes(np.hstack([corners, corners + 1]) * TILE)
            if self.level.coins:
                pen.dots(np.add(self.level.coins, 0.5) * TILE, "coin", size=7, key="coin")

    def draw(self, pen: Pen, values: Mapping[str, Any], lit: str) -> list[str]:
        """On the pen's current panel. Returns the names that it drew."""
        self.is_grid = pen.panel.is_grid
        shapes = {
            name: shape for name, it in values.items() if name != "_" and (shape := self._shape(name, it))
        }
        directions = {} if self.is_grid else self._directions(values)
        for name, shape in sorted(shapes.items(), key=lambda it: -len(it[1].items)):
            colours = self._colours[shape.is_single]
            colour = colours.setdefault(name, COLOURS[len(colours) % len(COLOURS)])
            look: Look = {"color": colour, "width": 4.5 if name == lit else 2, "dash": None}
            if not shape.is_single:
                look["key"] = name
            if name in directions:
                start = Vec(*self._anchor(name))
                pen.arrow(start, start + directions[name], **look)
                place = start + directions[name]
            else:
                place = Vec(*_draw(pen, shape, look, self._cell_size(pen), is_lit=name == lit))
            if shape.is_single:
                side = "on" if shape.kind == "cells" else "above"
                pen.label(place, name, side=side, gap=4, bold=name == lit, size=11.5)
        return list(shapes)

    def _shape(self, name: str, value: Any) -> Shape | None:
        if isinstance(value, Level | str) or _is_a(SIZES, name):
            return None
        size = (self.level.width, self.level.height) if self.level else None
        if self.is_grid:
            return on_a_grid(value, size)
        if self.level and (cells := on_a_grid(value, size)) and not isinstance(value, Vec):
            return cells
        return in_pixels(value, pairs_are_points=self._pairs_are_points)

    def _cell_size(self, pen: Pen) -> int:
        return 1 if pen.panel.is_grid else TILE

    def _directions(self, values: Mapping[str, Any]) -> dict[str, tuple[float, float]]:
        shapes = {name: self._shape(name, it) for name, it in values.items() if _is_a(DIRECTIONS, name)}
        return {
            name: it.items[0] for name, it in shapes.items() if it and it.is_single and it.kind == "points"
        }

    def _anchor(self, name: str) -> Sequence[float]:
        """A direction starts at the argument before it, or for a local name, at the first argument."""
        names = list(self.arguments)
        for other in reversed(names[: names.index(name)]) if name in names else names:
            if not _is_a(DIRECTIONS, other) and (shape := self._shape(other, self.arguments[other])):
                return list(np.mean(_extent(shape), axis=0))
        return 0, 0


def _is_a(words: set[str], name: str) -> bool:
    return not words.isdisjoint(name.split("_"))


def _level_in(value: Any) -> Level | None:
    """A level, its rows, or something that has those as its `grid`."""
    rows = getattr(value, "grid", value)
    if isinstance(rows, list | tuple) and rows and all(isinstance(it, str) for it in rows):
        with suppress(ValueError):
            return Level(tuple(rows))
    return value if isinstance(value, Level) else None


def _extent(shape: Shape) -> list[Any]:
    if shape.kind == "boxes":
        return [corner for box in shape.items for corner in (box[:2], box[2:])]
    if shape.kind == "balls":
        return [center + (way * radius, way * radius) for center, radius in shape.items for way in (-1, 1)]
    return shape.items if shape.kind == "points" else []


def _draw(pen: Pen, shape: Shape, look: Look, cell: int, *, is_lit: bool) -> Sequence[float]:
    """Returns the place for its name."""
    kind, items = shape.kind, shape.items
    if kind == "boxes":
        pen.boxes(items, **look | {"fill": 0.08})
        return (items[0][0] + items[0][2]) / 2, items[0][1]
    if kind == "points":
        pen.dots(items, size=7 if is_lit else 4, **look | {"width": 0})
        return list(items[0])
    if kind == "balls":
        for center, radius in items:
            pen.ball(center, radius, **look | {"fill": 0.08})
        return list(items[0][0])
    if kind == "links":
        ends = (np.array(items, dtype=float) + 0.5) * cell
        pen.arrows(
            zip(ends[:, 0], ends.mean(axis=1), strict=True), **look | {"width": 2.5 if is_lit else 1.2}
        )
        return 0, 0
    corners = (
        np.array([it[0] for it in items] if kind == "numbers" else items, dtype=float).reshape(-1, 2) * cell
    )
    if kind == "route":
        pen.path(corners + cell / 2, **look | {"width": 6 if is_lit else 3.5})
    elif shape.is_single:
        pen.boxes(np.hstack([corners, corners + cell]), **look | {"fill": 0})
        return corners[0][0] + cell / 2, corners[0][1] + cell / 4
    else:
        fill = 0.6 if is_lit else 0.12 if kind == "numbers" else 0.25
        pen.boxes(np.hstack([corners, corners + cell]), **look | {"fill": fill, "width": 0})
    if kind == "numbers" and pen.panel.scale[0] * cell >= ROOM_FOR_A_NUMBER:
        pen.write_all(
            corners + (0.06 * cell, 0.82 * cell), [brief(round(it, 1)) for _, it in items], align=0, size=10
        )
    return 0, 0
