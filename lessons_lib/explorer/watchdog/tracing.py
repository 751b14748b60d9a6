"""Ticks for Python 3.11, which has no `sys.monitoring`. They come from a trace function.

`sys.settrace` will not do: it cannot reach another thread, and Python removes its function as soon as that
raises, so code that caught its stop would run on. The C function behind it has neither limit.
"""

import ctypes
import dis
import sys
from functools import lru_cache
from threading import get_ident
from types import CodeType

from lessons_lib.explorer.watchdog.call import LIBRARIES, calls, due

_this_thread = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
_set_trace = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.py_object)(
    ("_PyEval_SetTrace", ctypes.pythonapi)
)
# `_set_trace` takes a C function and an object to call it with. A callback made by ctypes would swallow
# our exception, so we give it C's own `bool`. Python then calls `Ticks.__bool__` at each step.
_C_BOOL = ctypes.cast(ctypes.pythonapi.PyObject_IsTrue, ctypes.c_void_p)
_EMPTY_LOOP = bytes([dis.opmap["JUMP_BACKWARD"], 1])  # `while True: pass`, which jumps to itself


class Ticks:
    """For the thread that makes it. Any thread may start it."""

    def __init__(self) -> None:
        self.thread, self.thread_state = get_ident(), _this_thread()
        self.earlier_trace = sys.gettrace()  # a debugger's, or coverage's
        self.started = self.started_late = False

    def start(self) -> None:
        self.started = True
        sys._current_frames()[self.thread].f_trace_opcodes = True  # in case it is in an empty loop
        _set_trace(self.thread_state, _C_BOOL, self)

    def start_late(self) -> None:
        self.started_late = True
        self.start()

    def end(self) -> None:
        if self.started:
            sys.settrace(self.earlier_trace)

    def __bool__(self) -> bool:
        """The trace function. To Python, its False means "carry on"."""
        frame = sys._getframe(1)
        if self.started_late and not calls[self.thread].is_over():  # the machine was only busy
            frame.f_trace_opcodes = False
            self.end()
            return False
        call = due(self.thread)
        # Tracing each instruction is slow, so it waits until the call is due. An empty loop has no lines.
        frame.f_trace_opcodes = call is not None or _EMPTY_LOOP in frame.f_code.co_code
        if call and frame.f_lasti in _tick_offsets(frame.f_code):
            call.look()
        return False


@lru_cache(2048)
def _tick_offsets(code: CodeType) -> frozenset[int]:
    """Where a learner's function begins, and where any loop is about to jump back.

    A loop's first instruction would not do. It may be inside the loop's own `try`, which would catch
    every stop. An `except` has to jump back from outside its `try`, so a stop raised there gets past it.
    """
    offsets: set[int] = set()
    prefix: list[int] = []  # a long jump has EXTENDED_ARG in front of it, and is traced there
    for step in dis.get_instructions(code):
        is_entry = step.opname == "RESUME" and not code.co_filename.startswith(LIBRARIES)
        if is_entry or "JUMP_BACKWARD" in step.opname:
            offsets.update(prefix, [step.offset])
        prefix = [*prefix, step.offset] if step.opname == "EXTENDED_ARG" else []
    return frozenset(offsets)
