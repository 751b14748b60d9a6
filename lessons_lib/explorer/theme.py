"""What things look like. A role means the same in every lesson, and colour is never its only cue.

The hues are Okabe and Ito's set for colour-blind readers, darkened where they must carry text.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypedDict

from matplotlib.colors import is_color_like

INK, GREY, FAINT, PAPER = "#1f2933", "#66707a", "#e6e9ed", "#ffffff"
BLUE, SKY, GREEN, AMBER, RED, PURPLE = "#0072b2", "#2b93cf", "#00805e", "#b87400", "#c9430a", "#a34d8c"
BROWN, YELLOW, TEAL = "#7a5c3e", "#f0c419", "#008c99"

DASHED, DOTTED = (5.0, 3.5), (1.5, 3.0)
TEXT_SIZE, SMALL_TEXT = 13.5, 11.5


@dataclass(frozen=True)
class Style:
    color: str
    fill: float = 0.0  # how solid the inside is, from 0 to 1
    width: float = 1.8  # of the outline, in picture pixels
    dash: tuple[float, float] | None = None
    hatch: str | None = None
    opacity: float = 1.0  # of the outline


class Look(TypedDict, total=False):
    """What any verb of the pen accepts: changes to its role's style, and `key`, its name in the legend."""

    key: str | None
    color: str
    fill: float
    width: float
    dash: tuple[float, float] | None
    hatch: str | None
    opacity: float


ROLES = {
    "ink": Style(INK),
    "guide": Style(GREY, width=1.2, dash=DOTTED),
    "faint": Style(FAINT, width=1.0),
    "brick": Style(BROWN, fill=0.35),
    "mover": Style(BLUE, fill=0.45),
    "ghost": Style(BLUE, fill=0.06, width=1.3, dash=DASHED),
    "motion": Style(BLUE, width=2.0),
    "swept": Style(BLUE, fill=0.10, width=0.0),
    "grown": Style(PURPLE, fill=0.10, width=2.0),
    "contact": Style(INK, fill=0.9),
    "x": Style(AMBER, fill=0.10, width=1.3, hatch="/"),
    "y": Style(TEAL, fill=0.10, width=1.3, hatch="\\"),
    "right": Style(GREEN, fill=0.25, width=2.4),
    "wrong": Style(RED, fill=0.12, width=2.2, dash=DASHED),
    "wall": Style("#3e4c59", fill=1.0, width=0.0),
    "mud": Style(BROWN, fill=0.30, width=0.0, hatch="xx"),
    "coin": Style(YELLOW, fill=1.0, width=1.0),
    "enemy": Style(RED, fill=0.8, width=1.0),
    "closed": Style(SKY, fill=0.25, width=0.0),
    "open": Style(AMBER, fill=0.22, width=1.5),
    "route": Style(BLUE, width=3.5),
}


def style_for(role: str, look: Look) -> Style:
    if role not in ROLES:
        raise ValueError(f"There is no role {role!r}. Choose from: {', '.join(ROLES)}")
    changes = {name: value for name, value in look.items() if name != "key"}
    for name in changes.keys() & {"color", "dash"}:  # a style is a key of caches, which a list cannot be
        if isinstance(value := changes[name], Iterable) and not isinstance(value, str):
            changes[name] = tuple(value)
    if "color" in changes and not is_color_like(changes["color"]):
        raise ValueError(f"{changes['color']!r} is not a colour. Try a name, or a code such as {BLUE!r}")
    return replace(ROLES[role], **changes) if changes else ROLES[role]  # type: ignore[arg-type]
