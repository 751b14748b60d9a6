"""A figure's painted map: the earlier ones that Undo brings back, and one that a notebook carries."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lessons_lib.explorer.controls import Control, Paint, Pin
from lessons_lib.explorer.scenes import from_plain

MOST_UNDOS = 500

Controls = Mapping[str, Control]
Values = Mapping[str, Any]

_waiting: list[Values] = []


def painted_names(controls: Controls) -> list[str]:
    return [name for name, control in controls.items() if isinstance(control, Paint) and control.brushes]


def map_in(controls: Controls, values: Values) -> dict[str, Any]:
    """The map among these values, with the pins that stand on it."""
    return {name: value for name, value in values.items() if isinstance(controls[name], Paint | Pin)}


class EarlierMaps:
    """The map as it was before each stroke, preset or other change."""

    def __init__(self, controls: Controls) -> None:
        self._controls, self._names = controls, painted_names(controls)
        self.maps: deque[dict[str, Any]] = deque(maxlen=MOST_UNDOS)
        self._stroke: int | None = None

    def note(self, before: Values, after: Values, stroke: int | None = None) -> None:
        """All the changes that have one `stroke` number are undone together."""
        if any(before[name] != after[name] for name in self._names):
            if stroke is None or stroke != self._stroke:
                self.maps.append(map_in(self._controls, before))
            self._stroke = stroke

    def take_last(self) -> dict[str, Any]:
        self._stroke = None
        return self.maps.pop() if self.maps else {}


def start_with_map(*scenes: Values) -> None:
    """The next figure that can be painted on begins with this scene. The site writes this into a notebook.

    A scene gives a value for any of the figure's controls, with a map as a list of rows.
    """
    _waiting[:] = scenes


def take_waiting_map(controls: Controls) -> dict[str, Any]:
    if _waiting and painted_names(controls):
        with suppress(ValueError):  # it is for some other figure
            values = from_plain(controls, _waiting[0])
            del _waiting[0]
            return values
    return {}
