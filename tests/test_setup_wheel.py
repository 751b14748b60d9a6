import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.course.installing import copy_source


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = copy_source(tmp_path_factory.mktemp("source"))
    (folder / "notebooks/.ipynb_checkpoints").mkdir()
    (folder / "notebooks/.ipynb_checkpoints/lesson-checkpoint.ipynb").touch()
    return folder


@pytest.fixture(scope="module")
def unpacked(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel").resolve()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(source / "dist"), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def files(folder, pattern="*"):
    return {path.relative_to(folder).as_posix() for path in folder.rglob(pattern) if path.is_file()}


def test_the_package_holds_the_library_the_notebooks_and_the_data(source, unpacked):
    lessons = {f"notebooks/{name}" for name in files(source / "notebooks") if not name.startswith(".")}
    data = {f"data/{name}" for name in files(source / "data")}
    assert files(unpacked / "lessons_lib") == files(source / "lessons_lib") | lessons | data
    assert "notebooks/00_start_here.ipynb" in lessons
    assert files(unpacked / "lessons_lib/explorer", "*.js")
    assert files(unpacked / "lessons_lib/explorer", "*.css")


def test_the_wheel_turns_the_save_hook_on(unpacked):
    assert list(unpacked.glob("*.data/data/etc/jupyter/jupyter_server_config.d/sweep-and-search.json"))


def test_the_packaged_course_finds_its_own_folders(unpacked):
    code = "from lessons_lib.files import course_folder as f; print(f('notebooks'), f('data'))"
    found = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=unpacked, text=True)
    assert found == f"{unpacked / 'lessons_lib/notebooks'} {unpacked / 'lessons_lib/data'}\n"
