"""Name the cause of a wrong answer, but only when the function behaves as that mistake does."""

import copy
from collections.abc import Sequence
from typing import Any

from lessons_lib.exercises.answers import close, plain
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.explorer.watchdog import run_guarded

SECONDS = 3.0  # for one function, on all the cases
RIGHT, RAISED = object(), object()


def is_right(exercise: Exercise, case: Case, yours: Any, right: Any) -> bool:
    if close(yours, right):
        return True
    if exercise.agrees is None:
        return False
    try:
        return bool(exercise.agrees(yours, right, *case.arguments))
    except Exception:
        # An answer such as NaN is simply wrong. If the right answer raises too, the exercise is at fault.
        exercise.agrees(plain(right), right, *case.arguments)
        return False


def matching_mistake(function: Function, exercise: Exercise, cases: Sequence[Case]) -> str:
    """The sentence of the mistake that is right where `function` is, and wrong in just the same way."""
    if not exercise.mistakes:
        return ""
    rights = [exercise.right_for(case) for case in cases]

    def behaviour(candidate: Function) -> list[Any] | None:
        answers = run_guarded(lambda: [_answer(candidate, case) for case in cases], SECONDS).value
        return answers and [
            RIGHT if answer is not RAISED and is_right(exercise, case, answer, right) else answer
            for answer, case, right in zip(answers, cases, rights, strict=True)
        ]

    yours = behaviour(function)
    for mistake, said in exercise.mistakes.items() if yours else ():
        its = behaviour(mistake)
        if close(its, yours) or close(yours, its):  # either may give a set where the other gives a list
            return said
    return ""


def _answer(function: Function, case: Case) -> Any:
    try:
        return plain(function(*copy.deepcopy(case.arguments)))
    except Exception:
        return RAISED
