"""Mark a class: run its notebooks side by side, and save each student's row as it is ready."""

import ast
import os
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from lessons_lib.course.assignments import Assignment, read_assignment, recognise
from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking.hand_ins import HandIn, read_hand_in
from lessons_lib.course.marking.newer_python import allowing_for_python
from lessons_lib.course.marking.notebook_run import NOT_MARKED, Mark, NotebookRun, rehearse
from lessons_lib.course.marking.saving import MarksFile
from lessons_lib.course.marking.sheet import Column, Row, as_csv, as_xlsx, marks_table, summaries
from lessons_lib.course.marking.students import File, Student, find_students
from lessons_lib.course.notebook_files import checks, chosen_notebooks, syntax_tree
from lessons_lib.course.printing import print_table, printable

MOST_JOBS = 8  # by default, since each kernel may take 2 GB


@dataclass(frozen=True)
class Options:
    lessons: Sequence[str] = ()  # those that were set; with none, those that anyone handed in
    seconds: float = 120
    points: Mapping[str, float] = field(default_factory=dict)
    jobs: int | None = None
    depth: int | None = None
    overwrite: bool = False


@dataclass(frozen=True)
class Work:
    """One notebook, with the lessons that it answers, or else with why it cannot be marked."""

    file: File
    hand_in: HandIn | None = None
    lessons: Sequence[Assignment] = ()
    problem: str = ""


def mark_folder(source: Path, out: Path | None, options: Options) -> None:
    assignments = [read_assignment(path) for path in chosen_notebooks(options.lessons)]
    with find_students(source, options.depth, [it.name for it in assignments]) as students:
        out = out or (source if source.is_dir() else source.parent) / "marks.csv"
        file = MarksFile(out, overwrite=options.overwrite)
        columns = _columns(assignments, options)
        works = [[_read(file, assignments) for file in it.notebooks] for it in students]
        _stop_if_lesson_is_missing(students, works, assignments, were_named=bool(options.lessons))
        rows = [Row.of(student) for student in students]

        def used() -> list[Column]:
            marked = {key for row in rows for key in row.marks}
            return [it for it in columns if it[:2] in marked or options.lessons]

        def sheet() -> bytes:
            marks = marks_table(rows, used())
            is_excel = out.suffix.lower() == ".xlsx"
            return as_xlsx({"Marks": marks, **summaries(rows, used())}) if is_excel else as_csv(marks)

        stop = threading.Event()
        pool = ThreadPoolExecutor(options.jobs or min(MOST_JOBS, _cores()))
        try:
            runs = [
                [(it, pool.submit(_run, it, student, options.seconds, stop)) for it in own]
                for student, own in zip(students, works, strict=True)
            ]
            for count, (row, own_runs) in enumerate(zip(rows, runs, strict=True), 1):
                _fill(row, own_runs)
                _report(row, f"[{count}/{len(rows)}]")
                file.keep(sheet())
            for title, table in summaries(rows, used()).items():
                if len(table) > 1:
                    print(f"\n{title}:")
                    print_table(table)
        finally:
            stop.set()
            try:
                if any(row.done for row in rows):
                    file.finish(sheet(), whole=all(row.done for row in rows))
            finally:
                pool.shutdown(cancel_futures=True)


def _columns(assignments: Sequence[Assignment], options: Options) -> list[Column]:
    if options.lessons and (empty := [it.name for it in assignments if not it.tasks]):
        raise CourseError(f"{empty[0]} sets no exercise: none of its cells calls check(function)")
    tasks = [task for it in assignments for task in it.tasks]
    if unknown := set(options.points).difference(task.function for task in tasks):
        raise CourseError(f"--points names {', '.join(sorted(unknown))}, which is no exercise that was set")
    columns = []
    for lesson in assignments:
        points = {**rehearse(lesson), **options.points}
        columns += [Column(lesson.name, it.function, points.get(it.function, 1)) for it in lesson.tasks]
    return columns


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _read(file: File, assignments: Sequence[Assignment]) -> Work:
    try:
        hand_in = read_hand_in(file.path)
    except CourseError as error:
        return Work(file, problem=str(error))
    lessons = recognise(assignments, Path(file.name).name, hand_in.title, list(hand_in.code.values()))
    return Work(file, hand_in, lessons, "" if lessons else "it answers no lesson that was set")


