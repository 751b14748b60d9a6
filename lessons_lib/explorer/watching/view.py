"""`watch`: a figure that steps through one call of a function."""

import copy
import inspect
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from lessons_lib.explorer.controls import Choice, Steps
from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.explorer import Action, Explorer
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.watchdog import run_guarded
from lessons_lib.explorer.watchdog.ticks import traced_by
from lessons_lib.explorer.watching.listing import brief, listing, named, note_on
from lessons_lib.explorer.watching.recording import MOST_STEPS, Recorder, Step
from lessons_lib.explorer.watching.scene import Scene
from lessons_lib.explorer.watching.source import source_of

SECONDS = 2.0
HEIGHT, HEIGHT_OF_WORDS = 320, 130
BY_LINE, BY_TURN = "A line", "A turn of the loop"


@dataclass(frozen=True)
class Run:
    steps: list[Step]
    answer: Any
    ending: str  # in words


def record(function: Callable[..., Any], arguments: Sequence[Any]) -> Run:
    """The function gets copies of the arguments, so the caller's are left as they were."""
    recorder = Recorder(getattr(inspect.unwrap(function), "__code__", None))
    given = [
        copy.deepcopy(it) if isinstance(it, list | dict | set) or callable(it) else it for it in arguments
    ]

    def run() -> Any:
        with traced_by(recorder.trace):
            answer = function(*given)
            return list(islice(answer, MOST_STEPS)) if isinstance(answer, Iterator) else answer

    outcome = run_guarded(run, SECONDS)
    ending = (
        f"It returns {brief(outcome.value)}."
        if outcome.error is None
        else explain(outcome.error).splitlines()[0]
    )
    if recorder.is_full:
        ending = f"Only the first {len(recorder.steps):,} steps were kept. {ending}"
    return Run(recorder.steps, outcome.value, ending)


def turns_of(steps: Sequence[Step]) -> list[int]:
    """The first step, the last, and each one at the top of an outermost loop."""

    def nesting(step: Step) -> tuple[bool, int]:
        text = step.call.source.lines[step.number]
        return step.call.caller is not None, len(text) - len(text.lstrip())

    tops = {place: nesting(it) for place, it in enumerate(steps) if it.number in it.call.source.loops}
    outermost = min(tops.values(), default=None)
    return sorted({0, max(len(steps) - 1, 0), *(place for place, it in tops.items() if it == outermost)})


