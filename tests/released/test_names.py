"""Learners keep copies of the released notebooks, so every name in names.txt must go on working."""

from pathlib import Path
from pkgutil import resolve_name

from tests.released.names import shown_names

RELEASED = Path(__file__).with_name("names.txt").read_text("utf-8").splitlines()


def released(*kinds):
    lines = [line for line in RELEASED if line.split()[0] in kinds]
    assert {line.split()[0] for line in lines} == set(kinds)
    return lines


def test_every_name_can_be_imported():
    for line in released("python"):
        assert resolve_name(line.removeprefix("python ")) is not None


def test_exercises_commands_roles_and_files_keep_their_names():
    assert set(released("exercise", "command", "role", "notebook", "data")) - set(shown_names()) == set()
