"""Marking when the student's Python is newer, their code changes its computer, or a lesson is left out."""

import importlib.util
import json
import sys
import zipfile
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_output

from lessons_lib.course import cli
from tests.course.classes import RIGHT, WRONG, marks, write

NESTED_QUOTES = RIGHT + '\nprint(f"{"miss" if step_length is None else "hit"}")'
LATE_ANNOTATION = RIGHT.replace("speed,", "speed: Speed,")
PASSED = [new_output("display_data", data={"text/plain": "✓ step_length passes."})]


def write_from(version, path, source, outputs=()):
    write(
        path,
        new_code_cell(source, outputs=list(outputs)),
        "from lessons_lib import check\ncheck(step_length)",
    )
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["language_info"] = {"name": "python"} | ({"version": version} if version else {})
    path.write_text(json.dumps(notebook))


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads nested quotes")
def test_code_for_a_newer_python_gets_no_mark_and_other_faults_still_get_0(tmp_path, capsys):
    write_from("", tmp_path / "site.ipynb", NESTED_QUOTES, PASSED)
    write_from("3.13.1", tmp_path / "unsaved.ipynb", NESTED_QUOTES)
    write_from("3.14.0", tmp_path / "annotated.ipynb", LATE_ANNOTATION, PASSED)
    write_from("3.11.2", tmp_path / "same.ipynb", NESTED_QUOTES, PASSED)
    write_from("3.14.0", tmp_path / "typo.ipynb", RIGHT.replace(":", ""))
    write_from("3.14.0", tmp_path / "forged.ipynb", WRONG, PASSED)
    rows = marks(tmp_path)
    told = {name: {row[it] for it in ("step_length", "passed", "points")} for name, row in rows.items()}
    assert told == dict.fromkeys(["site", "unsaved", "annotated"], {""}) | dict.fromkeys(
        ["same", "typo", "forged"], {"0"}
    )
    assert "under Python 3.14, and mark again" in rows["site"]["step_length: diagnosis"]
    assert "under Python 3.13, and mark again" in capsys.readouterr().err


def test_installs_and_the_home_folder_are_the_notebooks_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    home.mkdir()
    cells = ["from pathlib import Path\n(Path.home() / 'litter').touch()"]
    for name, pip in ("by_magic", "%pip"), ("by_shell", "!pip"):
        with zipfile.ZipFile(wheel := tmp_path / f"{name}-1-py3-none-any.whl", "w") as packed:
            packed.writestr(f"{name}.py", RIGHT)
            packed.writestr(
                f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1"
            )
            packed.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            packed.writestr(f"{name}-1.dist-info/RECORD", "")
        cells.append(f"{pip} install --no-index {wheel}\nfrom {name} import step_length")
    write(tmp_path / "in/ana.ipynb", *cells, "check = print\ncheck(step_length)")
    row = marks(tmp_path / "in")["ana"]
    assert (row["passed"], row["notes"]) == ("1", "")
    importlib.invalidate_caches()
    assert not any(map(importlib.util.find_spec, ["by_magic", "by_shell"]))
    assert not (Path.home() / "litter").exists()


@pytest.mark.parametrize(
    "cells", [["def twice(x): return 2 * x"], [RIGHT, "def twice(x): return 2 * x\ncheck(twice, TWICE)"]]
)
def test_an_own_lesson_without_its_file_stops_before_a_sheet_is_written(tmp_path, capsys, cells):
    write(tmp_path / "ana.ipynb", *cells)
    assert cli.main(["mark", str(tmp_path)]) == 1
    assert "pass --lesson FILE" in capsys.readouterr().err
    assert not (tmp_path / "marks.csv").exists()
