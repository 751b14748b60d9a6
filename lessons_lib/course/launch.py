"""Open the course in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from lessons_lib.course.copying import copy_course
from lessons_lib.course.errors import CourseError
from lessons_lib.course.notebook_files import find_notebook
from lessons_lib.course.slides import write_slides
from lessons_lib.files import course_folder

FIRST_LESSON = "00_start_here.ipynb"
OWN_FOLDER = "sweep-and-search"  # in the user's home
ROOT_OPTIONS = {"--notebook-dir", "--ServerApp.root_dir", "--ServerApp.notebook_dir"}
URL_OPTIONS = {"--LabApp.default_url", "--ServerApp.default_url"}


def lab_arguments(given: Sequence[str], notebooks: Path, first: str = FIRST_LESSON) -> list[str]:
    """Add the course's defaults to `given`. JupyterLab refuses an option twice, so a given one wins."""
    named = _options(given)
    defaults = []
    if not named & ROOT_OPTIONS:
        # JupyterLab shows nothing above its root, and in a checkout the lessons link to ../docs.
        root = notebooks.parent if _in_checkout(notebooks) else notebooks
        defaults.append(f"--ServerApp.root_dir={root}")
        if not named & URL_OPTIONS:
            address = quote((notebooks / first).relative_to(root).as_posix())
            defaults.append(f"--LabApp.default_url=/lab/tree/{address}")
    if (
        hasattr(os, "geteuid")
        and os.geteuid() == 0
        and not named & {"--allow-root", "--ServerApp.allow_root"}
    ):
        defaults.append("--allow-root")  # in a container there is often nobody else to be
    return [*defaults, *given]


def working_folder(chosen: Path | None = None) -> Path:
    """Where the reader's notebooks are. Never inside an installed package, which an upgrade replaces."""
    if chosen is None and _in_checkout(course_folder("notebooks")):
        return course_folder("notebooks")
    folder = (chosen or Path.home() / OWN_FOLDER).resolve()
    if not any(folder.glob("*.ipynb")):  # a handout, or a choice of lessons, stays as it was given
        copy_course(folder)
    return folder


def note_own_lessons(names: Sequence[str], target: Path | None) -> None:
    """An installed course has two sets of notebooks, and a teacher may expect the edited one."""
    own = Path.home() / OWN_FOLDER
    installed = not _in_checkout(course_folder("notebooks")) and not any(Path(it).exists() for it in names)
    if installed and own.is_dir() and not (target and own.resolve() == target.resolve()):
        print(f"These are the lessons as installed. For your own, name {own} or its files.", file=sys.stderr)


def open_course(given: Sequence[str], folder: Path | None = None) -> None:
    if _options(given) & ROOT_OPTIONS:
        if folder:
            raise CourseError("give either --folder or JupyterLab's own option for its folder, not both")
        _run_lab(lab_arguments(given, Path()))
        return
    folder = working_folder(folder)
    names = sorted(path.name for path in folder.glob("*.ipynb"))
    _run_lab(lab_arguments(given, folder, FIRST_LESSON if FIRST_LESSON in names or not names else names[0]))


def open_slides(name: str, given: Sequence[str], *, overwrite: bool, launch: bool) -> None:
    lesson = find_notebook(name).resolve()
    if lesson.parent == course_folder("notebooks") and not _in_checkout(lesson.parent):
        own = working_folder() / lesson.name
        if not own.exists():
            copy_course(own.parent, [str(lesson)])
        lesson = own
    slides = write_slides(lesson, overwrite=overwrite)
    if launch:
        _run_lab(lab_arguments(given, lesson.parent, slides.relative_to(lesson.parent).as_posix()))


def _run_lab(arguments: list[str]) -> None:
    """Run JupyterLab until it is shut down."""
    from jupyterlab.labapp import LabApp  # slow to import, and no other command needs it

    # A "python3" kernel in the user's home may be another Python, without the course in it.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(arguments)


def _in_checkout(notebooks: Path) -> bool:
    return notebooks.name == "notebooks" and (notebooks.parent / "pyproject.toml").is_file()


def _options(given: Sequence[str]) -> set[str]:
    return {word.partition("=")[0] for word in given}
