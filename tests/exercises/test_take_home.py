"""Which of a learner's lines go into the file. tests/notebooks/projects.py has what each project must do."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from lessons_lib.exercises import own_code, trial
from lessons_lib.explorer.host import Host
from lessons_lib.explorer.page.running import new_file_name, run_source
from lessons_lib.explorer.watchdog import run_guarded

START = 'import math\nfrom lessons_lib import Project, check\nproject = Project("platformer", globals())'
STEP = """
def apply_gravity(vy, dt):
    new_vy = min(vy + ({}) * dt, 600)
    return (vy + new_vy) / 2 * dt, new_vy
"""


@pytest.fixture
def run(monkeypatch):
    """Run cells as a page does, and return the project."""
    cells, names = [], {"__name__": "__main__"}
    monkeypatch.setattr(Host, "sources", lambda _: cells)

    def run(*sources):
        for source in sources:
            cells.append(source)
            run_guarded(lambda source=source: run_source(source, new_file_name(), names), 0.5)
        return names["project"]

    run(START)
    return run


def gravity_in(text):
    exec(text.partition("# The window")[0], names := {"__name__": "__main__"})
    return round(names["apply_gravity"](0, 0.5)[1] * 2)


# The cells, and how the step gets 800 from them. No line with "stray" may go home.
HISTORIES = {
    "a later statement": (["T = {}", "T['g'] = 800", "print(T, 'stray')\nT.get('stray')"], "T['g']"),
    "a loop": (
        ["n = 'stray'", "T = []\nfor n in range(9):\n    T.append([n * 100 for _ in 'a'])"],
        "T[8][0]",
    ),
    "a helper that fills": (["T = {}\ndef fill():\n    T[0] = 800", "fill()"], "T[0]"),
    "an argument": (
        ["def fill(t):\n    for row in t:\n        row.append(800)", "T = [[]]\nfill(T)"],
        "T[0][0]",
    ),
    "global": (["def setup():\n    global G\n    G = 800", "setup()"], "G"),
    "a part of a table": (["T = [[0]]", "row = T[0]", "row[0] = 800"], "T[0][0]"),
    "a table of parts": (["row = []\nT = [row]", "row.append(800)"], "T[0][0]"),
    "a heap": (
        ["import heapq\nH = []\nheapq.heappush(H, 800)", "stray = []\nheapq.heappush(stray, 1)"],
        "H[0]",
    ),
    "a method": (
        [
            "class P:\n    def set(self, g): self.g = g\n    def look(self): pass",
            "p = P()\np.set(800)",
            "print(p.look(), 'stray')",
        ],
        "p.g",
    ),
    "a registry": (
        ["T = []\ndef note(f):\n    T.append(f)\n    return f", "@note\ndef g(): return 800"],
        "T[0]()",
    ),
    "a dataclass": (
        [
            "from __future__ import annotations\nfrom dataclasses import dataclass\n"
            "@dataclass\nclass World:\n    g: float = 800\n    def copy(self) -> World: ..."
        ],
        "World().g",
    ),
    "a decorator": (["from functools import cache\n@cache\ndef g(): return 800", "g(), 'stray'"], "g()"),
    "a memo": (["M = {}\ndef g(key):\n    return M.setdefault(key, 800)", "g('stray')"], "g(0)"),
    "a changed cell": (["G = 1  # stray", "G = 800  # stray", "G = 2  # stray", "G = 800"], "G"),
    "an older value": (["A = 400", "G = A * 2", "A = 'stray'"], "G"),
    "an older value in a call": (["A = 400\ndef f(): return A * 2", "G = f()", "A = 1"], "G"),
    "a sum": (["G = 600", "G += 100", "G += 100"], "G"),
    "a closure": (
        [
            "def h(): return 'stray'",
            "def maker():\n    def g(): return h()\n    return g\ng = maker()",
            "def h(): return 800",
        ],
        "g()",
    ),
    "a branch": (["G = 800", "if G < 0:\n    G = 0"], "G"),
    "a failed line": (["T = [800]", "T[5] = 'stray'\nT[0] = 'stray'", "T = stray"], "T[0]"),
    "a line that was not reached": (
        ["G = 800\ndef g(): return G", "1 / 0\nG = 'stray'\ndef g(): return 'stray'"],
        "g()",
    ),
    "a stopped loop": (["T = [800]", "while True:\n    T[0] = 800  # stray"], "T[0]"),
    "an unreadable cell": (["G = 800", "G = 'stray'\ndef ("], "G"),
    "one line": (["import os, numpy as stray; A = 8; print('stray'); B = len(os.sep) * 100"], "A * B"),
    "a star": (["from math import *"], "floor(800.5)"),
    "a built-in name": (["def max(): return 800"], "max()"),
    "a name of the rules": (["EPSILON = 800"], "EPSILON"),
}


@pytest.mark.parametrize(("cells", "gravity"), HISTORIES.values(), ids=HISTORIES)
def test_the_file_has_the_code_in_force_and_no_experiment(run, monkeypatch, cells, gravity):
    monkeypatch.setattr(own_code, "SECONDS_A_STATEMENT", 0.3)
    step = STEP.format(gravity) + "check(apply_gravity)\nprint(apply_gravity(0, 1), 'stray')"
    text = run(*cells, step).program("game.py")
    assert "Not passing" not in text and gravity_in(text) == 800
    assert "stray" not in text and "check" not in text


def test_comments_stay_and_a_helper_may_come_later(run):
    step = f"# Step 5.\n{STEP.format('g()')}    # Phew."
    helper = "def g():  # px/s²\n    return 800"
    text = run(f"{step}\n\n# Try it.\ncheck(apply_gravity)", helper).program("game.py")
    assert step in text and helper in text and "Try it" not in text


def test_a_constant_is_written_once_unless_the_learner_has_changed_it(run):
    assert run("TILE = 32", STEP.format("TILE * 25")).program("game.py").count("TILE = ") == 1
    text = run("TILE = 16").program("game.py")
    assert "\nTILE = 16" in text and "GAME_TILE = 32" in text


def test_a_borrowed_step_brings_its_constants_until_the_learner_writes_their_own(run):
    text = run("GRAVITY = 700", 'apply_gravity = project.borrow("apply_gravity")').program("game.py")
    assert gravity_in(text) == 700 and "FALL_LIMIT = 600" in text and "project" not in text
    assert "FALL_LIMIT" not in run(STEP.format(800)).program("game.py")


def test_a_wrong_step_goes_home_and_is_named(run):
    text = run(STEP.format(5 * 20)).program("game.py")
    assert "Not passing yet: apply_gravity." in text and gravity_in(text) == 100


@pytest.mark.parametrize(
    ("cell", "gravity", "words"),
    [
        ("", "GRAVTY", "`apply_gravity` uses `GRAVTY`, which is not defined"),
        ("", "800 if dt >= 0 else box_at", "`box_at`, which is not defined"),
        (
            "from lessons_lib.collision import Vec",
            "Vec(0, 800).y",
            "`apply_gravity` uses `Vec`, from this course",
        ),
        ("def g():\n    import lessons_lib\n    return 800", "g()", "`def g.*` needs this course"),
        ("import numpy as np", "np.abs(800)", "`np`, from `numpy`"),
        ("globals()['G'] = 800", "G", "the code that made it cannot be copied"),
        ("G = 1 + 1\nglobals()['G'] = 800", "G", "passes here, but not in the file"),
        ("", "1 / 0", "(?s)stops in its first seconds.*ZeroDivisionError.*not passing yet: apply_gravity"),
        ("def g():\n    while True: pass", "g()", "stops in its first seconds"),
    ],
)
def test_a_file_that_would_not_run_is_explained_and_not_written(
    run, tmp_path, monkeypatch, cell, gravity, words
):
    monkeypatch.setattr(trial, "SECONDS", 1)
    monkeypatch.setattr("lessons_lib.exercises.grading.SECONDS_A_CASE", 0.2)
    with pytest.raises(ValueError, match=words):
        run(cell, STEP.format(gravity)).take_home(tmp_path / "game.py")
    assert not list(tmp_path.iterdir())


def test_a_script_takes_its_own_code_home(tmp_path):
    script = f"{START}\nG = 800  # mine\n{STEP.format('G')}\nproject.take_home()\nG = 0\n"
    (tmp_path / "script.py").write_text(script)
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True, capture_output=True)
    text = (tmp_path / "my_platformer.py").read_text("utf-8")
    assert "G = 800  # mine" in text and gravity_in(text) == 800


def test_a_real_kernel_with_magics_and_cells_that_are_run_again(tmp_path):
    cells = [
        "T = {'g': 4}  # from before the course was imported",
        START,
        first := f"# Mine.{STEP.format('T[0] * K')}",
        STEP.format("'stray'"),
        first,
        "%precision 3\n%time K = 2\nmath.floor?",
        "%%time\nT[0] = T['g'] * 100",
        "%%writefile other.py\nK = 'stray'",
        f"1 / 0\n{STEP.format('0 or stray')}",
        "project.take_home()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(it) for it in cells])
    NotebookClient(notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}).execute()
    assert "Wrote" in str(notebook.cells[-1].outputs)
    text = (tmp_path / "my_platformer.py").read_text("utf-8")
    assert gravity_in(text) == 800 and "# Mine." in text and "# from before" in text and "stray" not in text
