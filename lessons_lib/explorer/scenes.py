"""Write an explorer's values down: as one line of Python that brings them back, or as plain data."""

import ast
import base64
import zlib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lessons_lib.explorer.controls import Choice, Control, Paint
from lessons_lib.levels.level import Level

MOST_WRITTEN_TILES = 4000  # a larger map is compressed


def as_plain(controls: Mapping[str, Control], values: Mapping[str, Any]) -> dict[str, Any]:
    """What JSON can hold. A choice goes by its name, and a map as its rows."""

    def plain(control: Control, value: Any) -> Any:
        if isinstance(control, Choice):
            return control.names[control.index(value) or 0]
        return value.rows if isinstance(value, Level) else value

    return {name: plain(controls[name], value) for name, value in values.items()}


def from_plain(controls: Mapping[str, Control], scene: Any) -> dict[str, Any]:
    """The values that `as_plain` wrote. Anything that does not fit these controls raises ValueError."""

    def value(control: Control, plain: Any) -> Any:
        if isinstance(control, Choice):
            return control.options[control.names.index(plain)]
        return Level(plain) if isinstance(control, Paint) else plain

    try:
        return {name: controls[name].accept(name, value(controls[name], it)) for name, it in scene.items()}
    except (LookupError, TypeError, OverflowError, AttributeError, RecursionError) as error:
        raise ValueError("it is not a scene of this figure") from error


def scene_line(controls: Mapping[str, Control], values: Mapping[str, Any], target: str) -> str:
    """`target` is the Python for the explorer. The line imports what it needs."""
    levels = [value for value in values.values() if isinstance(value, Level)]
    imports = "import base64, zlib; " * any(map(_is_large, levels))
    imports += "from lessons_lib import Level; " * bool(levels)
    items = ", ".join(f"{name!r}: {_written(controls[name], value)}" for name, value in values.items())
    return f"{imports}{target}.values = {{{items}}}"


def _written(control: Control, value: Any) -> str:
    if isinstance(control, Choice):
        with suppress(ValueError, SyntaxError):
            if control.index(ast.literal_eval(repr(value))) == control.index(value):
                return repr(value)
        return repr(control.names[control.index(value) or 0])  # a function, say, goes by its name
    if not isinstance(value, Level):
        return repr(tuple(value) if isinstance(value, tuple) else value)
    if not _is_large(value):
        return f"Level({list(value.rows)!r})"
    packed = base64.b64encode(zlib.compress(value.text.encode())).decode()
    return f"Level(zlib.decompress(base64.b64decode({packed!r})).decode().split())"


def _is_large(level: Level) -> bool:
    return level.width * level.height > MOST_WRITTEN_TILES
