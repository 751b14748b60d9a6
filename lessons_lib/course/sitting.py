"""Run one handed-in notebook, and mark its answers. A cell that fails costs only what depends on it."""

import ast
import json
import re
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.assignments import Assignment, Task, essence
from lessons_lib.course.copying import copy_data
from lessons_lib.course.errors import CourseError
from lessons_lib.course.hand_ins import HandIn
from lessons_lib.course.kernel import START_SECONDS, Kernel, KernelLost, fresh_kernel

EXAMINER = "__import__('importlib').import_module('lessons_lib.course.examiner')"
CELL_SHARE = 1 / 4  # of the notebook's time, so that an endless cell leaves some for the others


@dataclass(frozen=True)
class Mark:
    status: str
    diagnosis: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "passed"


class Sitting:
    """After `run`, `marks` has every task, and `notes` says what else went wrong."""

    def __init__(self, hand_in: HandIn, lesson: Assignment, seconds: float) -> None:
        self.marks: dict[str, Mark] = {}
        self._code, self._tasks, self._lesson = hand_in.code, lesson.tasks, lesson.path
        self._seconds = self._seconds_left = seconds
        self._problems: dict[int, str] = {}
        self._fatal: set[int] = set()
        self._reached = 0

    @property
    def notes(self) -> list[str]:
        notes = [f"Cell {number} {problem}." for number, problem in sorted(self._problems.items())]
        if len(notes) > 3:
            notes[3:] = [f"{len(notes) - 3} more failed."]
        if self._reached < max(self._code, default=0):
            notes.append(f"Its {self._seconds:g} s ran out at cell {self._reached}.")
        return notes

    def run(self) -> None:
        while not self._attempt() and self._seconds_left > 0:
            pass  # start again, without the cell that cost the kernel
        self.marks = {task.function: self._explained(task) for task in self._tasks}

    def _attempt(self) -> bool:
        with tempfile.TemporaryDirectory(prefix="lessons-mark-", ignore_cleanup_errors=True) as scratch:
            copy_data(Path(scratch), [self._lesson])
            with fresh_kernel(Path(scratch)) as kernel:
                self._begin(kernel)
                for number, source in self._code.items():
                    if self._seconds_left <= 0:
                        return True
                    if not self._run_cell(kernel, number, source):
                        return False
                try:
                    self._collect(kernel, misses_again=True)  # a helper may be defined below its caller
                except KernelLost:
                    return True
        return True

    def _begin(self, kernel: Kernel) -> None:
        tasks = [(task.function, task.exercise, task.setup) for task in self._tasks]
        try:
            problem, _ = kernel.run(f"{EXAMINER}.begin({tasks!r})", START_SECONDS)
        except KernelLost as lost:
            problem = str(lost)
        if problem:
            raise CourseError(f"the lesson that was set cannot be marked, as its own code {problem}")

    def _run_cell(self, kernel: Kernel, number: int, source: str) -> bool:
        """Answers are marked as they appear, since a later cell may reuse a name that they rely on."""
        self._reached = max(self._reached, number)
        if number in self._fatal:
            return True
        began = time.monotonic()
        try:
            problem, _ = kernel.run(source, max(1, min(self._seconds * CELL_SHARE, self._seconds_left)))
            if problem := self._collect(kernel) or problem:
                self._problems[number] = problem
        except KernelLost as lost:
            self._problems[number] = str(lost)
            self._fatal.add(number)
        self._seconds_left -= time.monotonic() - began
        return number not in self._fatal

    def _collect(self, kernel: Kernel, *, misses_again: bool = False) -> str:
        call = f"{EXAMINER}.mark(misses_again={misses_again})"
        problem, answer = kernel.run("", max(1, self._seconds * CELL_SHARE), then=call)
        if problem:
            return problem
        try:
            marks = {name: Mark(*mark) for name, mark in json.loads(ast.literal_eval(answer)).items()}
        except (ValueError, SyntaxError, TypeError, AttributeError):
            raise KernelLost("broke the marking") from None
        self.marks |= {name: mark for name, mark in marks.items() if mark.passed or not misses_again}
        return ""

    def _explained(self, task: Task) -> Mark:
        mark = self.marks.get(task.function)
        if mark and mark.passed:
            return mark
        defining = re.compile(rf"^\s*(def\s+{task.function}\b|{task.function}\s*=)", re.M)
        cell = max((number for number, source in self._code.items() if defining.search(source)), default=0)
        if cell and task.stub and essence(self._code[cell]) == task.stub:
            return Mark("not attempted", "Its cell is as it was handed out.")
        if mark and (mark.status != "not attempted" or cell not in self._problems):
            return mark
        if cell in self._problems:
            return Mark("error", f"Cell {cell} {self._problems[cell]}.")
        if cell > self._reached:
            return Mark("error", f"The notebook's time ran out before cell {cell}.")
        return Mark("missing", f"The notebook defines no function of its own called {task.function}.")
