import os

import pytest

from lessons_lib.course import cli, launch, refresh
from lessons_lib.course.launch import lab_arguments


@pytest.mark.parametrize(
    ("words", "passed_on"),
    [
        ([], []),
        (["open"], []),
        (["--port=9000"], ["--port=9000"]),
        (["open", "--port", "9000", "--no-browser"], ["--port", "9000", "--no-browser"]),
    ],
)
def test_open_is_the_default_and_passes_arguments_on(monkeypatch, words, passed_on):
    calls = []
    monkeypatch.setattr(launch, "open_course", lambda given, folder: calls.append(given))
    assert cli.main(words) == 0
    assert calls == [passed_on]


@pytest.mark.parametrize(("words", "culprit"), [(["refersh"], "refersh"), (["refresh", "--fast"], "--fast")])
def test_a_mistyped_word_is_named(capsys, words, culprit):
    with pytest.raises(SystemExit) as stop:
        cli.main(words)
    assert stop.value.code == 2
    assert culprit in capsys.readouterr().err


@pytest.mark.parametrize(("name", "words"), [("missing.ipynb", "is neither"), (".", "no notebooks in")])
def test_a_path_that_is_no_notebook_is_one_line_of_error(tmp_path, capsys, name, words):
    assert cli.main(["refresh", str(tmp_path / name)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and str(tmp_path / name) in line


def test_refresh_takes_numbers_names_folders_and_files_of_one_name(tmp_path, monkeypatch):
    monkeypatch.setattr(refresh, "refresh", (paths := []).append)
    for name in "a", "b":
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.ipynb").touch()
    assert cli.main(["refresh", "4", "astar", str(tmp_path / "a"), str(tmp_path / "b/mine.ipynb")]) == 0
    assert [path.stem for path in paths] == ["04_slabs", "11_astar", "mine", "mine"]


def test_a_course_with_no_notebooks_is_an_error(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(refresh, "course_folder", lambda _: tmp_path)
    assert cli.main(["refresh"]) == 1
    assert "no notebooks" in capsys.readouterr().err


@pytest.fixture
def user(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)


def test_a_checkout_opens_at_its_top_on_the_first_lesson(tmp_path, user):
    (tmp_path / "pyproject.toml").touch()
    assert lab_arguments([], tmp_path / "notebooks") == [
        f"--ServerApp.root_dir={tmp_path}",
        "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb",
    ]


def test_a_copy_shows_only_its_own_folder(tmp_path, user):
    assert lab_arguments([], tmp_path / "notebooks") == [
        f"--ServerApp.root_dir={tmp_path / 'notebooks'}",
        "--LabApp.default_url=/lab/tree/00_start_here.ipynb",
    ]


@pytest.mark.parametrize("given", [["--notebook-dir", "mine"], ["--ServerApp.root_dir=mine"]])
def test_the_users_own_folder_wins(tmp_path, user, given):
    assert lab_arguments(given, tmp_path) == given


@pytest.mark.parametrize("given", [[], ["--allow-root"]])
def test_root_is_allowed_once(tmp_path, monkeypatch, given):
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    assert lab_arguments(given, tmp_path).count("--allow-root") == 1
