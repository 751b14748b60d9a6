"""The game loop: an explorer that also has a state, which moves on in fixed steps while the reader plays.

A game is three functions, each of which is also given the value of every control by name:

    def start(speed):                  # the first state, which may be anything
        return 0.0

    def tick(x, pad, speed):           # the state one step of 1 / rate seconds later
        return x + (pad.right - pad.left) * speed / 60

    def draw(pen, x, speed):           # as for `explore`, with the state
        pen.ball((x, 0), 5)
        pen.caption(f"x = {x:.0f}")

    game = play(start, tick, draw, {"speed": Slider("Speed", 30, 10, 90)}, buttons={"right": "▶"})
    game.advance(2.0, ["right"])       # two seconds of play with no browser: game.state is now 60

Python keeps no timer. The browser asks for each frame, and says how much time has passed, so a game cannot
start by itself or outlive its page, and a dropped frame only means more steps before the next one.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.explorer.controls import Control, equal
from lessons_lib.explorer.explorer import Action, Explorer, Presets
from lessons_lib.explorer.frame import Draw
from lessons_lib.explorer.hurry import is_unfinished
from lessons_lib.explorer.pen import Pen
from lessons_lib.validation import finite, positive

KEYS = ("left", "right", "up", "down", "space")
LONGEST_GAP = 1.0  # seconds; a longer wait for a frame is a stall, and is not caught up


@dataclass(frozen=True)
class Pad:
    """What the player is doing during one step. A tap shorter than a step lasts for one step."""

    left: bool = False
    right: bool = False
    up: bool = False
    down: bool = False
    space: bool = False
    pointer: Vec | None = None  # in the first panel's world; None if a key has been pressed since it moved


@dataclass(frozen=True)
class Rules:
    """The parts of a game, as `play` describes them."""

    start: Callable[..., Any]
    tick: Callable[..., Any]
    draw: Draw
    over: Callable[[Any], bool]
    rate: float | str
    restart_on: tuple[str, ...]
    buttons: Mapping[str, str]
    hint: str
    paused_only: tuple[str, ...] = ()
    catch_up: float = LONGEST_GAP


class Game(Explorer):
    """Made by `play`. Put it on the last line of a cell to show it."""

    def __init__(
        self, rules: Rules, controls: Mapping[str, Control], presets: Presets, height: int, seconds: float
    ) -> None:
        self.rules = rules
        self._state: Any = None
        self.is_over = False
        self.row = Gamepad(self)
        self._rewind()
        super().__init__(self._catch_up_and_draw, controls, presets, height, seconds)

    @property
    def state(self) -> Any:
        with self.lock:
            _ = self.frame  # the steps that are due are taken as the frame is made
            return self._state

    @property
    def stopped(self) -> bool:
        """Whether the game is over, its code has failed, or the reader is looking at a wrong answer."""
        return bool(self.frame.error) or self.is_over or self._is_held

    @property
    def _is_held(self) -> bool:
        return bool(getattr(self.inspector, "holds_the_game", False))

    def advance(self, seconds: float, keys: Iterable[str] = (), pointer: Pair | None = None) -> Any:
        """Play for `seconds` with `keys` held and the pointer at a place in the world. Returns the state."""
        if finite("seconds", seconds) < 0:
            raise ValueError(f"seconds must be 0 or more, not {seconds}")
        with self.lock:
            _ = self.frame  # a restart that is due comes first
            self._queue(seconds, _known_keys(keys), None if pointer is None else as_vec("pointer", pointer))
            self._redraw()
            return self.state

    def restart(self) -> None:
        """Begin again, with the controls as they are."""
        with self.lock:
            self._rewind()
            self._clear_paused_only()
            self._redraw()

    def take_input(self, periods: Iterable[Action], *, restart: bool) -> None:
        """What the browser has seen since the last frame. Keys and pointer are steady in a period."""
        if restart:
            self._rewind()
            self._clear_paused_only()
            self._stale = True
        panel, allowed = self.frame.panel, self.rules.catch_up
        for period in periods:
            pixel, seconds = period["pointer"], min(period["seconds"], allowed)
            pointer = Vec(*panel.to_world(pixel)) if panel and pixel else None
            self._queue(seconds, _known_keys(period["keys"]), pointer)
            allowed -= seconds
        self._stale = self._stale or bool(self._due)

    def show_preset(self, name: str) -> None:
        super().show_preset(name)
        self.restart()

    def reset(self) -> None:
        super().reset()
        self.restart()

    def __repr__(self) -> str:
        return f"<Game, after {self.steps} steps>"

    @property
    def _is_hurried(self) -> bool:
        return (
            super()._is_hurried and not self._due
        )  # a game that is playing leaves no pause in which to finish

    def _rewind(self) -> None:
        self.steps = 0  # taken since the start
        self._started_with: Mapping[str, Any] | None = None
        self._due: list[Pad] = []
        self._spare = 0.0  # the part of a step that is left over for next time
        self._held: frozenset[str] = frozenset()
        self._tapped: frozenset[str] = frozenset()

    def _clear_paused_only(self) -> None:
        self._set({name: self.defaults[name] for name in self.rules.paused_only})

    def _queue(self, seconds: float, keys: frozenset[str], pointer: Vec | None) -> None:
        self._clear_paused_only()
        rate = self.rules.rate
        self._spare += seconds * (self._values[rate] if isinstance(rate, str) else rate)
        self._tapped, self._held = self._tapped | (keys - self._held), keys
        while self._spare >= 1 - 1e-9:
            self._due.append(Pad(**dict.fromkeys(keys | self._tapped, True), pointer=pointer))
            self._spare, self._tapped = self._spare - 1, frozenset()

    def _catch_up_and_draw(self, pen: Pen, /, **values: Any) -> None:
        """All of the game's own code runs here, where an explorer guards it and shows its errors."""
        rules, before = self.rules, self._started_with
        due, self._due = self._due, []
        fixed = rules.restart_on if self.steps else values  # a game that has not begun follows every control
        if before is None or not all(equal(values[name], before[name]) for name in fixed):
            self._state, self.steps = rules.start(**values), 0
            self._started_with = None if is_unfinished() else values
        try:
            for pad in due:
                if rules.over(self._state) or self._is_held:
                    break
                self._state = rules.tick(self._state, pad, **values)
                self.steps += 1
        finally:  # an error then shows over the last good state
            self.is_over = bool(rules.over(self._state))
            rules.draw(pen, self._state, **values)


