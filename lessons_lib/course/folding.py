"""Which cells the slides, the book and the site fold away until the reader asks for them."""

import ast
import re

from nbformat import NotebookNode

from lessons_lib.course.links import CODE
from lessons_lib.course.notebook_files import names_made, syntax_tree, tags

TITLES = {"teacher": "For the teacher", "solution": "Solution", "hint": "Hint"}


def fold_title(cell: NotebookNode) -> str:
    """The words on the fold that this cell needs. Nothing if it needs none, or has its own."""
    prose = re.sub(CODE, "", cell.source, flags=re.S) if cell.cell_type == "markdown" else ""
    if not cell.source.strip() or re.search(r"<details\b", prose, re.I):
        return ""
    return next((title for tag, title in TITLES.items() if tag in tags(cell)), "")


def waits_for_run(notebook: NotebookNode, cell: NotebookNode) -> bool:
    """Folded code runs by itself only if the open code needs a name from it, and loses none to it."""
    if not fold_title(cell):
        return False
    trees = [syntax_tree(it.source) for it in notebook.cells if it.cell_type == "code" and not fold_title(it)]
    used = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    taken = {name for tree in trees for name in names_made(tree)}
    statements = syntax_tree(cell.source).body
    made = {name for it in statements for name in names_made(it)}
    defined = {name for it in statements if not is_import(it) for name in names_made(it)}
    return bool(defined & taken) or not (made - taken) & used


def only_sets_up(cell: NotebookNode, *, has_figure: bool, is_first: bool) -> bool:
    """Its code teaches nothing: imports, one line that shows a figure, or the setting up under the title."""
    statements = syntax_tree(cell.source).body
    rest = [it for it in statements if not is_import(it)]
    if not has_figure:
        return bool(statements) and not rest
    if is_first:
        return not any(isinstance(it, ast.FunctionDef | ast.ClassDef) for it in rest)
    return len(rest) == 1 and isinstance(rest[0], ast.Expr) and rest[0].lineno == rest[0].end_lineno


def is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)
