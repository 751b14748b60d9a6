"""Write a call as Python that repeats it exactly, with whatever it must import."""

import inspect
import json
import math
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from lessons_lib.collision import Box
from lessons_lib.exercises.answers import written
from lessons_lib.levels.level import Level

SHORT_HOMES = "lessons_lib", "lessons_lib.collision", "lessons_lib.games.platformer"


class Unwritable(Exception):
    """A value, such as a lambda, that has no text to make it from."""


def pasteable_call(name: str, arguments: Sequence[Any]) -> str:
    imports: dict[str, set[str]] = {}
    texts = [_source(it, imports) for it in arguments]
    call = f"{name}({', '.join(texts)})"
    if len(call) > 72:
        call = f"{name}(\n" + "".join(f"    {text},\n" for text in texts) + ")"
    lines = [f"from {module} import {', '.join(sorted(names))}" for module, names in sorted(imports.items())]
    return "\n".join([*lines, call])


def _source(value: Any, imports: dict[str, set[str]]) -> str:
    def each(items: Any) -> str:
        return ", ".join(_source(it, imports) for it in items)

    def made_by(maker: Any, *given: Any, **options: Any) -> str:
        parts = [each(given), *(f"{name}={_source(it, imports)}" for name, it in options.items())]
        return f"{_imported(maker, imports)}({', '.join(filter(None, parts))})"

    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else f'float("{value}")'
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if value is None or isinstance(value, int):
        return repr(value)
    if type(value) in (list, tuple):
        return f"[{each(value)}]" if isinstance(value, list) else f"({each(value)}{',' * (len(value) == 1)})"
    if type(value) in (set, frozenset):
        return f"{type(value).__name__}([{each(value)}])"
    if type(value) is dict:
        return (
            "{"
            + ", ".join(f"{_source(key, imports)}: {_source(it, imports)}" for key, it in value.items())
            + "}"
        )
    if isinstance(value, Level):
        return made_by(Level, list(value.rows))
    if isinstance(value, np.ndarray):
        return made_by(np.array, value.tolist())
    if isinstance(value, Box | tuple):
        return made_by(type(value), *value)
    if isinstance(value, partial):
        return made_by(partial, value.func, *value.args, **value.keywords)
    if inspect.isroutine(value):
        return _imported(value, imports)
    # An exercise may count the work with a subclass of a dataclass. The learner wants the plain one.
    kind = next((it for it in type(value).__mro__ if "__dataclass_fields__" in vars(it)), type(value))
    return made_by(kind, **_parts(value))


def _parts(value: Any) -> dict[str, Any]:
    """What its class takes, where that differs from the default, if it has kept each under the same name."""
    try:
        parameters = inspect.signature(type(value)).parameters
        parts = {name: getattr(value, name) for name in parameters}
    except (ValueError, AttributeError):
        raise Unwritable(written(value)) from None
    defaults = {name: it.default for name, it in parameters.items()}
    return {
        name: it
        for name, it in parts.items()
        if not (type(it) is type(defaults[name]) and it == defaults[name])
    }


def _imported(thing: Any, imports: dict[str, set[str]]) -> str:
    name = thing.__name__
    homes = [
        it for it in (*SHORT_HOMES, thing.__module__) if vars(sys.modules.get(it, sys)).get(name) is thing
    ]
    if not homes:
        raise Unwritable(name)
    if homes[0] != "__main__":
        imports.setdefault(homes[0], set()).add(name)
    return str(name)
