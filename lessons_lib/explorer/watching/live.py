"""While the reader drags a figure, the values inside the code of theirs that it calls."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lessons_lib.explorer.watchdog.ticks import traced_by
from lessons_lib.explorer.watching.listing import listing
from lessons_lib.explorer.watching.recording import Recorder, Step

calls_noted = 0


def note_call() -> None:
    """For whatever calls a learner's function from a figure, so that the figure knows to offer its values."""
    global calls_noted
    calls_noted += 1


class LiveValues:
    """Nothing is recorded until the reader turns it on."""

    def __init__(self) -> None:
        self.is_offered = self.is_on = False
        self._steps: list[Step] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        before = calls_noted
        if self.is_on:
            recorder = Recorder(first_calls_only=True)
            try:
                with traced_by(recorder.trace):
                    yield
            finally:
                self._steps = recorder.steps or self._steps  # a figure may remember an answer
        else:
            try:
                yield
            finally:
                self.is_offered |= calls_noted != before

    def describe(self) -> dict[str, Any] | None:
        if not self.is_offered:
            return None
        button = {"values": "Hide my code's values" if self.is_on else "Show my code's values"}
        functions = listing(self._steps, is_whole_run=True) if self.is_on else []
        words = "Change the scene, so that your code runs again." if self.is_on and not functions else ""
        return {"buttons": button, "functions": functions, "words": words, "is_live": True}

    def inspect(self, action: Mapping[str, Any]) -> None:
        self.is_on = not self.is_on
