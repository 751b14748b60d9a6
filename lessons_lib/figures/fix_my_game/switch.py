"""What these figures share: a switch between broken code and its cure, a trail, and a verdict."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from inspect import signature
from typing import Any

from lessons_lib.collision import Box
from lessons_lib.explorer import Choice, Explorer, Pen, Steps, explore
from lessons_lib.explorer.controls import Control
from lessons_lib.explorer.explorer import Presets
from lessons_lib.figures.fix_my_game.like_pygame import Vector2
from lessons_lib.figures.shared.verdicts import draw_verdict

Code = Callable[..., Any]
Verdict = tuple[bool, str, str]  # whether all is well, a few words for the picture, and a sentence
FRAME = Steps("Frame", per_second=20)


def following_edits(make: Callable[..., Explorer]) -> Callable[..., Explorer]:
    """The code has cells of its own, so that it can be copied whole. A page remakes the figure from them."""

    @wraps(make)
    def figure(*functions: Code) -> Explorer:
        def remake() -> Explorer | None:
            newest = tuple(getattr(it, "__globals__", {}).get(it.__name__, it) for it in functions)
            return None if newest == functions else figure(*newest)

        (explorer := make(*functions)).remake = remake
        return explorer

    return figure


def switch(
    controls: Mapping[str, Control], presets: Presets | None = None, height: int = 280
) -> Callable[[Callable[..., Verdict | None]], Callable[..., Explorer]]:
    """Turns `draw(pen, function, **values)` into a figure of two functions, the broken one and the cure."""

    def decorate(draw: Callable[..., Verdict | None]) -> Callable[..., Explorer]:
        @following_edits
        def figure(broken: Code, cure: Code) -> Explorer:
            def draw_chosen(pen: Pen, code: str, **values: Any) -> None:
                if verdict := draw(pen, broken if code == "Broken" else cure, **values):
                    is_well, words, sentence = verdict
                    draw_verdict(pen, words, is_well)
                    pen.caption(f"{code}: {sentence}")

            choice = {"code": Choice("Code", ["Broken", "Fixed"])}
            return explore(draw_chosen, choice | dict(controls), presets=presets, height=height)

        return figure

    return decorate


def with_spare(move: Code) -> Code:
    """A cure that moves a body takes somewhere to keep fractions of a pixel. The broken code does not."""
    return partial(move, spare=Vector2(0, 0)) if "spare" in signature(move).parameters else move


def view(pen: Pen, *world: float) -> None:
    pen.view(world, x="", y="", x_ticks=False, y_ticks=False)


def draw_trail(pen: Pen, places: Sequence[Box], frame: int | None, name: str) -> int:
    """A body in one frame, with its path until then. Returns that frame."""
    frame = pen.step(frame, len(places) - 1)
    centers = [it.center for it in places[: frame + 1]]
    pen.box(places[0], "ghost")
    pen.path(centers, width=1.2)
    pen.dots(centers, "motion", size=2, key="one dot a frame")
    pen.box(places[frame], key=name)
    return frame
