import ast
import subprocess
import sys
from pathlib import Path

import pytest

import lessons_lib

PACKAGE = Path(lessons_lib.__file__).parent
# A part may import those on the rows below its own, and no others.
LAYERS = [["course"], ["exercises"], ["figures"], ["explorer", "games"], ["search"], ["collision", "levels"]]
DEPTH = {part: depth for depth, row in enumerate(LAYERS) for part in row}
SHARED = {"validation", "files"}
ALGORITHMS = ["games", "search", "collision", "levels"]


def nodes(part):
    for file in (PACKAGE / part).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            yield file.relative_to(PACKAGE).as_posix(), node


def imports(part):
    for file, node in nodes(part):
        if isinstance(node, ast.Import):
            yield from ((file, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((file, f"{node.module}.{alias.name}".split(".")) for alias in node.names)


def test_every_part_has_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(DEPTH)


@pytest.mark.parametrize("part", DEPTH)
def test_imports_run_one_way(part):
    allowed = {part, *SHARED, *(other for other in DEPTH if DEPTH[other] > DEPTH[part])}
    ours = [(file, name[1]) for file, name in imports(part) if name[0] == "lessons_lib"]
    assert [(file, other) for file, other in ours if other not in allowed] == []


@pytest.mark.parametrize("part", ALGORITHMS)
def test_algorithms_use_only_numpy_and_never_print(part):
    allowed = {"lessons_lib", "numpy", *sys.stdlib_module_names}
    assert [(file, name[0]) for file, name in imports(part) if name[0] not in allowed] == []
    assert [file for file, node in nodes(part) if isinstance(node, ast.Name) and node.id == "print"] == []


def test_the_algorithms_load_without_matplotlib():
    code = "import sys, lessons_lib; print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_every_public_name_is_there():
    assert [name for name in lessons_lib.__all__ if not hasattr(lessons_lib, name)] == []
