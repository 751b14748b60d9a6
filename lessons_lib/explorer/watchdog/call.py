"""One guarded call: the time that it has used, and whether it must stop."""

import sysconfig
import threading
import time
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any, NoReturn

MOST_PRINTED = 1500
PATIENCE = 25  # a call ends after this many times its seconds, however little of the processor it had
GRACE = 0.05  # seconds for `finally` and `with` to tidy up, before a stopped call is stopped again
LONGEST_STEP = 0.01  # with only a wall clock, a longer gap between ticks is put down to other programs
BROWSER_SLOWNESS = 3  # a browser, which has only a wall clock, needs about this much longer for the same code
LIBRARIES = (
    str(Path(__file__).parents[2]),
    str(Path(threading.__file__).parent),  # the standard library, even where it is a zip file
    *(sysconfig.get_path(name) for name in ("purelib", "platlib")),
    "<frozen",
)


class TookTooLong(BaseException):
    """Not an `Exception`, so that `except Exception` lets it through."""


class AskedForInput(BaseException):
    """The code called `input`, which nobody can answer for each case or frame."""


class AskedToDebug(BaseException):
    """The code called `breakpoint`, whose debugger would ask for input."""


def _has_processor_clock() -> bool:
    """In a browser the clock is missing, or runs on through a sleep."""
    try:
        before = time.thread_time()
    except (AttributeError, OSError):
        return False
    time.sleep(0.002)
    return time.thread_time() - before < 0.0018


HAS_PROCESSOR_CLOCK = _has_processor_clock() or _has_processor_clock()  # a coarse clock may tick by chance
clock = time.thread_time if HAS_PROCESSOR_CLOCK else monotonic


class Call:
    """It is charged for its thread's work and for the waits that it asks for, not for a busy machine."""

    heartbeat: Callable[[], None] = staticmethod(lambda: None)  # called at each look at the clock

    def __init__(self, seconds: float, quiet: bool) -> None:
        self.seconds, self.quiet = seconds, quiet
        self.printed = ""
        self.running = False  # true only inside the action, so the watchdog never stops its own work
        self.stopped_by: BaseException | None = None
        self.worked = self.waited = 0.0
        self._last_reading = clock()
        self._last_chance = monotonic() + PATIENCE * seconds
        self.next_look = 0.0  # until this time on the wall clock, a tick has nothing to do
        self.is_over()

    def run(self, action: Callable[[], Any]) -> tuple[Any, BaseException | None]:
        value, error = None, None
        try:
            try:
                self.running = True
                value = action()
            finally:
                self.running = False  # first, because leaving an `except` can count as a tick
        except KeyboardInterrupt:
            raise
        except BaseException as caught:
            error = caught
        # Code that catches its stop and then returns has still not finished its work.
        return (value, error) if self.stopped_by is None else (None, self.stopped_by)

    def seconds_used(self) -> float:
        step = clock() - self._last_reading
        self._last_reading += step
        self.worked += step if HAS_PROCESSOR_CLOCK else min(step, LONGEST_STEP) / BROWSER_SLOWNESS
        return self.worked + self.waited

    def seconds_left(self) -> float:
        return self.seconds - self.seconds_used()

    def add_wait(self, seconds: float) -> None:
        self.waited += seconds
        self.next_look -= seconds

    def is_over(self) -> bool:
        Call.heartbeat()
        left, now = self.seconds_left(), monotonic()
        if self.stopped_by is not None or left <= 0 or now > self._last_chance:
            return True
        self.next_look = now + (left if HAS_PROCESSOR_CLOCK else LONGEST_STEP / 5)
        return False

    def stop(self, error: BaseException) -> NoReturn:
        if self.stopped_by is None:
            self.stopped_by, self.next_look = error, monotonic() + GRACE
        raise error

    def look(self) -> None:
        """Once the call is over this raises at every tick, so no `except` can keep a loop going."""
        if self.running and self.is_over():
            self.stop(TookTooLong())


calls: dict[int, Call] = {}  # the innermost call on each thread


def due(thread: int) -> Call | None:
    call = calls.get(thread)
    return call if call and monotonic() >= call.next_look else None
