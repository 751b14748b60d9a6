"""One explorer on a page: what its inputs do, and what the page is sent of it."""

import itertools
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from lessons_lib.explorer.controls import Choice, Paint
from lessons_lib.explorer.describing import describe_inputs
from lessons_lib.explorer.explorer import Explorer
from lessons_lib.explorer.maps import map_in, painted_names
from lessons_lib.explorer.page.links import as_word, from_word
from lessons_lib.explorer.scenes import as_plain, from_plain

_numbers = itertools.count(1)


class PageView:
    def __init__(self, explorer: Explorer, room: Mapping[str, int]) -> None:
        self.explorer, self.name = explorer, f"figure {next(_numbers)}"
        self.is_open, self.changed, self._answers = True, True, ""
        explorer.resize(**room)
        with explorer.hurrying():
            _ = explorer.frame  # now, so that its cell learns of any package that it lacks

    def refresh(self) -> None:
        self.changed = True

    def close(self) -> None:
        self.is_open = self.changed = False

    def show_instead(self, newer: Explorer) -> None:
        newer.resize(self.explorer.width, self.explorer.most_height)
        self.explorer.view, newer.view = None, self
        self.explorer, self.changed = newer, True

    def packed(self) -> dict[str, Any]:
        with self.explorer.hurrying():
            shown = self.explorer.packed() | describe_inputs(self.explorer) | {"answers": self._answers}
        self.changed, self._answers = False, ""
        return shown | {"painted": self._painted()}

    def act(self, request: str, actions: list[dict[str, Any]]) -> dict[str, Any]:
        explorer = self.explorer
        reply: dict[str, Any] = {}
        self.changed, self._answers = True, request
        for action in actions:
            if action["do"] == "set":
                self._set(action["name"], action["value"])
            elif action["do"] == "preset":
                explorer.show_preset(action["name"])
            elif action["do"] == "reset":
                explorer.reset()
            elif action["do"] == "undo":
                explorer.undo()
            elif action["do"] == "copy":
                reply["links"] = [as_word(self._scene()), as_word(self._scene(with_map=False))]
            elif action["do"] == "link":
                try:
                    explorer.look_at(self._values_in(from_word(action["word"])))
                except ValueError:
                    reply["refused"] = True
            elif action["do"] == "restore":
                explorer.bring_back([self._what_still_fits(scene) for scene in action["scenes"]])
            else:
                with explorer.hurrying():
                    explorer.act([action])
        return reply

    def _set(self, name: str, value: Any) -> None:
        control = self.explorer.controls.get(name)  # a game that is made again may lose a control
        if isinstance(control, Paint):
            self.explorer.hand.brush = control.brushes[value]
        elif control is not None:
            self.explorer.values = {name: control.options[value] if isinstance(control, Choice) else value}

    def _scene(self, with_map: bool = True) -> dict[str, Any]:
        """What differs from the first scene. A map goes too, as its cell may give other readers another."""
        explorer, values = self.explorer, self.explorer.values
        moved = {
            name: it for name, it in values.items() if not explorer.shows({name: explorer.defaults[name]})
        }
        return as_plain(explorer.controls, moved | map_in(explorer.controls, values) if with_map else moved)

    def _values_in(self, scene: Any) -> dict[str, Any]:
        return self.explorer.defaults | from_plain(self.explorer.controls, scene)

    def _what_still_fits(self, scene: dict[str, Any]) -> dict[str, Any]:
        """A lesson may have changed its sliders since a map was stored, and that must not cost the map."""
        values = dict(self.explorer.defaults)
        for name, value in scene.items():
            with suppress(ValueError):
                values |= from_plain(self.explorer.controls, {name: value})
        return values

    def _painted(self) -> dict[str, Any] | None:
        """For a figure that can be painted on: its scene, and whether the lesson gave this very map."""
        explorer = self.explorer
        if not (names := painted_names(explorer.controls)):
            return None
        scenes = (explorer.defaults, *explorer.presets.values())
        given = any(explorer.shows({name: scene[name] for name in names}) for scene in scenes)
        is_first = explorer.shows({name: explorer.defaults[name] for name in names})
        return {"scene": self._scene(with_map=not is_first), "given": given}
