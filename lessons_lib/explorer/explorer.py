"""An explorer: a drawing function, the values of its controls, and the frame that they make."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from lessons_lib.explorer.controls import Control, Pin, Steps, equal
from lessons_lib.explorer.frame import Draw, Frame, draw_frame
from lessons_lib.explorer.gestures import Hand
from lessons_lib.explorer.host import View, current_host
from lessons_lib.explorer.layout import NARROWEST, Fit
from lessons_lib.explorer.maps import EarlierMaps, map_in, painted_names, take_waiting_map
from lessons_lib.explorer.panel import Panel
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.scenes import scene_line
from lessons_lib.explorer.sheet import WIDTH
from lessons_lib.explorer.watching.live import LiveValues
from lessons_lib.files import write_whole
from lessons_lib.levels.level import Level
from lessons_lib.validation import positive, whole

Presets = Mapping[str, Any]  # a button's name, and the values that it sets
Action = Mapping[str, Any]  # something that the reader did in the browser, named by its "do"


class Row(Protocol):
    """Buttons of a figure's own, such as a game's or an editor's. The browser builds them from plain data."""

    def describe(self) -> dict[str, Any]: ...

    def act(self, action: Action) -> None: ...


class Inspector(Protocol):
    """Shows the inside of a learner's code under a figure. browser/listing.js builds it from plain data."""

    def describe(self) -> dict[str, Any] | None: ...

    def inspect(self, action: Action) -> None: ...


