"""What a value is, as something to draw. That is told from the value itself, whatever its name."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import islice, pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.levels.level import Cell

COLLECTIONS = list, tuple, set, frozenset, deque
MOST_ITEMS = 2000


class Shape(NamedTuple):
    kind: str  # boxes, points, balls, cells, route, links or numbers
    items: list[Any]
    is_single: bool = False


def in_pixels(value: Any, *, pairs_are_points: bool) -> Shape | None:
    """A plain pair may be two times, so it is a point only in code that is given its points in that way."""
    if single := _one_thing(value, pairs_are_points):
        return single
    items = _items(getattr(value, "points", value))
    found = [it for item in items if (it := _one_thing(item, pairs_are_points))]
    if found and len(found) == len(items) and len({it.kind for it in found}) == 1:
        return Shape(found[0].kind, [it.items[0] for it in found])
    return None


def _one_thing(value: Any, pairs_are_points: bool) -> Shape | None:
    if type(value).__module__.startswith("lessons_lib"):
        value = getattr(value, "box", value)  # a platformer's body
        if isinstance(center := getattr(value, "center", None), Vec) and hasattr(value, "radius"):
            return Shape("balls", [(center, value.radius)], True)
    if isinstance(value, Box) or (_are_numbers(value, 4) and value[0] <= value[2] and value[1] <= value[3]):
        return Shape("boxes", [tuple(value)], True)
    if (isinstance(value, Vec) or pairs_are_points) and _are_numbers(value, 2):
        return Shape("points", [tuple(value)], True)
    return None


def _are_numbers(value: Any, count: int) -> bool:
    is_row = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim == 1)
    return is_row and len(value) == count and all(_is_number(it) and abs(it) < 1e12 for it in value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def on_a_grid(value: Any, size: tuple[int, int] | None = None) -> Shape | None:
    """`size` is the grid's width and height, by which a table of truth values is known."""
    if _is_cell(value):
        return Shape("cells", [tuple(value)], True)
    if isinstance(value, dict):
        return _from_dict(value)
    if cells := _marked_cells(value, size):
        return Shape("cells", cells)
    items = _items(value)
    cells = [cell for item in items if (cell := _cell_in(item))]
    if not cells or len(cells) < len(items):
        return (
            Shape("cells", [cell], True) if isinstance(value, tuple) and (cell := _cell_in(value)) else None
        )
    is_route = isinstance(value, list) and len(cells) > 2 and all(map(_is_cell, items)) and _are_joined(cells)
    return Shape("route" if is_route else "cells", cells)


def _from_dict(value: dict[Any, Any]) -> Shape | None:
    pairs = [(cell, it) for key, it in islice(value.items(), MOST_ITEMS) if (cell := _cell_in(key))]
    if not pairs:
        return None
    if all(_is_number(it) for _, it in pairs):
        return Shape("numbers", [(cell, it) for cell, it in pairs if abs(it) < math.inf])
    links = [(cell, other) for cell, it in pairs if (other := _cell_in(it)) and other != cell]
    return Shape("links", links) if links else Shape("cells", [cell for cell, _ in pairs])


def _marked_cells(table: Any, size: tuple[int, int] | None) -> list[Cell]:
    rows = table.tolist() if isinstance(table, np.ndarray) else table
    if not (size and isinstance(rows, list) and len(rows) == size[1]):
        return []
    if not all(isinstance(row, list) and len(row) == size[0] for row in rows):
        return []
    return [(x, y) for y, row in enumerate(rows) for x, is_marked in enumerate(row) if is_marked is True]


def _items(value: Any) -> list[Any]:
    """Of a collection, or of the one inside an object such as a priority queue."""
    parts = [value, *getattr(value, "__dict__", {}).values()] if not callable(value) else []
    return list(islice(next((it for it in parts if isinstance(it, COLLECTIONS)), ()), MOST_ITEMS))


def _is_cell(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return is_pair and all(
        isinstance(it, Integral) and not isinstance(it, bool) and abs(int(it)) < 1e6 for it in value
    )


def _cell_in(entry: Any, depth: int = 2) -> Cell | None:
    """As in a queue's (cost, cell), or a node that has a cell. A path stands for its last one."""
    if _is_cell(entry):
        return entry[0], entry[1]
    parts: Iterable[Any] = getattr(entry, "__dict__", {}).values() if not callable(entry) else ()
    if isinstance(entry, tuple | list):
        parts = entry[-1:] if isinstance(entry, list) and entry and _is_cell(entry[0]) else entry[:8]
    return next((cell for it in parts if depth and (cell := _cell_in(it, depth - 1))), None)


def _are_joined(cells: list[Cell]) -> bool:
    return all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