def _stop_if_lesson_is_missing(
    students: Sequence[Student],
    works: Sequence[Sequence[Work]],
    assignments: Sequence[Assignment],
    *,
    were_named: bool,
) -> None:
    """Before anything is written, since a sheet of zeros would be wrong, and in the way of the next try."""
    how = "For a lesson of your own, pass --lesson FILE"
    known = {task.function for it in assignments for task in it.tasks}
    every = [(student, work) for student, own in zip(students, works, strict=True) for work in own]
    for student, work in every:
        if work.hand_in and not were_named and (own := _own_exercises(work.hand_in) - known):
            what = f"{work.file.name}, from {student.name}, checks {min(own)}, which the course does not set"
            raise CourseError(printable(f"{what}. {how}. Otherwise name the lessons, as in --lesson 4"))
    if not any(lesson.tasks for _, work in every for lesson in work.lessons):
        problems = [
            f" {work.file.name}, from {it.name}: {work.problem}." for it, work in every if work.problem
        ]
        first = "".join([*problems, *(f" {note}" for it in students for note in it.notes)][:3])
        raise CourseError(printable(f"no notebook has an exercise to mark.{first} {how}"))


def _own_exercises(hand_in: HandIn) -> set[str]:
    """The functions that it checks against an `Exercise` of its own making."""
    found = [it for source in hand_in.code.values() for it in checks(syntax_tree(source))]
    return {function for function, exercise in found if not isinstance(exercise, ast.Constant)}


def _run(work: Work, student: Student, seconds: float, stop: threading.Event) -> list[NotebookRun]:
    if not work.hand_in:
        return []
    code, own_files = work.hand_in.code, {it.name: it.path for it in student.files}
    runs = [NotebookRun(code, it, seconds, own_files, work.file.name) for it in work.lessons if it.tasks]
    for run in runs:
        run.run(stop)
        run.marks = {name: allowing_for_python(name, it, work.hand_in) for name, it in run.marks.items()}
    return runs


def _fill(row: Row, works: Sequence[tuple[Work, Future[list[NotebookRun]]]]) -> None:
    if not works:
        row.notes.append("Their files hold no notebook.")
    for work, runs in [(work, future.result()) for work, future in works]:
        name = work.file.name
        if work.problem:
            row.notes.append(f"{name} was not marked: {work.problem}.")
        for run in runs:
            lesson = run.lesson.name
            if any(marked == lesson for marked, _ in row.marks):
                row.notes.append(f"{lesson} was handed in again as {name}; a pass in either counts.")
            for function, mark in run.marks.items():
                row.marks[lesson, function] = max(row.marks.get((lesson, function), mark), mark, key=_worth)
            if run.notes:
                row.notes.append(" ".join([f"{name}:", *run.notes]))
    row.done = True


def _worth(mark: Mark) -> tuple[bool, bool, float, bool]:
    """An answer that could not be marked might be a pass, so only a pass is better."""
    return mark.passed, mark.status == NOT_MARKED, mark.credit, mark.was_tried


def _report(row: Row, count: str) -> None:
    passed = sum(mark.passed for mark in row.marks.values())
    result = f"{passed} of {len(row.marks)}" if row.marks else "nothing to mark"
    print(printable(f"{count} {row.student}: {result} ({', '.join(row.files) or 'no notebook'})"), flush=True)
    unmarked = [
        f"{name} has no mark. {it.diagnosis}"
        for (_, name), it in row.marks.items()
        if it.status == NOT_MARKED
    ]
    for note in *row.notes, *unmarked:
        print(f"  {printable(note)}", file=sys.stderr, flush=True)
