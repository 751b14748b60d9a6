"""`lessons stub`: record what an exercise's cell says now as what students get."""

import textwrap
from collections.abc import Sequence

from lessons_lib.course.assignments import read_assignment
from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking.notebook_run import NotebookRun
from lessons_lib.course.notebook_files import (
    as_bytes,
    find_notebook,
    handed_out,
    names_made,
    read_notebook,
    syntax_tree,
)
from lessons_lib.course.stubs import STUB, exercise_cells, stub_of
from lessons_lib.files import write_whole

SECONDS = 120


def record_stubs(name: str, wanted: Sequence[str]) -> None:
    """Each of `wanted` is an exercise's name or a cell's number. A cell that passes its check is refused."""
    path = find_notebook(name)
    before, notebook = path.read_bytes(), read_notebook(path)
    cells = exercise_cells(notebook.cells)
    made = {number: names_made(syntax_tree(cell.source)) for number, cell in cells.items()}
    chosen = []
    for word in wanted:
        found = [number for number in cells if word == str(number) or word in made[number]]
        if len(found) != 1:
            known = ", ".join(map(str, found or cells)) or "it has none"
            raise CourseError(f"{word} is not one exercise's cell in {path.name}. Give its number: {known}")
        chosen += found
        cells[found[0]].metadata[STUB] = cells[found[0]].source
    lesson = read_assignment(path)
    if answers := [(it.function, n) for it in lesson.tasks for n in chosen if it.function in made[n]]:
        kept = [cell for cell in handed_out(notebook.cells) if cell.cell_type == "code"]
        code = {n: stub_of(cell) or cell.source for n, cell in enumerate(notebook.cells, 1) if cell in kept}
        (run := NotebookRun(code, lesson, SECONDS)).run()
        for function, number in answers:
            if run.passed_in(function, number):
                raise CourseError(f"{function} is solved in cell {number} of {path.name}, so that is no stub")
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was edited meanwhile: try again")
    write_whole(path, as_bytes(notebook), overwrite=True)
    for number in chosen:
        print(f"Students get cell {number} as:\n\n{textwrap.indent(cells[number].source, '    ')}\n")
    print("If that holds an attempt of yours, take it out of the cell, save, and run this again.")
    print(f"If {path.name} is open in JupyterLab, choose File > Reload Notebook from Disk.")
