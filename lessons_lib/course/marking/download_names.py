"""Read the names that Canvas, Moodle and Blackboard give to the files of a download."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lessons_lib.course.marking.hand_ins import without_ending

# Students who are in no group of a group assignment have no number.
MOODLE = re.compile(r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
BLACKBOARD = re.compile(r"(?P<head>.+_.+)_attempt_\d{4}(?:-\d\d){5}(?:_?(?P<file>.*))")
CANVAS = re.compile(
    r"""(?: (?=(?:LATE_)?anon_) | (?P<student>.+?)_ )  # anonymous marking leaves the name out
        (?P<late>LATE_)?
        (?P<id> anon_[a-z\d]{5} | [1-9]\d* )_
        (?: [1-9]\d{2,}_(?P<file>.+) | (?:text|link)\.html )""",
    re.IGNORECASE | re.VERBOSE,
)


class Upload(NamedTuple):
    system: str
    student: str
    id: str
    file: str  # as the student named it; nothing for a folder of theirs
    is_late: bool = False


def uploads(names: Sequence[str]) -> dict[str, Upload]:
    """What each of the names in one folder says, for those that are in a known form."""
    return _from_canvas(names) | _from_blackboard(names) | _from_moodle(names)


def _from_canvas(names: Sequence[str]) -> dict[str, Upload]:
    """hw_1_2026_ann and hw_1_2027_bo have Canvas's form too, and must not become one student called hw."""
    read = {
        it[0]: Upload("Canvas", it["student"] or it["id"], it["id"], it["file"] or "", bool(it["late"]))
        for it in filter(None, map(CANVAS.fullmatch, names))
    }
    people = {(it.student, it.id) for it in read.values()}
    notebooks = Counter(it.id for it in read.values() if without_ending(it.file) != it.file)
    ids_are_shared = len(people) > len({id for _, id in people})
    would_pool_all = len({name for name, _ in people}) == 1 and any(count > 1 for count in notebooks.values())
    return {} if ids_are_shared or would_pool_all else read


def _from_blackboard(names: Sequence[str]) -> dict[str, Upload]:
    found = list(filter(None, map(BLACKBOARD.fullmatch, names)))
    # Both the assignment's name and a user's may hold underscores, but only the first is common to all.
    assignment = os.path.commonprefix([it["head"] for it in found]).rpartition("_")[0]
    users = [it["head"].removeprefix(assignment).partition("_")[2] for it in found]
    return {
        it[0]: Upload("Blackboard", user, user, it["file"]) for it, user in zip(found, users, strict=True)
    }


def _from_moodle(names: Sequence[str]) -> dict[str, Upload]:
    found = filter(None, map(MOODLE.fullmatch, names))
    return {it[0]: Upload("Moodle", it["student"], it["id"] or "", it["file"] or "") for it in found}
