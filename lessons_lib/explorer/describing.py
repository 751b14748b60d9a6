"""An explorer's controls as plain data, from which a web page builds its own inputs."""

from typing import Any

from lessons_lib.explorer.controls import BRUSH_NAMES, Choice, Control, Paint, Slider, Steps, Toggle
from lessons_lib.explorer.explorer import Explorer
from lessons_lib.explorer.maps import painted_names

OUTLINE = "outline"  # its name in the metadata of a saved picture
# Widths at which a picture's height is noted: common phones, and each side of where panels stack.
SAMPLE_WIDTHS = (240, 288, 328, 343, 358, 380, 398, 500, 619, 620, 700, 800)


def describe_inputs(explorer: Explorer) -> dict[str, Any]:
    """The inputs with their values, and which preset these are. Rings need none: they are in the picture."""
    values = explorer.values
    inputs = [
        {"name": name, "label": control.label} | described
        for name, control in explorer.controls.items()
        if (described := _described(control, values[name], explorer))
    ]
    presets = [{"name": name, "shown": explorer.shows(scene)} for name, scene in explorer.presets.items()]
    return {"inputs": inputs, "presets": presets, "resets": bool(explorer.controls or explorer.row)}


def outline(explorer: Explorer) -> dict[str, Any]:
    """What a page needs to stand in for this figure until Python has started."""
    frame, row = explorer.frame, explorer.row.describe() if explorer.row else None
    heights = [(width, frame.height_at(width)) for width in SAMPLE_WIDTHS]
    parts = {"heights": heights, "row": row, "has_scene": bool(explorer.controls)} | frame.grips()
    parts |= {"listing": listing} if (listing := explorer.listing) else {}
    return parts | describe_inputs(explorer) | ({"paints": True} if painted_names(explorer.controls) else {})


def _described(control: Control, value: Any, explorer: Explorer) -> dict[str, Any] | None:
    if isinstance(control, Slider):
        numbers = {name: float(getattr(control, name)) for name in ("low", "high", "step")}
        return {
            "kind": "slider",
            "value": value,
            "unit": control.unit,
            "decimals": control.decimals,
        } | numbers
    if isinstance(control, Choice):
        return {"kind": "choice", "value": control.index(value), "options": control.names}
    if isinstance(control, Toggle):
        return {"kind": "toggle", "value": value}
    if isinstance(control, Steps):
        last = int(explorer.frame.last_step or 0)
        step = last if value is None else min(value, last)
        return {"kind": "steps", "value": step, "last": last, "per_second": float(control.per_second)}
    if isinstance(control, Paint) and control.brushes:
        brush = max(control.brushes.find(explorer.hand.brush), 0)
        return {"kind": "choice", "value": brush, "options": [BRUSH_NAMES[tile] for tile in control.brushes]}
    return None
