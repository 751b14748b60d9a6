"""`lessons site`, with a stand-in for what Node.js makes."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lessons_lib.contents import STEMS
from lessons_lib.course import cli, lesson_files, site
from lessons_lib.course.cli import main
from lessons_lib.course.publishing import MANIFEST
from lessons_lib.course.site import assets, serving
from tests.full_disk import disk_with_room_for
from tests.site.notebooks import MARKUP, write_lesson

NAMES = ["site.js", "site.css", "licences.txt"]


@pytest.fixture
def build(monkeypatch, tmp_path):
    def stand_in(data, work):
        files = {f"assets/{name}": content for name, content in work.items()}
        files |= {f"assets/library/{name}": content for name, content in data.items()}
        return assets.Assets(files, {name: f"assets/{name}" for name in NAMES})

    monkeypatch.setattr(site, "find_node", lambda: None)
    monkeypatch.setattr(site, "build_assets", stand_in)
    monkeypatch.chdir(tmp_path)
    return lambda *words: main(["site", "site", *map(str, words)])


@pytest.fixture
def lesson(tmp_path):
    return write_lesson(tmp_path / "mine" / "mine.ipynb", {"a": "x = 1\r\ny = 2", "b": ""}, ids=False)


def contents(folder):
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def page(path):
    soup = BeautifulSoup(path.read_bytes(), "html.parser")
    return soup, json.loads(soup.select_one("#about").string)


def test_every_link_is_relative_and_leads_to_a_file(build, tmp_path):
    assert build(0, 1) == 0
    files = contents(tmp_path / "site").keys() | {f"assets/{name}" for name in NAMES}
    for path in (tmp_path / "site").glob("[0i]*.html"):
        soup, about = page(path)
        used = {it.get("src") or it["href"] for it in soup.select("[src], link:not([rel=icon])")}
        linked = {it["href"].partition("#")[0] for it in soup.select("a[href]:not([href^='https:'])")}
        assert used | linked <= files | {""}
        assert len(soup.select(".cell")) == len(about["cells"]) > 0


def test_a_handout_has_no_solution_in_any_file_even_over_a_full_site(build, tmp_path):
    def revealing():
        secret = re.compile(rb"later start|For the teacher|<summary>Solution")
        return {name for name, content in contents(tmp_path / "site").items() if secret.search(content)}

    assert build(1, 2) == 0
    assert {"01_overlap.html", "notebooks/02_tunneling.ipynb"} <= revealing()
    (tmp_path / "site" / "CNAME").write_text("mine")
    assert build(1, "--handout") == 0
    assert revealing() == set()
    listed = json.loads((tmp_path / "site" / MANIFEST).read_bytes())
    assert contents(tmp_path / "site").keys() == {*listed, MANIFEST, "CNAME"}


def test_a_notebook_with_no_ids_that_was_never_run(build, lesson, tmp_path, capsys):
    assert build(lesson) == 0
    assert "lessons refresh" in capsys.readouterr().err
    soup, about = page(tmp_path / "site" / "mine.html")
    assert [(it["id"], it["source"]) for it in about["cells"]] == [("cell-1", "x = 1\ny = 2"), ("cell-2", "")]
    assert len(soup.select(".cell")) == 2


def test_only_the_modules_that_a_notebook_needs_go_with_it(build, tmp_path):
    lesson = write_lesson(tmp_path / "mine.ipynb", {"a": "from one import x"})
    for name, source in {"one": "import two", "two": "import one", "marks": "private = 1"}.items():
        (tmp_path / f"{name}.py").write_text(source)
    assert build(lesson) == 0
    assert {it.name for it in (tmp_path / "site").rglob("*.py")} == {"one.py", "two.py"}


def test_only_the_data_that_is_named_goes_and_all_of_it_is_listed(build, tmp_path, monkeypatch, capsys):
    """As in a checkout, the teacher's files lie among the course's."""
    monkeypatch.setattr(lesson_files, "course_folder", lambda name: tmp_path / name)
    for name in "levels/first.txt", "levels/added.txt", "levels/exam.txt", "rule.txt", "grades.csv":
        (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "data" / name).write_text(name)
    lesson = write_lesson(tmp_path / "mine.ipynb", {"a": "open('data/rule.txt'), course_level('added')"})
    assert build(lesson) == 0
    assert {name for name in contents(tmp_path / "site/assets") if "data/" in name} == {
        "data/levels/first.txt",
        "data/rule.txt",
        "library/data/levels/first.txt",
        "library/data/levels/added.txt",
    }
    assert (
        "first.txt\nWith the lessons go:\n  data/levels/added.txt\n  data/rule.txt\n"
        in capsys.readouterr().out
    )


def test_two_lessons_may_not_need_different_files_of_one_name(build, tmp_path, capsys):
    for name in "one", "two":
        write_lesson(tmp_path / name / f"{name}.ipynb", {"a": "import tools"})
        (tmp_path / name / "tools.py").write_text(name)
    assert build("one", "two") == 1
    assert "different files called tools.py" in capsys.readouterr().err


def test_the_pages_workflow_publishes_nothing_of_a_teachers_own(tmp_path):
    root = Path(__file__).parents[2]
    steps = yaml.safe_load((root / ".github/workflows/site.yml").read_bytes())["jobs"]["build"]["steps"]
    listing, building = (it["run"] for it in steps if "arguments.txt" in it.get("run", ""))
    shutil.copytree(root / "notebooks", tmp_path / "notebooks")
    own = [new_code_cell("def twice(x): ...\ncheck(twice, TWICE)")]

    def published():
        script = root / shlex.split(listing)[1]
        words = subprocess.check_output([sys.executable, script], text=True, cwd=tmp_path).split()
        command = shlex.split(building)[2:-2]
        options = cli.make_parser().parse_args([*command[:2], *words, *command[2:]])
        return {Path(it).stem for it in options.notebooks}, options.handout

    nbformat.write(new_notebook(cells=own), tmp_path / "notebooks/mine.ipynb")
    assert published() == (set(STEMS), False)
    nbformat.write(new_notebook(cells=own), tmp_path / "notebooks/04_slabs.ipynb")
    assert published() == (set(STEMS), True)


def test_saved_markup_stays_text_and_a_jupyter_cell_is_only_in_the_download(build, tmp_path):
    outputs = [
        new_output("stream", text=MARKUP),
        new_output("display_data", {"text/html": '<div class="sas-result">', "text/plain": MARKUP}),
        new_output(
            "display_data",
            {"image/png": "AAAA"},
            metadata={"image/png": {"alt": MARKUP, "outline": f'">{MARKUP}'}},
        ),
    ]
    cells = [
        new_markdown_cell(f"# `</title>{MARKUP}`"),
        new_markdown_cell("Press Run All", metadata={"tags": ["jupyter"]}),
        new_code_cell(f"print({MARKUP!r})", outputs=outputs),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert build("mine.ipynb") == 0
    for name in "index", "mine":
        soup, about = page(tmp_path / "site" / f"{name}.html")
        assert not soup.select("#injected, [onerror]") and "Run All" not in soup.text
        assert soup.text.count(MARKUP) >= 5 and about["cells"][0]["index"] == 2
    assert "Run All" in (tmp_path / "site" / "notebooks" / "mine.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("site", "is a file"),
        ("site/index.html", "in the way"),
        ("site/notebooks", "in the way"),
        ("site/assets/files.json", "not this command's"),
    ],
)
def test_a_file_in_the_way_is_left_alone(build, lesson, tmp_path, capsys, name, words):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    assert build(lesson) == 1
    assert words in capsys.readouterr().err and contents(tmp_path) == before


def test_the_list_of_files_cannot_delete_outside_the_site(build, lesson, tmp_path):
    build(lesson)
    listed = json.loads((tmp_path / "site" / MANIFEST).read_bytes())
    (tmp_path / "site" / MANIFEST).write_text(json.dumps([*listed, "../mine/mine.ipynb"]))
    assert build(write_lesson(tmp_path / "other.ipynb", {})) == 0 and lesson.exists()


def test_a_notebook_may_not_take_the_front_pages_name(build, tmp_path, capsys):
    assert build(write_lesson(tmp_path / "Index.ipynb", {})) == 1
    assert "rename it" in capsys.readouterr().err


def test_a_full_disk_leaves_whole_files_and_the_next_build_mends_the_site(build, lesson, tmp_path, capsys):
    build(lesson)
    before = contents(tmp_path / "site")
    large = write_lesson(tmp_path / "large.ipynb", {"a": "# " + "x" * 12_000})
    with disk_with_room_for(5000):
        assert build(lesson, large) == 1
    assert "large.ipynb" in capsys.readouterr().err.splitlines()[-1]
    assert contents(tmp_path / "site") | {MANIFEST: before[MANIFEST]} == before
    assert build(lesson, large) == 0 and (tmp_path / "site" / "large.html").exists()


@pytest.mark.parametrize(("found", "words"), [(None, "needs Node.js"), ("node", "v18.1.0 is too old")])
def test_a_missing_or_old_node_is_named(monkeypatch, tmp_path, capsys, found, words):
    monkeypatch.setattr(assets.shutil, "which", lambda name: found)
    monkeypatch.setattr(assets, "_run", lambda *_: "v18.1.0\n")
    assert main(["site", str(tmp_path / "site"), "1"]) == 1
    assert words in capsys.readouterr().err and not (tmp_path / "site").exists()


def test_a_fetch_that_fails_says_why_and_leaves_nothing_in_the_cache(monkeypatch, lesson, tmp_path, capsys):
    def offline(command, **_):
        return subprocess.CompletedProcess(command, int("ci" in command), "v22.0.0", "no network")

    monkeypatch.setenv("LESSONS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(assets.shutil, "which", lambda name: sys.executable)
    monkeypatch.setattr(assets.subprocess, "run", offline)
    assert main(["site", str(tmp_path / "site"), str(lesson)]) == 1
    assert "npm could not fetch the tools:\nno network" in capsys.readouterr().err
    assert list((tmp_path / "cache").iterdir()) == []


def test_serve_is_on_loopback_and_finds_another_port(build, lesson, monkeypatch, capsys):
    servers, pages, make = [], [], serving.site_server

    def read(address):
        try:
            pages.append(build_opener(ProxyHandler({})).open(address, timeout=60).read())
        finally:
            servers[-1].shutdown()

    with socket.create_server(("127.0.0.1", 0)) as taken:

        def server(folder, port=None):
            servers.append(make(folder, taken.getsockname()[1] if port is None else port))
            return servers[-1]

        monkeypatch.setattr(serving, "site_server", server)
        monkeypatch.setattr("webbrowser.open", lambda it: threading.Thread(target=read, args=[it]).start())
        assert build(lesson, "--serve") == 0
    assert servers[0].server_address[0] == "127.0.0.1" and b"A small lesson" in pages[0]
    assert "is in use" in capsys.readouterr().out


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_serve_does_not_ask_windows_to_share_its_port(tmp_path, monkeypatch, platform, reuses):
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform=platform))
    with serving.site_server(tmp_path, 0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses


def test_only_final_releases_are_pinned():
    """Release candidates get deleted."""
    versions = re.findall(r"==(\S+)", (assets.WEB / "wheels.txt").read_text("utf-8"))
    assert versions and all(re.fullmatch(r"[\d.]+", it) for it in versions)
