"""Read a learner's answer generously, compare it with another, and write it down."""

import dataclasses
import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import repeat
from numbers import Integral, Real
from typing import Any

import numpy as np

from lessons_lib.collision.box import Box, names_its_sides, sides_of
from lessons_lib.collision.vector import Vec
from lessons_lib.levels.level import Level

CLOSE = 1e-6
LONGEST = 300


def plain(value: Any) -> Any:
    """Numbers as Python's own, and any sequence, array or record as a tuple."""
    if value is None or type(value) in (int, float, bool, str):  # most values, and the tests below are slow
        return value
    if type(value) in (tuple, list, Vec):
        return tuple(map(plain, value))
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool | str | Level):
        return value
    if isinstance(value, Real | Decimal):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(map(plain, value))
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return tuple(plain(getattr(value, part.name)) for part in dataclasses.fields(value))
    if names_its_sides(value) and not isinstance(value, type):
        return tuple(map(plain, sides_of(value)))
    if isinstance(value, Iterator) or (hasattr(value, "__len__") and hasattr(value, "__iter__")):
        return tuple(map(plain, value))
    return value


def shaped_like(answer: Any, example: Any) -> bool:
    """Whether a plain answer is the same kind of thing as `example`. A list there may have any length."""
    if example is None or answer is None:
        return answer is example
    if type(answer) is type(example) and type(answer) in (float, int, bool):  # most, and the rest is slow
        return True
    if type(example) is tuple:
        return _parts_shaped_like(answer, example)
    if isinstance(example, bool | np.bool_):
        return isinstance(answer, int) and answer in (0, 1)
    if isinstance(example, Real):
        return isinstance(answer, int | float) and not isinstance(answer, bool)
    if isinstance(example, list | set | frozenset):
        kinds = tuple if isinstance(example, list) else tuple | frozenset
        return isinstance(answer, kinds) and all(any(shaped_like(a, e) for e in example) for a in answer)
    if isinstance(example, Mapping):
        return isinstance(answer, dict)
    if isinstance(parts := example if isinstance(example, tuple) else plain(example), tuple):
        return _parts_shaped_like(answer, parts)
    return isinstance(answer, type(example))


def _parts_shaped_like(answer: Any, parts: tuple[Any, ...]) -> bool:
    return isinstance(answer, tuple) and len(answer) == len(parts) and all(map(shaped_like, answer, parts))


def shape_problem(answer: Any, returns: str) -> str:
    """What to say of a plain answer that is the wrong kind of thing. `returns` names the right kind."""
    if answer is None:
        return f"It returned nothing. Does every way through it end in `return`, with {returns}?"
    if isinstance(answer, tuple):
        kind = f"a list, tuple or array of {len(answer)} {'item' if len(answer) == 1 else 'items'}"
    else:
        kind = f"the text {written(answer)}" if isinstance(answer, str) else written(answer)
    return f"It returned {kind}. It should return {returns}."


def close(answer: Any, right: Any, within: float = CLOSE) -> bool:
    """Whether two answers are the same, apart from rounding and the kind of sequence."""
    return _close(plain(answer), plain(right), within)


def _close(answer: Any, right: Any, within: float) -> bool:
    if isinstance(right, frozenset):
        return isinstance(answer, tuple | frozenset) and _same_items(frozenset(answer), right, within)
    if isinstance(right, tuple):
        return (
            isinstance(answer, tuple)
            and len(answer) == len(right)
            and all(map(_close, answer, right, repeat(within)))
        )
    if isinstance(right, dict):
        if not isinstance(answer, dict) or len(answer) != len(right):
            return False
        if answer.keys() == right.keys():
            return all(_close(answer[key], right[key], within) for key in right)
        return all(any(_close(a, r, within) for a in answer.items()) for r in right.items())
    if isinstance(right, int | float) and isinstance(answer, int | float):
        return (
            abs(answer) < 1e300
            and math.isclose(answer, right, rel_tol=within, abs_tol=within)
            or answer == right
        )
    return bool(answer == right)


def _same_items(answer: frozenset[Any], right: frozenset[Any], within: float) -> bool:
    has_all = all(any(_close(a, r, within) for a in answer) for r in right - answer)
    return has_all and all(any(_close(a, r, within) for r in right) for a in answer - right)


def written(value: Any, *, exact: bool = False) -> str:
    """Numbers are rounded to seven digits, unless `exact` asks for all that they need."""
    text = _written(value, exact)
    return text if len(text) <= LONGEST else text[:LONGEST] + " ..."


def as_written(value: Any) -> Any:
    """With its numbers rounded as `written` shows them. If that changes none, it is the same object."""
    if isinstance(value, float):
        return value if (rounded := float(written(value))) == value else rounded
    if not isinstance(value, Box | tuple | list | dict):
        return value
    items = list(value.values() if isinstance(value, dict) else value)
    new = list(map(as_written, items))
    if all(a is b for a, b in zip(items, new, strict=True)):
        return value
    if isinstance(value, dict):
        return dict(zip(value, new, strict=True))
    kind: Any = type(value)
    return kind(new) if kind in (list, tuple) else kind(*new)


def _written(value: Any, exact: bool) -> str:
    def each(items: Iterable[Any]) -> list[str]:
        return [_written(item, exact) for item in items]

    if isinstance(value, Level):
        return f"<a level of {value.width} x {value.height}>"
    if isinstance(value, Box):
        return f"Box({', '.join(each(map(float, value)))})"
    if isinstance(value, float):
        short = f"{value:z.7g}"
        return repr(float(value)) if exact and float(short) != value else short
    if isinstance(value, dict):
        return "{" + ", ".join(map(": ".join, map(each, value.items()))) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(each(value))) + "}" if value else "set()"
    if isinstance(value, tuple | list):
        items = ", ".join(each(value[:LONGEST]))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if callable(value):
        return str(getattr(value, "__name__", "a function"))
    if isinstance(value, int) and abs(value) > 1e100:  # Python refuses to write the very longest
        return "a huge number"
    return repr(value) if dataclasses.is_dataclass(value) else reprlib.repr(value)
