"""Open the course in JupyterLab."""

import os
from collections.abc import Sequence
from pathlib import Path

from lessons_lib.files import course_folder

FIRST_LESSON = "00_start_here.ipynb"
ROOT_OPTIONS = {"--notebook-dir", "--ServerApp.root_dir", "--ServerApp.notebook_dir"}
URL_OPTIONS = {"--LabApp.default_url", "--ServerApp.default_url"}


def lab_arguments(given: Sequence[str], notebooks: Path) -> list[str]:
    """Add the course's defaults to `given`. JupyterLab refuses an option twice, so a given one wins."""
    named = {word.partition("=")[0] for word in given}
    defaults = []
    if not named & ROOT_OPTIONS:
        # JupyterLab shows nothing above its root, and in a checkout the lessons link to ../docs.
        root = notebooks.parent if (notebooks.parent / "pyproject.toml").is_file() else notebooks
        defaults.append(f"--ServerApp.root_dir={root}")
        if not named & URL_OPTIONS:
            first = (notebooks / FIRST_LESSON).relative_to(root).as_posix()
            defaults.append(f"--LabApp.default_url=/lab/tree/{first}")
    if (
        hasattr(os, "geteuid")
        and os.geteuid() == 0
        and not named & {"--allow-root", "--ServerApp.allow_root"}
    ):
        defaults.append("--allow-root")  # in a container there is often nobody else to be
    return [*defaults, *given]


def open_course(given: Sequence[str]) -> None:
    """Run JupyterLab until it is shut down."""
    from jupyterlab.labapp import LabApp  # slow to import, and no other command needs it

    # A "python3" kernel in the user's home may be another Python, without the course in it.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(lab_arguments(given, course_folder("notebooks")))
