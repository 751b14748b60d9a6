"""Run one handed-in notebook, and mark its answers. A cell that fails costs only what depends on it."""

import ast
import json
import re
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lessons_lib.course.assignments import Assignment, Task, normalized
from lessons_lib.course.errors import CourseError
from lessons_lib.course.lesson_files import course_data, files_beside, whole_data_folder
from lessons_lib.course.marking.kernel import START_SECONDS, Kernel, KernelLost, fresh_kernel
from lessons_lib.course.notebook_files import read_notebook, undisturbed_parser
from lessons_lib.course.stubs import as_given

EXAMINER = "__import__('importlib').import_module('lessons_lib.course.marking.examiner')"
CELL_SHARE = 1 / 4  # of the notebook's time, so that an endless cell leaves some for the others
MOST_OWN_BYTES = 200 * 10**6
NOT_MARKED = "not marked"  # a status that is neither a pass nor a miss


@dataclass(frozen=True)
class Mark:
    status: str
    diagnosis: str = ""
    mistake: str = ""  # the diagnosis without the student's own numbers, so that like ones can be counted
    share: float = 0  # of the named cases that it got right
    credit: float = 0  # the share of the points that it earns

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def was_tried(self) -> bool:
        return self.status not in ("missing", "not attempted")


def rehearse(lesson: Assignment) -> dict[str, float]:
    """Run a teacher's own cells once before marking, and say what is amiss. Returns the exercises' points."""
    if not lesson.setup:
        return {}
    with _examined(lesson, None, "") as (_, _, (problems, known)):
        for number, problem in problems.items():
            print(f"{lesson.path.name}: cell {number} raised {problem}. Marking goes on.", file=sys.stderr)
        for function, (_, has_answer) in known.items():
            if not has_answer:
                print(f"{function} has no `with_answer`, so its cases are all known.", file=sys.stderr)
        return {function: points for function, (points, _) in known.items()}


@contextmanager
def _examined(
    lesson: Assignment, stop: threading.Event | None, notebook: str
) -> Iterator[tuple[Kernel, Path, Any]]:
    """A kernel that knows the lesson's exercises, the root of the student's files, and `begin`'s report."""
    with tempfile.TemporaryDirectory(prefix="lessons-mark-", ignore_cleanup_errors=True) as scratch:
        teachers, students = Path(scratch, "teacher").resolve(), Path(scratch, "student").resolve()
        cells, beside = (
            read_notebook(lesson.path).cells,
            (students / notebook).parent if notebook else students,
        )
        everything = whole_data_folder(lesson.path) | files_beside(lesson.path, cells)
        for folder, files in (teachers, everything), (beside, files_beside(lesson.path, as_given(cells))):
            for name, content in (course_data() | files).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        tasks = [(task.function, task.exercise, task.cell) for task in lesson.tasks]
        call = f"{EXAMINER}.begin({tasks!r}, {dict(lesson.setup)!r}, {str(beside)!r})"
        with fresh_kernel(teachers, stop) as kernel:
            try:
                problem, answer = kernel.run("", START_SECONDS, then=call)
            except KernelLost as lost:
                problem = str(lost)
            if problem:
                raise CourseError(f"{lesson.path.name} cannot be marked, as its own code {problem}")
            problems, known = report = _decoded(answer)
            if lost_tasks := [task for task in lesson.tasks if task.function not in known]:
                causes = "".join(f". Cell {number} raised {it}" for number, it in problems.items())
                what = f"cell {lost_tasks[0].cell} checks {lost_tasks[0].exercise}, which is no exercise"
                raise CourseError(f"{lesson.path.name} cannot be marked: {what}{causes}")
            yield kernel, students, report


def _decoded(answer: str) -> Any:
    """The examiner returns JSON, and the kernel sends that text's `repr`."""
    with undisturbed_parser():
        return json.loads(ast.literal_eval(answer))


