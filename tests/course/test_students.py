"""Hand-ins as they really arrive: nobody is merged, split or dropped."""

import io
import json
import re
import zipfile

import pytest

from lessons_lib.course import cli
from lessons_lib.course.errors import CourseError
from lessons_lib.course.marking import archives
from lessons_lib.course.marking.students import find_students
from tests.course.classes import RIGHT, marks

ATTEMPT = "attempt_2026-01-15-10-30-0"


def content(name):
    """A notebook of the lesson whose number is in its name, or of lesson 00."""
    if name.endswith((".py", ".txt", ".pdf", ".rar", ".html")):
        return b"some text"
    heading = {"cell_type": "markdown", "source": "# Overlap" if re.search(r"(?<!\d)01", name) else "# Start"}
    return json.dumps({"cells": [heading, {"cell_type": "code", "source": RIGHT}]}).encode()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in files:
            archive.writestr(name, files[name] if isinstance(files, dict) else content(name))
    return packed.getvalue()


def lay_out(folder, files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name] if isinstance(files, dict) else content(name))
    return folder


def found(source, depth=None):
    with find_students(source, depth) as students:
        return {it.name: [file.name for file in it.notebooks] for it in students}


CLEAR = {
    "one notebook each": ("ann/w.ipynb|bo/week1/mine.ipynb|cy.ipynb", {"ann": 1, "bo": 1, "cy": 1}),
    "the course's own names": (
        "ann/00_start_here.ipynb|ann/01_overlap.ipynb|bo/notebooks/00_start_here.ipynb",
        {"ann": 2, "bo": 1},
    ),
    "Canvas": (
        "oakann_11_901_00_start_here.ipynb|oakann_11_902_01_overlap.ipynb|bo_LATE_12_903_a.ipynb"
        "|2023001zhangwei_4411_5551_work.ipynb|2023002_4412_5552_work.ipynb|cy_13_text.html",
        {"bo": 1, "oakann": 2, "2023001zhangwei": 1, "2023002": 1, "cy": 0},
    ),
    "Canvas, anonymous": (
        "LATE_anon_aB3dE_5551_work.ipynb|anon_12345_5552_work.ipynb|anon_12345_5553_more.ipynb",
        {"anon_aB3dE": 1, "anon_12345": 2},
    ),
    "Canvas namesakes": ("li_11_901_a.ipynb|li_12_902_01.ipynb", {"li (11)": 1, "li (12)": 1}),
    "Canvas unpacked": (
        "in/submissions/ann_11_901_a.ipynb|in/submissions/bo_12_902_a.pdf",
        {"ann": 1, "bo": 0},
    ),
    "two downloads from Canvas": (
        "w1/ann_11_901_00.ipynb|w1/li_12_902_00.ipynb|w2/ann_11_903_01.ipynb|w2/li_13_904_01.ipynb",
        {"ann": 2, "w1/li (12)": 1, "w2/li (13)": 1},
    ),
    "only like Canvas": ("hw_1_2026_ann.ipynb|hw_1_2027_bo.ipynb", {"hw_1_2026_ann": 1, "hw_1_2027_bo": 1}),
    "only like Canvas, in folders": ("ann/hw_1_2026_a.ipynb|bo/hw_1_2027_a.ipynb", {"ann": 1, "bo": 1}),
    "one id with two names": (
        "hw_1_101_ann.ipynb|hw_1_102_bo.ipynb|lab_1_103_cy.ipynb",
        {"hw_1_101_ann": 1, "hw_1_102_bo": 1, "lab_1_103_cy": 1},
    ),
    "Moodle": (
        "Ann Oak_7_assignsubmission_file_/a.ipynb|Ann Oak_7_assignsubmission_onlinetext_/text.html"
        "|Bo_8_assignsubmission_file/a.ipynb|Bo_8_assignsubmission_file/b.ipynb"
        "|Cy_9_assignsubmission_file_a.ipynb|Default group_assignsubmission_file/a.ipynb",
        {"Ann Oak": 1, "Bo": 2, "Cy": 1, "Default group": 1},
    ),
    "Moodle namesakes in two classes": (
        "10A/Li_7_assignsubmission_file/00.ipynb|10B/Li_8_assignsubmission_file/01.ipynb",
        {"10A/Li (7)": 1, "10B/Li (8)": 1},
    ),
    "Blackboard": (
        f"Week_1_ann_oak_{ATTEMPT}1_a.ipynb|Week_1_ann_oak_{ATTEMPT}2_a.ipynb|Week_1_ann_oak_{ATTEMPT}1.txt"
        f"|Week_1_bo_oak_{ATTEMPT}1_a.ipynb",
        {"ann_oak": 2, "bo_oak": 1},
    ),
    "no ending": ("ann.oak|bo/work|bo/notes.txt", {"ann.oak": 1, "bo": 1}),
    "data": ("ann.ipynb|data/levels/first.txt", {"ann": 1}),
    "a student called Data": ("ann.ipynb|Data/w.ipynb", {"ann": 1, "Data": 1}),
    "litter": (
        "._ana.ipynb|__MACOSX/a.ipynb|ben/.ipynb_checkpoints/a.ipynb|ben/a.IPYNB|ana.ipynb.json",
        {"ana": 1, "ben": 1},
    ),
    "another archive": ("ann.ipynb|bo.rar", {"ann": 1, "bo": 0}),
}
# Each with the depth that its teacher means.
UNCLEAR = {
    "two classes": ("10A/ann.ipynb|10A/bo.ipynb|10B/di.ipynb", 2, {"ann": 1, "bo": 1, "di": 1}),
    "by lesson": (
        "00_start_here/ann.ipynb|00_start_here/bo.ipynb|01_overlap/ann.ipynb|01_overlap/bo.ipynb",
        2,
        {"ann": 2, "bo": 2},
    ),
    "by lesson, one each": ("00_start_here/ann.ipynb|01_overlap/bo.ipynb", 2, {"ann": 1, "bo": 1}),
    "latecomers": ("ann.ipynb|late/bo.ipynb|late/cy.ipynb", 2, {"ann": 1, "bo": 1, "cy": 1}),
    "other lessons": ("in/ann/00_start_here.ipynb|in/bo/01_overlap.ipynb", 2, {"ann": 1, "bo": 1}),
    "unpacked twice": ("a/week1/ann/w.ipynb|a/week1/bo/w.ipynb", 3, {"ann": 1, "bo": 1}),
    "namesakes": ("red/li/w.ipynb|red/bo/w.ipynb|tan/li/w.ipynb", 2, {"bo": 1, "red/li": 1, "tan/li": 1}),
    "two weeks": ("w1/ann/00.ipynb|w1/bo/00.ipynb|w2/ann/01.ipynb|w2/bo/01.ipynb", 2, {"ann": 2, "bo": 2}),
    "drafts": ("ann/draft.ipynb|ann/final (2).ipynb", 1, {"ann": 2}),
    "two computers": ("ann/home/w.ipynb|ann/school/w.ipynb|bo/w.ipynb", 1, {"ann": 2, "bo": 1}),
    "drafts beside a download": (
        "ann/a.ipynb|ann/b.ipynb|lms/bo_11_901_a.ipynb|lms/cy_12_902_a.ipynb",
        1,
        {"ann": 2, "bo": 1, "cy": 1},
    ),
}


