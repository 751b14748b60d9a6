"""Record a learner's code as it runs: each statement, and a copy of the values after it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from types import CodeType, FrameType
from typing import Any

from lessons_lib.explorer.explaining import NOT_THEIRS
from lessons_lib.explorer.watching.copies import Copier
from lessons_lib.explorer.watching.source import Source, source_of

MOST_STEPS = 8000
MOST_WORK = 1_500_000  # items copied, which limits both time and memory
NOTHING: Any = object()


@dataclass(eq=False)
class Call:
    """One call of one of the learner's functions."""

    code: CodeType
    source: Source
    caller: "Call | None"
    number: int  # of the statement that is running
    values: dict[str, Any] = field(default_factory=dict)
    is_raising: bool = False
    has_yielded: bool = False  # so its statement has had its step

    @property
    def root(self) -> "Call":
        call = self
        while call.caller:
            call = call.caller
        return call


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """`line` is a statement that has just run, and `values` are the function's own names after it."""

    line: str
    values: dict[str, Any]
    number: int = field(repr=False)
    changed: tuple[str, ...] = field(repr=False)
    call: Call = field(repr=False)
    waiting: "tuple[int, dict[str, Any]] | None" = field(repr=False)  # its caller's line and values
    was_true: bool | None = field(repr=False)  # for an `if` or a `while`
    returned: Any = field(repr=False)


class Recorder:
    """Its `trace` is a trace function. It follows calls into the learner's code, and steps over all other.

    With `first_calls_only`, a function that a figure calls many times is recorded once.
    """

    def __init__(self, also: CodeType | None = None, *, first_calls_only: bool = False) -> None:
        self.steps: list[Step] = []
        self.is_full = False
        self._also, self._once = also, first_calls_only
        self._copier = Copier()
        self._calls: dict[FrameType, Call] = {}  # with generators that are waiting
        self._running: list[Call] = []
        self._roots: set[CodeType] = set()
        self._passed_over: FrameType | None = None

    def trace(self, frame: FrameType, event: str, _: Any) -> Callable[..., Any] | None:
        code = frame.f_code
        if self.is_full or self._passed_over or not self._follows(code):
            return None
        if (call := self._calls.get(frame)) is None:
            if self._once and not self._running and code in self._roots:
                self._passed_over, frame.f_trace_lines = frame, False
                return self._until_return
            source = source_of(code)
            call = self._calls[frame] = Call(code, source, next(reversed(self._running), None), source.head)
            if not self._running:
                self._roots.add(code)
        self._running.append(call)
        return self._within

    def _follows(self, code: CodeType) -> bool:
        is_theirs = not code.co_filename.startswith(NOT_THEIRS) and not code.co_name.startswith("<")
        return is_theirs or code is self._also

    def _until_return(self, frame: FrameType, event: str, _: Any) -> Callable[..., Any]:
        if event == "return":
            self._passed_over = None
        return self._until_return

    def _within(self, frame: FrameType, event: str, thing: Any) -> Callable[..., Any] | None:
        if self.is_full:
            frame.f_trace = None
            return None
        call = self._running[-1]
        if event == "line":
            number = call.source.starts.get(frame.f_lineno, frame.f_lineno)
            is_new = number != call.number or frame.f_lineno in call.source.loops or not call.source.lines
            if is_new and not call.has_yielded:
                self._add(call, frame, number)
            call.number, call.is_raising, call.has_yielded = number, False, False
        elif event == "exception":
            call.is_raising = not issubclass(thing[0], StopIteration)
        elif event == "return":
            is_generator = call.code.co_flags & CO_GENERATOR
            says_nothing = call.is_raising or (is_generator and thing is None)
            self._add(call, frame, None, NOTHING if says_nothing else self._copier.copy(thing))
            self._running.pop()
            call.has_yielded = True
            if not is_generator:
                del self._calls[frame]
        return self._within

    def _add(self, call: Call, frame: FrameType, following: int | None, returned: Any = NOTHING) -> None:
        source, number, before, copy = call.source, call.number, call.values, self._copier.copy
        values = {name: copy(it) for name, it in frame.f_locals.items() if name not in source.hidden}
        assigned = source.assigns.get(number, ())
        changed = [it for it in values if values[it] is not before.get(it, NOTHING) or it in assigned]
        was_true = (
            following == source.tests[number] if number in source.tests and not call.is_raising else None
        )
        waiting = (call.caller.number, call.caller.values) if call.caller else None
        call.values = values
        step = Step(source.text(number), values, number, tuple(changed), call, waiting, was_true, returned)
        self.steps.append(step)
        self.is_full = len(self.steps) >= MOST_STEPS or self._copier.work > MOST_WORK
