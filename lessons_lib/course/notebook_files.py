"""Find, read and write the notebooks that the commands start from."""

import ast
import gc
import json
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from lessons_lib.contents import place_of
from lessons_lib.course.errors import CourseError
from lessons_lib.files import course_folder

_parser = threading.Lock()
NOT_HANDED_OUT = {"solution", "teacher"}
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def chosen_notebooks(names: Sequence[str | Path] = ()) -> list[Path]:
    """The notebooks that `names` stand for. A folder means all in it, and no names the whole course."""
    paths = [path for name in names or [course_folder("notebooks")] for path in _notebooks_for(name)]
    paths = list(dict.fromkeys(path.resolve() for path in paths))
    stems = [path.stem.casefold() for path in paths]
    if twice := [path.name for path in paths if stems.count(path.stem.casefold()) > 1]:
        raise CourseError(f"two of these notebooks are called {twice[0]}: rename one")
    return paths


def _notebooks_for(name: str | Path) -> list[Path]:
    try:
        return [find_notebook(name)]
    except CourseError:
        if not Path(name).is_dir():
            raise
    if paths := sorted(Path(name).glob("*.ipynb"), key=lambda path: place_of(path.stem)):
        return paths
    raise CourseError(f"there are no notebooks in {name}")


def find_notebook(name: str | Path) -> Path:
    """A file, or a lesson of the course by its number or name: 4, 04, slabs or 04_slabs."""
    if Path(name).is_file():
        return Path(name)
    lessons = sorted(course_folder("notebooks").glob("*.ipynb"))
    for path in lessons:  # by name, so that "breakout" is the lesson and not the project
        if str(name).zfill(2) in (path.name, path.stem, *path.stem.split("_", 1)):
            return path
    stems = ", ".join(path.stem for path in lessons)
    raise CourseError(f"{name} is neither a notebook file nor a lesson. The lessons are: {stems}")


def read_notebook(path: Path) -> NotebookNode:
    """A Markdown file, such as the glossary, is a notebook of one cell."""
    if path.suffix == ".md":
        page: NotebookNode = new_notebook(cells=[new_markdown_cell(path.read_text("utf-8-sig"), id="text")])
        return page
    try:
        return parse_notebook(path.read_bytes())
    except CourseError as error:
        raise CourseError(f"{path}: {error}") from None


def parse_notebook(content: bytes) -> NotebookNode:
    try:
        parts = json.loads(content)  # which also knows UTF-16, and a byte order mark
        _repair(parts)
        notebook: NotebookNode = nbformat.reads(json.dumps(parts), as_version=4)
        nbformat.validate(notebook)
    except Exception as error:  # nbformat's errors have no common base
        reason = str(error).partition("\n")[0]
        raise CourseError(f"this is not a valid notebook ({reason})") from None
    return notebook


def _repair(notebook: dict[str, Any]) -> None:
    """Put right what other editors save against the format, where no content is at stake."""
    metadata, cells = notebook.setdefault("metadata", {}), notebook.get("cells", [])
    widgets = metadata.get("widgets", {})
    if "state" not in widgets.get(WIDGET_STATE, {"state": {}}):  # Colab leaves out that level
        widgets[WIDGET_STATE] = {"state": widgets[WIDGET_STATE], "version_major": 2, "version_minor": 0}
    if "kernelspec" in metadata:
        metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"} | metadata["kernelspec"]
    if any("id" in cell for cell in cells):
        notebook["nbformat_minor"] = max(5, notebook.get("nbformat_minor", 0))
    ids: set[str] = set()
    for number, cell in enumerate(cells):
        if notebook.get("nbformat_minor", 0) >= 5 and cell.get("id", "") in {"", *ids}:
            cell["id"] = f"unnamed-cell-{number}"
        ids.add(cell.get("id"))
        cell.setdefault("metadata", {})
        is_code = cell["cell_type"] == "code"
        for name, empty in ("outputs", []), ("execution_count", None), ("attachments", {}):
            if not cell.get(name) and is_code and name != "attachments":
                cell[name] = empty
            elif name in cell and not cell[name]:
                del cell[name]
        for output in cell.get("outputs", []):
            if "data" in output:
                output.setdefault("metadata", {})
            else:
                output.pop("metadata", None)


def as_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def handed_out(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if not tags(cell) & NOT_HANDED_OUT]


def title(markdown: Sequence[str]) -> str:
    """The first top-level heading in these texts, or nothing."""
    headings = (re.search(r"^# +(.+)", text, re.M) for text in markdown)
    return next((found[1].replace("\\", "").strip() for found in headings if found), "")


def sources(notebook: NotebookNode, cell_type: str) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == cell_type]


@contextmanager
def undisturbed_parser() -> Iterator[None]:
    """Python 3.11's `ast.parse` can fail if a garbage collection lets other code parse in the middle."""
    with _parser:
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if was_collecting:
                gc.enable()


def syntax_tree(source: str) -> ast.Module:
    """A code cell, `%magics` and all. One that is not Python has an empty tree."""
    try:
        with undisturbed_parser(), warnings.catch_warnings(action="ignore"):
            return ast.parse(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return ast.Module([], [])


def checks(tree: ast.AST) -> list[tuple[str, ast.expr]]:
    """The function and the exercise of each `check` in this code."""
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name("check") | ast.Attribute(attr="check"), args=[ast.Name(name), *rest]):
                given = [*rest, *(keyword.value for keyword in node.keywords), ast.Constant(name)]
                found.append((name, given[0]))
    return found


def names_made(tree: ast.AST) -> set[str]:
    """What this code defines, assigns or imports, outside its functions and classes."""
    match tree:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.alias(name=name, asname=other):
            return {other or name.partition(".")[0]}
    return {name for child in ast.iter_child_nodes(tree) for name in names_made(child)}
