"""Live figures: `explore`, the pen and the controls. Nothing here knows a lesson."""

from lessons_lib.explorer.controls import Choice, Paint, Pin, Point, Slider, Steps, Toggle
from lessons_lib.explorer.explorer import Explorer, explore
from lessons_lib.explorer.pen import Pen

__all__ = ["Choice", "Explorer", "Paint", "Pen", "Pin", "Point", "Slider", "Steps", "Toggle", "explore"]
