"""The level editor: paint tiles, take strokes back, and find the level again next time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from lessons_lib.explorer import Explorer, Paint, Pen
from lessons_lib.explorer.explorer import Action
from lessons_lib.explorer.panel import Panel
from lessons_lib.figures.editor.files import FileRow, Keeper
from lessons_lib.figures.shared.words import count
from lessons_lib.games.platformer import course_level
from lessons_lib.levels.level import Level, as_level

FROM_A_LINK = "This level is from a link. Your own is still kept, and Undo brings it back."
BRUSHES = "#~.$EPG^/\\"


def draw_level(pen: Pen, level: Level) -> None:
    pen.view_level(level)
    pen.level(level, from_the_side=True)
    for cell, role, marker, name in (
        (level.start, "mover", "o", "start"),
        (level.goal, "right", "star", "goal"),
    ):
        if cell:
            pen.dot(np.add(cell, 0.5), role, marker, 7, key=name)
    things = f"{count(len(level.coins), 'coin')} and {count(len(level.enemies), 'enemy', 'enemies')}"
    marks = f"Start: {level.start or 'not placed'}. Goal: {level.goal or 'not placed'}."
    pen.caption(f"{level.width} × {level.height} tiles, with {things}. {marks}")
    if level.muddy:
        pen.caption("Mud is only for the search figures: in the game, it is empty space.")
    if level.has_platform_tiles:
        pen.caption("Slopes and one-way platforms are only for the game: a search treats them as empty.")


class LevelEditor(Explorer):
    """`level` is what has been painted. A file with a bare name is saved beside the notebook."""

    def __init__(self, level: Level | None) -> None:
        start = course_level("first") if level is None else as_level(level)
        blank = Level(("." * start.width,) * start.height)
        self.row = self.files = FileRow(self)
        self._unpainted = start, blank
        self._by_hand = True  # false for a level that came whole, from a file or from code
        self._unkept = False
        self._earlier: LevelEditor | None = None
        super().__init__(draw_level, {"level": Paint(start, BRUSHES)}, {"Blank": {"level": blank}}, 330, 20)
        # A level that the notebook carries gets its own file, so the folder's other levels are left alone.
        self.keeper = Keeper(self._carried.get("level", level))
        self._restore()

    @property
    def level(self) -> Level:
        level: Level = self._values["level"]
        return level

    def open(self, level: Level) -> None:
        self.values = {"level": level}

    def undo(self) -> None:
        with self.lock:
            self.files.say("" if self._undos.maps else "There is nothing to undo.")
            if self._undos.maps:
                self._values, self._by_hand = self._undos.take_last(), True
                self._keep()
            self._redraw()

    def look_at(self, values: Mapping[str, Any]) -> None:
        if self._take(values):
            self.files.keeping, self._by_hand = FROM_A_LINK, False

    def bring_back(self, scenes: Sequence[Mapping[str, Any]]) -> None:
        super().bring_back(scenes)
        kept, self.files.keeping = self.keeper.restore()
        if kept != self.level:
            self._keep()

    def act(self, actions: Iterable[Action]) -> None:
        with self.lock:
            super().act(actions)
            if self._unkept:  # once for each batch, as the browser does not say when a stroke ends
                self._keep()

    def _gesture(self, action: Action, panel: Panel) -> None:
        before = self.level
        super()._gesture(action, panel)
        if self.level != before:
            self._by_hand = self._unkept = True

    def _set(self, changes: Mapping[str, Any]) -> bool:
        """A whole new level: from Reset, Blank, a file or code."""
        before = self.level
        if not self._take(changes):
            return False
        self.files.say("Undo brings back what was here.")
        self._keep(before if self._by_hand and before not in self._unpainted else None)
        self._by_hand = False
        return True

    def _take(self, changes: Mapping[str, Any], stroke: int | None = None) -> bool:
        if changed := super()._take(changes, stroke):
            self.files.say("")  # "Saved" was about the level before
        return changed

    def _keep(self, replaced: Level | None = None) -> None:
        self.files.keeping, self._unkept = self.keeper.keep(self.level, replaced), False

    def _inherit(self, earlier: Explorer) -> None:
        if isinstance(earlier, LevelEditor) and earlier.defaults == self.defaults:
            self._earlier, self._carried = earlier, self._carried or earlier._carried

    def _restore(self) -> None:
        """Show the file's level, unless this cell's last editor has one that the file lacks."""
        earlier, self._earlier = self._earlier, None
        kept, self.files.keeping = self.keeper.restore()
        self._take({"level": kept} if kept else self._carried)
        self._undos.maps.clear()
        if earlier is None:
            return
        is_lacking = (kept is None or earlier.keeper.behind) and earlier._carried == self._carried
        if is_lacking and self._take(earlier.values):
            self._keep(kept)
        self._inherit_undos(earlier)


def level_editor(level: Level | None = None) -> LevelEditor:
    """An editor that begins from `level`, or from what was last painted on it in this folder."""
    return LevelEditor(level)
