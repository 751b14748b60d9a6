"""What the page's editor can offer after a name or a dot, and what a function takes."""

import builtins
import inspect
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Any


def completions(before_dot: str, names: Mapping[str, Any]) -> list[dict[str, str]]:
    """The attributes of `before_dot`, such as "box" or "box.center". If that is empty, all the names."""
    if not before_dot:
        return [described(name, it) for name, it in names.items() if name[0] != "_"]
    thing = _named(before_dot, names)
    hidden = dir(tuple) if isinstance(thing, tuple) and type(thing) is not tuple else ()
    attributes = [it for it in dir(thing) if it[0] != "_" and it not in hidden]
    # Properties are read from the class, so that none is run.
    owners = [
        type(thing) if isinstance(getattr(type(thing), it, None), property) else thing for it in attributes
    ]
    return [described(it, getattr(owner, it, None)) for owner, it in zip(owners, attributes, strict=True)]


def signature_of(path: str, names: Mapping[str, Any]) -> list[dict[str, str]]:
    thing = _named(path, names)
    return [described(path, thing)] if callable(thing) else []


def described(name: str, thing: Any) -> dict[str, str]:
    """In the words that CodeMirror uses."""
    takes = ""
    if callable(thing):
        with suppress(ValueError, TypeError):
            parameters = inspect.signature(thing).parameters.values()
            takes = f"({', '.join(str(it.replace(annotation=it.empty)) for it in parameters)})"
    about = (thing.__doc__ or "") if callable(thing) or isinstance(thing, property) else ""
    return {"label": name, "detail": takes, "info": str(about).strip().partition("\n")[0]}


def _named(path: str, names: Mapping[str, Any]) -> Any:
    first, *rest = path.split(".")
    return reduce(getattr, rest, names[first] if first in names else getattr(builtins, first))
