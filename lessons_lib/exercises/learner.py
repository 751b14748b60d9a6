"""Call a learner's function from a figure, and say plainly when its answer is the wrong kind of thing."""

import functools
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any

from lessons_lib.exercises.answers import plain, shape_problem, shaped_like, written
from lessons_lib.explorer.explaining import NOT_THEIRS, UnusableAnswer
from lessons_lib.explorer.host import current_host
from lessons_lib.explorer.watching.live import note_call


def expecting(function: Callable[..., Any], returns: str, *examples: Any) -> Callable[..., Any]:
    """`function`, giving plain answers that are shaped like one of `examples`. `returns` says that in words.

    For example: `expecting(first_hit, "a time t, or None for a miss", 0.5, None)`.
    """

    code = getattr(inspect.unwrap(function), "__code__", None)
    is_theirs = code is not None and not code.co_filename.startswith(NOT_THEIRS)
    is_new = True

    @functools.wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        nonlocal is_new
        if is_theirs:
            note_call()
        if is_theirs and is_new:
            is_new = False
            current_host().note_example(function, arguments)
        answer = plain(function(*arguments, **options))
        require_shape(answer, function, returns, examples)
        return answer

    return checked


def expecting_a_time(function: Callable[..., Any]) -> Callable[..., Any]:
    return expecting(function, "a time t, or None for a miss", 0.5, None)


def require_shape(answer: Any, function: Callable[..., Any], returns: str, examples: Sequence[Any]) -> None:
    for example in examples:
        if shaped_like(answer, example):
            break
    else:
        raise UnusableAnswer(shape_problem(answer, returns), inspect.unwrap(function))
    if _holds_nan(answer):
        problem = f"It returned {written(answer)} (nan is 'not a number'). It should return {returns}."
        raise UnusableAnswer(problem, inspect.unwrap(function))


def _holds_nan(answer: Any) -> bool:
    if isinstance(answer, float):
        return math.isnan(answer)
    return isinstance(answer, tuple) and any(map(_holds_nan, answer))
