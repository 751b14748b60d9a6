"""`check` imports only the lesson that it needs. Each test has a new Python, with nothing imported yet."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
from lessons_lib import check
from lessons_lib.exercises.catalogue import course_exercises

{}
print([name.split(".")[2] for name in sys.modules if name.endswith(".exercises") and ".figures." in name])
"""


def run(code):
    """What the code printed, and the lessons that it imported."""
    command = [sys.executable, "-X", "utf8", "-c", PROGRAM.format(code)]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], encoding="utf-8")
    printed, _, imported = output.strip().rpartition("\n")
    return printed, imported


def test_checking_an_answer_imports_its_lesson_alone():
    _, imported = run("assert check(lambda speed, rate: speed / rate, 'step_length').passed")
    assert imported == "['start_here']"


def test_a_mistyped_name_gets_its_advice_with_no_lesson_imported():
    printed, imported = run("check(lambda: 0, 'overlap_aera')\nassert 'slide' in course_exercises()")
    assert "`overlap_area`" in printed
    assert imported == "[]"
