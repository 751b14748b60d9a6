import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from platformdirs import user_cache_path

from tests.course.installing import ROOT, copy_source, install, run
from tests.course.server import serve
from tests.optional import only_with
from tests.site.needs import need_node

pytestmark = only_with("LESSONS_SLOW", "it installs the course in a clean environment")


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture(scope="module", params=["wheel", "git"])
def lessons(request, environment, tmp_path_factory):
    source = copy_source(tmp_path_factory.mktemp("source"))
    if request.param == "wheel":
        (target,) = WheelBuilder(str(source)).build(directory=str(source / "dist"), versions=["standard"])
    else:
        run("git", "init", "-q", cwd=source)
        run("git", "add", ".", cwd=source)
        run(
            "git", "-c", "user.name=Test", "-c", "user.email=test@invalid", "commit", "-qm", "All", cwd=source
        )
        target = f"git+{source.as_uri()}"
    run(environment / "python", "-m", "pip", "uninstall", "-qy", "sweep-and-search")
    install(environment, target)
    source.rename(source.with_name(f"gone-{request.param}"))
    return environment / "lessons"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_it_opens_in_a_folder_of_the_users_with_notebooks_and_data(lessons, home):
    with serve([str(lessons)], home) as server:
        shown = {entry["name"] for entry in server.api("GET", "contents")["content"]}
        level = server.api("GET", "contents/data/levels/first.txt")["content"]
    assert {"00_start_here.ipynb", "04_slabs.ipynb", "playground.ipynb", "data"} <= shown
    assert shown == {path.name for path in (home / "sweep-and-search").iterdir()}
    assert level == (ROOT / "data/levels/first.txt").read_text()
    assert f"{server.url}lab/tree/00_start_here.ipynb" in (home / "server.log").read_text()


def test_every_command_works(lessons, home):
    assert "No problem found" in run(lessons, "doctor")
    run(lessons, "copy", "--handout", "class/ana", "start_here", "playground")
    run(lessons, "refresh", "class/ana/playground.ipynb")
    run(lessons, "mark", "class")
    assert "not attempted" in (home / "class/marks.csv").read_text("utf-8-sig")
    run(lessons, "export", "book", "2")
    assert "<math" in (home / "book/02_tunneling.html").read_text("utf-8")
    run(lessons, "slides", "4", "--no-open")
    assert json.loads((home / "sweep-and-search/slides/04_slabs.ipynb").read_bytes())["cells"]


def test_it_builds_the_site(lessons, tmp_path, monkeypatch):
    need_node()
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # Pyodide may come from the cache, as it takes long to prepare. The page's program may not.
    cache = Path(os.environ.get("LESSONS_CACHE") or user_cache_path("sweep-and-search"))
    for runtime in cache.glob("runtime-*"):
        shutil.copytree(runtime, tmp_path / "cache" / runtime.name, symlinks=True)
    monkeypatch.setenv("LESSONS_CACHE", str(tmp_path / "cache"))
    run(lessons, "site", "site", "1", cwd=tmp_path)
    assets = tmp_path / "site" / "assets"
    made = "site-*.js", "licences-*.txt", "*/pyodide.asm.wasm", "library-*.bin"
    assert all(any(assets.glob(it)) for it in made)
    with zipfile.ZipFile(next((tmp_path / "cache").glob("app-*/library.zip"))) as library:
        assert "lessons_lib/data/levels/first.txt" in library.namelist()
    assert "data-outline" in (tmp_path / "site" / "01_overlap.html").read_text("utf-8")
