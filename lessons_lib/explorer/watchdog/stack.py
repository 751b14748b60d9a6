"""Stop a recursion before it fills a browser's stack, which Python cannot see and does not survive.

Only a call that goes through C, as with `@cache` or `map`, uses that stack. How much it uses depends on the
call and the browser, so no recursion limit would do. `ticks` asks the browser instead.
"""

from collections.abc import Callable
from itertools import cycle

has_room: Callable[[], bool] | None = None
turns = cycle(range(12))  # asking is slow, so only one call in this many does


class OutOfStack(RecursionError):
    """The browser's limit came before Python's own."""


def watch_stack(ask: Callable[[], bool]) -> None:
    global has_room
    has_room = ask
