"""The site's reference to the library's public names, as Markdown, from their own docstrings."""

import inspect
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

import lessons_lib

REFERENCE = "reference"
PARTS = {
    "collision": "Collisions",
    "levels": "Levels",
    "search": "Paths",
    "games": "Games and their planners",
    "explorer": "Figures",
    "exercises": "Exercises",
}
OPENING = """# Reference

Everything here can be imported from `lessons_lib`. x runs right and y runs down. A cell is `(column, row)`,
and a box is left, top, right and bottom. [In your own game](in-your-own-game.md) shows them at work."""


def reference_text() -> str:
    things = sorted((getattr(lessons_lib, name) for name in lessons_lib.__all__), key=_place)
    lines = [OPENING]
    for place, group in groupby(things, _place):
        lines.append(f"## {list(PARTS.values())[place]}")
        for thing in group:
            lines += [f"### {thing.__name__}", f"```python\n{_call(thing.__name__, thing)}\n```"]
            lines += [inspect.cleandoc(thing.__doc__ or ""), "\n".join(_members(thing))]
    return "\n\n".join(filter(None, lines))


def _place(thing: Any) -> int:
    return list(PARTS).index(thing.__module__.split(".")[1])


def _call(name: str, function: Any) -> str:
    """Without the types, which would fill the line, or a default that is too long to read."""
    if isinstance(function, type) and issubclass(function, Exception):
        return name
    parameters = []
    for it in inspect.signature(function).parameters.values():
        is_plain = it.default is it.empty or isinstance(it.default, str | float | int | None)
        parameters.append(it.replace(annotation=it.empty, default=it.default if is_plain else ...))
    shown = inspect.Signature([it for it in parameters if it.name != "self"])
    return f"{name}{shown}".replace("=Ellipsis", "=...")


def _members(thing: Any) -> Iterator[str]:
    """A line for each that has a docstring, and one line for the others."""
    others = []
    for name, member in inspect.getmembers(thing) if isinstance(thing, type) else ():
        is_value = isinstance(member, property | cached_property)
        if name[0] != "_" and (is_value or inspect.isfunction(member) or inspect.ismethod(member)):
            call = f"`.{name if is_value else _call(name, member)}`"
            if words := inspect.getdoc(member):
                yield f"- {call}: {' '.join(words.split())}"
            else:
                others.append(call)
    if others:
        yield f"- {', '.join(others)}"
