"""Copies of a running function's values. What a line has left alone is shared with the step before."""

from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np

UNCHANGING = {int, float, bool, str, bytes, complex, range, frozenset, type(None)}
DEEPEST = 4
COMPARED_AT_ONCE = 40  # items that cost as much to compare as one costs to copy


class Copier:
    """It calls none of the learner's methods on purpose, so that watching changes nothing."""

    def __init__(self) -> None:
        self.work = 0  # items gone through so far
        # By id. Each holds the original too, so that no other value can get that id.
        self._fixed: dict[int, Any] = {}
        self._earlier: dict[int, tuple[Any, Any, bool]] = {}

    def copy(self, value: Any, depth: int = DEEPEST) -> Any:
        kind = type(value)
        if kind in UNCHANGING or id(value) in self._fixed or not depth:
            return value
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, list | tuple | set | deque | dict):
            return self._container(value, depth)
        if callable(value) or kind.__module__.startswith(("lessons_lib", "numpy", "threading")):
            self._fixed[id(value)] = value
            return value
        return self._object(value, depth)

    def _array(self, array: Any) -> Any:
        self.work += 1 + array.size // COMPARED_AT_ONCE
        _, earlier, _ = self._earlier.get(id(array), (None, None, False))
        if earlier is None or earlier.tobytes() != array.tobytes():
            self._earlier[id(array)] = array, (earlier := array.copy()), True
        return earlier

    def _container(self, value: Any, depth: int) -> Any:
        _, earlier, is_flat = self._earlier.get(id(value), (None, None, False))
        if is_flat:
            self.work += len(value) // COMPARED_AT_ONCE
            with suppress(Exception):  # it may hold an array by now
                if earlier == value:
                    return earlier
        items = list(value.values() if isinstance(value, dict) else value)
        fixed = self._fixed
        copies = [
            it if id(it) in fixed or type(it) in UNCHANGING else self.copy(it, depth - 1) for it in items
        ]
        self.work += 1 + len(items)
        is_flat = _all_same(copies, items)
        if is_flat and isinstance(value, tuple):
            fixed[id(value)] = value
            return value
        if not is_flat and earlier is not None and not isinstance(earlier, set):
            kept = list(earlier.values() if isinstance(earlier, dict) else earlier)
            if _all_same(copies, kept):
                return earlier
        self._earlier[id(value)] = value, (copy := _rebuilt(value, copies)), is_flat
        return copy

    def _object(self, value: Any, depth: int) -> Any:
        try:
            copy, parts = object.__new__(type(value)), self.copy(vars(value), depth)
        except TypeError:  # a module, an iterator, or something else that is not made of attributes
            return value
        _, earlier, _ = self._earlier.get(id(value), (None, None, False))
        if earlier is not None and _all_same(list(vars(earlier).values()), list(parts.values())):
            return earlier
        vars(copy).update(parts)
        self._earlier[id(value)] = value, copy, False
        return copy


def _all_same(these: list[Any], those: list[Any]) -> bool:
    return list(map(id, these)) == list(map(id, those))


def _rebuilt(value: Any, items: list[Any]) -> Any:
    if isinstance(value, dict):
        return dict(zip(value, items, strict=True))
    if isinstance(value, tuple):
        return tuple.__new__(type(value), items)
    return next(kind for kind in (list, set, deque) if isinstance(value, kind))(items)
