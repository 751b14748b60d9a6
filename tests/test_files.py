"""Every file that the course writes is replaced whole or not at all."""

import ast
import os
import sys
from pathlib import Path

import pytest

import lessons_lib
from lessons_lib.course.book import export_book
from lessons_lib.files import write_whole
from lessons_lib.levels import Level, load_level, save_level
from tests.full_disk import disk_with_room_for

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and pipes")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    return tmp_path / "old"


@pytest.fixture(params=["hard links", "none on this disk", "none in this Python"])
def any_disk(request, monkeypatch):
    def refuse(*_):
        raise PermissionError

    if request.param == "none on this disk":
        monkeypatch.setattr(os, "link", refuse)
    elif request.param == "none in this Python":
        monkeypatch.delattr(os, "link")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_replaced_only_on_request(old, any_disk):
    write_whole(old.with_name("new"), b"first", overwrite=False)
    with pytest.raises(FileExistsError):
        write_whole(old, b"second", overwrite=False)
    assert contents(old.parent) == {"old": b"old", "new": b"first"}
    write_whole(old, b"third", overwrite=True)
    assert contents(old.parent) == {"old": b"third", "new": b"first"}


def test_a_file_that_appears_meanwhile_is_spared(tmp_path, monkeypatch, any_disk):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "new").write_bytes(b"theirs"))
    with pytest.raises(FileExistsError):
        write_whole(tmp_path / "new", b"mine", overwrite=False)
    assert contents(tmp_path) == {"new": b"theirs"}


@pytest.mark.parametrize("name", ["old", "new"])
def test_a_full_disk_or_ctrl_c_changes_nothing(old, name, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(OSError, match=f"{name}'"), disk_with_room_for(10):
        write_whole(old.with_name(name), b"x" * 100, overwrite=name == "old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(old.with_name(name), b"x", overwrite=name == "old")
    assert contents(old.parent) == {"old": b"old"}


@posix
def test_links_and_modes_stay(old):
    link, new = old.with_name("link"), old.with_name("new")
    link.symlink_to(old)
    usual = old.stat().st_mode
    old.chmod(0o640)
    write_whole(link, b"new", overwrite=True)
    write_whole(new, b"new", overwrite=False)
    assert link.is_symlink() and old.read_bytes() == b"new"
    assert (old.stat().st_mode & 0o777, new.stat().st_mode) == (0o640, usual)


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # a mode would not stop root
    with pytest.raises(PermissionError):
        write_whole(old, b"new", overwrite=True)
    assert contents(old.parent) == {"old": b"old"}


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"marks", overwrite=True)
        assert reader.read() == b"marks"


def test_a_level_is_never_cut_short(tmp_path):
    save_level(level := Level(("." * 63,) * 100), tmp_path / "mine.txt")
    with pytest.raises(OSError), disk_with_room_for(4096):
        save_level(level.painted({(0, 0): "#"}), tmp_path / "mine.txt", overwrite=True)
    assert load_level(tmp_path / "mine.txt") == level


def test_a_failed_export_does_not_block_the_next(tmp_path, capsys):
    with pytest.raises(OSError), disk_with_room_for(0):
        export_book(tmp_path, ["0"])
    assert contents(tmp_path) == {}
    export_book(tmp_path, ["0"])
    assert contents(tmp_path)["00_start_here.html"].endswith(b"</html>\n")


def test_nothing_else_in_the_library_writes_a_file():
    package = Path(lessons_lib.__file__).parent
    writers = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("write_text", "write_bytes")
    }
    scratch = {"course/site/assets.py", "course/site/web/build/packing.py"}  # in a draft of the cache
    scratch |= {"course/site/__init__.py"}  # in a temporary folder
    scratch |= {"course/marking/notebook_run.py", "course/marking/scratch_home.py"}  # a kernel's own folders
    in_memory = {"explorer/page/work_files.py"}  # the browser's folder is not a disk
    assert writers == {"files.py"} | scratch | in_memory