@dataclass(frozen=True)
class Gamepad:
    """A game's row: Start, Restart and the buttons to hold. browser/gamepad.js builds it."""

    game: Game

    def describe(self) -> dict[str, Any]:
        game = self.game
        state = {"stopped": game.stopped, "over": game.is_over}
        return {
            "kind": "gamepad",
            "buttons": list(game.rules.buttons.items()),
            "hint": game.rules.hint,
        } | state

    def act(self, action: Action) -> None:
        self.game.take_input(action.get("periods", ()), restart=bool(action.get("restart")))


def play(
    start: Callable[..., Any],
    tick: Callable[..., Any],
    draw: Draw,
    controls: Mapping[str, Control] | None = None,
    *,
    presets: Presets | None = None,
    over: Callable[[Any], bool] = lambda state: False,
    rate: float | str = 60,
    restart_on: Iterable[str] = (),
    buttons: Mapping[str, str] | None = None,
    hint: str = "",
    height: int = 340,
    seconds: float = 3.0,
    paused_only: Iterable[str] = (),
    catch_up: float = LONGEST_GAP,
) -> Game:
    """A playable figure: `start(**values)`, `tick(state, pad, **values)` and `draw(pen, state, **values)`.

    `over(state)` ends the game. `rate` is the steps in a second, or the name of the control that holds it.
    Controls act on the game as it runs, but those named in `restart_on` begin it again, as presets and Reset
    do. `buttons` gives the words on an on-screen button for any of `KEYS`, and `hint` says how to play.
    Controls named in `paused_only`, such as a rewind, go back to their defaults when it plays or restarts.
    One frame plays at most `catch_up` seconds. Lower it if steps are heavy, so that a slow computer shows
    slow motion instead of ever fewer frames.
    The rest is as for `explore`. The row with Start and Restart is 36 pixels high.
    """
    controls, buttons, restart_on = controls or {}, buttons or {}, tuple(restart_on)
    paused_only = tuple(paused_only)
    for name, function in ("start", start), ("tick", tick), ("draw", draw), ("over", over):
        if not callable(function):
            raise ValueError(f"{name} must be a function, not {function!r}")
    if not isinstance(rate, str):
        positive("rate", rate)
    for name in *restart_on, *paused_only, *([rate] if isinstance(rate, str) else []):
        if name not in controls:
            raise ValueError(f"There is no control {name!r}. This game has: {', '.join(controls)}")
    _known_keys(buttons)
    catch_up = positive("catch_up", catch_up)
    rules = Rules(start, tick, draw, over, rate, restart_on, buttons, hint, paused_only, catch_up)
    return Game(rules, controls, presets or {}, height, seconds)


def _known_keys(keys: Iterable[str]) -> frozenset[str]:
    names = frozenset([keys] if isinstance(keys, str) else keys)
    for name in names.difference(KEYS):
        raise ValueError(f"There is no key {name!r}. Choose from: {', '.join(KEYS)}")
    return names
