"""Have guarded code look at its clock at each turn of a loop, and at each call of a learner's function.

Ticks slow the code down. So where a thread can start, it switches them on only when a call may be over.
In a browser they are always on, but the library's own loops are left to an alarm.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import get_ident
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from lessons_lib.explorer.watchdog import stack
from lessons_lib.explorer.watchdog.alarm import set_alarm
from lessons_lib.explorer.watchdog.call import HAS_PROCESSOR_CLOCK, LIBRARIES, LONGEST_STEP, calls, due

OURS = "lessons_lib.", "namedtuple_"
POLL = 0.05
LINGER = 10.0  # seconds without a call, after which no thread is left running

_lock = threading.RLock()
_postponed: dict[int, Callable[[], None]] = {}  # for each thread, what switches its ticks on
_watcher: threading.Thread | None = None


@contextmanager
def ticking() -> Iterator[None]:
    ticks = _Ticks()
    try:
        if not (HAS_PROCESSOR_CLOCK and _postpone(ticks.start_late)):
            ticks.start()
        yield
    finally:
        with _lock:
            _postponed.pop(get_ident(), None)
            ticks.end()


@contextmanager
def traced_by(trace: Callable[..., Any]) -> Iterator[None]:
    """Lend the thread's trace function. On Python 3.11, ticks take it over if the call runs too long."""
    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        if not isinstance(sys.gettrace(), _Ticks):
            _restore(earlier)


def _restore(trace: Any) -> None:
    if isinstance(trace, _Ticks):
        trace.start()
    else:
        sys.settrace(trace)


def _postpone(start: Callable[[], None]) -> bool:
    global _watcher
    with _lock:
        if _watcher is None or not _watcher.is_alive():  # a fork leaves it dead
            _watcher = threading.Thread(target=_watch, name="watchdog", daemon=True)
            try:
                _watcher.start()
            except RuntimeError:
                return False
        _postponed[get_ident()] = start
    return True


def _watch() -> None:
    global _watcher
    idle_polls = 0
    while True:
        time.sleep(POLL)
        with _lock:
            for thread, start in _postponed.items():
                if due(thread):
                    start()
            idle_polls = 0 if _postponed else idle_polls + 1
            if idle_polls * POLL > LINGER:
                _watcher = None
                return


if sys.version_info >= (3, 12):
    from sys import monitoring

    def _on_alarm(number: int, frame: FrameType | None) -> None:
        if frame and frame.f_code.co_filename.startswith(LIBRARIES) and (call := due(get_ident())):
            call.look()

    _HAS_ALARM = set_alarm(_on_alarm, LONGEST_STEP / 5)

    def _on_jump(code: CodeType, source: int, target: int) -> object:
        if target > source or (_HAS_ALARM and code.co_filename.startswith(LIBRARIES)):
            return monitoring.DISABLE
        if (call := calls.get(get_ident())) and monotonic() >= call.next_look:  # `due`, without a call
            call.look()
        return None

    def _on_start(code: CodeType, offset: int) -> object:
        if code.co_filename.startswith(LIBRARIES):
            return monitoring.DISABLE
        # Python writes the methods of a dataclass or a named tuple, so they have no file to tell by.
        if code.co_filename == "<string>" and sys._getframe(1).f_globals.get("__name__", "").startswith(OURS):
            return monitoring.DISABLE
        if stack.has_room and not next(stack.turns) and not stack.has_room():
            raise stack.OutOfStack("the calls went too deep for this browser")
        if call := due(get_ident()):
            call.look()
        return None

    # Debuggers, coverage and profilers have the lowest numbers.
    _TOOL = next(tool for tool in (4, 3, 5, 2, 1, 0) if monitoring.get_tool(tool) is None)
    monitoring.use_tool_id(_TOOL, "lessons_lib")
    monitoring.register_callback(_TOOL, monitoring.events.JUMP, _on_jump)
    monitoring.register_callback(_TOOL, monitoring.events.PY_START, _on_start)
    _started: set["_Ticks"] = set()

    class _Ticks:
        """From `sys.monitoring`, whose events are on for every thread or for none."""

        def start(self) -> None:
            with _lock:
                _started.add(self)
                monitoring.set_events(_TOOL, monitoring.events.JUMP | monitoring.events.PY_START)

        start_late = start

        def end(self) -> None:
            _started.discard(self)
            if not (_started or _HAS_ALARM):  # switching them on again would undo each DISABLE
                monitoring.set_events(_TOOL, 0)

else:
    from lessons_lib.explorer.watchdog.tracing import Ticks as _Ticks
