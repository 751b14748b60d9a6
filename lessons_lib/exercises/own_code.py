"""Choose, from all that a learner has run, the statements that their steps need now."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from lessons_lib.exercises.changes import changes_of
from lessons_lib.exercises.sources import cells_run_in, define, names_in
from lessons_lib.exercises.statements import Statement, statements_in
from lessons_lib.explorer.watchdog import run_guarded

SECONDS_A_STATEMENT = 10
ALWAYS_THERE = {*vars(builtins), "__annotations__"} - {"display", "get_ipython", "_"}  # a notebook adds these
BLOCKS = (ast.If, ast.For, ast.While, ast.Try, ast.Match)  # one may end without making its names
ALLOWED = "Your file may use your own code, and Python's own modules such as math"


def own_code(
    package: str, names: dict[str, Any], steps: Sequence[str], given: Mapping[str, str]
) -> list[Statement]:
    """They are in the order that they ran. `given` has the text of each borrowed or unwritten step."""
    history = [it for cell, text in enumerate(cells_run_in(names)) for it in statements_in(text, cell)]
    history = _with_given(_without_unreached(history, names), package, given)
    while True:
        kept = _needed(history, names, steps)
        _require_plain_python(kept)
        if (failed := _first_to_fail(kept)) is None:
            break
        # It failed in the notebook too, and the rest of its cell did not run.
        rest = [it for it in history[history.index(failed) :] if it.cell == failed.cell >= 0]
        history = [it for it in history if it is not failed and it not in rest]
    _require_every_name(kept, names, steps)
    return kept


def _without_unreached(history: list[Statement], names: dict[str, Any]) -> list[Statement]:
    """A cell may have stopped above a line. That shows when the name still has an earlier line's value."""
    unreached: set[Statement] = set()
    for name, value in names.items():
        doubted: list[Statement] = []
        for statement in (it for it in reversed(history) if name in it.makes):
            if (is_in_force := _gave(statement.node, value)) is not False:
                unreached.update(doubted if is_in_force else ())
                break
            doubted.append(statement)
    return [it for it in history if it not in unreached]


def _gave(node: ast.stmt, value: Any) -> bool | None:
    """Whether this statement gives that value, or None if its text does not tell."""
    with suppress(OSError, TypeError, ValueError, SyntaxError):
        if isinstance(node, ast.FunctionDef) and getattr(value, "__name__", "") == node.name:
            return ast.dump(ast.parse(inspect.getsource(value)).body[0]) == ast.dump(node)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            return bool(ast.literal_eval(node.value) == value)
    return None


def _with_given(history: list[Statement], package: str, given: Mapping[str, str]) -> list[Statement]:
    """Each takes over from the learner's last try. Their imports and constants go first, to be overruled."""
    used = {name for text in given.values() for name in names_in(text)}
    answers = statements_in(inspect.getsource(import_module(f"{package}.steps")))
    history = [it for it in answers if it.makes & used and not isinstance(it.node, ast.FunctionDef)] + history
    for step, text in given.items():
        last = max((at for at, it in enumerate(history) if step in it.makes), default=len(history))
        history[last + 1 : last + 1] = statements_in(text)
    return history


def _needed(history: list[Statement], names: dict[str, Any], steps: Sequence[str]) -> list[Statement]:
    """Follow each name back to the statement that made it, and forward to all that changed its value."""
    latest = {name: it for it in history for name in it.makes}
    played = list(steps)
    for name in played:
        played += latest[name].reads_later.difference(played) if name in latest else ()
    changes, end = changes_of(history, names, played), len(history)

    def makers(name: str, time: int) -> list[int]:
        made = [at for at, it in enumerate(history) if name in it.makes]
        anew = [at for at in made if not isinstance(history[at].node, BLOCKS)]
        start = max((at for at in anew if at < time), default=0)
        stop = min((at for at in anew if at >= time), default=end)
        changed = [at for at in range(start, stop) if name in changes[history[at]]]
        return [at for at in made if start <= at < time] + changed

    wanted = [(step, end) for step in steps]  # a name, and the time at which it is read
    kept = {at for at, it in enumerate(history) if getattr(it.node, "module", "") == "__future__"}
    for name, time in wanted:
        for at in makers(name, time) if time < end or name in names or name in steps else ():
            kept.add(at)
            reads = {(it, at) for it in history[at].reads} | {(it, end) for it in history[at].reads_later}
            wanted += (reads | {(it, time) for it in history[at].reads_if_called}).difference(wanted)
    return [history[at] for at in sorted(kept)]


def _require_plain_python(kept: list[Statement]) -> None:
    for statement in kept:
        for package in _packages(statement.node):
            if package not in sys.stdlib_module_names:
                is_import = isinstance(statement.node, ast.Import | ast.ImportFrom)
                user, name = _first_use(kept, statement.makes if is_import else ())
                origin = "this course" if package == "lessons_lib" else f"`{package}`"
                what = f"{user} uses `{name}`, from" if name else f"`{statement.first_line}` needs"
                raise ValueError(f"{what} {origin}, which cannot go into a file of your own. {ALLOWED}")


def _packages(statement: ast.stmt) -> Iterable[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or ".").partition(".")[0]


def _first_use(kept: list[Statement], names: Iterable[str]) -> tuple[str, str]:
    """Who uses one of these names, and which one."""
    for statement in kept:
        if used := (statement.reads | statement.reads_later).intersection(names):
            return f"`{getattr(statement.node, 'name', statement.first_line)}`", min(used)
    return "The game", ""


def _first_to_fail(kept: list[Statement]) -> Statement | None:
    names, future = {"__name__": "__main__"}, ""
    for statement in kept:
        run = partial(define, future + statement.text, "<your code>", names)
        if run_guarded(run, SECONDS_A_STATEMENT).error is not None:
            return statement
        future += f"{statement.text}\n" if getattr(statement.node, "module", "") == "__future__" else ""
    return None


def _require_every_name(kept: list[Statement], names: dict[str, Any], steps: Sequence[str]) -> None:
    """A few frames would not reach every line, so this looks for each NameError in the text."""
    made = ALWAYS_THERE.union(*(it.makes | it.makes_later for it in kept))
    if missing := set(steps).union(*(it.reads_later for it in kept)) - made:
        user, name = _first_use(kept, [min(missing)])[0], min(missing)
        if name in names:
            advice = "Write it in a cell, in plain Python that can run again, and run that cell"
            raise ValueError(f"{user} uses `{name}`, but the code that made it cannot be copied. {advice}")
        advice = "Check its spelling, or run the cell that makes it"
        raise ValueError(f"{user} uses `{name}`, which is not defined. {advice}")
