"""Write a book or a site to its folder, in place of an earlier one."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from lessons_lib.contents import GLOSSARY, MANUALS, STEMS
from lessons_lib.course.errors import CourseError
from lessons_lib.course.lesson_files import put_files
from lessons_lib.course.notebook_files import chosen_notebooks
from lessons_lib.files import course_folder

CONTENTS, SEARCH, REVIEW = "index", "search", "review"
MANIFEST = "assets/files.json"  # lists what was written with no signature, and so may be replaced or deleted
GENERATOR = '<meta name="generator" content="lessons export"'


def signature(name: str) -> str:
    """For the head of a page that stands alone. A copy under another name is its maker's to keep."""
    return f'{GENERATOR} data-page="{quote(name)}">'


def notebooks_to_publish(folder: Path, names: Sequence[str]) -> list[Path]:
    """The glossary comes after them, and with the whole course so do the manuals."""
    paths = chosen_notebooks(names)
    if taken := [path.name for path in paths if path.stem.casefold() in (CONTENTS, SEARCH)]:
        raise CourseError(f"{taken[0]} would take the place of the front page or the search: rename it")
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file, not a folder")
    stems = {path.stem.casefold() for path in paths}
    manuals = [course_folder("docs") / f"{name}.md" for name in MANUALS if stems >= set(STEMS)]
    extras = [course_folder("notebooks") / f"{GLOSSARY}.md", *manuals]
    return paths + [path for path in extras if path.stem not in stems]


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, and delete the rest of what was published there. Nothing else in `folder` is touched."""
    listed, pages = _listed_files(folder), filter(Path.is_file, folder.glob("*.html"))
    earlier = listed | {page.name for page in pages if _is_signed(page.name, page.read_bytes())}
    to_list = {name for name, content in files.items() if not _is_signed(name, content)}
    others = [name for name in sorted(files.keys() - earlier) if (folder / name).exists()]
    others += [str(it) for name in to_list for it in Path(name).parents if (folder / it).is_file()]
    if others:
        raise CourseError(
            f"{folder / others[0]} is not part of a book or a site, and is in the way: use another folder"
        )
    _keep_list(folder, listed | to_list)  # first, in case the disk fills
    put_files(folder, files)
    for name in sorted(earlier - files.keys()):  # an old page might hold solutions
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            (folder / name).parent.rmdir()
        if name.endswith(".html"):
            print(f"Removed {name}, which is not one of these pages.", file=sys.stderr)
    _keep_list(folder, to_list)


def _is_signed(name: str, content: bytes) -> bool:
    head = content.partition(b"<title>")[0]
    return name.endswith(".html") and any(it.encode() in head for it in (signature(name), f"{GENERATOR}>"))


def _keep_list(folder: Path, names: set[str]) -> None:
    if names or (folder / MANIFEST).exists():
        put_files(folder, {MANIFEST: json.dumps(sorted(names)).encode()})


def _listed_files(folder: Path) -> set[str]:
    if not (folder / MANIFEST).exists():
        return set()
    with suppress(ValueError, TypeError):
        if isinstance(names := json.loads((folder / MANIFEST).read_bytes()), list):
            return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    raise CourseError(f"{folder / MANIFEST} is not this command's list of files: use another folder")
