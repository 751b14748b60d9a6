"""What every project is held to, beyond what a lesson is."""

import ast
import os
import subprocess
import symtable
from dataclasses import replace

import pytest

from lessons_lib import Project, check
from lessons_lib.exercises.grading import verdict
from lessons_lib.exercises.sources import define
from lessons_lib.explorer.host import Host
from tests.notebooks.standard import LessonTests, drive
from tests.optional import slow


def play(python, folder, player):
    """Run `player`, which plays the game that is in `folder` through its own window."""
    environment = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYTHONPATH": str(folder),
    }
    done = subprocess.run(
        [python, "-c", player], cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def program_names(text):
    """Every global name that a program makes or uses, built-in ones too."""
    tables, names = [symtable.symtable(text, "game.py", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {it.get_name() for it in table.get_symbols() if it.is_global()}
    return {name for name in names if name.isidentifier() and not name.startswith("__")}


ORDINARY_CODE = """
import itertools
from collections import namedtuple


class PriorityQueue:
    def __init__(self):
        self.items = []  # the cheapest is last


Hit = namedtuple("Hit", "t normal")
NEVER = (math.inf, -math.inf)
tickets = itertools.count()
cache = {}


# Not the one in itertools.
def pairwise(a, b):
    return [a, b]


def mover_along(axis):
    def move(*given):
        cache[axis] = PriorityQueue(), Hit(*pairwise(*NEVER)), next(tickets)
        return plain_step(*given)

    return move
"""


class ProjectTests(LessonTests):
    # Python that imports `game`, runs its main loop with a made-up player, and prints "won" if it wins.
    player = ""
    refused_levels = ("", "1x1\nP.G", "P.E\n/#G")

    @pytest.fixture(autouse=True)
    def quick_builds(self, lesson, monkeypatch):
        """Every build checks every step, so here it skips the random cases. `check` still tries them."""
        monkeypatch.setattr(
            "lessons_lib.exercises.project.verdict",
            lambda function, step: verdict(function, replace(step, random_cases=0)),
        )

    def solved(self, lesson, count=None):
        """A project whose first `count` steps are solved, and whose others are stubs."""
        names = dict(lesson.names)
        for step, stub in zip(lesson.exercises, lesson.tagged("exercise"), strict=True):
            function = next(it for it in ast.parse(stub).body if getattr(it, "name", "") == step)
            define(ast.unparse(function), f"<stub of {step}>", names)
        for step in lesson.exercises[:count]:
            define(lesson.solution_source(step), f"<solution of {step}>", names)
        return Project(lesson["project"].name, names), names

    def test_the_game_runs_after_every_step(self, lesson):
        for count in range(len(lesson.exercises) + 1):
            game = self.solved(lesson, count)[0].game()
            assert f"{count} of {len(lesson.exercises)} steps pass" in game.caption
            if hasattr(game, "advance"):
                game.advance(1)
        drive(game)

    def test_any_step_can_be_borrowed_and_the_game_says_so(self, lesson):
        for step in lesson.exercises:
            project, names = self.solved(lesson)
            assert check(project.borrow(step)).status == "borrowed"
            assert project.build().steps_that_are("passed") == [it for it in lesson.exercises if it != step]
        assert f"Borrowed: {step}." in project.game().caption

    def test_no_step_may_call_the_courses_answer(self, lesson):
        for step in lesson["project"].blueprint.steps:
            wrapper = eval("lambda *given: theirs(*given)", {"theirs": step.answer})
            assert "try it without" in check(wrapper, step).message

    def test_a_helper_of_the_learners_own_may_share_a_barred_name(self, lesson):
        project, names = self.solved(lesson)
        first = project.blueprint.steps[0]
        barred, solution = first.without_library[0], lesson.solution_source(first.name)
        define(solution.replace(f"def {first.name}(", f"def {barred}("), "<helper>", names)
        define(f"def {first.name}(*given): return {barred}(*given)", "<step>", names)
        assert check(names[first.name]).passed

    def test_an_unfinished_file_names_its_gaps_and_is_not_replaced_unasked(self, lesson, tmp_path, capsys):
        project, _ = self.solved(lesson, 2)
        project.take_home(file := tmp_path / "game.py")
        first = file.read_text("utf-8")
        assert ", ".join(lesson.exercises[2:]) in ast.get_docstring(ast.parse(first))
        assert ", ".join(lesson.exercises[2:]) in capsys.readouterr().out
        self.solved(lesson)[0].take_home(file)
        assert file.read_text("utf-8") == first
        self.solved(lesson)[0].take_home(file, overwrite=True)
        assert "Not written" not in file.read_text("utf-8") and "lessons_lib" not in file.read_text("utf-8")

    def with_ordinary_code(self, lesson):
        project, names = self.solved(lesson)
        step = lesson.exercises[0]
        define(lesson.solution_source(step, f"def {step}(", "def plain_step("), "<helper>", names)
        define(f"{ORDINARY_CODE}\n{step} = mover_along(0)\nprint(cache)\nproject", "<ordinary>", names)
        return project, names

    def with_every_name_taken(self, lesson):
        """The learner has their own use for each name of the game's that their steps do not need."""
        project, names = self.solved(lesson)
        text, step = project.program("game.py"), lesson.exercises[-1]
        taken = sorted(program_names(text) - program_names(text.partition("# The rules")[0]) | {"LEVEL"})
        define(" = ".join([*taken, "game_main", "'mine'"]), "<names>", names)
        check_them = f"    assert {{{', '.join(taken)}, game_main}} == {{'mine'}}\n"
        source = ast.unparse(ast.parse(lesson.solution_source(step)))
        define(source.replace(":\n", f":\n{check_them}", 1), "<step>", names)
        return project, taken

    def test_ordinary_code_goes_home_as_it_was_written(self, lesson):
        text = self.with_ordinary_code(lesson)[0].program("game.py")
        assert all(paragraph.strip() in text for paragraph in ORDINARY_CODE.split("\n\n"))
        assert f"{lesson.exercises[0]} = mover_along(0)" in text
        assert not any(it in text for it in ("Not passing", "print(", "check(", "project", "return ..."))

    def test_the_game_gives_way_to_the_learners_names(self, lesson):
        project, taken = self.with_every_name_taken(lesson)
        text = project.program("game.py")
        assert {"main", "pygame", "round"} < set(taken) and "Not passing" not in text
        assert not program_names(text.partition("# The rules of the game")[2]) & {*taken, "game_main"}

    def test_the_button_makes_the_file_from_the_code_as_it_is_then(self, lesson, monkeypatch, capsys):
        offers = {}
        monkeypatch.setattr(Host, "offer_file", lambda _, name, make: offers.setdefault(name, make))
        project, names = self.solved(lesson, 7)
        project.take_home("game.py")
        assert capsys.readouterr().out == "" and b"Not written" in offers["game.py"]()
        assert lesson.exercises[7] in capsys.readouterr().out
        define(f"# At last!\n{lesson.solution_source(lesson.exercises[7])}", "<last step>", names)
        assert b"# At last!" in offers["game.py"]() and capsys.readouterr().out == ""

    def test_a_level_that_the_page_refuses_gets_no_button(self, lesson, monkeypatch):
        monkeypatch.setattr(Host, "offer_file", lambda *_: pytest.fail("It was offered"))
        for level in self.refused_levels:
            with pytest.raises(ValueError) as on_the_page:
                lesson["project"].game(level)
            with pytest.raises(ValueError) as at_home:
                lesson["project"].take_home(level=level)
            assert str(at_home.value) == str(on_the_page.value)

    def test_a_file_can_be_made_at_any_stage(self, lesson):
        for count in range(len(lesson.exercises)):
            assert "Not written" in self.solved(lesson, count)[0].program("game.py", lesson["my_level"])
        project, _ = self.solved(lesson, 0)
        for step in lesson.exercises:
            project.borrow(step)
        assert f"Borrowed from the course: {', '.join(lesson.exercises)}." in project.program("game.py")

    @slow
    def test_ordinary_code_and_taken_names_are_played_to_a_win(self, lesson, tmp_path, only_pygame):
        self.with_ordinary_code(lesson)[0].take_home(tmp_path / "game.py")
        assert play(only_pygame, tmp_path, self.player).split()[-1] == "won"
        project, taken = self.with_every_name_taken(lesson)
        project.take_home(tmp_path / "game.py", overwrite=True)
        player = self.player.replace("game.main(", "game.game_game_main(")
        for name in taken:
            player = player.replace(f"game.{name}", f"game.{'GAME' if name.isupper() else 'game'}_{name}")
        assert play(only_pygame, tmp_path, player).split()[-1] == "won"

    @slow
    @pytest.mark.parametrize("borrowing", [False, True])
    def test_the_file_is_played_to_a_win_with_pygame_alone(self, lesson, tmp_path, only_pygame, borrowing):
        project, _ = self.solved(lesson, 0 if borrowing else None)
        for step in lesson.exercises if borrowing else ():
            project.borrow(step)
        project.take_home(tmp_path / "game.py")
        assert play(only_pygame, tmp_path, self.player).split()[-1] == "won"
