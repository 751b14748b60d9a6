"""An explorer's widgets: the canvas, the controls and the preset buttons, kept in step with its values."""

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from lessons_lib.explorer.canvas import Canvas
from lessons_lib.explorer.controls import Choice, Paint, Slider, Steps, Toggle
from lessons_lib.explorer.gestures import Hand
from lessons_lib.explorer.inputs import Input, brush_input, button, plain_input, row, steps_input

if TYPE_CHECKING:
    from lessons_lib.explorer.explorer import Explorer


class Dashboard:
    def __init__(self, explorer: "Explorer") -> None:
        self.explorer = explorer
        self.hand = Hand(explorer.controls)
        self.inputs: dict[str, Input] = {}
        self._refreshing = False
        paints = any(isinstance(control, Paint) and control.brushes for control in explorer.controls.values())
        self.canvas = Canvas(self._act, explorer.picture, explorer.lock, paints=paints)
        controls = [widget for name in explorer.controls if (widget := self._make_input(name))]
        self.buttons = {name: button(name, partial(explorer.show_preset, name)) for name in explorer.presets}
        self.reset = button("Reset", explorer.reset, "Put everything back").add_class("sas-reset")
        if self.buttons:
            rows = [row(controls, "sas-controls"), row([*self.buttons.values(), self.reset], "sas-presets")]
        else:
            rows = [row([*controls, self.reset], "sas-controls")]
        self.root = widgets.VBox([self.canvas, *rows]).add_class("sas-explorer")
        self.refresh()

    @property
    def view(self) -> dict[str, Any]:
        return {"version_major": 2, "version_minor": 0, "model_id": self.root.model_id}

    def refresh(self) -> None:
        frame, values = self.explorer.frame, self.explorer.values
        self.canvas.show(frame)
        self._refreshing = True
        try:
            for name, control in self.inputs.items():
                control.show(values[name], frame.last_step)
        finally:
            self._refreshing = False
        for name, preset in self.buttons.items():
            preset.button_style = "primary" if self.explorer.presets[name] == values else ""

    def close(self) -> None:
        close_widget(self.root)

    def _make_input(self, name: str) -> Any:
        control = self.explorer.controls[name]
        if isinstance(control, Paint) and control.brushes:
            self.hand.brush = control.brushes[0]
            return brush_input(control, partial(setattr, self.hand, "brush"))
        if isinstance(control, Steps):
            self.inputs[name] = steps_input(control, partial(self._changed, name))
        elif isinstance(control, Slider | Choice | Toggle):
            self.inputs[name] = plain_input(control, partial(self._changed, name))
        return self.inputs[name].widget if name in self.inputs else None

    def _changed(self, name: str, value: Any) -> None:
        with self.explorer.lock:
            if not self._refreshing:
                self.explorer.values = {name: value}

    def _act(self, actions: list[dict[str, Any]]) -> None:
        """Apply all that the hand did since the last frame, then draw once."""
        values, panel = dict(self.explorer.values), self.explorer.frame.panel
        if panel is None:
            return
        for action in actions:
            if action["do"] == "drag":
                self.hand.drag(values, panel, action["name"], action["to"])
            elif action["do"] == "nudge":
                self.hand.nudge(values, panel, action["name"], action["by"])
            elif action["do"] == "paint":
                self.hand.paint(values, panel, action["to"], action["begins"])
        self.explorer.values = values


def close_widget(widget: Any) -> None:
    """Close it with its children, and the layout and style that each has as widgets of their own."""
    for child in getattr(widget, "children", ()):
        close_widget(child)
    for part in widget, widget.layout, getattr(widget, "style", None):
        if part is not None:
            part.close()
