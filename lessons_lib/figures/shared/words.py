"""How captions write numbers and verdicts."""

import math
from collections.abc import Iterable


def num(value: float, digits: int = 2) -> str:
    """Rounded, with no trailing zeros and a real minus sign."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:z.{digits}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")


def nums(values: Iterable[float], digits: int = 2) -> str:
    return f"({', '.join(num(value, digits) for value in values)})"


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def hit_or_miss(t: float | None) -> str:
    return "a miss" if t is None else f"a hit at t = {num(t, 3)}"


def same_time(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else math.isclose(one, other, abs_tol=1e-7)
