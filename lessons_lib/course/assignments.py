"""Which exercises a lesson sets, read from its cells."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.notebook_files import (
    NOT_HANDED_OUT,
    checks,
    names_made,
    read_notebook,
    sources,
    syntax_tree,
    tags,
    title,
)
from lessons_lib.course.stubs import course_stubs, stub_of


@dataclass(frozen=True)
class Task:
    """One `check(function)` or `check(function, exercise)` of a lesson."""

    function: str
    exercise: str  # Python for the course's name of it, or for an `Exercise` that the lesson makes
    is_own: bool  # whether it is the second of those
    cell: int  # its number among all cells, from 1
    stubs: frozenset[str]  # its cell as it may have been handed out, normalized


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    tasks: tuple[Task, ...]
    path: Path
    setup: Mapping[int, str]  # by number, the cells that make the lesson's own exercises and their answers
    code: frozenset[str]  # each cell that students get, normalized


def read_assignment(path: Path) -> Assignment:
    """The exercises are the calls of `check` in cells tagged `exercise`, or in any cell if none is.

    A call that brings its own `Exercise` needs no tag, since a teacher may add one to a tagged lesson.
    """
    notebook = read_notebook(path)
    cells = {number: cell for number, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"}
    given = {number: cell for number, cell in cells.items() if not tags(cell) & NOT_HANDED_OUT}
    tagged = any("exercise" in tags(cell) for cell in cells.values())
    tasks: dict[str, Task] = {}
    for number, cell in given.items():
        stub = stub_of(cell) or ""
        for function, exercise in checks(syntax_tree(cell.source)) or checks(syntax_tree(stub)):
            is_own = not isinstance(exercise, ast.Constant)
            if is_own or "exercise" in tags(cell) or not tagged:
                known = cell.source, stub, course_stubs().get(function, "")
                stubs = set(map(normalized, known)) - {""}
                task = Task(function, ast.unparse(exercise), is_own, number, frozenset(stubs))
                tasks.setdefault(function, task)
    last = max((task.cell for task in tasks.values() if task.is_own), default=0)
    setup = {
        number: ast.unparse(syntax_tree(cell.source))
        for number, cell in cells.items()
        if last and (number <= last or number not in given)
    }
    heading = title(sources(notebook, "markdown"))
    code = frozenset(normalized(cell.source) for cell in given.values())
    return Assignment(path.stem, heading, tuple(tasks.values()), path, setup, code)


def recognise(
    assignments: Sequence[Assignment], file_name: str, heading: str, code: Sequence[str]
) -> list[Assignment]:
    """The lessons that a notebook answers. Any of its name, title and `check` calls may have been changed."""
    trees = [syntax_tree(source) for source in code]
    checked = {function for tree in trees for function, _ in checks(tree)}
    made = set().union(*map(names_made, trees))

    def count(assignment: Assignment, names: set[str]) -> int:
        return sum(it.function in names for it in assignment.tasks)

    def most(names: set[str]) -> list[Assignment]:
        best = max((count(it, names) for it in assignments), default=0)
        return [it for it in assignments if 0 < best == count(it, names)]

    # One lesson may define, in passing, a function that another sets as an exercise.
    titled = [it for it in assignments if heading and it.title == heading]
    if sure := [it for it in assignments if it in titled or count(it, checked)]:
        return sure
    return [it for it in assignments if it.name in file_name] or most(made)


def normalized(source: str) -> str:
    """A cell without its comments, spacing and `check` calls: if that is unchanged, there was no attempt."""
    statements = syntax_tree(source).body
    return "\n".join(ast.dump(it) for it in statements if not (isinstance(it, ast.Expr) and checks(it)))
