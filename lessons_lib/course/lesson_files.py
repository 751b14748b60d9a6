"""The files that go wherever a lesson goes: the course's own data, and what its cells name."""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib.course.errors import CourseError
from lessons_lib.course.links import addresses
from lessons_lib.course.notebook_files import syntax_tree
from lessons_lib.files import course_folder, write_whole

DATA_IN_PROSE = re.compile(r"""[`"'](data/[^`"'\n]+)""")
PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
# By name, since a teacher may keep files of their own in a checkout's data folder.
COURSE_DATA = [
    *(f"data/boards/{it}.txt" for it in ("classic", "diamonds", "fortress", "hundred", "puzzle", "vault")),
    *(f"data/levels/{it}.txt" for it in ("cavern", "first", "guarded", "hills")),
    *(f"data/levels/{it}.txt" for it in ("meadow", "pillars", "tower", "two_ways")),
    *(f"data/maps/{it}.txt" for it in ("caves", "maze", "rooms")),
]


def course_data(cells: Sequence[NotebookNode] = ()) -> dict[str, bytes]:
    """The course's own files, and any that was added to them and that these cells ask the library for."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    asked = re.findall(r"""\bcourse_(level|board)\(\s*["']([^"'/\\]+)""", code)
    names = [*COURSE_DATA, *(f"data/{kind}s/{name}.txt" for kind, name in asked)]
    return read_files(course_folder("data").parent, names)


def whole_data_folder(lesson: Path) -> dict[str, bytes]:
    """For the teacher's own cells, and never for students."""
    return read_files(lesson.parent, _in_data(lesson.parent))


def files_beside(lesson: Path, cells: Sequence[NotebookNode], *, linked: bool = True) -> dict[str, bytes]:
    """What these cells show, link to, import or name, from the lesson's folder or below it.

    A path may be named in parts, as in `Path("data") / "a.txt"`. Naming a folder takes nothing from it.
    """
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    whole = {*DATA_IN_PROSE.findall(prose), *(addresses(prose) if linked else ())}
    words = {word for cell in cells if cell.cell_type == "code" for word in _named_in(cell.source, Path())}
    while True:
        files = read_files(lesson.parent, whole | set(_paths_from(words, lesson.parent)))
        modules = {
            name: it.decode("utf-8-sig", "replace") for name, it in files.items() if name[-3:] == ".py"
        }
        more = {word for name, source in modules.items() for word in _named_in(source, Path(name).parent)}
        if more <= words:
            return files
        words |= more


def pictures_shown(cells: Sequence[NotebookNode]) -> list[str]:
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return [name for name in addresses(prose) if name.lower().endswith(PICTURES)]


def gathered(each: Iterable[Mapping[str, bytes]]) -> dict[str, bytes]:
    """The files of several lessons, for one folder."""
    files: dict[str, bytes] = {}
    for name, content in (item for its in each for item in its.items()):
        if files.setdefault(name, content) != content:
            raise CourseError(f"two of these notebooks need different files called {name}: rename one")
    return files


def list_files(files: Mapping[str, bytes], lessons: Sequence[Path] = ()) -> None:
    """Say which files go out, and that the rest of these lessons' data folders does not."""
    courses = course_data()
    if standard := [name for name, content in courses.items() if files.get(name) == content]:
        print(f"The course's data: {', '.join(standard)}")
    if own := sorted(files.keys() - set(standard)):
        print("With the lessons go:", *own, sep="\n  ")
    for folder in dict.fromkeys(lesson.parent for lesson in lessons):
        sent = [name for name, content in read_files(folder, files).items() if content == files[name]]
        if left := set(_in_data(folder)).difference(sent):
            how = 'To send one, write its whole path in a cell, as in "data/name.txt"'
            print(f"Files in {folder / 'data'} that no cell names, and that stay behind: {len(left)}. {how}.")


def put_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content, overwrite=True)


def _in_data(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in (folder / "data").rglob("*") if path.is_file()]


def read_files(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Those of `names` that are files in `folder` or below it, and no notebooks."""
    paths = sorted({Path(os.path.normpath(name)) for name in names})
    inside = [it for it in paths if not it.anchor and ".." not in it.parts and it.suffix != ".ipynb"]
    # Unlike pathlib's, this `isfile` takes any text, however long.
    return {it.as_posix(): (folder / it).read_bytes() for it in inside if os.path.isfile(folder / it)}  # noqa: PTH113


def _paths_from(words: set[str], folder: Path) -> Iterator[str]:
    """Each word, and each word inside each folder that the words name."""
    yield from words
    parts = {Path(word.strip("/")) for word in words}
    parts = {it for it in parts if it.parts and not it.anchor and ".." not in it.parts}
    paths = list(parts)
    while paths:
        if os.path.isdir(folder / (path := paths.pop())):  # noqa: PTH112 (any text)
            paths += (inner := [path / part for part in parts])
            yield from map(str, inner)


def _named_in(source: str, package: Path) -> Iterator[str]:
    for node in ast.walk(syntax_tree(source)):
        match node:
            case ast.Constant(value=str(text)):
                yield text
            case ast.Import(names=names):
                yield from (file for it in names for file in _module_files(Path(*it.name.split("."))))
            case ast.ImportFrom(module=module, names=names, level=level):
                start = package.joinpath(*[".."] * (level - 1)) if level else Path()
                for it in names:
                    yield from _module_files(start.joinpath(*(module or "").split("."), it.name))


def _module_files(module: Path) -> Iterator[str]:
    for path in (module, *module.parents[:-1]):
        yield from (f"{path}.py", f"{path}/__init__.py")
