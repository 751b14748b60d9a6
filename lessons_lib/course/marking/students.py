"""Say which files are whose: each notebook, folder or zip file is one student, unless a download names them.

A folder that could also hold several students is never guessed at. The teacher is asked.
"""

import tempfile
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import combinations, count
from pathlib import Path, PurePosixPath

from lessons_lib.contents import STEMS
from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking.archives import Item, read_tree
from lessons_lib.course.marking.download_names import Upload, uploads
from lessons_lib.course.marking.hand_ins import is_notebook, topics, without_ending
from lessons_lib.course.printing import printable

MOST_SHOWN = 12


@dataclass(frozen=True)
class File:
    name: str  # its path among the student's files
    path: Path


@dataclass
class Student:
    name: str
    items: list[Item]
    place: str = ""  # the folder of students that they were found in
    uploads: list[Upload] = field(default_factory=list)  # what a download says of them
    notes: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return ", ".join(dict.fromkeys(it.id for it in self.uploads if it.id))

    @property
    def files(self) -> list[File]:
        return [File("/".join(names), it.path) for top in self.items for names, it in top.walk() if it.path]

    @property
    def notebooks(self) -> list[File]:
        return [file for file in self.files if is_notebook(file.name, file.path)]


@contextmanager
def find_students(
    source: Path, depth: int | None = None, lessons: Collection[str] = ()
) -> Iterator[list[Student]]:
    """Print how `source` was read. `depth` says how far down the students are.

    `lessons` are the names of a teacher's own, without their ending.
    """
    with tempfile.TemporaryDirectory(prefix="lessons-unpacked-") as scratch:
        root, remarks = read_tree(source, Path(scratch)), list[str]()
        if depth is None:
            _stop_if_unclear(root, {*STEMS, *lessons})
        students = _joined(list(_students_in(root, "", depth or 1, remarks)), (depth or 1) > 1, remarks)
        for remark in remarks:
            print(printable(remark))
        if not any(student.notebooks or student.notes for student in students):
            raise CourseError(f"there are no notebooks in {source}")
        print(f"Students: {len(students)}. Notebooks: {sum(len(it.notebooks) for it in students)}.")
        yield students


def _students_in(folder: Item, place: str, depth: int, remarks: list[str]) -> Iterator[Student]:
    named = uploads([item.name for item in folder.items])
    if systems := " and ".join(sorted({it.system for it in named.values()})):
        remarks.append(f"Read the students' names from {systems}'s file names{place and f' in {place}'}.")
    for item in folder.items:
        problems = [f"{'/'.join(names)} {it.problem}." for names, it in item.walk() if it.problem]
        holds_notebooks = any(it.path and is_notebook(it.name, it.path) for _, it in item.walk())
        if upload := named.get(item.name):
            items = [replace(item, name=upload.file or item.name)] if item.path else item.items
            yield Student(upload.student, items, place, [upload], problems)
        elif item.path and holds_notebooks:
            yield Student(without_ending(item.name), [item], place)
        elif item.path:
            if not item.name.lower().endswith((".csv", ".xlsx")):
                remarks.append(f"Passed over {place}{item.name}: it is not a notebook.")
        elif item.name.casefold() == "data" and not holds_notebooks:
            remarks.append(f"Passed over {place}{item.name}: it is the lessons' data.")
        elif (depth > 1 and item.items) or any(_is_download(it) for _, it in item.walk()):
            yield from _students_in(item, f"{place}{item.name}/", depth - 1, remarks)
        else:
            yield Student(item.name, item.items, place, notes=problems)


def _is_download(folder: Item) -> bool:
    """One name in Canvas's form is too little to go by, as a student's own file could have it."""
    named = uploads([item.name for item in folder.items]).values()
    return len({it.id for it in named}) > 1 or any(it.system != "Canvas" for it in named)


def _could_be_several(student: Student, lessons: Collection[str]) -> bool:
    """A folder is clearly one student's if it has one notebook, or only lessons under their own names."""
    paths = [PurePosixPath(without_ending(file.name)) for file in student.notebooks]
    if student.uploads or [it.as_posix() for it in paths] in ([], [student.name]):
        return False
    is_copy_of_course = len({it.parent for it in paths}) == 1 and all(it.name in lessons for it in paths)
    return student.name in lessons or (len(paths) > 1 and not is_copy_of_course)


def _stop_if_unclear(root: Item, lessons: Collection[str]) -> None:
    """Show each reading, down to the first in which no folder could be several students."""
    lines: list[str] = []
    for depth in count(1):
        students = list(_students_in(root, "", depth, []))
        unclear = [it for it in students if _could_be_several(it, lessons)]
        if not lines and not unclear:
            return
        if not lines:
            first, files = unclear[0], _some([file.name for file in unclear[0].notebooks])
            lines.append(f"{first.place}{first.name} holds {files}, so it could be one student or several.")
            lines.append("Run the command again, with the option that gives your students:")
        names = [it.name for it in _joined(students, depth > 1, [])]
        lines.append(f"--depth {depth} gives {len(names)}: {_some(names)}")
        if not unclear:
            lines.append(
                "If none is right, move the files so that each student has one folder, and pass --depth 1"
            )
            raise CourseError("\n".join(map(printable, lines)))


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_SHOWN} more" if len(names) > MOST_SHOWN else ""
    return ", ".join(names[:MOST_SHOWN]) + more


def _joined(parts: Sequence[Student], by_name: bool, remarks: list[str]) -> list[Student]:
    """A name in several folders is one student if its id says so or, `by_name`, if nothing says otherwise."""
    found: dict[str, dict[tuple[str, str], list[Student]]] = {}
    for part in parts:
        name = unicodedata.normalize("NFC", part.name)  # a Mac spells accents with other code points
        found.setdefault(name, {}).setdefault((part.place, part.id), []).append(part)
    students = []
    for name, groups in found.items():
        namesakes = [_as_one(name, group) for group in groups.values()]
        if len(namesakes) == 1 or _are_one(namesakes, by_name):
            students.append(_as_one(name, namesakes))
        else:
            students += [replace(it, name=f"{it.place}{name}{it.id and f' ({it.id})'}") for it in namesakes]
        if len(namesakes) > 1:
            rows = "one row" if students[-1].name == name else "a row for each"
            remarks.append(f"{name} is there {len(namesakes)} times, and gets {rows}.")
    return students


def _are_one(namesakes: Sequence[Student], by_name: bool) -> bool:
    # Moodle numbers its students anew for each assignment.
    ids = [{upload.id for upload in it.uploads if upload.system != "Moodle"} for it in namesakes]
    if all(ids):
        return len(set().union(*ids)) == 1
    answered = [{topic for file in it.notebooks for topic in topics(file.path)} for it in namesakes]
    are_apart = len({it.place for it in namesakes}) == len(namesakes)
    return by_name and are_apart and not any(a & b for a, b in combinations(answered, 2))


def _as_one(name: str, parts: Sequence[Student]) -> Student:
    student = Student(name, [], " ".join(dict.fromkeys(it.place for it in parts)))
    for part in parts:
        student.items += part.items
        student.uploads += part.uploads
        student.notes += part.notes
    return student
