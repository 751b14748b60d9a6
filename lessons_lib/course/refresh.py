"""`lessons refresh`: run notebooks and save them so that they read well unrun."""

import sys
from collections.abc import Sequence
from pathlib import Path

from lessons_lib.course.errors import CourseError
from lessons_lib.course.navigation import relink
from lessons_lib.course.notebook_files import as_bytes, chosen_notebooks, parse_notebook
from lessons_lib.course.running import run_notebook, warm_font_cache
from lessons_lib.course.tidying import tidy
from lessons_lib.files import course_folder, write_whole


def refresh_all(names: Sequence[str | Path]) -> None:
    """Refresh these notebooks, or the whole course. One that fails does not stop the others."""
    # One by one, since notebooks in different folders may share a name here.
    paths = [path for name in names or [course_folder("notebooks")] for path in chosen_notebooks([name])]
    warm_font_cache()
    failed = []
    for count, path in enumerate(paths, 1):
        print(f"[{count}/{len(paths)}] {path.name} ", end="", flush=True)
        try:
            print(" saved" if refresh(path) else " unchanged", flush=True)
        except (CourseError, OSError) as error:
            print(" FAILED", flush=True)
            print(f"{path}: {error}", file=sys.stderr, flush=True)
            failed.append(path.name)
    if failed:
        raise CourseError(f"failed, and left untouched: {', '.join(failed)}")


def refresh(path: Path) -> bool:
    """Run and save one notebook, printing a dot for each cell. Return whether the file changed."""
    path = path.resolve()  # a linked notebook runs beside the real one
    before = path.read_bytes()
    notebook = parse_notebook(before)
    run_notebook(notebook, path.parent, on_cell=lambda _: print(".", end="", flush=True))
    tidy(notebook)
    if path.parent == course_folder("notebooks"):
        relink(notebook, path.stem)
    after = as_bytes(notebook)
    if path.read_bytes() != before:
        raise CourseError("it was edited while it ran; refresh it again")
    if after != before:
        write_whole(path, after, overwrite=True)
    return after != before
