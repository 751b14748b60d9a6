"""`check`: grade a learner's function, and show what came of it."""

import copy
import difflib
import functools
from dataclasses import replace
from typing import Any

from lessons_lib.exercises.answers import plain, written
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.exercise import Exercise, Function
from lessons_lib.exercises.grading import Result, grade
from lessons_lib.exercises.report import drawing, words
from lessons_lib.explorer.host import current_host


def check(function: Function, exercise: Exercise | str | None = None) -> Result:
    """Try `function` on an exercise: by default, the course's exercise of the function's own name."""
    current_host().begin_run()  # an explorer that an earlier, right answer earned is closed
    name = exercise if isinstance(exercise, str) else getattr(function, "__name__", "Your function")
    found = exercise if isinstance(exercise, Exercise) else course_exercises().get(name)
    if not callable(function):
        how = "Write its name with no brackets after it, as in `check(my_function)`."
        result = Result(name, "error", f"`check` needs the function itself, not {written(function)}. {how}")
    elif found is None:
        nearest = difflib.get_close_matches(name, course_exercises(), n=3, cutoff=0)
        names = ", ".join(f"`{near}`" for near in nearest)
        result = Result(name, "error", f"No exercise has this name. The nearest names are {names}.")
    else:
        result = grade(function, found)
        current_host().note_example(function, found.cases[0].arguments)
    return _shown(result, found, function)


def _shown(result: Result, exercise: Exercise | None, function: Function) -> Result:
    host = current_host()
    host.say(*words(result, exercise))
    if not host.has_page:
        return result
    reward = exercise.reward if exercise and result.passed else None
    if figure := reward(with_plain_answers(function)) if reward else drawing(result, exercise):
        host.show_verdict_figure(figure)
    return replace(result, figure=figure)


def with_plain_answers(function: Function) -> Function:
    """So that a figure takes any answer that `check` does."""

    @functools.wraps(function)
    def wrapped(*arguments: Any) -> Any:
        return plain(function(*map(copy.copy, arguments)))

    return wrapped
