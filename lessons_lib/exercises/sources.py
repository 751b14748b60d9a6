"""Read Python as text: the plain files of a project's game, and a learner's cells."""

import ast
import inspect
import linecache
import textwrap
from importlib import resources
from typing import Any

from lessons_lib.explorer.host import current_host

DEFINED = "__defined__"  # in a namespace: each text that `define` has run there


def game_file(package: str, name: str) -> tuple[list[str], str]:
    """The file's imports, and its code. Its docstring and its imports of the course are left out."""
    text = (resources.files(package) / f"{name}.py").read_text("utf-8")
    imports = [node for node in ast.parse(text).body if isinstance(node, ast.Import | ast.ImportFrom)]
    lines = [ast.unparse(node) for node in imports if "lessons_lib" not in ast.unparse(node)]
    return lines, "\n".join(text.splitlines()[imports[-1].end_lineno :]).strip()


def names_in(source: str) -> list[str]:
    return list(dict.fromkeys(node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)))


def define(source: str, title: str, names: dict[str, Any]) -> None:
    """Run `source` in `names`, so that an error can quote its lines."""
    linecache.cache[title] = len(source), None, source.splitlines(keepends=True), title
    names[DEFINED] = (*names.get(DEFINED, ()), source)
    exec(compile(source, title, "exec", dont_inherit=True), names)


def cells_run_in(names: dict[str, Any]) -> list[str]:
    """The texts that made these names, oldest first. A script counts as one cell."""
    script = "".join(linecache.getlines(names.get("__file__") or ""))
    return [text for text in (script, *current_host().sources()) if text] or list(names.get(DEFINED, ()))


def without_annotations(function: Any) -> str:
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = map(_plain_assignment, body)
    return ast.unparse(ast.fix_missing_locations(tree)) + "\n"


def _plain_assignment(node: ast.stmt) -> ast.stmt:
    if isinstance(node, ast.AnnAssign) and node.value:
        return ast.Assign([node.target], node.value)
    return node
