"""Put a learner's code, their level and the rest of the game into the text of one program."""

import ast
import builtins
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from lessons_lib.exercises.build import Build, State
from lessons_lib.exercises.sources import game_file, names_in
from lessons_lib.exercises.statements import Statement, statements_in

HEADER = '''"""{title}

To play, install pygame with `pip install pygame-ce`, and then run `python {file}`.
{notes}"""'''
HEADINGS: dict[State, str] = {
    "not written": "Not written yet, so the game does without",
    "wrong": "Not passing yet",
    "borrowed": "Borrowed from the course",
}


@dataclass(frozen=True)
class Program:
    before_window: str  # this much runs without pygame
    window: str
    renamed: Mapping[str, str]  # the game's names that the learner has taken, and what it uses instead

    @property
    def text(self) -> str:
        return f"{self.before_window}\n\n\n{self.window}\n"


def unfinished(build: Build) -> list[str]:
    listed = {words: ", ".join(build.steps_that_are(state)) for state, words in HEADINGS.items()}
    return [f"{words}: {steps}." for words, steps in listed.items() if steps]


def assemble(
    package: str,
    title: str,
    file: str,
    rows: Sequence[str],
    build: Build,
    own: list[Statement],
    names: dict[str, Any],
) -> Program:
    """Where the game and the learner use one name for two things, the game gives way."""
    rule_imports, rules = game_file(package, "rules")
    window_imports, window = game_file(package, "window")
    game = "\n".join([*rule_imports, rules, *window_imports, window])
    used = {name for it in statements_in(game) for name in it.makes | it.reads | it.reads_later}
    used = (used | (vars(builtins).keys() & names_in(game))) - set(build.states)
    taken = {name for it in own for name in it.makes | it.makes_later}

    # An import, or a constant such as TILE, is written once if both mean the same by it.
    answers = vars(import_module(f"{package}.steps"))
    constants = {
        name: answers[name] for name in sorted(used - {"LEVEL"}) if name.isupper() and name in answers
    }
    exec("\n".join(rule_imports), theirs := dict(constants))
    both = taken & used & theirs.keys() & names.keys()
    shared = {
        name for name in both if type(names[name]) is type(theirs[name]) and names[name] == theirs[name]
    }
    renamed = {name: _free_name(name, taken | used) for name in sorted(taken & used - shared)}

    rule_imports += [f"from builtins import {name}" for name in renamed if name in vars(builtins)]
    values = "\n".join(f"{name} = {value!r}" for name, value in constants.items() if name not in shared)
    notes = "".join(f"\n{note}\n" for note in unfinished(build))
    future = [it for it in own if getattr(it.node, "module", "") == "__future__"]
    top = _paragraphs(
        HEADER.format(title=title, file=file.replace("\\", "/").replace('"', "'"), notes=notes),
        *dict.fromkeys(it.text for it in future),
        _rename("\n".join(['LEVEL = """', *rows, '"""']), renamed),
    )
    yours = _paragraphs("# Your code", _joined([it for it in own if it not in future]))
    rules = _paragraphs(
        "# The rules of the game",
        _imports(rule_imports, shared, renamed),
        _rename(f"{values}\n\n{rules}", renamed),
    )
    window = _paragraphs("# The window", _imports(window_imports, shared, renamed), _rename(window, renamed))
    return Program(f"{top}\n\n\n{yours}\n\n\n{rules}", window, renamed)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text)


def _joined(statements: list[Statement]) -> str:
    text = ""
    for before, statement in zip([None, *statements], statements, strict=False):
        if before and any(isinstance(it.node, ast.FunctionDef | ast.ClassDef) for it in (before, statement)):
            text += "\n\n"
        elif before and (before.cell != statement.cell or _is_import(before) != _is_import(statement)):
            text += "\n"
        text += f"{statement.text}\n"
    return text


def _is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _free_name(name: str, taken: set[str]) -> str:
    prefix = "GAME_" if name.isupper() else "Game" if name[0].isupper() else "game_"
    name = prefix + name
    return _free_name(name, taken) if name in taken else name


def _imports(lines: list[str], shared: set[str], renamed: Mapping[str, str]) -> str:
    nodes: list[Any] = [ast.parse(line).body[0] for line in lines]
    for node in nodes:
        node.names = [ast.alias(it.name, renamed.get(it.name)) for it in node.names if it.name not in shared]
    return "\n".join(ast.unparse(node) for node in nodes if node.names)


def _rename(source: str, renamed: Mapping[str, str]) -> str:
    """It edits the text in place, which keeps the comments, and leaves strings and attributes alone."""
    tree, lines = ast.parse(source), source.encode().split(b"\n")
    places = [(it.lineno, it.col_offset, it.id) for it in ast.walk(tree) if isinstance(it, ast.Name)]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            places.append((node.lineno, lines[node.lineno - 1].index(b" ") + 1, node.name))
    for number, column, name in sorted(places, reverse=True):
        if name in renamed:
            line = lines[number - 1]
            lines[number - 1] = line[:column] + renamed[name].encode() + line[column + len(name) :]
    return b"\n".join(lines).decode()
