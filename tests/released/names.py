"""The names that the notebooks and docs show.

At a release: python -m tests.released.names > tests/released/names.txt
"""

import ast
import re
from collections.abc import Iterator
from importlib import import_module

import lessons_lib
from lessons_lib.course.cli import make_parser
from lessons_lib.course.notebook_files import chosen_notebooks, read_notebook, sources, syntax_tree
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.explorer.theme import ROLES
from lessons_lib.files import course_folder

PACKAGES = "collision", "search", "levels", "games.breakout", "games.platformer", "explorer"
PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.S)


def library_names(program: list[str]) -> Iterator[str]:
    """The full name of all that it imports from the library, and of what it reads there, as `figures.fan`."""
    nodes = [node for source in program for node in ast.walk(syntax_tree(source))]
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lessons_lib")
        for alias in node.names
    }
    yield from imported.values()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in imported:
                yield f"{imported[owner]}.{name}"


def shown_names() -> Iterator[str]:
    """A line for each: its kind, and then the name."""
    data = course_folder("data")
    docs = "\n".join(
        page.read_text("utf-8") for page in [data.parent / "README.md", *data.parent.glob("docs/*.md")]
    )
    notebooks = [read_notebook(path) for path in chosen_notebooks()]

    for notebook in notebooks:
        solutions = PYTHON_BLOCK.findall("\n".join(sources(notebook, "markdown")))
        yield from (f"python {name}" for name in library_names(sources(notebook, "code") + solutions))
    yield from (f"python {name}" for name in library_names(PYTHON_BLOCK.findall(docs)))
    yield from (f"exercise {name}" for name in course_exercises())

    quoted = set(re.findall(r"`([A-Za-z]\w*)", docs))
    yield from (f"python lessons_lib.{name}" for name in lessons_lib.__all__)
    for package in PACKAGES:
        names = quoted.intersection(import_module(f"lessons_lib.{package}").__all__)
        yield from (f"python lessons_lib.{package}.{name}" for name in names)
    yield from (f"python lessons_lib.Pen.{verb}" for verb in quoted.intersection(vars(lessons_lib.Pen)))
    yield from (f"role {role}" for role in quoted.intersection(ROLES))

    for command, parser in make_parser()._subparsers._group_actions[0].choices.items():
        flags = [flag for flag in parser._option_string_actions if flag.startswith("--") and flag in docs]
        yield from (f"command {command} {flag}".strip() for flag in ["", *flags] if flag != "--help")
    yield from (f"notebook {path.stem}" for path in chosen_notebooks())
    yield from (f"data {path.relative_to(data).as_posix()}" for path in data.rglob("*.txt"))


if __name__ == "__main__":
    print(*sorted(set(shown_names())), sep="\n")
