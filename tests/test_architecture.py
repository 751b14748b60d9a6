import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import lessons_lib
from lessons_lib.contents import ENTRIES

PACKAGE = Path(lessons_lib.__file__).parent
# A part may import those on the rows below its own, and no others.
LAYERS = [
    ["course"],
    ["figures"],
    ["exercises"],
    ["explorer", "games"],
    ["search"],
    ["levels"],
    ["collision"],
]
DEPTH = {part: depth for depth, row in enumerate(LAYERS) for part in row}
SHARED = {"validation", "files", "contents"}
GAME_FILES = ("steps", "rules", "window")
ALGORITHMS = ["games", "search", "collision", "levels"]


def on_import(node):
    """As `ast.walk`, less what does not run when the module is imported."""
    yield node
    for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    if not for_types and not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from on_import(child)


@cache
def nodes_in(file, walk):
    return list(walk(ast.parse(file.read_text(encoding="utf-8"))))


def nodes(part, walk=ast.walk):
    for file in (PACKAGE / part).rglob("*.py"):
        name = file.relative_to(PACKAGE).as_posix()
        yield from ((name, node) for node in nodes_in(file, walk))


def imports(part, walk=ast.walk):
    for file, node in nodes(part, walk):
        if isinstance(node, ast.Import):
            yield from ((file, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((file, f"{node.module}.{alias.name}".split(".")) for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("import_module", "__import__")):
            yield from ((file, it.value.split(".")) for it in node.args[:1] if isinstance(it, ast.Constant))


def test_every_part_has_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(DEPTH)


@pytest.mark.parametrize("part", DEPTH)
def test_imports_run_one_way(part):
    allowed = {part, *SHARED, *(other for other in DEPTH if DEPTH[other] > DEPTH[part])}
    # The package itself imports every part, so it counts as the top row.
    ours = [(file, [*name, "course"][1]) for file, name in imports(part) if name[0] == "lessons_lib"]
    assert [(file, other) for file, other in ours if other not in allowed] == []


@pytest.mark.parametrize("part", ALGORITHMS)
def test_algorithms_use_only_numpy_and_never_print(part):
    allowed = {"lessons_lib", "numpy", *sys.stdlib_module_names}
    assert [(file, name[0]) for file, name in imports(part) if name[0] not in allowed] == []
    assert [file for file, node in nodes(part) if isinstance(node, ast.Name) and node.id == "print"] == []


def test_only_a_lesson_imports_its_own_folder():
    """The checker and the commands find a lesson through contents.py."""
    folders = {entry.package.split(".")[-1] for entry in ENTRIES}
    on_disk = {path.parent.name for path in PACKAGE.glob("figures/*/__init__.py")}
    assert on_disk == folders | {"shared", "editor"}
    wanted = [(file, name[2]) for file, name in imports("") if name[:2] == ["lessons_lib", "figures"]]
    assert [
        (file, it) for file, it in wanted if it in folders and not file.startswith(f"figures/{it}/")
    ] == []


def test_a_projects_game_needs_only_the_standard_library_and_pygame():
    plain = [(file, name) for file, name in imports("figures") if Path(file).stem in GAME_FILES]
    assert len({file for file, _ in plain}) == 9
    for file, name in plain:
        is_its_own = name[:3] == ["lessons_lib", *Path(file).parent.parts] and name[3] in GAME_FILES
        assert is_its_own or name[0] in {"pygame", *sys.stdlib_module_names}, file


def test_the_algorithms_load_without_matplotlib():
    code = "import sys, lessons_lib; print('matplotlib' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_only_the_notebook_host_and_the_commands_know_jupyter():
    jupyter = {"IPython", "ipywidgets", "anywidget", "traitlets"}
    users = {file for file, name in imports("") if name[0] in jupyter}
    assert {file for file in users if not file.startswith(("explorer/notebook/", "course/"))} == set()


def test_only_the_painter_of_files_needs_matplotlib_or_pillow_to_be_imported():
    users = {file for file, name in imports("", on_import) if name[0] in ("matplotlib", "PIL")}
    assert {it for it in users if not it.startswith("course/")} == {
        "explorer/render.py",
        "explorer/glyphs.py",
    }


def test_the_explorers_modules_import_one_another_in_no_circle():
    """Imports inside functions, those for types alone and those by `import_module` count too."""
    needs = {file: set() for file, _ in nodes("explorer")}
    for file, name in imports("explorer"):
        paths = ["/".join(name[1:end]) for end in range(len(name), 1, -1)]
        files = [path + ending for path in paths for ending in (".py", "/__init__.py")]
        needs[file].update([it for it in files if it in needs][:1])
    assert "explorer/explorer.py" in needs["explorer/notebook/dashboard.py"]
    TopologicalSorter(needs).prepare()


def test_every_public_name_is_there():
    assert [name for name in lessons_lib.__all__ if not hasattr(lessons_lib, name)] == []
