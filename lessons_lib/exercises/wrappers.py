"""Watch an answer run, to see whether the course's own answer does its work. Marking uses this.

It sees through `getattr`, `eval` and tables of functions, which reading the code (`borrowing.py`) cannot.
"""

import copy
import inspect
import sys
from contextlib import suppress
from random import Random
from types import FrameType
from typing import Any

from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.exercise import Exercise, Function
from lessons_lib.explorer.watchdog import run_guarded
from lessons_lib.explorer.watchdog.call import LIBRARIES

SECONDS = 3.0
NEW_CASES = 10


def borrowed_while_running(function: Function, exercise: Exercise) -> str:
    """A sentence if `function` calls the right answer or a barred function, by whatever name or route."""
    answer = getattr(inspect.unwrap(exercise.answer), "__code__", None)
    # An answer that the library itself offers may also be at work inside something that is allowed.
    is_public = exercise.answer in vars(sys.modules["lessons_lib"]).values()
    found = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event != "call" or frame.f_back is None:
            return
        code, caller = frame.f_code, frame.f_back.f_code
        is_the_function = caller is call.__code__
        by_learner = is_the_function or not caller.co_filename.startswith(LIBRARIES)
        in_the_course = code.co_filename.startswith(LIBRARIES[0])
        is_borrowed_step = code.co_filename == f"<borrowed {exercise.name}>"
        if is_borrowed_step or (code is answer and (by_learner or not is_public)):
            found.append("It calls the course's own answer.")
        elif by_learner and in_the_course and (is_the_function or code.co_name in exercise.barred):
            found.append(f"It calls the library's `{code.co_name}`, which does the work for it.")

    cases = [case.arguments for case in exercise.cases]
    if exercise.random_case:  # unseeded, so that the answers cannot have been looked up and kept
        cases = [*(exercise.random_case(Random()) for _ in range(NEW_CASES)), *cases]

    def call(arguments: tuple[Any, ...]) -> Any:
        return function(*arguments)

    def run_cases() -> None:
        for arguments in copy.deepcopy(cases):
            sys.setprofile(watch)
            try:
                with suppress(Exception):
                    plain(call(arguments))  # which also runs a generator
            finally:
                sys.setprofile(None)
            if found:
                return

    run_guarded(run_cases, SECONDS)
    return found[0] if found else ""
