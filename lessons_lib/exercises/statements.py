"""Cut a cell's text into its statements, and find the names that each one makes and uses."""

import ast
import dis
import inspect
import re
import sys
import textwrap
import warnings
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType

TIMING = re.compile(r"\A\s*%%(time|capture)\b.*|^%time +", re.MULTILINE)  # these run the code after them
MAGIC = re.compile(r"^([ \t]*)(?:[%!?][\w?].*|[\w.]+\?+)$", re.MULTILINE)
READS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS")
WRITES = ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME", "DELETE_GLOBAL")


@dataclass(eq=False)
class Statement:
    """One statement at the left margin. `text` is as it was typed, with its comments."""

    text: str
    node: ast.stmt
    cell: int
    makes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_if_called: set[str] = field(default_factory=set)  # when a function that it makes is called
    reads_later: set[str] = field(default_factory=set)  # the same, with the functions that those return
    makes_later: set[str] = field(default_factory=set)  # with `global`

    @property
    def first_line(self) -> str:
        return ast.unparse(self.node).partition("\n")[0]


def statements_in(source: str, cell: int = -1) -> list[Statement]:
    """There are none if Python cannot read the cell, since none of it ran."""
    plain = MAGIC.sub(r"\1pass", TIMING.sub("", textwrap.dedent(source)))
    for text in (source,) if re.match(r"\s*%%(?!time\b|capture\b)", source) else (source, plain):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return [_with_names(Statement(words, node, cell)) for words, node in _pieces(text)]
    return []


def _pieces(source: str) -> Iterator[tuple[str, ast.stmt]]:
    lines, nodes, start = re.split(r"\r\n?|\n", source), ast.parse(source).body, 0
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        end = node.end_lineno or node.lineno
        shares_a_line = node.lineno <= start or (after is not None and after.lineno == end)
        while end < len(lines) and re.match(r"[ \t]+#", lines[end]):  # comments at the end of a block
            end += 1
        if isinstance(node, ast.Import) and len(node.names) > 1:  # the game may need only one of them
            for alias in node.names:
                yield from _pieces(f"import {ast.unparse(alias)}")
        elif shares_a_line:
            yield ast.get_source_segment(source, node) or "", node
        else:
            yield "\n".join(lines[start:end]).strip(), node
        start = end


def _with_names(statement: Statement) -> Statement:
    node = statement.node
    results = [it.value for it in ast.walk(node) if isinstance(it, ast.Return)]
    returned = {it.id for it in results if isinstance(it, ast.Name)}
    returned |= {"<lambda>" for it in results if isinstance(it, ast.Lambda)}
    code = compile(ast.Module([node], []), "<cell>", "exec", dont_inherit=True)
    for step in dis.get_instructions(code):
        if step.opname in WRITES:
            statement.makes.add(step.argval)
        # A loop reads its own variable, and does not need an older one of that name.
        is_read = step.opname in READS and step.argval not in statement.makes
        if is_read or (step.opname == "DELETE_NAME" and isinstance(node, ast.Delete)):
            statement.reads.add(step.argval)
    outermost = set(statement.reads)
    _add_inner_names(statement, code, [statement.reads], returned)
    if isinstance(node, ast.For):  # nor does a comprehension in that loop
        statement.reads -= statement.makes - outermost
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        module = vars(sys.modules[node.module]) if node.module in sys.modules else {}
        statement.makes |= {*module.get("__all__", [name for name in module if name[0] != "_"])}
    return statement


def _add_inner_names(
    statement: Statement, outer: CodeType, outer_sets: list[set[str]], returned: Collection[str]
) -> None:
    for code in (it for it in outer.co_consts if isinstance(it, CodeType)):
        # A class's body, a comprehension and an annotation run at once, with the code around them.
        is_named = code.co_name.isidentifier() and code.co_name != "__annotate__"
        is_function = code.co_flags & inspect.CO_NEWLOCALS and (is_named or code.co_name == "<lambda>")
        sets = outer_sets
        if is_function and outer_sets[0] is statement.reads:
            sets = [statement.reads_later, statement.reads_if_called]
        elif is_function and code.co_name in returned:
            sets = [statement.reads_later]
        own = set()  # a class's own names
        for step in dis.get_instructions(code):
            if step.opname == "STORE_NAME":
                own.add(step.argval)
            elif step.opname == "STORE_GLOBAL":
                statement.makes_later.add(step.argval)
            elif step.opname in READS and step.argval not in own:
                for names in sets:
                    names.add(step.argval)
        _add_inner_names(statement, code, sets, returned)
