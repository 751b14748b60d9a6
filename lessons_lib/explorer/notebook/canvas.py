"""The widget that shows frames, and the one that carries its messages. See browser/notebook.js."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from lessons_lib.explorer.lettering import FONT

BROWSER = Path(__file__).parents[1] / "browser"
ROWS = ("answering", "gamepad", "toolbar")
FIGURE = ("page", "hatching", "painter", "requests", "handles", *ROWS, "listing", "figure")
STYLES = ("figure.css", "notebook.css", "pinning.css")


def one_module(names: tuple[str, ...]) -> str:
    """anywidget takes a single module, so these are joined in order, less their imports of each other."""
    source = "\n".join((BROWSER / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return re.sub(r'^import .* from "\./.*";$', "", source, flags=re.MULTILINE)


class Channel(widgets.Widget):  # type: ignore[misc]
    """A plain model. An anywidget that takes over 2 seconds to start drops every later message."""

    # One trait for the whole frame, so that picture, words and handles arrive together.
    shown = traitlets.Dict().tag(sync=True)
    backdrop = traitlets.Dict().tag(sync=True)  # sent only when it changes

    def __init__(self, receive: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()
        self._receive, self._count = receive, 0
        self.on_msg(self._unpack)

    def show(self, frame: dict[str, Any]) -> None:
        self._count += 1
        with self.hold_sync():
            self.backdrop = frame.pop("backdrop")
            self.shown = frame | {"number": self._count}

    def _unpack(self, _: Any, message: dict[str, Any], buffers: list[memoryview]) -> None:
        uploads = (action for action in message["actions"] if "bytes" in action)
        for action, buffer in zip(uploads, buffers or (), strict=True):
            action["bytes"] = bytes(buffer)
        self._receive(message)


class Canvas(anywidget.AnyWidget):
    _esm = one_module((*FIGURE, "pinning", "notebook"))
    _css = "".join((BROWSER / name).read_text(encoding="utf-8") for name in STYLES)
    channel = traitlets.Unicode().tag(sync=True)  # its model's id
    fonts = traitlets.Dict({file.stem: file.read_bytes() for file in FONT.glob("*.woff2")}).tag(sync=True)
