"""Where the course's notebooks and data are."""

from pathlib import Path
from typing import Literal


def course_folder(name: Literal["notebooks", "data"]) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def course_file(kind: Literal["level", "board"], name: str) -> Path:
    """One of the files in data/levels or data/boards, by its name without ".txt"."""
    files = {path.stem: path for path in sorted((course_folder("data") / f"{kind}s").glob("*.txt"))}
    if name not in files:
        raise ValueError(f"There is no {kind} {name!r}. Choose from: {', '.join(files)}")
    return files[name]
