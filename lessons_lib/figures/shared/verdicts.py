"""Say that an answer is right or wrong, in the picture and in the caption."""

from collections.abc import Callable
from typing import Any

from lessons_lib.exercises.answers import close
from lessons_lib.explorer import Pen
from lessons_lib.explorer.panel import Panel

WRONG = "WRONG"


def compare(
    pen: Pen, yours: Any, right: Any, fault: str, who: str = "That", same: Callable[..., object] = close
) -> bool:
    """Whether `yours` is the same as `right`. If it is not, the `fault` is reported."""
    agrees = bool(same(yours, right))
    if not agrees:
        report_fault(pen, fault, who)
    return agrees


def report_fault(pen: Pen, fault: str, who: str = "That", panel: Panel | None = None) -> None:
    """For a broken rule, where there is no one right value. One cross marks `panel`, or the first one."""
    if not any(WRONG in said for said in pen.said):
        draw_verdict(pen, "Wrong answer", False, panel=panel or pen.panels[0])
    pen.caption(fault_in_words(fault, who))


def fault_in_words(fault: str, who: str) -> str:
    return f"{who} is {WRONG}: {fault}."


def which_is(right: bool) -> str:
    """The end of a sentence about an answer that the picture marks in its own way."""
    return f"which is {'right' if right else WRONG}"


def draw_overlap_verdict(pen: Pen, who: str, says: object, truth: bool) -> None:
    """Mark an overlap test's answer in the picture, and in the caption."""
    answer, right = "overlap" if says else "no overlap", bool(says) == truth
    draw_verdict(pen, f"{who}: {answer}", right)
    pen.caption(f"{who} says {answer}, {which_is(right)}.")


def draw_verdict(pen: Pen, text: str, right: bool, line: int = 0, panel: Panel | None = None) -> None:
    """A tick or a cross, with words, in the panel's top left corner."""
    panel = panel or pen.panel
    corner = panel.to_world((panel.place.left + 24, panel.place.top + 14 + 20 * line))
    mark, role = ("✓", "right") if right else ("✗", "wrong")
    pen.label(corner, f"{mark} {text}", role, "right", bold=True, panel=panel)
