"""Take over printing, prompting, exiting and waiting, for guarded code alone.

These belong to the whole process. So a stand-in passes other threads on to the real thing, and it
stays until the last guarded call on any thread has ended.
"""

import builtins
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, TextIO

from lessons_lib.explorer.watchdog.call import (
    MOST_PRINTED,
    AskedForInput,
    AskedToDebug,
    Call,
    TookTooLong,
    calls,
)

Function = Callable[..., Any]

_REAL_SLEEP = time.sleep
_lock = threading.RLock()
_users = 0
_replaced: list[tuple[object, str, object, object]] = []  # owner, name, the real thing, its stand-in


@contextmanager
def standing_in() -> Iterator[None]:
    global _users
    try:
        with _lock:
            _users += 1
            for owner, name, make in _places():
                real = getattr(owner, name, None)
                if real is not None and not any(real is stand_in for *_, stand_in in _replaced):
                    _replaced.append((owner, name, real, stand_in := make(real)))
                    setattr(owner, name, stand_in)
        yield
    finally:
        with _lock:
            _users -= 1
            while _replaced and not _users:
                owner, name, real, stand_in = _replaced.pop()
                if getattr(owner, name, None) is stand_in:  # if not, someone else has set it since
                    setattr(owner, name, real)


def _places() -> Iterator[tuple[object, str, Function]]:
    no_input, no_exit = partial(_refusing, AskedForInput), partial(_refusing, SystemExit)
    yield from [(sys, "stdout", _Stream), (sys, "stderr", _Stream)]
    yield from [(builtins, "input", no_input), (builtins, "exit", no_exit), (builtins, "quit", no_exit)]
    yield builtins, "breakpoint", partial(_refusing, AskedToDebug)
    yield from [(time, "sleep", _sleep), (threading.Condition, "wait", _wait)]
    notebook = sys.modules.get("__main__")
    if getattr(notebook, "sleep", None) is _REAL_SLEEP:  # from time import sleep
        yield notebook, "sleep", _sleep
    if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
        yield shell, "ask_exit", no_exit
        # A cell that starts on another thread puts the kernel's `input` back. It ends up here.
        yield getattr(shell, "kernel", None), "_input_request", no_input


def _guarded() -> Call | None:
    call = calls.get(threading.get_ident())
    return call if call and call.running else None


def _refusing(error: type[BaseException], real: Function) -> Function:
    def refuse(*arguments: Any, **options: Any) -> Any:
        if call := _guarded():
            call.stop(error())
        return real(*arguments, **options)

    return refuse


def _sleep(real: Function) -> Function:
    def sleep(seconds: float) -> None:
        if call := _guarded():
            with _waiting(call) as left:
                real(min(seconds, left))
            if seconds > left:
                call.stop(TookTooLong())
        else:
            real(seconds)

    return sleep


def _wait(real: Function) -> Function:
    """`get` on an empty `queue.PriorityQueue` waits here for ever."""

    def wait(condition: threading.Condition, timeout: float | None = None) -> Any:
        if not (call := _guarded()):
            return real(condition, timeout)
        with _waiting(call) as left:
            if timeout is not None and timeout < left:
                return real(condition, timeout)
            return real(condition, left) or call.stop(TookTooLong())

    return wait


@contextmanager
def _waiting(call: Call) -> Iterator[float]:
    """Give the longest wait that is allowed. Then charge the part that the call's own clock missed."""
    began, used = monotonic(), call.seconds_used()
    yield min(max(call.seconds - used, 0), threading.TIMEOUT_MAX)
    call.add_wait(monotonic() - began - (call.seconds_used() - used))


class _Stream:
    """Keeps the start of what guarded code prints."""

    def __init__(self, real: TextIO) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def write(self, text: str) -> int:
        if not ((call := _guarded()) and call.quiet):
            return self._real.write(text)
        call.printed += text[: MOST_PRINTED + 1 - len(call.printed)]
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if not _guarded():
            self._real.flush()