class Explorer:
    """Made by `explore`. Put it on the last line of a cell to show it."""

    row: Row | None = None
    inspector: Inspector | None = None  # by default, the values in whatever code of theirs the figure calls
    # For a figure of code that is in other cells: makes it again, or gives None if that code is the same.
    remake: "Callable[[], Explorer | None] | None" = None
    subject = ""  # a web page shows only one of the figures that have the same subject, and remakes that one

    def __init__(
        self, draw: Draw, controls: Mapping[str, Control], presets: Presets, height: int, seconds: float
    ) -> None:
        if not callable(draw):
            raise ValueError(f"draw must be a function, draw(pen, **values), not {draw!r}")
        for name, given in ("controls", controls), ("presets", presets):
            if not isinstance(given, Mapping):
                raise ValueError(f"{name} must be a dict that gives each one a name, not {given!r}")
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise ValueError(f"{name} must be a control, such as a Slider or a Point, not {control!r}")
        self.controls = dict(controls)
        self.defaults = self._accepted({name: control.default for name, control in controls.items()})
        self.presets = {name: self.defaults | self._accepted(changes) for name, changes in presets.items()}
        self.height = whole("height", height, least=100)
        # JupyterLab may call back on a thread of its own while a cell is running.
        self.lock = threading.RLock()
        self._draw, self._seconds = draw, positive("seconds", seconds)
        self._carried = take_waiting_map(self.controls)
        self._values = self.defaults | self._carried
        self._undos = EarlierMaps(self.controls)
        self.hand = Hand(self.controls)
        self.view: View | None = None  # set by the host that shows it
        self._width = WIDTH
        self._live = LiveValues()
        self.most_height: int | None = None  # of a picture whose panels are stacked
        self._fit: Fit | None = None
        self._frame: Frame | None = None
        self._hurries = False
        if earlier := current_host().claim(self):
            self._inherit(earlier)
        self._must_finish = False  # the next frame, even in a hurry
        self._frame, self._stale = self._drawn(WIDTH) if current_host().draws else None, False

    @property
    def values(self) -> dict[str, Any]:
        """Every control's value. Assign a dict, or one item, to move them; keep a copy as a preset."""
        return _Values(self, self._values)

    @values.setter
    def values(self, changes: Mapping[str, Any]) -> None:
        with self.lock:
            if self._set(self._accepted(changes)):
                self._redraw()

    def shows(self, values: Mapping[str, Any]) -> bool:
        """Whether the controls have these values now."""
        return all(equal(self._values[name], value) for name, value in values.items())

    @property
    def frame(self) -> Frame:
        with self.lock:
            if self._frame is None or self._stale or (self._frame.is_unfinished and not self._is_hurried):
                self._frame, self._stale, self._must_finish = self._fitted(), False, False
            return self._frame

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """For a host, while it answers the reader. Only then may a frame be unfinished."""
        with self.lock:
            before, self._hurries = self._hurries, True
            try:
                yield
            finally:
                self._hurries = before

    @property
    def _is_hurried(self) -> bool:
        return self._hurries and not self._must_finish

    @property
    def width(self) -> int:
        return self._width

    @property
    def caption(self) -> str:
        return self.frame.text

    @property
    def listing(self) -> dict[str, Any] | None:
        """What the figure shows of the learner's code, for its latest frame."""
        return (self.inspector or self._live).describe()

    def show_preset(self, name: str) -> None:
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. This figure has: {list(self.presets)}")
        self.values = self.presets[name]

    def reset(self) -> None:
        self.values = self.defaults

    def undo(self) -> None:
        """Bring back the map as it was before the last stroke or preset."""
        with self.lock:
            self._values = self._values | self._undos.take_last()
            self._redraw()

    def look_at(self, values: Mapping[str, Any]) -> None:
        """Show somebody else's scene."""
        self.values = values

    def bring_back(self, scenes: Sequence[Mapping[str, Any]]) -> None:
        """Show the last of the reader's own stored scenes. Undo then goes back through the others."""
        with self.lock:
            for values in scenes:
                self._take(values)
            self._redraw()

    def remade(self) -> "Explorer | None":
        if newer := self.remake() if self.remake else None:
            newer._inherit(self)
        return newer

    def picture(self, kind: str) -> bytes:
        """The figure as it stands, with its caption, as the bytes of a "png" or "svg" file."""
        if kind not in ("png", "svg"):
            raise ValueError(f"A figure can be saved as .png or .svg, not as {'.' + kind!r}")
        return self.still(kind, 2.0)

    def still(self, kind: str, scale: float, note: str = "") -> bytes:
        """A file of the full width, however narrow the screen is. It needs matplotlib."""
        from lessons_lib.explorer import render

        with self.lock:
            frame = self.frame if self._width == WIDTH else self._drawn(WIDTH)
            if kind == "svg":
                return render.to_svg(frame.still(note), frame.figure)
            return render.to_png(frame.still(note), scale, frame.figure)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        path = Path(path)
        picture = self.picture(path.suffix.lower().lstrip("."))
        try:
            write_whole(path, picture, overwrite=overwrite)
        except FileExistsError:
            raise FileExistsError(f"{path} is already there. Pass overwrite=True to replace it") from None

    def scene_line(self, name: str = "figure") -> str:
        """A line of Python that gives the explorer called `name` the values that this one has now."""
        return scene_line(self.controls, self._values, name)

    def packed(self) -> dict[str, Any]:
        """The frame, and what the reader can do with it, as plain data for the browser."""
        paints = bool(painted_names(self.controls))
        shown = self.frame.packed() | {"paints": paints, "has_scene": bool(self.controls)}
        return shown | {"row": self.row.describe() if self.row else None, "listing": self.listing}

    def act(self, actions: Iterable[Action]) -> None:
        """Apply all that the reader did since the last frame. The host then shows one new frame."""
        with self.lock:
            panel = self.frame.panel
            for action in actions:
                if action["do"] == "resize":
                    self.resize(action["width"], action.get("height"))
                elif action["do"] == "finish":
                    self._must_finish = True
                elif action["do"] == "inspect":
                    (self.inspector or self._live).inspect(action)
                    self._stale = True
                elif action["do"] == "panel":
                    self._fit, self._stale = self._fit and self._fit._replace(only=action["index"]), True
                elif action["do"] == "row" and self.row:
                    self.row.act(action)
                elif panel:
                    self._gesture(action, panel)

    def resize(self, width: float, height: int | None = None) -> None:
        """Give the next frame this much room."""
        room = min(max(int(width), NARROWEST), WIDTH), height
        if room != (self._width, self.most_height):
            (self._width, self.most_height), self._fit, self._stale = room, None, True

    def close(self) -> None:
        with self.lock:
            if self.view:
                self.view.close()
            self.view = self._frame = None

    def __repr__(self) -> str:
        return f"<Explorer of {', '.join(self.controls) or 'a still picture'}>"

    def _ipython_display_(self) -> None:
        current_host().show(self)

    def _gesture(self, action: Action, panel: Panel) -> None:
        self._take(self.hand.apply(action, self._values, panel), self.hand.strokes)

    def _set(self, changes: Mapping[str, Any]) -> bool:
        """For changes from a control, a preset or code, as against a gesture."""
        return self._take(changes)

    def _take(self, changes: Mapping[str, Any], stroke: int | None = None) -> bool:
        """Take values that have been accepted, and say whether any is new."""
        if self.shows(changes):
            return False
        before, self._values, self._stale = self._values, self._values | dict(changes), True
        self._undos.note(before, self._values, stroke)
        # Steps that are playing leave no pause in which to finish.
        self._must_finish = all(isinstance(self.controls[name], Steps) for name in changes)
        return True

    def _redraw(self) -> None:
        self._stale = True
        if self.view:
            self.view.refresh()

    def _fitted(self) -> Frame:
        """Drawn again if it turns out too tall, or to have other panels than its fit was made for."""
        before, frame = self._frame, self._drawn(self._width, self._fit)
        layout = frame.layout
        is_changed = self._fit and before and before.layout.stacked != layout.stacked and not frame.error
        is_too_tall = not self._fit and frame.sheet.height > (self.most_height or frame.sheet.height)
        if self.most_height and layout.stacked and (is_changed or is_too_tall):
            legend = frame.sheet.height - layout.bottom
            self._fit = Fit.within(self.most_height - legend, layout)
            return self._drawn(self._width, self._fit)
        return frame

    def _drawn(self, width: int, fit: Fit | None = None) -> Frame:
        pen, draw = Pen(self.height, width, fit), self._draw_watched
        return draw_frame(
            draw, self.controls, self._values, pen, self._seconds, self._frame, hurried=self._is_hurried
        )

    def _draw_watched(self, pen: Pen, /, **values: Any) -> None:
        with self._live.watching():
            self._draw(pen, **values)

    def _accepted(self, values: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(values, Mapping):
            raise ValueError(f"Values must be a dict from the name of a control to its value, not {values!r}")
        for name in values:
            if name not in self.controls:
                raise ValueError(f"There is no control {name!r}. This figure has: {', '.join(self.controls)}")
        return {name: self.controls[name].accept(name, value) for name, value in values.items()}

    def _inherit(self, earlier: "Explorer") -> None:
        """Keep what the reader had moved, unless the cell now gives it another default, or a new grid."""
        self._carried = self._carried or earlier._carried
        self._live.is_on = self._live.is_offered = earlier._live.is_on
        # A level that is only shown, with no brush or pin, leaves the sliders as they were.
        is_grid = painted_names(self.controls) or any(isinstance(it, Pin) for it in self.controls.values())
        grid_changed = self._carried != earlier._carried or any(
            is_grid and isinstance(default, Level) and default != earlier.defaults.get(name)
            for name, default in self.defaults.items()
        )
        for name, value in earlier._values.items():
            if (
                not grid_changed
                and name in self.defaults
                and equal(self.defaults[name], earlier.defaults[name])
            ):
                with suppress(ValueError):
                    self.values = {name: value}
        self._inherit_undos(earlier)

    def _inherit_undos(self, earlier: "Explorer") -> None:
        """Undo reaches back past a new run of the cell, even one that gave the figure another map."""
        if map_in(earlier.controls, earlier._values).keys() == map_in(self.controls, self._values).keys():
            self._undos.maps = earlier._undos.maps
            self._undos.note(earlier._values, self._values)


class _Values(dict[str, Any]):
    """A copy of the values, which passes changes on to its explorer."""

    def __init__(self, explorer: Explorer, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._explorer = explorer

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    def update(self, *args: Any, **kwargs: Any) -> None:
        changes = dict(*args, **kwargs)
        self._explorer.values = changes
        super().update({name: self._explorer.values[name] for name in changes})

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def explore(
    draw: Draw,
    controls: Mapping[str, Control] | None = None,
    *,
    presets: Presets | None = None,
    height: int = 340,
    seconds: float = 3.0,
) -> Explorer:
    """A live figure: `draw(pen, **values)` is called whenever a control moves.

    Each preset is a button, and lists the values that differ from the defaults. With no controls the figure
    does not move. `height` is the picture's, in pixels; a frame is stopped after `seconds`.
    """
    return Explorer(draw, controls or {}, presets or {}, height, seconds)
