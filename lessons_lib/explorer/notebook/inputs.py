"""The ipywidgets for each kind of control."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import traitlets

from lessons_lib.explorer.controls import BRUSH_NAMES, Choice, Paint, Slider, Steps, Toggle

LONGEST_PLAY = 20  # seconds; a longer process skips steps
Changed = Callable[[Any], None]


# The echo of each move, which is for other tabs, would travel ahead of the picture and delay it.
class _IntSlider(widgets.IntSlider):  # type: ignore[misc]
    value = traitlets.CInt(0).tag(sync=True, echo_update=False)


class _FloatSlider(widgets.FloatSlider):  # type: ignore[misc]
    value = traitlets.CFloat(0.0).tag(sync=True, echo_update=False)


@dataclass
class Input:
    widget: Any
    show: Callable[[Any, int | None], None]  # given the value, and the last step of the figure's process


def plain_input(control: Slider | Toggle, changed: Changed) -> Input:
    if isinstance(control, Slider):
        widget = _slider(control)
    else:
        widget = widgets.Checkbox(description=control.label, indent=False)
    widget.observe(lambda change: changed(change.new), "value")
    return Input(widget, lambda value, last: setattr(widget, "value", value))


def choice_input(control: Choice, changed: Changed) -> Input:
    fits_a_row = sum(len(name) + 3 for name in control.names) <= 81  # the editor's brushes fit
    kind = widgets.ToggleButtons if fits_a_row else widgets.Dropdown
    widget = kind(description=control.label, options=control.names)
    widget.observe(lambda change: changed(control.options[change.new]), "index")
    return Input(widget, lambda value, last: setattr(widget, "index", control.index(value)))


def brush_input(control: Paint, changed: Changed) -> Any:
    tiles = {BRUSH_NAMES[tile]: tile for tile in control.brushes}
    return choice_input(Choice(control.label, list(tiles)), lambda name: changed(tiles[name])).widget


def steps_input(control: Steps, changed: Changed) -> Input:
    slider = _IntSlider(description=control.label)
    play = widgets.Play(interval=round(1000 / control.per_second), show_repeat=False)
    playing = False

    def go(step: int) -> None:
        changed(None if step >= slider.max else max(step, 0))

    def played(change: Any) -> None:
        nonlocal playing
        playing = True
        try:
            go(change.new)
        finally:
            playing = False

    def show(step: int | None, last: int | None) -> None:
        last = slider.max if last is None else last
        # Play runs ahead in the browser: telling it its own, older value would pull it back.
        for widget in [slider] if playing else [slider, play]:
            widget.max = last  # sent first, or the browser would cut the value down to the old end
            widget.value = last if step is None else min(step, last)
        play.step = max(1, math.ceil(last / (LONGEST_PLAY * control.per_second)))

    slider.observe(lambda change: go(change.new), "value")
    play.observe(played, "value")
    back = button("−1", lambda: go(slider.value - 1), "One step back")
    forward = button("+1", lambda: go(slider.value + 1), "One step on")
    return Input(row([slider, back, forward, play], "sas-steps"), show)


def button(text: str, clicked: Callable[[], None], tooltip: str = "") -> Any:
    widget = widgets.Button(description=text, tooltip=tooltip)
    widget.on_click(lambda _: clicked())
    return widget


def row(children: list[Any], css_class: str) -> Any:
    return widgets.HBox(children).add_class(css_class)


def _slider(control: Slider) -> Any:
    kind = _IntSlider if control.counts else _FloatSlider
    return kind(
        description=f"{control.label} ({control.unit})" if control.unit else control.label,
        min=control.low,
        max=control.high,
        step=control.step,
        readout_format="d" if control.counts else f".{control.decimals}f",
    )
