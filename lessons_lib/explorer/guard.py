"""Run a learner's code so that it can neither hang the kernel nor flood the page."""

import ctypes
import io
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any, TextIO

MOST_PRINTED = 1500
POLL = 0.1
LINGER = 60.0  # seconds without a call, after which no thread is left running


class TookTooLong(BaseException):
    """Not an `Exception`, so that `except Exception` lets it through."""


@dataclass(frozen=True)
class Outcome:
    value: Any
    error: BaseException | None
    printed: str


def run_guarded(action: Callable[[], Any], seconds: float) -> Outcome:
    """Call `action`, keeping what it returns, raises or prints. Only the reader's own interrupt gets out."""
    printed = io.StringIO()
    watchdog = _Watchdog(seconds)
    value, error = None, None
    with ExitStack() as stack:
        for redirect, stream in (redirect_stdout, sys.stdout), (redirect_stderr, sys.stderr):
            stack.enter_context(redirect(stack.enter_context(_Catcher(printed, stream))))
        stack.callback(sys.settrace, sys.gettrace())
        if threading.current_thread() is threading.main_thread() and hasattr(signal, "SIGALRM"):
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, watchdog.wake))
            watchdog.may_signal = True
        try:
            value = _watched(action, watchdog)
        except KeyboardInterrupt:
            raise
        except BaseException as caught:
            error = caught
        finally:
            watchdog.stop()
    text = printed.getvalue()
    return Outcome(value, error, text if len(text) <= MOST_PRINTED else text[:MOST_PRINTED] + " ...")


def _watched(action: Callable[[], Any], watchdog: "_Watchdog") -> Any:
    try:
        _starter.add(watchdog)
        return action()
    finally:
        watchdog.armed = False  # a plain store: a call here could itself be interrupted


class _Watchdog(threading.Thread):
    """Raises `TookTooLong` in the thread that made it. Unlike a signal, this works on any thread."""

    def __init__(self, seconds: float) -> None:
        super().__init__(daemon=True)
        self.seconds, self.target = seconds, threading.get_ident()
        self.armed, self.may_signal = True, False
        self.finished = threading.Event()

    def run(self) -> None:
        self._wait_until_overdue()
        error: type[TookTooLong] = TookTooLong
        while self.armed and not self.finished.is_set():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.target), ctypes.py_object(error))
            if not self.finished.wait(POLL) and self.may_signal:
                signal.pthread_kill(self.target, signal.SIGALRM)  # ends a sleep, which the above cannot
            error = _Uncatchable
            self.finished.wait(POLL)

    def _wait_until_overdue(self) -> None:
        """On a crowded machine, allow for the time that other programs took."""
        began = time.process_time()
        self.finished.wait(self.seconds)
        while not self.finished.is_set() and (before := time.process_time()) - began < self.seconds:
            self.finished.wait(3 * POLL)
            if time.process_time() - before < 0.015:  # mostly asleep, not short of turns
                return

    def wake(self, number: int, frame: FrameType | None) -> None:
        if self.armed:
            raise TookTooLong

    def stop(self) -> None:
        self.armed = False
        while True:
            try:
                _starter.discard(self)
                self.finished.set()
                if self.is_alive():
                    self.join()
                return
            except TookTooLong:  # one that was already on its way
                continue


class _Starter:
    """Starts a watchdog a moment late. Most calls have ended by then, and never wait for a new thread."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.waiting: set[_Watchdog] = set()
        self.thread: threading.Thread | None = None
        self.last_used = 0.0

    def add(self, watchdog: _Watchdog) -> None:
        with self.lock:
            self.waiting.add(watchdog)
            self.last_used = time.monotonic()
            if self.thread is None or not self.thread.is_alive():  # a fork leaves it dead
                self.thread = threading.Thread(target=self._run, daemon=True)
                self.thread.start()

    def discard(self, watchdog: _Watchdog) -> None:
        with self.lock:
            self.waiting.discard(watchdog)

    def _run(self) -> None:
        while True:
            time.sleep(POLL)
            with self.lock:
                while self.waiting:
                    self.waiting.pop().start()
                if time.monotonic() - self.last_used > LINGER:
                    self.thread = None
                    return


_starter = _Starter()


class _Uncatchable(TookTooLong):
    """For a loop with a bare `except:`. It is raised again at the first line of the handler."""

    def __init__(self) -> None:
        def raise_again(frame: FrameType, event: str, arg: Any) -> Any:
            if event == "line":
                raise TookTooLong
            return raise_again

        frame: FrameType | None = sys._getframe(1)
        inner = []
        while frame is not None and frame.f_code is not _watched.__code__:
            inner.append(frame)
            frame = frame.f_back
        if frame is not None:
            for frame in inner:
                frame.f_trace = raise_again
            sys.settrace(lambda frame, event, arg: None)


class _Catcher(io.TextIOBase):
    """Keeps the start of what this thread prints. Other threads still reach the real stream."""

    def __init__(self, kept: io.StringIO, stream: TextIO) -> None:
        self.kept, self.stream, self.owner = kept, stream, threading.get_ident()

    def write(self, text: str) -> int:
        if self.closed or threading.get_ident() != self.owner:
            return self.stream.write(text)
        if self.kept.tell() <= MOST_PRINTED:
            self.kept.write(text[: MOST_PRINTED + 1])
        return len(text)

    def flush(self) -> None:
        if threading.get_ident() != self.owner:
            self.stream.flush()
