"""Which exercises a lesson sets, read from its cells."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.copying import NOT_HANDED_OUT
from lessons_lib.course.notebook_files import names_made, read_notebook, sources, syntax_tree, tags, title


@dataclass(frozen=True)
class Task:
    """One `check(function)` or `check(function, exercise)` of a lesson."""

    function: str
    exercise: str  # Python for the course's name of it, or for an `Exercise` that the lesson makes
    setup: tuple[str, ...]  # the cells that make such an `Exercise`
    stub: str  # its cell as it was handed out, in the form of `essence`


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    tasks: tuple[Task, ...]
    path: Path


def read_assignment(path: Path) -> Assignment:
    """The exercises are the calls of `check` in cells tagged `exercise`, or in any cell if none is.

    A call that brings its own `Exercise` needs no tag, since a teacher may add one to a tagged lesson.
    """
    notebook = read_notebook(path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    tagged = any("exercise" in tags(cell) for cell in cells)
    tasks: dict[str, Task] = {}
    for index, cell in enumerate(cells):
        for function, exercise in _checks(syntax_tree(cell.source)):
            added = not (isinstance(exercise, ast.Constant) or tags(cell) & NOT_HANDED_OUT)
            if tagged and not (added or "exercise" in tags(cell)):
                continue
            setup = [] if isinstance(exercise, ast.Constant) else cells[: index + 1]
            task = Task(
                function, ast.unparse(exercise), tuple(it.source for it in setup), essence(cell.source)
            )
            tasks.setdefault(function, task)
    return Assignment(path.stem, title(sources(notebook, "markdown")), tuple(tasks.values()), path)


def recognise(
    assignments: Sequence[Assignment], file_name: str, heading: str, code: Sequence[str]
) -> list[Assignment]:
    """The lessons that a notebook answers. Any of its name, title and `check` calls may have been changed."""
    trees = [syntax_tree(source) for source in code]
    checked = {function for tree in trees for function, _ in _checks(tree)}
    made = set().union(*map(names_made, trees))

    def count(assignment: Assignment, names: set[str]) -> int:
        return sum(task.function in names for task in assignment.tasks)

    def most(names: set[str]) -> list[Assignment]:
        best = max((count(it, names) for it in assignments), default=0)
        return [it for it in assignments if 0 < best == count(it, names)]

    # One lesson may define, in passing, a function that another sets as an exercise.
    titled = [it for it in assignments if heading and it.title == heading]
    if sure := [it for it in assignments if it in titled or count(it, checked)]:
        return sure
    return [it for it in assignments if it.name in file_name] or most(made)


def essence(source: str) -> str:
    """A cell without its comments, spacing and `check` calls: the same essence means no attempt."""
    statements = syntax_tree(source).body
    return "\n".join(ast.dump(it) for it in statements if not (isinstance(it, ast.Expr) and _checks(it)))


def _checks(tree: ast.AST) -> list[tuple[str, ast.expr]]:
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("check") | ast.Attribute(attr="check"), args=[ast.Name(name), *rest]):
                given = [*rest, *(keyword.value for keyword in node.keywords), ast.Constant(name)]
                found.append((name, given[0]))
    return found
