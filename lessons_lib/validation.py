"""Turn an argument into plain numbers, or say what is wrong with it."""

import math
import reprlib
from collections.abc import Callable
from typing import Any

Progress = Callable[[int], object]  # given the expansions so far
TEXT = str, bytes  # which `float` would accept


def finite(name: str, value: Any) -> float:
    try:
        number = math.nan if isinstance(value, TEXT) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{name} must be a finite number, not {reprlib.repr(value)}")
    return number


def not_negative(name: str, value: Any) -> float:
    number = finite(name, value)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return number


def positive(name: str, value: Any) -> float:
    number = finite(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be more than 0, not {value}")
    return number


def whole(name: str, value: Any, least: int | None = None) -> int:
    number = finite(name, value)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, not {value}")
    if least is not None and number < least:
        raise ValueError(f"{name} must be {least} or more, not {value}")
    return int(number)


def pair(name: str, value: Any) -> tuple[float, float]:
    try:
        x, y = value
        return finite(name, x), finite(name, y)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be two finite numbers, (x, y), not {reprlib.repr(value)}") from None


def as_progress(value: Progress | None) -> Progress | None:
    if value is not None and not callable(value):
        raise ValueError(f"progress must be a function, progress(expansions), not {reprlib.repr(value)}")
    return value