class NotebookRun:
    """After `run`, `marks` has every task, and `notes` says what else went wrong.

    `code` is by cell number. `files` are the student's own, by their names, and `name` is the notebook's.
    """

    def __init__(
        self,
        code: Mapping[int, str],
        lesson: Assignment,
        seconds: float,
        files: Mapping[str, Path] | None = None,
        name: str = "",
    ) -> None:
        self.marks: dict[str, Mark] = {}
        self.lesson, self._code, self._files, self._name = lesson, code, files or {}, name
        self._seconds = self._seconds_left = seconds
        self._graded: dict[str, dict[int, Mark]] = {task.function: {} for task in lesson.tasks}  # by cell
        self._problems: dict[int, str] = {}
        self._remarks: list[str] = []
        self._fatal: set[int] = set()
        self._reached = 0

    @property
    def notes(self) -> list[str]:
        notes = [f"Cell {number} {problem}." for number, problem in sorted(self._problems.items())]
        if len(notes) > 3:
            notes[3:] = [f"{len(notes) - 3} more failed."]
        if self._reached < max(self._code, default=0):
            notes.append(f"Its {self._seconds:g} s ran out at cell {self._reached}.")
        return [*notes, *dict.fromkeys(self._remarks)]

    def run(self, stop: threading.Event | None = None) -> None:
        while not self._attempt(stop) and self._seconds_left > 0:
            pass  # start again, without the cell that cost the kernel
        self.marks = {task.function: self._explained(task) for task in self.lesson.tasks}

    def passed_in(self, function: str, cell: int) -> bool:
        return self._graded[function].get(cell, Mark("missing")).passed

    def _attempt(self, stop: threading.Event | None) -> bool:
        with _examined(self.lesson, stop, self._name) as (kernel, folder, _):
            self._copy_own_files(folder)
            for number, source in self._code.items():
                if self._seconds_left <= 0:
                    return True
                if not self._run_cell(kernel, number, source):
                    return False
            try:
                self._collect(kernel, None)  # a helper may be defined below its caller
            except KernelLost:
                return True
        return True

    def _copy_own_files(self, folder: Path) -> None:
        room = MOST_OWN_BYTES
        for name, path in self._files.items():
            try:
                if not path.is_file() or path.stat().st_size > room:
                    raise OSError(0, f"a student's files may take {MOST_OWN_BYTES // 10**6} MB")
                room -= path.stat().st_size
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / name)
            except OSError as error:
                self._remarks.append(f"{name} was left out ({error.strerror}).")

    def _run_cell(self, kernel: Kernel, number: int, source: str) -> bool:
        """Answers are marked as they appear, since a later cell may reuse a name that they rely on."""
        self._reached = max(self._reached, number)
        if number in self._fatal:
            return True
        began = time.monotonic()
        try:
            problem, _ = kernel.run(source, max(1, min(self._seconds * CELL_SHARE, self._seconds_left)))
            if problem := self._collect(kernel, number) or problem:
                self._problems[number] = problem
        except KernelLost as lost:
            self._problems[number] = str(lost)
            self._fatal.add(number)
        self._seconds_left -= time.monotonic() - began
        return number not in self._fatal

    def _collect(self, kernel: Kernel, cell: int | None) -> str:
        """Grade what `cell` has defined. With no cell, give each miss a last try."""
        call = f"{EXAMINER}.mark(misses_again={cell is None})"
        problem, answer = kernel.run("", max(1, self._seconds * CELL_SHARE), then=call)
        if problem:
            return problem
        try:
            for function, parts in _decoded(answer).items():
                graded, mark = self._graded[function], Mark(**parts)
                if cell or mark.passed:
                    graded[cell or max(graded, default=0)] = mark
        except (ValueError, SyntaxError, TypeError, AttributeError, KeyError):
            raise KernelLost("broke the marking") from None
        return ""

    def _explained(self, task: Task) -> Mark:
        """The last answer counts, and an untouched stub is no answer."""
        graded = self._graded[task.function]
        last = graded[max(graded)] if graded else None
        if last and last.passed:
            return last
        defining = re.compile(rf"^\s*(?:def\s+{task.function}\b|{task.function}\s*=)", re.M)
        cell = max((number for number, source in self._code.items() if defining.search(source)), default=0)
        untouched = bool(cell) and normalized(self._code[cell]) in task.stubs
        if untouched or (last and last.status == "not attempted"):
            own = [it for it in graded if it < cell and normalized(self._code[it]) not in self.lesson.code]
            if own and graded[max(own)].status != "not attempted":
                self._remarks.append(f"{task.function} was marked from cell {max(own)}, above its stub.")
                return graded[max(own)]
            if cell and len(defining.findall(self._code[cell])) > 1:
                self._remarks.append(f"In cell {cell}, the stub replaces an earlier {task.function}.")
        if untouched:
            return Mark("not attempted", "Its cell is as it was handed out.")
        if last and (last.status != "not attempted" or cell not in self._problems):
            return last
        if cell in self._problems:
            return Mark("error", f"Cell {cell} {self._problems[cell]}.")
        if cell > self._reached:
            return Mark("error", f"The notebook's time ran out before cell {cell}.")
        return Mark("missing", f"The notebook defines no function of its own called {task.function}.")
