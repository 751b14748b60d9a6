"""Run a cell's text as a notebook does."""

import ast
import itertools
import linecache
import re
from typing import Any

_runs = itertools.count(1)
FOR_JUPYTER_ALONE = re.compile(r"^%(matplotlib|config|load_ext|autoreload)\b.*$", re.MULTILINE)


def compiles(source: str) -> bool:
    """If not, running it did nothing at all."""
    try:
        compile(FOR_JUPYTER_ALONE.sub("", source), "<cell>", "exec")
    except SyntaxError:
        return False
    return True


def new_file_name() -> str:
    """A new one for each run, as an older function keeps its own lines."""
    return f"<cell {next(_runs)}>"


def run_source(source: str, name: str, names: dict[str, Any]) -> Any:
    """Returns the value of the last line, if that is an expression with no semicolon after it."""
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    tree = ast.parse(FOR_JUPYTER_ALONE.sub("", source), name)
    shows = tree.body and isinstance(tree.body[-1], ast.Expr) and not source.rstrip().endswith(";")
    last = tree.body.pop() if shows else None
    exec(compile(tree, name, "exec"), names)
    return (
        eval(compile(ast.Expression(last.value), name, "eval"), names) if isinstance(last, ast.Expr) else None
    )
