"""Leave long work out of a frame that the reader is waiting for. The browser asks for the rest at a pause."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass
class Hurry:
    is_on: bool
    has_put_off: bool = False


_hurry: ContextVar[Hurry | None] = ContextVar("hurry", default=None)


@contextmanager
def drawing(*, hurried: bool) -> Iterator[Hurry]:
    token = _hurry.set(hurry := Hurry(hurried))
    try:
        yield hurry
    finally:
        _hurry.reset(token)


def put_off() -> bool:
    """Ask before long work in a drawing. If this is true, skip it: the figure will soon be drawn again."""
    if hurry := _hurry.get():
        hurry.has_put_off = hurry.is_on
    return is_unfinished()


def is_unfinished() -> bool:
    """Whether the drawing that is under way has put something off."""
    return bool((hurry := _hurry.get()) and hurry.has_put_off)


def slow(work: Callable[..., Result], keep: int = 16) -> Callable[..., Result | None]:
    """`work`, remembering its last few results. It gives None for one that has to be put off."""
    known: dict[tuple[Hashable, ...], Result] = {}

    def if_ready(*arguments: Hashable) -> Result | None:
        if arguments not in known and put_off():
            return None
        known[arguments] = known.pop(arguments) if arguments in known else work(*arguments)
        if len(known) > keep:
            del known[next(iter(known))]
        return known[arguments]

    return if_ready
