"""The worker's Python, under CPython. It takes over its process, so it gets one of its own."""

import base64
import json
import subprocess
import sys

import pytest

from tests.course.installing import ROOT
from tests.exercises.test_take_home import START, STEP
from tests.site.notebooks import BALL, RIGHT

WORKER = """
def serve():
    import sys
    from lessons_lib.explorer.page.starting import start
    page = start(sys.argv[1], lambda: None, lambda news: None)
    for request in sys.stdin:
        print(page.answer(request)[0], flush=True)
serve()
"""


class Worker:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def call(self, **request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def run(self, source, cell="cell", seconds=60):
        return self.call(call="run", cell=cell, source=source, seconds=seconds, room={"width": 400})

    def act(self, figure, *actions):
        return self.call(call="act", figure=figure, id="request", actions=actions)

    def shown(self, source):
        return "|".join(it["text"] for it in self.run(source)["outputs"])


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    command, pipe = [sys.executable, "-c", WORKER, folder], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as process:
        yield Worker(process, folder)
        process.kill()


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("", ""),
        ("print('a')\n'b'", "a\n'b'\n"),
        ("1;", ""),
        ("display(1, 2)", "1\n2\n"),
        ("%matplotlib inline\n1", "1\n"),
        ("print(1)\n[][0]", "1\n|IndexError: list index out of range\nAt line 2 of its cell:\n    [][0]"),
        ("x = 1\nx = = 2", "SyntaxError: invalid syntax\nAt line 2 of its cell:\n    x = = 2"),
        ("print('x' * 10**6)", "x" * 20_000 + "\n(The rest is left out.)"),
    ],
    ids=lambda it: it[:20],
)
def test_what_a_cell_shows(worker, source, shown):
    assert worker.shown(source) == shown


@pytest.mark.parametrize(
    "source", ["input()", "raise SystemExit", "while True: pass", "raise KeyboardInterrupt"]
)
def test_a_cell_cannot_hold_or_end_python(worker, source):
    reply = worker.run(source, seconds=0.2 if "while" in source else 60)
    assert reply["outputs"][-1]["kind"] == "error"
    assert reply["ending"] == ("stopped" if "while" in source else "finished")


def test_only_a_cell_that_does_not_compile_is_unreadable(worker):
    assert [worker.run(it)["ending"] for it in ("def f(", "eval('(')")] == ["unreadable", "finished"]


def test_an_endless_loop_shows_a_few_of_its_lines(worker):
    printed, error = worker.run("while True: print('again')", seconds=0.2)["outputs"]
    assert (printed["text"], error["kind"]) == ("again\n" * 8 + "(The rest is left out.)", "error")


def test_a_function_keeps_its_own_lines_after_its_cell_has_changed(worker):
    worker.run("def old():\n    return 1 / 0")
    assert worker.shown("old()").endswith("In old, at line 2 of its cell:\n    return 1 / 0")


def test_a_figure_moves_keeps_its_values_and_closes_with_its_cell(worker):
    ((name, frame),) = worker.run(BALL)["frames"].items()
    assert frame["size"][0] == 400
    frame = worker.act(name, {"do": "set", "name": "way", "value": 1})["frames"][name]
    assert "Down" in frame["caption"] and frame["answers"] == "request"
    assert worker.act(name, {"do": "link", "word": "bad"})["refused"]
    ((newer, frame),) = worker.run(BALL)["frames"].items()
    assert "Down" in frame["caption"]
    assert worker.act(name, {"do": "reset"}) == {"frames": {}}
    assert "Size 2" in worker.run("ball.values = {'size': 2}", "other")["frames"][newer]["caption"]
    assert worker.shown(RIGHT).startswith("✓ overlap_area passes")


def test_a_projects_game_and_file_follow_a_step_that_changes_later(worker):
    (name,) = worker.run(f"{START}\nproject.game()", "game")["renewable"]
    assert worker.shown("project.take_home()") == "my_platformer.py"
    assert worker.call(call="renew", figure=name)["frames"] == {}
    worker.run("apply_gravity = project.borrow('apply_gravity')")
    assert "Borrowed: apply_gravity" in worker.call(call="renew", figure=name)["frames"][name]["caption"]
    worker.run(STEP.format(123))
    assert b"123" in base64.b64decode(worker.call(call="make", name="my_platformer.py")["content"])
    worker.run(STEP.format("nowhere"))
    assert "`nowhere`, which is not defined" in worker.call(call="make", name="my_platformer.py")["problem"]


def test_only_a_cell_that_uses_a_missing_package_needs_it(worker):
    sources = ["from matplotlib import pyplot as plt", "plt.plot()", "1 / 0", "import nowhere_to_be_found"]
    assert [worker.run(it)["needs"] for it in sources] == ["", "matplotlib", "", "nowhere_to_be_found"]


def test_files_go_both_ways_and_stay_in_the_folder(worker):
    worker.call(call="put", files={"a/b.txt": "SGk=", "../out.txt": "SGk=", "a": "SGk=", "bad": "A"})
    assert not (worker.folder.parent / "out.txt").exists()
    assert worker.run("1")["files"] == {}
    assert worker.run("import os; os.rename('a/b.txt', 'c.txt')")["files"] == {
        "a/b.txt": None,
        "c.txt": "SGk=",
    }
