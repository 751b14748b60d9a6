"""Live figures: `explore`, the pen and the controls. Nothing here knows a lesson."""

from lessons_lib.explorer.controls import Choice, Paint, Pin, Point, Slider, Steps, Toggle
from lessons_lib.explorer.detection import detected_host
from lessons_lib.explorer.explorer import Explorer, explore
from lessons_lib.explorer.host import find_host_with
from lessons_lib.explorer.hurry import put_off, slow
from lessons_lib.explorer.maps import start_with_map
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.watching.view import watch

__all__ = [
    "Choice",
    "Explorer",
    "Paint",
    "Pen",
    "Pin",
    "Point",
    "Slider",
    "Steps",
    "Toggle",
    "explore",
    "put_off",
    "slow",
    "start_with_map",
    "watch",
]

find_host_with(detected_host)
