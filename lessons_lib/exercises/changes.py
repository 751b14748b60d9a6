"""Find the values that a statement changes in place, as `COSTS["~"] = 5` and `fill(COSTS)` do.

This reads the text and runs nothing, because a learner's old experiment may be slow, or may write a file.
"""

import ast
import inspect
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from lessons_lib.exercises.statements import Statement

# The standard library's calls that change what stands before the dot, or else their first argument.
CHANGERS = re.compile(
    r"(append|extend|pop)(left)?|insert|remove|clear|sort|reverse|rotate|add|discard|(\w+_)?update|subtract"
    r"|setdefault|popitem|move_to_end|put|seed|register|heapify|heap(push|pop)|insort\w*|shuffle|setattr"
)
Helper = ast.FunctionDef | ast.ClassDef


def changes_of(
    statements: list[Statement], names: Mapping[str, Any], played: Collection[str]
) -> dict[Statement, set[str]]:
    """`played` are the functions that the game calls. To call one in a cell is only to try it out."""
    finder, changes = _Finder(names, played), {}
    for statement in statements:
        for name in statement.makes:
            finder.parts.pop(name, None)
        changes[statement] = finder.changed_by(list(_run_at_once(statement.node)), finder.parts)
        finder.helpers |= {it.name: it for it in ast.walk(statement.node) if isinstance(it, Helper)}
    return changes


class _Finder:
    def __init__(self, names: Mapping[str, Any], played: Collection[str]) -> None:
        self.names, self.played = names, played
        self.helpers: dict[str, Helper] = {}  # the learner's functions, classes and methods so far
        self.parts: dict[str, set[str]] = {}  # after `row = TABLE[0]`, to change `row` is to change TABLE
        self._following: set[Helper] = set()

    def changed_by(self, nodes: list[ast.AST], parts: dict[str, set[str]]) -> set[str]:
        changed: set[str] = set()
        for node in nodes:
            if isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load):
                changed |= _root(node)
            elif isinstance(node, ast.Call):
                changed |= self._by_call(node.func, [*node.args, *(it.value for it in node.keywords)])
            elif isinstance(node, Helper):
                for decorator in node.decorator_list:
                    changed |= self._by_call(decorator, [])
            elif isinstance(node, ast.For):
                wholes = _names(node.iter).union(*(parts.get(name, ()) for name in _names(node.iter)))
                parts |= dict.fromkeys(_names(node.target), wholes)
            elif isinstance(node, ast.Assign):
                same = {it.id for it in node.targets if isinstance(it, ast.Name)}
                wholes = _root(node.value).union(*(parts.get(name, ()) for name in _root(node.value)))
                parts |= dict.fromkeys(same, same | wholes)
        changed = changed.union(*(parts.get(name, ()) for name in changed))
        # `total = math.floor(x)` is no part of `math`.
        return {name for name in changed if not inspect.ismodule(self.names.get(name))}

    def _by_call(self, function: ast.expr, arguments: list[ast.expr]) -> set[str]:
        name = getattr(function, "attr", getattr(function, "id", ""))
        owner = _root(function) if isinstance(function, ast.Attribute) else set()
        owner = {it for it in owner if not inspect.ismodule(self.names.get(it))}
        helper, changed = self.helpers.get(name), set()
        if CHANGERS.fullmatch(name) and (owner or not helper):
            changed = owner or set().union(*map(_root, arguments[:1]))
        if helper is None or helper in self._following or (name in self.played and not owner):
            return changed
        self._following.add(helper)
        nodes = list(ast.walk(helper))
        inside = self.changed_by(nodes[1:], {})
        self._following.remove(helper)
        parameters = {it.arg for it in nodes if isinstance(it, ast.arg)}
        local = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
        declared = {name for it in nodes if isinstance(it, ast.Global) for name in it.names}
        if inside & parameters and not isinstance(helper, ast.ClassDef):
            changed |= owner.union(*map(_root, arguments))
        return changed | (inside - parameters - local) | declared


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, less the bodies of functions."""
    yield node
    is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in getattr(node, "decorator_list", []) if is_function else ast.iter_child_nodes(node):
        yield from _run_at_once(child)


def _root(node: ast.expr) -> set[str]:
    """TABLE, for `TABLE[0].cells` or `TABLE.get(0)`. It is empty for a value that has no name."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return set() if node.func.attr == "copy" else _root(node.func)
    if isinstance(node, ast.Subscript | ast.Attribute):
        return _root(node.value)
    return {node.id} if isinstance(node, ast.Name) else set()


def _names(node: ast.expr) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}
