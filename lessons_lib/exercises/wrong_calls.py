"""Catch a project's step as it gives a wrong answer in play, and step through that very call."""

import copy
import functools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lessons_lib.exercises.answers import plain, written
from lessons_lib.exercises.diagnosis import is_right
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.pasting import Unwritable, pasteable_call
from lessons_lib.explorer.watching.listing import listing
from lessons_lib.explorer.watching.recording import Step
from lessons_lib.explorer.watching.view import record


@dataclass(frozen=True)
class WrongCall:
    name: str
    function: Function
    arguments: tuple[Any, ...]
    words: str


class WrongCalls:
    """The inspector of a project's game, while some step does not pass."""

    def __init__(self) -> None:
        self._found: WrongCall | None = None
        self._is_waiting = False
        self._steps: list[Step] = []
        self._place = 0

    @property
    def holds_the_game(self) -> bool:
        return self._is_waiting and self._found is not None

    def watched(self, function: Function, step: Exercise) -> Function:
        @functools.wraps(function)
        def run(*arguments: Any) -> Any:
            if self._found:
                return function(*arguments)
            given = tuple(copy.deepcopy(it) if isinstance(it, list | dict | set) else it for it in arguments)
            answer = function(*arguments)
            with suppress(Exception):  # a broken game may ask for what no right answer is ever asked for
                yours, right = plain(answer), step.right_for(case := Case("in play", given))
                if not is_right(step, case, yours, right):
                    words = f"{step.name} gave {written(yours)}, and the right answer is {written(right)}."
                    self._found = WrongCall(step.name, function, given, words)
                    if self._is_waiting:
                        self._open(self._found)
            return answer

        return run

    def describe(self) -> dict[str, Any]:
        if not self._found:
            words = "Play on. The game will stop at the first wrong answer." if self._is_waiting else ""
            return {"buttons": {} if self._is_waiting else {"wait": "Stop at a wrong answer"}, "words": words}
        if not self._steps:
            buttons = {"open": "Step through that call", "wait": "Stop at a wrong answer"}
            return {"buttons": buttons, "words": f"In this game, {self._found.words}"}
        call = ""
        with suppress(Unwritable):
            call = pasteable_call(self._found.name, self._found.arguments)
        buttons = {"back": "‹ Line before", "next": "Next line ›", "close": "Back to the game"}
        functions = listing(self._steps[: self._place + 1])
        return {"buttons": buttons, "words": self._found.words, "functions": functions, "call": call}

    def inspect(self, action: Mapping[str, Any]) -> None:
        if action["name"] == "wait":
            self._found, self._is_waiting = None, True
        elif action["name"] == "open" and self._found:
            self._open(self._found)
        elif action["name"] == "close":
            self._steps, self._is_waiting = [], False
        elif way := {"back": -1, "next": 1}.get(action["name"]):
            self._place = min(max(self._place + way, 0), len(self._steps) - 1)

    def _open(self, call: WrongCall) -> None:
        self._steps = record(call.function, call.arguments).steps
        self._place = len(self._steps) - 1
