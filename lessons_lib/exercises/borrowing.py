"""Find a barred function that an answer uses: by name, under another name, or through a helper.

This reads the code, so it sees built-ins and branches that no case reaches, which watching a run
(`wrappers.py`) cannot.
"""

import dis
import functools
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from lessons_lib.exercises.exercise import Exercise
from lessons_lib.explorer.watchdog.call import LIBRARIES

LOOKUPS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"}  # not a local variable


def borrowed(answer: Any, exercise: Exercise) -> str:
    """A sentence about the first barred function that `answer` can reach, or nothing."""
    barred = exercise.barred
    is_the_courses = str(getattr(exercise.answer, "__module__", "")).startswith("lessons_lib")
    right_answer = exercise.answer if is_the_courses else None
    waiting: list[tuple[Any, str]] = [(answer, "")] if barred else []
    seen: dict[int, Any] = {}
    while waiting:
        thing, helper = waiting.pop(0)
        if id(thing) in seen:
            continue
        seen[id(thing)] = thing
        for name, used in _uses(thing):
            if used is right_answer and used is not answer and used is not None:
                return "It calls the course's own answer. Here, try it without."
            aliased = getattr(used, "__name__", "") if callable(used) and used is not answer else ""
            names = exercise.without if _is_own(used) else barred
            if used is not answer and (found := next((it for it in (name, aliased) if it in names), "")):
                through = f", through `{helper}`" if helper else ""
                return f"It uses `{found}`{through}, which does the work for you. Here, try it without."
            waiting.append((used, helper or (name if callable(used) else "")))
    return ""


def _is_own(thing: Any) -> bool:
    """Whether this is a function or a plain value that the learner made."""
    code = getattr(inspect.unwrap(thing), "__code__", None) if callable(thing) else None
    return not code.co_filename.startswith(LIBRARIES) if code else thing is not None and not callable(thing)


def stub_used_by(answer: Any) -> str:
    """The name of a function that `answer` can reach and that is still only `return ...`, or nothing."""
    reached = [answer]
    for thing in reached:
        for _, used in _uses(thing):
            if isinstance(used, FunctionType) and used not in reached:
                code = used.__code__
                if ... in code.co_consts and code.co_code == _stub.__code__.co_code:
                    return used.__name__
                reached.append(used)
    return ""


def _stub() -> Any:
    return ...


def _uses(thing: Any) -> Iterator[tuple[str, Any]]:
    """Each name that the learner's `thing` mentions, with its value if that can be known."""
    if isinstance(thing, functools.partial):
        yield from (("", it) for it in (thing.func, *thing.args, *thing.keywords.values()))
    elif inspect.ismethod(thing):
        yield "", thing.__func__
    elif isinstance(thing, FunctionType) and not thing.__code__.co_filename.startswith(LIBRARIES):
        yield from _mentions(thing)
    elif callable(thing) and hasattr(thing, "__wrapped__"):
        yield "", thing.__wrapped__
    elif (kind := thing if isinstance(thing, type) else type(thing)).__module__ == "__main__":
        yield from (("", member) for member in vars(kind).values())


def _mentions(function: FunctionType) -> Iterator[tuple[str, Any]]:
    steps = list(_lookups(function.__code__))
    for step in steps:
        value = function.__globals__.get(step.argval) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") else None
        yield step.argval, value
        if inspect.ismodule(value):  # the learner's own module, as in mine.helper
            yield from (("", vars(value).get(it.argval)) for it in steps)
    for default in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
        yield "", default
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it has no value yet
            yield "", cell.cell_contents


def _lookups(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname in LOOKUPS)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _lookups(inner)
