"""What an exercise's cell is when students get it. A teacher may have typed over the cell itself."""

import ast
import copy
import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from nbformat import NotebookNode

from lessons_lib.contents import STEMS
from lessons_lib.course.notebook_files import checks, handed_out, names_made, syntax_tree, tags
from lessons_lib.files import course_folder

STUB = "stub"  # its key in the cell's metadata
NO_ANSWER = ("...", "return ...", "pass")
CHECK = re.compile(r"^\s*check\(\s*[^\W\d]\w*\s*[,)]", re.M)


@cache
def course_stubs() -> dict[str, str]:
    """By exercise, for a cell that has no stub of its own. A lesson that cannot be read gives none."""
    stubs: dict[str, str] = {}
    for stem in STEMS:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            for cell in json.loads((course_folder("notebooks") / f"{stem}.ipynb").read_bytes())["cells"]:
                if stub := cell["metadata"].get(STUB):
                    stubs |= {function: stub for function, _ in checks(syntax_tree(stub))}
    return stubs


def stub_of(cell: NotebookNode) -> str | None:
    """The recorded stub, or else the cell if it is blank, or else the course's, or else None."""
    recorded, tree = cell.metadata.get(STUB), syntax_tree(cell.source)
    if isinstance(recorded, str) and _is_for(recorded, cell.source):
        return recorded
    if not cell.source.strip() or (tree.body and "#" not in cell.source and all(map(_is_blank, tree.body))):
        return str(cell.source)
    match checks(tree):
        case [(function, ast.Constant(name))] if function == name and function in names_made(tree):
            return course_stubs().get(function)
    return None


def as_given(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """Copies of the cells that students get, with each stub that is known put back."""
    given = copy.deepcopy(handed_out(cells))
    for cell in given:
        if cell.cell_type == "code" and (stub := stub_of(cell)) is not None:
            cell.source = stub
        if cell.metadata.get(STUB) != cell.source:
            cell.metadata.pop(STUB, None)
    return given


def exercise_cells(cells: Sequence[NotebookNode]) -> dict[int, NotebookNode]:
    """By number, each cell that students get and that may hold an attempt, even one that is not Python."""
    kept = [cell for cell in handed_out(cells) if cell.cell_type == "code"]
    code = [*(cell.source for cell in kept), *filter(None, map(stub_of, kept))]
    functions = {function for source in code for function, _ in checks(syntax_tree(source))}

    def may_hold_an_attempt(cell: NotebookNode) -> bool:
        tree = syntax_tree(cell.source)
        made = names_made(ast.Module([it for it in tree.body if not _is_a_public_import(it)], []))
        made.update(re.findall(r"^(?:#\s*)?def\s+(\w+)", cell.source, re.M))
        is_unread = CHECK.search(cell.source) and not checks(tree)  # a syntax error, or a cell magic
        return bool("exercise" in tags(cell) or STUB in cell.metadata or made & functions or is_unread)

    return {
        number: cell for number, cell in enumerate(cells, 1) if cell in kept and may_hold_an_attempt(cell)
    }


def _is_for(stub: str, source: str) -> bool:
    """A cell that is copied keeps its metadata, and may then be made into something else."""
    its, now = ({(name, ast.dump(how)) for name, how in checks(syntax_tree(it))} for it in (stub, source))
    return not source.strip() or (now <= its and all(re.search(rf"\b{name}\b", source) for name, _ in its))


def _is_blank(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(body=body):
            return all(ast.unparse(it) in NO_ANSWER for it in body[bool(ast.get_docstring(statement)) :])
        case ast.Expr(ast.Call(func=ast.Name("check") | ast.Attribute(attr="check"), args=[ast.Name(), *_])):
            return True
    return _is_a_public_import(statement)


def _is_a_public_import(statement: ast.stmt) -> bool:
    """A teacher's own module may hold the answer."""
    public = {*sys.stdlib_module_names, "lessons_lib", "numpy"}
    match statement:
        case ast.Import(names=names):
            return all(it.name.partition(".")[0] in public for it in names)
        case ast.ImportFrom(module=str(module), level=0):
            return module.partition(".")[0] in public
    return False
