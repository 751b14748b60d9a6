"""Place labels last, so that none covers another or leaves its panel, wherever things are dragged."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from lessons_lib.explorer.lettering import text_width
from lessons_lib.explorer.sheet import Rect, Sheet

SIDES = {
    "above": (0, -1),
    "below": (0, 1),
    "right": (1, 0),
    "left": (-1, 0),
    "above right": (1, -1),
    "above left": (-1, -1),
    "below right": (1, 1),
    "below left": (-1, 1),
    "on": (0, 0),
}
FURTHER = (0, 16, 32, 48)  # how much further off a label may go, in a crowd or a corner


class Label(NamedTuple):
    x: float
    y: float
    text: str
    side: str
    gap: float
    size: float
    color: str
    bold: bool
    within: Rect


def place_labels(sheet: Sheet, labels: Iterable[Label], keep_clear: Iterable[Rect]) -> None:
    taken = list(keep_clear)
    for label in labels:
        within = label.within
        if within.left - 1 <= label.x <= within.right + 1 and within.top - 1 <= label.y <= within.bottom + 1:
            spot = _best_spot(label, taken)
            taken.append(spot)
            x, y = (spot.left + spot.right) / 2, (spot.top + spot.bottom) / 2
            sheet.text(
                x, y, label.text, align=0.5, size=label.size, color=label.color, bold=label.bold, halo=True
            )


def _best_spot(label: Label, taken: list[Rect]) -> Rect:
    wanted = SIDES[label.side]
    nearest_first = sorted(
        (way for way in SIDES.values() if any(way)), key=lambda way: math.dist(way, wanted)
    )
    choices = [(wanted, label.gap)] + [(way, label.gap + more) for more in FURTHER for way in nearest_first]
    tried = []
    for way, gap in choices:
        spot = _spot(label, way, gap)
        covered = sum(spot.shared_area(other) for other in taken)
        if not covered:
            return spot
        tried.append((covered, spot))
    return min(tried)[1]


def _spot(label: Label, way: tuple[int, int], gap: float) -> Rect:
    width, height = text_width(label.text, label.size, label.bold) + 4, label.size + 2
    gap *= 0.75 if all(way) else 1
    left = label.x + way[0] * (gap + width / 2) - width / 2
    top = label.y + way[1] * (gap + height / 2) - height / 2
    left = max(min(left, label.within.right - width - 1), label.within.left + 1)
    top = max(min(top, label.within.bottom - height - 1), label.within.top + 1)
    return Rect(left, top, left + width, top + height)
