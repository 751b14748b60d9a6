"""Where the course's notebooks and data are."""

from pathlib import Path
from typing import Literal


def course_folder(name: Literal["notebooks", "data"]) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