class Watch(Explorer):
    """Made by `watch`. `trace` has its steps.

    With a `cover`, it is only that picture and a button. Nothing is recorded until the reader presses it.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        arguments: Sequence[Any],
        cover: Callable[[Pen], bool] | None = None,
        call: str = "",
    ) -> None:
        self.function, self.arguments, self.call = function, tuple(arguments), call
        self._cover, self._is_open, self._lit = cover, cover is None, ""
        self._drawn_names: list[str] = []
        self._scene = Scene(dict(zip(_parameters(function, len(arguments)), arguments, strict=False)))
        self.inspector = self
        controls = {"step": Steps(default=None if cover is None else 0, per_second=4)}
        by = {"by": Choice("Step by", [BY_LINE, BY_TURN])} if _has_a_loop(function) else {}
        height = HEIGHT if cover or not self._scene.is_empty else HEIGHT_OF_WORDS
        if self._is_open:
            _ = self.run  # now, so that it has a time limit of its own
        super().__init__(self._draw_step, controls | by, {}, height, 3 * SECONDS)

    @cached_property
    def run(self) -> Run:
        return record(self.function, self.arguments)

    @property
    def trace(self) -> list[Step]:
        return self.run.steps

    @cached_property
    def _turns(self) -> list[int]:
        return turns_of(self.trace)

    def describe(self) -> dict[str, Any]:
        if not self._is_open:
            return {"buttons": {"open": "Step through this case"}, "call": self.call, "is_closed": True}
        steps = self.trace[: self._place(self._values) + 1]
        values = steps[-1].values if steps else {}
        given = next((it.values for it in steps if it.call is steps[-1].call), {})
        news = [name for name, it in values.items() if name not in given or it is not given[name]]
        rest = named(values, [name for name in news if name not in self._drawn_names])
        return {"functions": listing(steps), "drawn": self._drawn_names, "rest": rest, "call": self.call}

    def inspect(self, action: Action) -> None:
        self._is_open, self._lit = True, action.get("at", "")

    def _inherit(self, earlier: Explorer) -> None:
        """A new run has other steps, so it keeps only whether the reader had opened it."""
        self._is_open |= isinstance(earlier, Watch) and earlier._is_open

    def _take(self, changes: Mapping[str, Any], stroke: int | None = None) -> bool:
        """A change between lines and turns keeps the reader's place."""
        before = self._values
        if (
            changes.get("by", before.get("by")) != before.get("by")
            and "step" not in changes
            and before["step"]
        ):
            place = self._place(before)
            changes = {
                **changes,
                "step": bisect_left(self._turns, place) if changes["by"] == BY_TURN else place,
            }
        self._is_open |= not self.shows(changes)
        return super()._take(changes, stroke)

    def _places(self, values: Mapping[str, Any]) -> Sequence[int]:
        return self._turns if values.get("by") == BY_TURN else range(max(len(self.trace), 1))

    def _place(self, values: Mapping[str, Any]) -> int:
        places = self._places(values)
        return places[-1 if values["step"] is None else min(values["step"], len(places) - 1)]

    def _draw_step(self, pen: Pen, **values: Any) -> None:
        is_covered = bool(self._cover and self._cover(pen))
        scenes = [it for it in pen.panels if it.is_scene]
        if not is_covered and not self._scene.is_empty:
            self._scene.open(pen, [it.values for it in self.trace[:200]] if self._is_open else [])
            scenes = pen.panels[-1:]
        pen.panels += scenes[:1]  # which makes it the one to draw on
        shown = {} if is_covered else dict(self._scene.arguments)
        if self._is_open and self.trace:
            pen.step(values["step"], len(self._places(values)) - 1)
            shown = self._say_step(pen, self._place(values), is_covered)
        elif self._is_open:
            pen.caption(f"None of your lines ran. {self.run.ending}")
        self._drawn_names = self._scene.draw(pen, shown, self._lit) if scenes else []
        if not pen.panels:
            pen.chart((0, 1), (4, -1), x_ticks=False, y_ticks=False)
            words = [named(shown, [name]) for name in shown][-8:]
            pen.write_all(
                [(0.02 + place // 4 / 2, place % 4) for place in range(len(words))], words, align=0, size=14
            )

    def _since_last_turn(self, place: int) -> str:
        """The first few single values that the turn has changed. The collections are in the picture."""
        before, now = (self.trace[it].values for it in (self._turns[self._turns.index(place) - 1], place))
        changed = [name for name, it in now.items() if name != "_" and it is not before.get(name)]
        return named(now, [name for name in changed if not isinstance(now[name], list | set | dict)][:2])

    def _say_step(self, pen: Pen, place: int, is_covered: bool) -> dict[str, Any]:
        """Returns the values to draw: the function's own, and those of the one that called it."""
        step = self.trace[place]
        pen.said.clear()
        note = note_on(step) if step.was_true is None else f"the test is {step.was_true}"
        if self._values.get("by") == BY_TURN and place and (since := self._since_last_turn(place)):
            note = f"after this turn, {since}"
        is_last = place == len(self.trace) - 1
        ending = f". {self.run.ending}" if is_last else f": {note.replace('→', 'it gives')}." if note else "."
        pen.caption(f"Line {step.number} of {step.call.code.co_name}{ending}")
        values = dict(step.waiting[1]) if step.waiting else {}
        values |= {
            name: it for name, it in step.values.items() if not any(it is old for old in values.values())
        }
        given = next((it.values for it in self.trace if it.call.caller is None), {})
        return {
            name: it
            for name, it in values.items()
            if not (is_covered and it is given.get(name) and name != self._lit)
        }


def _parameters(function: Callable[..., Any], count: int) -> list[str]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    names = list(code.co_varnames[inspect.ismethod(function) : code.co_argcount]) if code else []
    return names + [f"argument {number + 1}" for number in range(len(names), count)]


def _has_a_loop(function: Callable[..., Any]) -> bool:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return bool(code and source_of(code).loops)


def watch(function: Callable[..., Any], *arguments: Any) -> Watch:
    """Step through `function(*arguments)`, and see its values. Put this on the last line of a cell."""
    if not callable(function):
        how = "Write its name, and then its arguments, as in watch(first_hit, start, motion, box)"
        raise ValueError(f"watch needs the function itself, not {brief(function)}. {how}")
    return Watch(function, arguments)
