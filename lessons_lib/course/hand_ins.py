"""Find what students handed in, and read it as forgivingly as can be done safely."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from lessons_lib.course.errors import CourseError
from lessons_lib.course.notebook_files import title

ENDINGS = (".ipynb", ".ipynb.json", ".ipynb.txt")  # browsers and mail add the last two
MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class HandIn:
    title: str
    code: dict[int, str]  # by the cell's number among all cells, from 1


def find_hand_ins(folder: Path) -> dict[str, list[Path]]:
    """Each student's notebooks. A student is a notebook in `folder`, or a folder in it."""
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder")
    students: dict[str, list[Path]] = {}
    for entry in sorted(folder.iterdir(), key=lambda path: path.name.casefold()):
        if _is_litter(entry.name):
            continue
        if entry.is_dir():
            name, files = entry.name, _notebooks_in(entry)
        elif name := _without_ending(entry.name):
            files = [entry]
        else:
            if entry.suffix.lower() != ".csv":
                print(f"Passed over {entry.name}: it is not a notebook.")
            continue
        # A Mac spells an accented name with other code points than Windows does.
        students.setdefault(unicodedata.normalize("NFC", name), []).extend(files)
    if not any(students.values()):
        raise CourseError(f"there are no notebooks in {folder}. If they came as a .zip, unpack it first")
    return students


def read_hand_in(path: Path) -> HandIn:
    """Only the cells' text is read: neither outputs nor metadata are trusted, or have to be valid."""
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
    return HandIn(title([text for kind, text in cells if kind == "markdown"]), code)


def _notebooks_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if _without_ending(path.name) and not any(map(_is_litter, path.relative_to(folder).parts))
    ]


def _without_ending(name: str) -> str:
    return next((name[: -len(ending)] for ending in ENDINGS if name.lower().endswith(ending)), "")


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
