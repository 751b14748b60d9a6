"""Random cases that are sometimes tiny and sometimes huge."""

from collections.abc import Callable, Container
from random import Random
from typing import Any

from lessons_lib.collision import Box, Vec

MakeCase = Callable[[Random], tuple[Any, ...]]
SCALES = [1, 1, 1 / 8, 32]  # powers of two add no rounding, so they neither make a tie nor break one


def at_any_size(make: MakeCase, keeping: Container[int] = ()) -> MakeCase:
    """`keeping` has the places of the arguments that are not lengths."""

    def random_case(random: Random) -> tuple[Any, ...]:
        scale = random.choice(SCALES)
        return tuple(it if place in keeping else _scaled(it, scale) for place, it in enumerate(make(random)))

    return random_case


def _scaled(value: Any, scale: float) -> Any:
    if isinstance(value, int | float):
        return value * scale
    parts = [_scaled(part, scale) for part in value]
    return type(value)(*parts) if isinstance(value, Vec | Box) else type(value)(parts)
