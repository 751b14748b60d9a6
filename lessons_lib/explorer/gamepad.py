"""The widget that starts and pauses a game, and asks for its frames. Its browser half is gamepad.js."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

HERE = Path(__file__).parent


class Gamepad(anywidget.AnyWidget):
    _esm = (HERE / "gamepad.js").read_text(encoding="utf-8")
    _css = (HERE / "gamepad.css").read_text(encoding="utf-8")
    buttons: Any = traitlets.List().tag(sync=True)  # each a key, and the words on its button
    hint = traitlets.Unicode().tag(sync=True)
    over = traitlets.Bool(False).tag(sync=True)

    def __init__(self, answer: Callable[[dict[str, Any]], bool], **traits: Any) -> None:
        super().__init__(**traits)
        self._answer = answer
        self.on_msg(self._receive)

    def _receive(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        goes_on = False
        try:
            goes_on = self._answer(message)
        finally:
            self.send({"goes_on": goes_on, "view": message.get("view")})