@pytest.fixture(params=["folder", "zip"])
def hand_in(request, tmp_path):
    def write(names):
        if request.param == "folder":
            return lay_out(tmp_path, names.split("|"))
        return lay_out(tmp_path, {"download.zip": zipped(names.split("|"))}) / "download.zip"

    return write


@pytest.mark.parametrize("layout", CLEAR)
def test_each_student_gets_one_row(hand_in, layout):
    names, expected = CLEAR[layout]
    assert {name: len(files) for name, files in found(hand_in(names)).items()} == expected


@pytest.mark.parametrize("layout", UNCLEAR)
def test_a_folder_that_could_be_several_students_is_asked_about(hand_in, layout):
    names, depth, expected = UNCLEAR[layout]
    with pytest.raises(CourseError, match="one student or several") as refusal:
        found(source := hand_in(names))
    assert "--depth 1 gives" in str(refusal.value) and "--depth 2 gives" in str(refusal.value)
    students = found(source, depth)
    assert {name: len(files) for name, files in students.items()} == expected
    assert f"--depth {depth} gives {len(expected)}: {', '.join(students)}\n" in str(refusal.value)


@pytest.mark.parametrize("command", ["mark", "progress"])
def test_nothing_is_written_until_the_teacher_has_answered(tmp_path, capsys, command):
    assert cli.main([command, str(lay_out(tmp_path, ["10A/ann.ipynb", "10A/bo.ipynb"]))]) == 1
    assert "--depth 2 gives 2: ann, bo" in capsys.readouterr().err
    assert [it.name for it in tmp_path.iterdir()] == ["10A"]


def test_zips_inside_a_download_are_marked_with_their_files_under_their_own_names(tmp_path):
    imports = json.dumps({"cells": [{"cell_type": "code", "source": "from mine import step_length"}]})
    own = {"w.ipynb": imports, "mine.py": RIGHT}
    inside = {
        "bo_LATE_12_903_all.zip": zipped(own),
        "ann_11_901_w.ipynb": imports,
        "ann_11_902_mine.py": RIGHT,
    }
    rows = marks(lay_out(tmp_path, {"download.zip": zipped(inside), "مه\u200cناز.zip": zipped(own)}))
    told = {name: (row["passed"], row["id"], row["late"]) for name, row in rows.items()}
    assert told == {"ann": ("1", "11", ""), "bo": ("1", "12", "yes"), "مه\u200cناز": ("1", "", "")}


def test_no_name_in_a_zip_leads_out_of_the_students_folder(tmp_path):
    lay_out(tmp_path, {"bo.zip": zipped(["../../a.ipynb", "/b.ipynb", "C:\\c.ipynb"]), "cy.ipynb": b""})
    assert found(tmp_path, 1)["bo"] == ["a.ipynb", "b.ipynb", "C_/c.ipynb"]


def test_a_zip_that_cannot_be_opened_costs_only_its_student(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 10**6)
    monkeypatch.setattr(archives, "MOST_FILES", 5)
    deep = zipped(["w.ipynb"])
    for _ in range(archives.MOST_NESTED):
        deep = zipped({"again.zip": deep})
    zips = {
        "big": zipped({"w.ipynb": bytes(10**6 + 1)}),
        "cut": zipped(["w.ipynb"])[:-30],
        "deep": deep,
        "fine": zipped(["w.ipynb"]),
        "many": zipped([f"{n}.ipynb" for n in range(6)]),
    }
    with find_students(lay_out(tmp_path, {f"{name}.zip": it for name, it in zips.items()})) as students:
        told = {it.name: (len(it.notebooks), len(it.notes)) for it in students}
    assert told == {name: (1, 0) if name == "fine" else (0, 1) for name in zips}


def test_a_folder_with_no_notebooks_is_refused(tmp_path):
    with pytest.raises(CourseError, match="no notebooks"):
        found(lay_out(tmp_path, ["notes.txt"]))
