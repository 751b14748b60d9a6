"""Play a learner's program for a moment, without its window, so that no broken file goes home."""

import re
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from lessons_lib.exercises.build import Build
from lessons_lib.exercises.exercise import Exercise
from lessons_lib.exercises.grading import named_cases_passed
from lessons_lib.exercises.sources import define
from lessons_lib.exercises.take_home import Program
from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.watchdog import run_guarded

SECONDS = 20


def try_out(play: Callable[[Any], None], program: Program, steps: Sequence[Exercise], build: Build) -> None:
    names: dict[str, Any] = {"__name__": "__main__"}

    def run() -> None:
        define(program.before_window, "<your file>", names)
        game = names | {old: names[new] for old, new in program.renamed.items() if new in names}
        play(SimpleNamespace(**game))

    if (error := run_guarded(run, SECONDS).error) is not None:
        problem = re.sub(r", at line \d+ of its cell", "", explain(error))  # that line is the file's
        wrong = ", ".join(build.steps_that_are("wrong"))
        advice = f"\nLook first at what is not passing yet: {wrong}." if wrong else ""
        raise ValueError(f"No file was made, because the game stops in its first seconds. {problem}{advice}")
    for step in (it for it in steps if build.states[it.name] == "passed"):
        if named_cases_passed(names[step.name], step) < len(step.cases):
            raise ValueError(
                f"No file was made, because `{step.name}` passes here, but not in the file. A value that it "
                "uses was changed in a way that cannot be copied. Make that value in one statement, "
                "with `=`, and try again"
            )
