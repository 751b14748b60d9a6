"""The site runs a cell that is tagged `slow` only when the reader asks, so no other code may need it."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lessons_lib.course.notebook_files import tags
from lessons_lib.exercises.statements import statements_in
from tests.notebooks.lesson import NOTEBOOKS


def names_in(cell):
    """Those that it makes, and those that it takes from other cells."""
    made, needed, needed_later = set(), set(), set()
    if cell.cell_type == "code":
        code = cell.source
    else:
        code = "\n".join(re.findall(r"```python\n(.*?)```", cell.source, re.S))
        if tags(cell) & {"hint", "solution"} and not code:
            needed = set(re.findall(r"`(\w+)\(", cell.source))
    for statement in statements_in(code):
        needed |= statement.reads - made - statement.makes
        needed_later |= statement.reads_later
        made |= statement.makes
    return made, needed | (needed_later - made)


def needed_from_slow_cells(cells):
    """A name counts even if an earlier cell makes it too, since its value would depend on what has run."""
    from_slow, found = set(), set()
    for cell in cells:
        made, needed = names_in(cell)
        found |= needed & from_slow
        if "slow" in tags(cell):
            from_slow |= made
        elif cell.cell_type == "code":
            from_slow -= made
    return found


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_no_cell_hint_or_solution_needs_a_name_from_a_slow_cell(path):
    assert needed_from_slow_cells(nbformat.read(path, as_version=4).cells) == set()


def test_such_a_need_is_found():
    cells = [
        new_code_cell("import math\na = b = c = d = 1", metadata={"tags": ["slow"]}),
        new_code_cell("c = 2\nprint(a, c)\ndef f(d):\n    return b + d"),
        new_markdown_cell("```python\nmath.pi\n```", metadata={"tags": ["solution"]}),
    ]
    assert needed_from_slow_cells(cells) == {"a", "b", "math"}
