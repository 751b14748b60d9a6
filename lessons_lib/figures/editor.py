"""The level editor: paint tiles, open a file, and save one."""

import html
from collections import deque
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from lessons_lib.explorer import Explorer, Paint, Pen
from lessons_lib.explorer.dashboard import Dashboard
from lessons_lib.explorer.inputs import button, row
from lessons_lib.figures.words import count
from lessons_lib.games.platformer import course_level
from lessons_lib.levels import Level, parse_level, save_level

MOST_UNDOS = 500


def draw_level(pen: Pen, level: Level) -> None:
    pen.view_level(level)
    pen.level(level)
    for cell, role, marker, name in (
        (level.start, "mover", "o", "start"),
        (level.goal, "right", "star", "goal"),
    ):
        if cell:
            pen.dot(np.add(cell, 0.5), role, marker, 7, key=name)
    things = f"{count(len(level.coins), 'coin')} and {count(len(level.enemies), 'enemy', 'enemies')}"
    marks = f"Start: {level.start or 'not placed'}. Goal: {level.goal or 'not placed'}."
    pen.caption(f"{level.width} × {level.height} tiles, with {things}. {marks}")


class LevelEditor(Explorer):
    """`level` is what has been painted. A file with a bare name is saved beside the notebook."""

    def __init__(self, level: Level) -> None:
        self._history: deque[Level] = deque(maxlen=MOST_UNDOS)
        self._files: FileRow | None = None
        blank = Level(("." * level.width,) * level.height)
        super().__init__(
            self._draw_and_remember, {"level": Paint(level, "#~.$EPG")}, {"Blank": {"level": blank}}, 330, 20
        )

    @property
    def level(self) -> Level:
        level: Level = self.values["level"]
        return level

    def undo(self) -> None:
        with self.lock:
            self._remember(self.level)
            if len(self._history) > 1:
                self._history.pop()
                self.values = {"level": self._history[-1]}

    @property
    def files(self) -> "FileRow":
        with self.lock:
            if self._files is None:
                self._files = FileRow(self)
                super().dashboard.root.children += (self._files.widget,)
            return self._files

    @property
    def dashboard(self) -> Dashboard:
        _ = self.files
        return super().dashboard

    def close(self) -> None:
        super().close()
        self._files = None

    def _remember(self, level: Level) -> None:
        if not self._history or self._history[-1] != level:
            self._history.append(level)

    def _draw_and_remember(self, pen: Pen, level: Level) -> None:
        self._remember(level)
        draw_level(pen, level)


class FileRow:
    def __init__(self, editor: LevelEditor) -> None:
        self.editor = editor
        self.upload = widgets.FileUpload(description="Open a file")
        self.name = widgets.Text("my_level.txt", description="Save as")
        self.save = button("Save", lambda: self._save(overwrite=False))
        self.replace = button("Replace it", lambda: self._save(overwrite=True))
        self.status = widgets.HTML()
        self.upload.observe(self._open, "value")
        self.name.observe(lambda _: self._say(""), "value")
        parts = [button("Undo", editor.undo), self.upload, self.name, self.save, self.replace, self.status]
        self.widget = row(parts, "sas-controls")
        self._say("")

    def _say(self, text: str, ask: bool = False) -> None:
        self.status.value = (
            f'<span class="mathjax_ignore" style="line-height: 1.4">{html.escape(text)}</span>'
        )
        self.replace.layout.display = None if ask else "none"

    def _open(self, change: Any) -> None:
        for file in change.new:
            try:
                self.editor.values = {"level": parse_level(bytes(file["content"]), name=file["name"])}
                self._say(f"Opened {file['name']}. Undo brings back what was here.")
            except ValueError as error:
                self._say(str(error))
            self.upload.value = ()  # so that the same file can be opened again

    def _save(self, overwrite: bool) -> None:
        name = self.name.value.strip()
        if not name:
            return self._say("Type a name for the file first.")
        try:
            save_level(self.editor.level, Path(name), overwrite=overwrite)
        except FileExistsError:
            return self._say(f"{name} is already there. Choose another name, or replace it.", ask=True)
        except (OSError, ValueError) as error:
            return self._say(f"{name} was not saved: {getattr(error, 'strerror', None) or error}")
        return self._say(f"Saved. Read it back with load_level({name!r}).")


def level_editor(level: Level | None = None) -> LevelEditor:
    return LevelEditor(level or course_level("first"))
