"""An explorer's widgets: the canvas, the controls and the preset buttons, kept in step with its values."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from lessons_lib.explorer.controls import Choice, Paint, Slider, Steps, Toggle
from lessons_lib.explorer.explorer import Explorer
from lessons_lib.explorer.maps import painted_names
from lessons_lib.explorer.notebook.canvas import Canvas, Channel
from lessons_lib.explorer.notebook.inputs import (
    Input,
    brush_input,
    button,
    choice_input,
    plain_input,
    row,
    steps_input,
)
from lessons_lib.explorer.notebook.naming import copied_scene
from lessons_lib.explorer.watchdog import run_guarded

SECONDS_TO_RENEW = 60

# The picture hides this when it arrives. It needs no anywidget, so it shows even if that cannot load.
WAITING = (
    '<div style="line-height: 1.4; padding: 8px">The picture is on its way. If it does not come, reload the '
    "page and run this cell again. If that fails, type <code>lessons doctor</code> in a terminal.</div>"
)


class Dashboard:
    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.inputs: dict[str, Input] = {}
        self._refreshing = False
        self.channel = Channel(self._receive)
        self.canvas = Canvas(channel=self.channel.model_id)
        controls = [widget for name in explorer.controls if (widget := self._make_input(name))]
        self.buttons = {
            name: button(name, partial(self._press, "show_preset", name)) for name in explorer.presets
        }
        rows = [self.canvas, widgets.HTML(WAITING).add_class("sas-waiting")]
        if explorer.controls or explorer.row:
            self.reset = button("Reset", lambda: self._press("reset"), "Put everything back")
            going_back = [self.reset.add_class("sas-reset")]
            if painted_names(explorer.controls):
                self.undo = button("Undo", lambda: self._press("undo"), "Bring back the map as it was")
                going_back.append(self.undo.add_class("sas-undo"))
            rows.append(row(controls if self.buttons else [*controls, *going_back], "sas-controls"))
            if self.buttons:
                rows.append(row([*self.buttons.values(), *going_back], "sas-presets"))
        self.root = widgets.VBox(rows).add_class("sas-explorer")
        self.refresh()

    def refresh(self, answers: str = "") -> None:
        """`answers` names the browser's request, if this frame is the reply to one."""
        renewable = self.explorer.remake is not None
        self.channel.show(self.explorer.packed() | {"answers": answers, "renewable": renewable})
        values, last_step = self.explorer.values, self.explorer.frame.last_step
        self._refreshing = True
        try:
            for name, control in self.inputs.items():
                control.show(values[name], last_step)
        finally:
            self._refreshing = False
        for name, preset in self.buttons.items():
            preset.button_style = "primary" if self.explorer.shows(self.explorer.presets[name]) else ""

    def close(self) -> None:
        close_widget(self.root)
        self.channel.close()

    def _make_input(self, name: str) -> Any:
        control, changed = self.explorer.controls[name], partial(self._changed, name)
        if isinstance(control, Paint) and control.brushes:
            return brush_input(control, lambda tile: setattr(self.explorer.hand, "brush", tile))
        if isinstance(control, Steps):
            self.inputs[name] = steps_input(control, changed)
        elif isinstance(control, Choice):
            self.inputs[name] = choice_input(control, changed)
        elif isinstance(control, Slider | Toggle):
            self.inputs[name] = plain_input(control, changed)
        return self.inputs[name].widget if name in self.inputs else None

    def _press(self, method: str, *arguments: str) -> None:
        with self.explorer.hurrying():
            getattr(self.explorer, method)(*arguments)

    def _renew(self) -> None:
        """Catch up with the cells that have run. The first explorer keeps this view, to close it later."""
        older = self.explorer
        if newer := run_guarded(older.remade, SECONDS_TO_RENEW).value:
            newer.resize(older.width, older.most_height)
            self.explorer, newer.view = newer, self

    def _changed(self, name: str, value: Any) -> None:
        with self.explorer.hurrying():
            if not self._refreshing:
                self.explorer.values = {name: value}

    def _receive(self, request: dict[str, Any]) -> None:
        with self.explorer.lock:
            try:
                with self.explorer.hurrying():
                    self.explorer.act([it for it in request["actions"] if it["do"] != "renew"])
                for action in request["actions"]:
                    if action["do"] == "renew":
                        self._renew()
                    else:
                        self._hand_over(action, request["id"])
            finally:
                with self.explorer.hurrying():
                    self.refresh(answers=request["id"])

    def _hand_over(self, action: dict[str, Any], request: str) -> None:
        """Send what the PNG, SVG and Copy scene buttons ask for. These are too large to keep in a frame."""
        if action["do"] == "copy":
            self.channel.send({"answers": request, **copied_scene(self.explorer)})
        elif action["do"] == "save":
            try:
                file = self.explorer.picture(action["kind"])
            except ImportError:
                self.channel.send({"answers": request, "note": "Saving a picture needs matplotlib."})
            else:
                self.channel.send({"answers": request, "file": f"figure.{action['kind']}"}, [file])


def dashboard_of(explorer: Explorer) -> Dashboard:
    """Made when it is first wanted."""
    with explorer.lock:
        if not isinstance(explorer.view, Dashboard):
            explorer.view = Dashboard(explorer)
        return explorer.view


def close_widget(widget: Any) -> None:
    """Close it with its children, and the layout and style that each has as widgets of their own."""
    for child in getattr(widget, "children", ()):
        close_widget(child)
    for part in widget, widget.layout, getattr(widget, "style", None):
        if part is not None:
            part.close()
