"""A recorded run as lines of code, each with its values in a few words. browser/listing.js shows it."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from lessons_lib.collision import Box
from lessons_lib.explorer.watching.recording import NOTHING, Call, Step
from lessons_lib.levels.level import Level

LONGEST_VALUE, MOST_ITEMS = 60, 4
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}


def brief(value: Any, depth: int = 3) -> str:
    text = _brief(value, depth)
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 1]}…"


def _brief(value: Any, depth: int) -> str:
    """It calls no `__repr__` of the learner's, which might fail or never end."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist() if value.size <= 100 else f"an array of {value.shape}"
    if value is None or isinstance(value, bool | str | range):
        return repr(value)
    if isinstance(value, Real):
        return "a huge number" if isinstance(value, int) and abs(value) > 1e100 else f"{float(value):z.6g}"
    if isinstance(value, Level):
        return f"a level of {value.width} x {value.height}"
    if callable(value):
        return str(getattr(value, "__name__", "a function"))
    if brackets := next((it for kind, it in BRACKETS.items() if isinstance(value, kind)), ""):
        return _items(value, brackets, depth)
    if type(value).__module__.startswith("lessons_lib"):
        return f"Box{_brief(tuple(value), 1)}" if isinstance(value, Box) else repr(value)
    parts = {name: it for name, it in getattr(value, "__dict__", {}).items() if name[0] != "_"}
    inside = ", ".join(f"{name}={_brief(it, depth - 1)}" for name, it in parts.items()) if depth > 1 else "…"
    return f"{type(value).__name__}({inside})"


def _items(value: Any, brackets: str, depth: int) -> str:
    if not depth:
        return "…"
    if isinstance(value, set | frozenset) and not value:
        return "set()"
    shown = list(islice(value, MOST_ITEMS if len(value) <= MOST_ITEMS else 2))
    items = [_brief(it, depth - 1) for it in shown]
    if isinstance(value, dict):
        items = [f"{key}: {_brief(value[it], depth - 1)}" for key, it in zip(items, shown, strict=True)]
    more = len(value) > len(shown)
    return f"{f'{len(value)} items: ' * more}{brackets[0]}{', '.join(items + ['…'] * more)}{brackets[1]}"


def named(values: Mapping[str, Any], names: Iterable[str]) -> str:
    return ", ".join(f"{name} = {brief(values[name])}" for name in names if name != "_")


def note_on(step: Step) -> str:
    parts = ["" if step.was_true is None else str(step.was_true), named(step.values, step.changed)]
    if step.returned is not NOTHING:
        parts.append(f"→ {brief(step.returned)}")
    return " ".join(filter(None, parts))


def listing(steps: Sequence[Step], *, is_whole_run: bool = False) -> list[dict[str, Any]]:
    """Each function that these steps have reached, as the last step leaves it.

    A line is "now", "waiting" for a helper, "ran" or "not run". In a whole run, the `return` is "taken".
    """
    latest: dict[Call, dict[int, Step]] = {}
    for step in steps:
        latest.setdefault(step.call, {})[step.number] = step
    calls: dict[CodeType, list[Call]] = {}
    for call in latest:
        earlier = calls.setdefault(call.code, [])
        calls[call.code] = [*earlier, call] if earlier and earlier[0].root is call.root else [call]
    now = None if is_whole_run or not steps else steps[-1]
    functions: list[dict[str, Any]] = []
    for code, its_calls in sorted(calls.items(), key=lambda it: it[1][0].caller is not None):
        is_running = now is not None and now.call.code is code
        shown = (
            its_calls
            if len(its_calls) == 2 and not is_running
            else [now.call if now and is_running else its_calls[-1]]
        )
        lines = _lines(shown[0], [latest[it] for it in shown], now)
        # A page finds a live run's editor by the file. A saved picture must not name one.
        functions.append({"lines": lines} | ({"file": code.co_filename} if is_whole_run else {}))
    return functions


def _lines(call: Call, runs: Sequence[Mapping[int, Step]], now: Step | None) -> list[dict[str, Any]]:
    """A helper that was called twice, as for x and for y, shows both calls."""
    source, lines = call.source, []
    for number in source.lines or sorted(runs[0]):
        start = source.starts.get(number, number)
        steps = [run[start] for run in runs if start in run]
        state = "ran" if steps or number not in source.starts else "not run"
        if now and now.call is call and start == now.number:
            state = "now"
        elif now and now.waiting and now.call.caller is call and start == now.waiting[0]:
            state = "waiting"
        elif not now and start in source.returns and steps:
            state = "taken"
        notes = dict.fromkeys(map(note_on, steps)) if source.starts.get(number + 1) != start else {}
        text = source.lines.get(number, source.text(number))
        lines.append(
            {"number": number, "text": text, "state": state, "note": "  |  ".join(filter(None, notes))}
        )
    return lines
