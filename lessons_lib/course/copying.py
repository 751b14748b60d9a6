"""`lessons copy`: give a learner notebooks of their own."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib.course.errors import CourseError
from lessons_lib.course.handout import as_handout
from lessons_lib.course.lesson_files import course_data, files_beside, gathered, list_files, pictures_shown
from lessons_lib.course.links import remove_dead_links
from lessons_lib.course.notebook_files import as_bytes, chosen_notebooks, handed_out, read_notebook, sources
from lessons_lib.files import write_whole


def copy_course(folder: Path, names: Sequence[str] = (), *, handout: bool = False) -> None:
    """Put notebooks, and the files that they need, in `folder`. A file that is there is left as it is."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file, not a folder")
    paths = chosen_notebooks(names)
    notebooks = {path: as_handout(path) if handout else _read_if_valid(path) for path in paths}
    files = course_data() | gathered(files_beside(path, it.cells) for path, it in notebooks.items())

    def is_there(name: str) -> bool:
        name = Path(os.path.normpath(name)).as_posix()
        inside = not name.startswith("..") and os.path.exists(folder / name)  # noqa: PTH110 (any name)
        return inside or name in files or name in (path.name for path in paths)

    kept = 0
    for path, notebook in notebooks.items():
        for name in pictures_shown(notebook.cells):
            if not is_there(name):
                print(f"{path.name} shows {name}, which is not in its folder to copy.", file=sys.stderr)
        remove_dead_links(notebook, is_there)
        if _add(folder / path.name, as_bytes(notebook) if handout else path.read_bytes()):
            continue
        kept += 1
        if handout and sources(_read_if_valid(folder / path.name), "code") != sources(notebook, "code"):
            how = "To replace it, delete it and copy again"
            print(
                f"{folder / path.name} was kept, but has other code than this handout. {how}.",
                file=sys.stderr,
            )
    for name, content in files.items():
        _add(folder / name, content)
    print(f"Notebooks in {folder}: {len(notebooks) - kept} new, {kept} there already and kept.")
    print(", ".join(path.name for path in paths))
    list_files(files, paths)
    # Only now, so that a class server still adds new lessons to a student's folder.
    if handout and (revealing := sorted(it.name for it in folder.glob("*.ipynb") if _has_solutions(it))):
        raise CourseError(
            f"{folder} is not fit to hand out, as it held solutions already, in {', '.join(revealing)}. "
            "Use a new folder"
        )


def _read_if_valid(path: Path) -> NotebookNode:
    """A plain copy takes even a file that cannot be understood."""
    try:
        return read_notebook(path)
    except CourseError as error:
        print(f"{error}. It is copied as it is.", file=sys.stderr)
        return NotebookNode(cells=[])


def _add(path: Path, content: bytes) -> bool:
    """Put a file in the learner's folder, unless they have one. Return whether it is new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        write_whole(path, content, overwrite=False)
    except FileExistsError:
        return False
    return True


def _has_solutions(path: Path) -> bool:
    try:
        cells = read_notebook(path).cells
    except (CourseError, OSError):
        return False
    return len(handed_out(cells)) < len(cells)
