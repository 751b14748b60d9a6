"""The level editor's files: the one that it keeps by itself, and the row that opens and saves others."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from lessons_lib.explorer.explorer import Action
from lessons_lib.figures.editor.walls import WallQuestion
from lessons_lib.levels import Level, parse_level, save_level
from lessons_lib.levels.keeping import KeptFile
from lessons_lib.levels.lines import decoded
from lessons_lib.levels.reading import is_tiled, load_tile_text
from lessons_lib.levels.tiled import TiledMap, UnclearWalls

LARGEST_UPLOAD = 9_000_000  # bytes; Jupyter closes the connection on a message of over 10 MB
IMPORT = "from lessons_lib import load_level"


class Keeper:
    """Keeps an editor's level in the working folder. Each method returns what to tell the learner."""

    def __init__(self, start: Level | None) -> None:
        self._start = start
        self._files = [] if os.environ.get("LESSONS_KEEP_NOTHING") else [KeptFile(Path.cwd(), start)]
        self.behind = False  # whether the last write failed

    def restore(self) -> tuple[Level | None, str]:
        if not self._files:
            return None, ""
        name = self._files[0].path.name
        try:
            level = self._files[0].read()
        except (OSError, ValueError) as error:
            return None, f"Your level could not be brought back from {name}. The reason: {reason(error)}."
        if level:
            return level, f"Your level is back, from {name}. Every change is kept there."
        return None, f"What you paint is kept in {name}, and comes back by itself."

    def keep(self, level: Level, replaced: Level | None = None) -> str:
        """`replaced` is painted work that `level` has taken the place of."""
        if not self._files:
            return ""
        main = self._files[0]
        try:
            copies = [main.set_aside(replaced.text.encode())] if replaced else []
            copies += filter(None, [file.write(level) for file in self._files])
        except OSError as error:
            self.behind = True
            return (
                f"Careful: your changes are NOT kept. {main.path.name} cannot be written: {reason(error)}. "
                "Use Save, with another name or folder."
            )
        self.behind = False
        earlier = " and ".join(dict.fromkeys(copy.name for copy in copies))
        return f"Kept in {main.path.name}." + (f" The earlier level is safe in {earlier}." if copies else "")

    def follow(self, old: Level | None, new: Level) -> None:
        """A saved file has changed. If the editor began from it, the next one will begin from `new`."""
        if self._files and old and old == self._start:
            self._start = new
            self._files[1:] = [KeptFile(self._files[0].path.parent, new)]


class Editor(Protocol):
    keeper: Keeper

    @property
    def level(self) -> Level: ...

    def open(self, level: Level) -> None: ...


class FileRow:
    """Open and Save. browser/toolbar.js builds the row."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.name = "my_level.txt"
        self.keeping = ""  # what the keeper last said
        self.question: WallQuestion | None = None
        self.say("")

    def describe(self) -> dict[str, Any]:
        parts = [
            {"type": "file", "name": "open", "label": "Open a file", "most_bytes": LARGEST_UPLOAD},
            {"type": "text", "name": "name", "label": "Save as", "value": self.name},
            {"type": "button", "name": "save", "label": "Save"},
            {"type": "button", "name": "replace", "label": "Replace it", "hidden": not self.asks},
        ]
        row = {"kind": "toolbar", "parts": parts, "status": f"{self.news} {self.keeping}".strip()}
        if self.question is None:
            return row
        words = {"title": f"Tick the walls of {self.question.tiled.source}", "accept": "Use these as walls"}
        return row | {"question": words | {"choices": self.question.choices}}

    def act(self, action: Action) -> None:
        if action["name"] == "open":
            self._open(action["file"], action.get("bytes"))
        elif action["name"] == "answer":
            self._answer(action["ticked"])
        elif action["name"] == "name":
            self.name = action["value"]
            self.say("")
        else:
            self._save(overwrite=action["name"] == "replace" and self.asks)

    def say(self, news: str, ask: bool = False) -> None:
        self.news, self.asks = news, ask

    def _open(self, name: str, content: bytes | None) -> None:
        self.question = None
        if content is None:
            code = f"{IMPORT}; editor = level_editor(load_level({name!r})); editor"
            return self.say(f"{name} is too large to open here. Put it with your files, and run `{code}`.")
        try:
            if is_tiled(text := decoded(content, name)):
                return self._open_map(TiledMap(text, name))
            level = parse_level(text, name=name)
        except ValueError as error:
            return self.say(f"{reason(error)}.")
        return self._show(name, level)

    def _open_map(self, tiled: TiledMap) -> None:
        try:
            level, notes, doubts = tiled.read()
        except ValueError as error:
            self.question = WallQuestion(tiled)
            return self.say(f"{error.cause if isinstance(error, UnclearWalls) else reason(error)}.")
        self.question = WallQuestion(tiled) if doubts else None
        return self._show(tiled.source, level, notes + doubts)

    def _answer(self, ticked: Sequence[int]) -> None:
        """With nothing ticked, the question is closed."""
        question, self.question = self.question, None
        if question is None or not (names := question.names(ticked)):
            return self.say("")
        try:
            level, notes, doubts = question.tiled.read(names)
        except ValueError as error:
            self.question = question
            return self.say(f"{reason(error)}.")
        self.question = question if doubts else None
        return self._show(question.tiled.source, level, notes + doubts)

    def _show(self, name: str, level: Level, notes: Sequence[str] = ()) -> None:
        opened = ". ".join([f"Opened {name}", *notes])
        if level == self.editor.level:
            return self.say(f"{opened}. It is the same as the level that was here.")
        self.editor.open(level)
        return self.say(f"{opened}. Undo brings back what was here.")

    def _save(self, overwrite: bool) -> None:
        name = self.name.strip()
        if not name:
            return self.say("Type a name for the file first.")
        try:
            path = Path(name).expanduser()
            old = _level_in(path)
            if path.exists() and old is None and (path.is_dir() or path.stat().st_size):
                return self.say(
                    f"{name} is already there, and it is not a level in text. Choose another name."
                )
            save_level(self.editor.level, path, overwrite=overwrite)
        except FileExistsError:
            return self.say(f"{name} is already there. Choose another name, or replace it.", ask=True)
        except (OSError, ValueError, RuntimeError) as error:  # the last is for a ~name with no home
            return self.say(f"{name} was not saved: {reason(error)}.")
        self.editor.keeper.follow(old, self.editor.level)
        return self.say(f"Saved. To read it in a cell, run `{IMPORT}; load_level({name!r})`.")


def reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def _level_in(path: Path) -> Level | None:
    try:
        return load_tile_text(path) if path.is_file() else None
    except ValueError:
        return None
