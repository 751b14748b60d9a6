"""`lessons progress`: how far a class has come, by the results that are saved in its notebooks."""

from collections import Counter
from pathlib import Path

from lessons_lib.contents import ENTRIES
from lessons_lib.course.assignments import normalized, read_assignment
from lessons_lib.course.marking.students import File, find_students
from lessons_lib.course.notebook_files import find_notebook
from lessons_lib.course.printing import print_table, printable
from lessons_lib.exercises.saved_results import Saved, best_of, results_in

SIGNS = {"passed": "+", "wrong": "x", "borrowed": "b"}  # plain letters, which any console can show
KEY = "+ passed    x not right yet    b borrowed    . not attempted, or not saved"
AS_SAVED = (
    "These results are as the students saved them, and could be out of date or forged. To verify them, run"
)
MOST_CASES = 10


def show_class_progress(folder: Path, depth: int | None = None) -> None:
    with find_students(folder, depth) as found:
        students = {student.name: _results(student.notebooks, student.name) for student in found}
        for note in (note for student in found for note in student.notes):
            print(printable(note))
    seen = {name for results in students.values() for name in results}
    lessons = {it.stem: it.exercise_names for it in ENTRIES if seen & set(it.exercise_names)}
    # A bug hunt fails as it is handed out, and that is no sign of being stuck.
    stubs = {
        it for stem in lessons for task in read_assignment(find_notebook(stem)).tasks for it in task.stubs
    }
    for results in students.values():
        for name in [
            name for name, it in results.items() if it.status == "wrong" and normalized(it.source) in stubs
        ]:
            del results[name]
    if others := sorted(seen.difference(*lessons.values())):
        lessons["others"] = others
    _print_grid(students, lessons)
    stuck = Counter(
        (it.exercise, it.case) for own in students.values() for it in own.values() if it.status == "wrong"
    )
    print("\nWhere most are stuck:" if stuck else "\nNobody has saved a wrong answer.")
    for (exercise, case), count in stuck.most_common(MOST_CASES):
        print(f"{count:4}  {exercise}{f': {printable(case)}' if case else ''}")
    print(f"\n{AS_SAVED}: lessons mark {folder}{f' --depth {depth}' if depth else ''}")
    if others:
        print("For the others, add --lesson FILE, with your own lesson's notebook.")


def _results(files: list[File], student: str) -> dict[str, Saved]:
    results = []
    for file in files:
        try:
            results += results_in(file.path)
        except ValueError as error:
            print(printable(f"Skipped {file.name}, from {student}: {error}."))
    return best_of(results)


def _print_grid(students: dict[str, dict[str, Saved]], lessons: dict[str, list[str]]) -> None:
    heads = {stem: stem.removeprefix("project_").partition("_")[0] for stem in lessons}
    rows = [["student", "passed", *heads.values()]]
    for student, results in students.items():
        signs = [
            "".join(SIGNS.get(results[name].status, ".") if name in results else "." for name in names)
            for names in lessons.values()
        ]
        rows.append([student, str("".join(signs).count("+")), *signs])
    print_table(rows)
    print(f"\n{KEY}")
    for stem, names in lessons.items():
        print(f"{heads[stem]}: {', '.join(names)}")
