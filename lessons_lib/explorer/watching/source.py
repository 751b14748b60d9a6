"""The text of a function, and which statement each of its lines belongs to."""

import ast
import inspect
import linecache
import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Source:
    """Lines are numbered as in the function's cell."""

    lines: dict[int, str] = field(default_factory=dict)
    starts: dict[int, int] = field(default_factory=dict)  # for each line of a statement, its first
    loops: set[int] = field(default_factory=set)
    tests: dict[int, int] = field(default_factory=dict)  # for an `if` or a `while`, where its body begins
    returns: set[int] = field(default_factory=set)
    assigns: dict[int, list[str]] = field(default_factory=dict)  # the names that a statement sets
    hidden: set[str] = field(default_factory=set)  # names that only a comprehension uses
    head: int = 0  # the line of its `def`

    def text(self, line: int) -> str:
        return self.lines.get(line, f"(line {line})").strip()


def source_of(code: CodeType) -> Source:
    """Two equal code objects may come from different texts, so the text is part of the key."""
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    return _read(tuple(lines), code.co_firstlineno)


@lru_cache(maxsize=64)
def _read(lines: tuple[str, ...], first: int) -> Source:
    source = Source(head=first)
    with suppress(SyntaxError, IndexError, ValueError):  # a lambda may be the middle of a longer statement
        block = inspect.getblock(list(lines))
        source.lines = dict(enumerate(textwrap.dedent("".join(block)).splitlines(), first))
        function = ast.increment_lineno(ast.parse("\n".join(source.lines.values())), first - 1).body[0]
        source.head = function.lineno
        for node in ast.walk(function):  # outer statements come first, so inner ones overwrite them
            if isinstance(node, ast.stmt | ast.ExceptHandler):
                _note_statement(source, node)
        inner = [
            it for node in ast.walk(function) if isinstance(node, COMPREHENSIONS) for it in node.generators
        ]
        own = {name for names in source.assigns.values() for name in names}
        parameters = {it.arg for it in ast.walk(function) if isinstance(it, ast.arg)}
        source.hidden = {name for it in inner for name in _names_set(it.target)} - own - parameters
    return source


def _note_statement(source: Source, node: ast.stmt | ast.ExceptHandler) -> None:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    body = getattr(node, "body", None)
    last = body[0].lineno - 1 if body else node.end_lineno or node.lineno
    source.starts |= dict.fromkeys(range(node.lineno, max(last, node.lineno) + 1), node.lineno)
    if isinstance(node, ast.For | ast.While):
        source.loops.add(node.lineno)
    if isinstance(node, ast.If | ast.While) and node.body[0].lineno > node.lineno:
        source.tests[node.lineno] = node.body[0].lineno
    if isinstance(node, ast.Return):
        source.returns.add(node.lineno)
    targets = [*getattr(node, "targets", []), *filter(None, [getattr(node, "target", None)])]
    source.assigns.setdefault(node.lineno, []).extend(name for it in targets for name in _names_set(it))


def _names_set(target: ast.AST) -> list[str]:
    return [it.id for it in ast.walk(target) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
