"""Read a notebook that a student handed in, as forgivingly as can be done safely."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.errors import CourseError
from lessons_lib.course.notebook_files import title
from lessons_lib.exercises.saved_results import results_in

ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")  # browsers and mail add the last two
MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class HandIn:
    title: str
    code: dict[int, str]  # by the cell's number among all cells, from 1
    python: tuple[int, ...]  # the version that it says it ran on, or nothing
    saved: dict[str, str]  # each exercise's status, as `check` gave it to the student


def is_notebook(name: str, path: Path) -> bool:
    """By its ending or, since an upload may lose that, by how it begins."""
    if without_ending(name) != name:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(2**16).replace(b"\0", b"")  # UTF-16 has a zero beside each letter
    except OSError:
        return False
    return bool(re.match(rb'[^\w{]*\{\s*"', start) and re.search(rb'"(cells|nbformat)"\s*:', start))


def without_ending(name: str) -> str:
    return next((name[: -len(ending)] for ending in ENDINGS if name.lower().endswith(ending)), name)


def topics(path: Path) -> set[str]:
    """What two answers to one lesson share: its title and its exercises or, with neither, its functions."""
    try:
        hand_in = read_hand_in(path)
    except CourseError:
        return set()
    code = "\n".join(hand_in.code.values())
    named = {hand_in.title, *re.findall(r"^check\((\w+)", code, re.MULTILINE)} - {""}
    return named or set(re.findall(r"^def (\w+)", code, re.MULTILINE))


def read_hand_in(path: Path) -> HandIn:
    """Only the cells' text has to be valid."""
    try:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise CourseError(f"it is not a file of at most {MOST_BYTES // 10**6} MB")
        content = path.read_bytes()
        if not content.strip():
            raise CourseError("it is empty")
        notebook = json.loads(content)  # which also knows UTF-16, and a byte order mark
        cells = [(cell["cell_type"], "".join(cell.get("source") or "")) for cell in notebook["cells"]]
    except OSError as error:
        raise CourseError(f"it cannot be read ({error.strerror})") from None
    except json.JSONDecodeError as error:
        raise CourseError(f"it is cut short, or no notebook (line {error.lineno}: {error.msg})") from None
    except UnicodeDecodeError:
        raise CourseError("it is not UTF-8 text; save it again from JupyterLab") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise CourseError("it holds no list of notebook cells") from None
    code = {number: text for number, (kind, text) in enumerate(cells, 1) if kind == "code" and text.strip()}
    version, saved = "", {}
    with suppress(LookupError, TypeError):
        version = str(notebook["metadata"]["language_info"]["version"])
    with suppress(ValueError):
        saved = {it.exercise: it.status for it in results_in(path)}
    python = tuple(map(int, re.findall(r"\d{1,9}", version)[:2]))
    return HandIn(title([text for kind, text in cells if kind == "markdown"]), code, python, saved)
