"""Run a learner's code so that it can neither hang the kernel, end it, nor flood the page.

`call` keeps one call's time and decides when to stop it. `ticks` has running code ask that question.
`stand_ins` takes over what would otherwise print, prompt, exit or wait.
`stack` is for a browser's small stack.
"""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from threading import get_ident
from typing import Any

from lessons_lib.explorer.watchdog.call import MOST_PRINTED, AskedForInput, Call, TookTooLong, calls
from lessons_lib.explorer.watchdog.stand_ins import standing_in
from lessons_lib.explorer.watchdog.ticks import ticking

__all__ = ["MOST_PRINTED", "AskedForInput", "Outcome", "TookTooLong", "run_guarded"]


@dataclass(frozen=True)
class Outcome:
    value: Any
    error: BaseException | None
    printed: str
    seconds: float = 0.0  # how much of its time it used


def run_guarded(action: Callable[[], Any], seconds: float, *, quiet: bool = True) -> Outcome:
    """Call `action`, keeping what it returns, raises and, if `quiet`, prints. Only an interrupt gets out."""
    thread = get_ident()
    outer = calls.get(thread)
    call = Call(min(seconds, outer.seconds_left()) if outer else seconds, quiet)
    try:
        calls[thread] = call
        with standing_in(), nullcontext() if outer else ticking():
            value, error = call.run(action)
    finally:
        if outer:
            outer.add_wait(call.waited)
            calls[thread] = outer
        else:
            calls.pop(thread, None)
    printed = call.printed if len(call.printed) <= MOST_PRINTED else call.printed[:MOST_PRINTED] + " ..."
    return Outcome(value, error, printed, call.seconds_used())
