"""The half of `lessons mark` that lives in a student's kernel, beside their functions."""

import ast
import json
import sys
from contextlib import suppress
from typing import Any

from lessons_lib.course.notebook_files import syntax_tree
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.exercise import Exercise
from lessons_lib.exercises.grading import grade
from lessons_lib.exercises.report import facts

MOST_MEMORY = 2 * 2**30

_exercises: dict[str, Exercise] = {}
_graded: dict[str, object] = {}
_marks: dict[str, tuple[str, str]] = {}


def begin(tasks: list[tuple[str, str, tuple[str, ...]]]) -> None:
    """Find each exercise before the student's code runs. A teacher's own comes from the teacher's cells."""
    for function, expression, setup in tasks:
        names: dict[str, Any] = {"__name__": "__main__"}
        for source in setup:
            exec(compile(syntax_tree(source), "<the lesson>", "exec"), names)
        found = eval(expression, names) if setup else ast.literal_eval(expression)
        if not isinstance(found, Exercise) and found not in course_exercises():
            raise ValueError(f"the course has no exercise called {found!r}")
        _exercises[function] = found if isinstance(found, Exercise) else course_exercises()[found]
    _students_names().update(exit=sys.exit, quit=sys.exit)  # IPython's own would end the kernel
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def mark(*, misses_again: bool = False) -> str:
    """Grade each answer that is new since the last call. Returns JSON: [status, diagnosis] by name."""
    for name, exercise in _exercises.items():
        function = _students_names().get(name)
        if not callable(function) or (getattr(function, "__module__", "") or "").startswith("lessons_lib"):
            continue
        missed = name not in _marks or _marks[name][0] != "passed"
        if function is _graded.get(name) and not (missed and misses_again):
            continue
        _graded[name] = function
        result = grade(function, exercise)
        case = [f"Case: {result.case.name}."] if result.case else []
        shown = [f"{label}: {value}." for label, value in facts(result, exercise)[:3]]
        _marks[name] = result.status, " ".join([result.message, *case, *shown])
    return json.dumps(_marks)


def _students_names() -> dict[str, Any]:
    return vars(sys.modules["__main__"])
