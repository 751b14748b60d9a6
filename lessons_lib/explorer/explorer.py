"""An explorer: a drawing function, the values of its controls, and the frame that they make."""

import base64
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.display import display

from lessons_lib.explorer.cells import claim
from lessons_lib.explorer.controls import Control
from lessons_lib.explorer.dashboard import Dashboard
from lessons_lib.explorer.frame import Draw, Frame, draw_frame
from lessons_lib.explorer.render import to_png, to_svg
from lessons_lib.explorer.sheet import WIDTH
from lessons_lib.levels.level import Level
from lessons_lib.validation import positive, whole

Presets = Mapping[str, Any]  # a button's name, and the values that it sets
STILL_NOTE = "Still picture: run this cell to move it"


class Explorer:
    """Made by `explore`. Put it on the last line of a cell to show it."""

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
        self._values = dict(self.defaults)
        self._dashboard: Dashboard | None = None
        if earlier := claim(self):
            self._inherit(earlier)
        self._frame: Frame | None = draw_frame(draw, self.controls, self._values, self.height, seconds)
        self._stale = False

    @property
    def values(self) -> dict[str, Any]:
        """Every control's value. Assign a dict, or one item, to move them; keep a copy as a preset."""
        return _Values(self, self._values)

    @values.setter
    def values(self, changes: Mapping[str, Any]) -> None:
        with self.lock:
            values = self._values | self._accepted(changes)
            if values != self._values:
                self._values, self._stale = values, True
                if self._dashboard:
                    self._dashboard.refresh()

    @property
    def frame(self) -> Frame:
        with self.lock:
            if self._frame is None or self._stale:
                self._frame = draw_frame(
                    self._draw, self.controls, self._values, self.height, self._seconds, self._frame
                )
                self._stale = False
            return self._frame

    @property
    def caption(self) -> str:
        return self.frame.text

    def show_preset(self, name: str) -> None:
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. This figure has: {list(self.presets)}")
        self.values = self.presets[name]

    def reset(self) -> None:
        self.values = self.defaults

    def picture(self, kind: str) -> bytes:
        """The figure as it stands, with its caption, as the bytes of a "png" or "svg" file."""
        if kind not in ("png", "svg"):
            raise ValueError(f"A figure can be saved as .png or .svg, not as {'.' + kind!r}")
        with self.lock:
            sheet = self.frame.still()
            return to_svg(sheet) if kind == "svg" else to_png(sheet, 2.0, small=True)

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        path = Path(path)
        picture = self.picture(path.suffix.lower().lstrip("."))
        if path.exists() and not overwrite:
            raise FileExistsError(f"{path} is already there. Pass overwrite=True to replace it")
        path.write_bytes(picture)

    @property
    def dashboard(self) -> Dashboard:
        """The widgets, which are made when first needed."""
        with self.lock:
            self._dashboard = self._dashboard or Dashboard(self)
            return self._dashboard

    def close(self) -> None:
        with self.lock:
            if self._dashboard:
                self._dashboard.close()
            self._dashboard = self._frame = None

    def __repr__(self) -> str:
        return f"<Explorer of {', '.join(self.controls) or 'a still picture'}>"

    def _ipython_display_(self) -> None:
        data, metadata = self.bundle()
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, a still picture for when there is no kernel, and the caption for nbval."""
        with self.lock:
            frame = self.frame
            sheet = frame.still(STILL_NOTE if self.controls else "")
            data: dict[str, Any] = {
                "text/plain": frame.text,
                "image/png": base64.b64encode(to_png(sheet, 1.5, small=True)).decode(),
            }
            if self.controls:
                data["application/vnd.jupyter.widget-view+json"] = self.dashboard.view
            return data, {"image/png": {"width": WIDTH, "alt": frame.text}}

    def _accepted(self, values: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(values, Mapping):
            raise ValueError(f"Values must be a dict from the name of a control to its value, not {values!r}")
        for name in values:
            if name not in self.controls:
                raise ValueError(f"There is no control {name!r}. This figure has: {', '.join(self.controls)}")
        return {name: self.controls[name].accept(name, value) for name, value in values.items()}

    def _inherit(self, earlier: "Explorer") -> None:
        """Keep what the reader had moved, unless the cell now gives it another default."""
        grid_changed = any(
            isinstance(default, Level) and default != earlier.defaults.get(name)
            for name, default in self.defaults.items()
        )
        for name, value in earlier._values.items():
            if not grid_changed and name in self.defaults and self.defaults[name] == earlier.defaults[name]:
                with suppress(ValueError):
                    self.values = {name: value}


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
    is a still picture. `height` is the picture's, in pixels; a frame is stopped after `seconds`.
    """
    return Explorer(draw, controls or {}, presets or {}, height, seconds)
