"""A lesson as students get it, with no answers."""

import ast
import shlex
import sys
import tempfile
import textwrap
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib.course.errors import CourseError
from lessons_lib.course.lesson_files import course_data, files_beside, put_files
from lessons_lib.course.notebook_files import names_made, read_notebook, sources, syntax_tree
from lessons_lib.course.running import run_notebook, warm_font_cache
from lessons_lib.course.stubs import as_given, exercise_cells, stub_of
from lessons_lib.course.tidying import tidy

HOW_TO_HIDE = "docs/your-own-lesson.md shows how to keep an answer back, with Exercise.without_answer"


def as_handout(path: Path, *, must_run: bool = True) -> NotebookNode:
    """Take out solutions and teacher's notes, and put back each exercise's stub."""
    notebook = read_notebook(path)
    _account_for_stubs(notebook, path)
    teachers, notebook.cells = sources(notebook, "code"), as_given(notebook.cells)
    notebook.metadata.pop("widgets", None)  # it holds what the removed cells showed
    students, files = sources(notebook, "code"), files_beside(path, notebook.cells)
    if must_run:
        _refuse_if_it_needs_more(teachers, students, path.name)
    modules = [it.decode("utf-8-sig", errors="replace") for name, it in files.items() if name.endswith(".py")]
    _look_for_answers([*students, *modules], path.name)
    if students != teachers:
        _remake_outputs(notebook, course_data() | files, path.name)
    return notebook


def _account_for_stubs(notebook: NotebookNode, path: Path) -> None:
    for number, cell in exercise_cells(notebook.cells).items():
        first_line = cell.source.strip().partition("\n")[0]
        which = f"cell {number} of {path.name} ({first_line})"
        record = f"lessons stub {shlex.quote(str(path))} {number}"
        if (stub := stub_of(cell)) is None:
            raise CourseError(
                f"{which} has no recorded stub, and may hold an attempt. Tag it `solution`, or make it what "
                f"students should start from and run: {record}"
            )
        if stub != cell.source:
            print(f"Students get the stub of {which}, and not what is in it now:", file=sys.stderr)
            print(
                textwrap.indent(stub, "    "),
                f"To make your edit the stub: {record}",
                sep="\n",
                file=sys.stderr,
            )


def _remake_outputs(notebook: NotebookNode, files: dict[str, bytes], name: str) -> None:
    """Cells run in any order, so any saved output may show what the teacher's code knew."""
    print(f"Running {name} as students get it, to make its outputs afresh.", flush=True)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    warm_font_cache()
    with tempfile.TemporaryDirectory(prefix="lessons-handout-", ignore_cleanup_errors=True) as scratch:
        put_files(Path(scratch), files)
        try:
            run_notebook(notebook, Path(scratch), on_cell=lambda _: None)
        except CourseError as error:
            print(f"In the handout of {name}, {str(error).splitlines()[0]}", file=sys.stderr)
    tidy(notebook)


def _look_for_answers(code: list[str], name: str) -> None:
    calls = [it for source in code for it in ast.walk(syntax_tree(source)) if isinstance(it, ast.Call)]
    makers = {it: ast.unparse(it.func).rpartition(".")[2] for it in calls}
    for call, maker in makers.items():
        if maker == "with_answer" and (call.args[1:] or any(it.arg == "hidden" for it in call.keywords)):
            raise CourseError(
                f"a handout of {name} would hold the hidden cases of {ast.unparse(call.func)}. Make that "
                "call in a cell tagged `solution`, or in a module that only such a cell imports"
            )
    if {"Exercise", "with_answer"} & set(makers.values()):
        print(f"Students can read the right function in {name}. {HOW_TO_HIDE}.", file=sys.stderr)


def _refuse_if_it_needs_more(teachers: list[str], students: list[str], name: str) -> None:
    everything, left = list(map(syntax_tree, teachers)), list(map(syntax_tree, students))
    lost = set().union(*map(names_made, everything)).difference(*map(names_made, left))
    if needed := sorted(lost & set().union(*map(_names_needed, left))):
        raise CourseError(
            f"a handout of {name} would not run: it uses {', '.join(needed)}, which only a solution, a "
            f"teacher's cell or an attempt makes. Move that to an untagged cell. If it is an exercise, "
            f"{HOW_TO_HIDE}"
        )


def _names_needed(tree: ast.AST) -> set[str]:
    if isinstance(tree, ast.Name):
        return {tree.id}
    children = list(ast.iter_child_nodes(tree))
    needed = set().union(*map(_names_needed, children))
    if isinstance(tree, ast.FunctionDef | ast.Lambda):
        parameters = {node.arg for node in ast.walk(tree.args) if isinstance(node, ast.arg)}
        return needed.difference(parameters, *map(names_made, children))
    return needed
