"""A project: steps that a learner writes one by one, and a game that runs on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from lessons_lib.contents import ENTRIES
from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.build import Build, State
from lessons_lib.exercises.exercise import Exercise, Function
from lessons_lib.exercises.grading import verdict
from lessons_lib.exercises.learner import require_shape
from lessons_lib.exercises.own_code import own_code
from lessons_lib.exercises.sources import define, game_file, names_in, without_annotations
from lessons_lib.exercises.take_home import assemble, unfinished
from lessons_lib.exercises.trial import try_out
from lessons_lib.exercises.wrong_calls import WrongCalls
from lessons_lib.explorer import Explorer
from lessons_lib.explorer.host import current_host
from lessons_lib.files import write_whole

PROJECTS = {it.stem.removeprefix("project_"): it.package for it in ENTRIES if it.stem.startswith("project_")}
STATES: dict[str, State] = {"passed": "passed", "borrowed": "borrowed", "not attempted": "not written"}


@dataclass(frozen=True)
class Blueprint:
    """What a project's exercises.py says about it, as its BLUEPRINT.

    steps:      in order. Each one's answer is in steps.py, and rules.py calls them. window.py shows the game
    unwritten:  for each step, what the game does without it: nothing helpful, so that it is plainly broken
    figure:     `figure(build, level)` makes the game
    level:      the text of the level or board that the learner starts with
    read_level: reads such a text, and refuses what the game cannot play
    play:       `play(rules)` plays the rules for a few seconds, as the window would
    """

    title: str
    steps: Sequence[Exercise]
    unwritten: Mapping[str, Function]
    figure: Callable[[Build, str], Explorer]
    level: str
    read_level: Callable[[str], Any]
    play: Callable[[Any], None]


class Project:
    """`names` is the notebook's `globals()`, where the learner's functions are looked for."""

    def __init__(self, name: str, names: dict[str, Any]) -> None:
        if name not in PROJECTS:
            raise ValueError(f"There is no project {name!r}. Choose from: {', '.join(PROJECTS)}")
        self.name, self._names, self._package = name, names, PROJECTS[name]
        self.blueprint: Blueprint = import_module(f"{self._package}.exercises").BLUEPRINT
        self._steps = {step.name: step for step in self.blueprint.steps}
        self._latest: tuple[dict[str, Any], Build] | None = None  # a build, and the names that it came from

    def __repr__(self) -> str:
        return self.build().summary

    def game(self, level: str | None = None) -> Explorer:
        """The game, running on the steps as they are now."""
        return self._game(self.build(), self._level_text(level))

    def _game(self, build: Build, level: str) -> Explorer:
        functions = [self._names.get(step) for step in self._steps]

        def remake() -> Explorer | None:
            now = self._latest_build()
            same = now.states == build.states and functions == [self._names.get(step) for step in self._steps]
            return None if same else self._game(now, level)

        game = self.blueprint.figure(build, level)
        if build.steps_that_are("wrong"):
            game.inspector = build.wrong_calls
        game.remake, game.subject = remake, f"{self.name}\n{level}"
        return game

    def _latest_build(self) -> Build:
        """A build checks every step, so all of a page's games share one until a name changes."""
        if self._latest and all(self._latest[0].get(name) is it for name, it in self._names.items()):
            return self._latest[1]
        return self.build()

    def build(self) -> Build:
        states = {name: self._state(step) for name, step in self._steps.items()}
        imports, code = game_file(self._package, "rules")
        # The rules import the steps' constants too, and those stay as they are.
        rules = dict(vars(import_module(f"{self._package}.steps")))
        wrong_calls = WrongCalls()
        rules |= {name: self._runnable(step, states[name], wrong_calls) for name, step in self._steps.items()}
        define("\n".join([*imports, code]), f"<string of {self.name}'s rules>", rules)
        self._latest = dict(self._names), Build(SimpleNamespace(**rules), states, wrong_calls)
        return self._latest[1]

    def borrow(self, step: str) -> Function:
        """The course's answer to one step, to go on with. It calls the learner's own earlier steps."""
        if step not in self._steps:
            raise ValueError(f"This project has no step {step!r}. Its steps are: {', '.join(self._steps)}")
        answer = self._steps[step].answer
        used = names_in(source := without_annotations(answer))
        for name, thing in vars(import_module(answer.__module__)).items():
            if name in used and name not in self._steps:
                self._names.setdefault(name, thing)  # such as math
        define(source, f"<borrowed {step}>", self._names)
        function: Any = self._names[step]
        function.is_borrowed = True
        return function  # type: ignore[no-any-return]

    def take_home(
        self, path: str | Path | None = None, level: str | None = None, *, overwrite: bool = False
    ) -> None:
        """Write one file that holds the learner's code, their level and a main loop, for pygame."""
        path = Path(path or f"my_{self.name}.py")
        rows = self._rows(level)  # refused now, and not at the button

        def download() -> bytes:
            text = self._program(path.name, rows, build := self.build())
            for note in unfinished(build):
                print(note)
            return text.encode()

        if current_host().offer_file(path.name, download):
            return
        text = self._program(path.name, rows, build := self.build())
        try:
            write_whole(path, text.encode(), overwrite=overwrite)
        except FileExistsError:
            print(f"{path} is there already, and was kept. To replace it, add overwrite=True.")
        else:
            how = f"To play it: pip install pygame-ce, and then python {path}"
            print(f"Wrote {path}. {how}", *unfinished(build), sep="\n")

    def program(self, file: str, level: str | None = None) -> str:
        """The text of that file."""
        return self._program(file, self._rows(level), self.build())

    def _program(self, file: str, rows: Sequence[str], build: Build) -> str:
        given = {}  # the steps that the course writes for the learner
        for step in build.steps_that_are("borrowed"):
            if getattr(self._names[step], "__name__", "") == step:
                given[step] = without_annotations(self._steps[step].answer)
        for step in build.steps_that_are("not written"):
            after_its_name = without_annotations(self.blueprint.unwritten[step]).partition("(")[2]
            given[step] = f"def {step}({after_its_name}"
        own = own_code(self._package, self._names, list(self._steps), given)
        program = assemble(self._package, self.blueprint.title, file, rows, build, own, self._names)
        try_out(self.blueprint.play, program, self.blueprint.steps, build)
        return program.text

    def _rows(self, level: Any) -> list[str]:
        read = self.blueprint.read_level(self._level_text(level))
        return list(getattr(read, "rows", read))

    def _level_text(self, level: Any) -> str:
        text = self.blueprint.level if level is None else getattr(level, "text", level)
        if not isinstance(text, str) or '"""' in text:
            raise ValueError(f"level must be the text of a level, or a Level, not {level!r}")
        return text

    def _state(self, step: Exercise) -> State:
        function = self._names.get(step.name)
        return STATES.get(verdict(function, step).status, "wrong") if callable(function) else "not written"

    def _runnable(self, step: Exercise, state: State, wrong_calls: WrongCalls) -> Function:
        if state == "not written":
            return self.blueprint.unwritten[step.name]
        if state != "wrong":
            return self._names[step.name]  # type: ignore[no-any-return]
        examples = [step.right_for(case) for case in step.cases]
        return _explained(wrong_calls.watched(self._names[step.name], step), step.returns, examples)


def _explained(function: Function, returns: str, examples: list[Any]) -> Function:
    """The function's own answers, unless one is the wrong kind of thing for the game."""

    def run(*arguments: Any) -> Any:
        answer = function(*arguments)
        require_shape(plain(answer), function, returns, examples)
        return answer

    return run
