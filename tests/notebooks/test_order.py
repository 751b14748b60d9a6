"""Everything that lists the notebooks follows lessons_lib/contents.py."""

import re

import pytest

from lessons_lib.contents import ENTRIES, LESSONS, STEMS
from lessons_lib.course.assignments import read_assignment
from lessons_lib.course.navigation import relink
from lessons_lib.course.notebook_files import chosen_notebooks, read_notebook, sources, title
from tests.notebooks.lesson import NOTEBOOKS


def test_the_commands_and_the_readme_list_every_notebook_in_order():
    assert [path.stem for path in chosen_notebooks()] == STEMS
    core_first = sorted(ENTRIES, key=lambda entry: entry.is_elective)
    readme = (NOTEBOOKS.parent / "README.md").read_text("utf-8")
    assert re.findall(r"^\| \[.*\]\(notebooks/(\w+)\.ipynb\)", readme, re.M) == [it.stem for it in core_first]


@pytest.mark.parametrize("entry", ENTRIES, ids=STEMS)
def test_a_notebook_has_its_links_and_exercises(entry):
    path = NOTEBOOKS / f"{entry.stem}.ipynb"
    relink(notebook := read_notebook(path), entry.stem)
    assert notebook == read_notebook(path), "run lessons refresh on it"
    assert title(sources(notebook, "markdown")) == entry.title
    assert entry == ENTRIES[0] or any(re.search("^Back: ", cell.source, re.M) for cell in notebook.cells)
    assert [task.function for task in read_assignment(path).tasks] == LESSONS[entry.stem].exercise_names


def test_a_wrong_link_is_put_right():
    notebook = read_notebook(NOTEBOOKS / "04_slabs.ipynb")
    relink(notebook, "05_reflection")
    assert any("Next: [06 · Corners](06_corners.ipynb)" in cell.source for cell in notebook.cells)


def test_the_glossary_has_each_term_once():
    terms = re.findall(r"^\| \*\*(.+?)\*\* \|", (NOTEBOOKS / "glossary.md").read_text("utf-8"), re.M)
    assert terms
    assert [term for term in terms if terms.count(term) > 1] == []
