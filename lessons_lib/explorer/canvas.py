"""The widget that shows frames and reports the pointer and keys. Its browser half is canvas.js."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from lessons_lib.explorer.cells import cell_is_running
from lessons_lib.explorer.drafts import Pixels, changes
from lessons_lib.explorer.frame import Frame
from lessons_lib.explorer.render import to_jpeg, to_png
from lessons_lib.explorer.sheet import WIDTH

HERE = Path(__file__).parent
SHARPEST = 3.0
MOST_BYTES = 150_000  # more changes than this go as a JPEG, to spare a classroom's network


class Canvas(anywidget.AnyWidget):
    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")
    # One trait for the whole frame, so that picture, words and handles arrive together.
    shown = traitlets.Dict().tag(sync=True)
    paints = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        act: Callable[[list[dict[str, Any]]], None],
        picture: Callable[[str], bytes],
        lock: AbstractContextManager[Any],
        **traits: Any,
    ) -> None:
        super().__init__(**traits)
        self._act, self._picture, self._drawing = act, picture, lock
        self._frame: Frame | None = None
        self._draft: Pixels | None = None  # the last picture that was sent as changes
        self._last: Pixels | None = None  # the last one, even if it went as a JPEG
        self._drafts = 0
        self.on_msg(self._receive)

    def show(self, frame: Frame, scale: float = 0.0) -> None:
        """A quick draft, unless the browser has asked for an exact picture at some `scale`."""
        self._frame = frame
        self.shown = {
            "number": self.shown.get("number", 0) + 1,
            **({"file": to_png(frame.sheet, scale), "scale": scale} if scale else self._next_draft(frame)),
            "size": [WIDTH, frame.sheet.height],
            "caption": frame.caption,
            "error": frame.error,
            "printed": frame.printed,
            "handles": [handle._asdict() for handle in frame.handles],
            "area": list(frame.panel.place) if frame.panel else None,
        }

    def _next_draft(self, frame: Frame) -> dict[str, Any]:
        """Drafts are counted, so that a view can tell when it lacks the one that the changes are to."""
        if cell_is_running():  # a view may not exist yet, and a busy kernel could not bring it up to date
            self._draft = self._last = None
        draft = frame.pixels.view("<u4").ravel()
        last, self._last = self._last, draft
        changed = changes(last, draft)
        if len(changed) > MOST_BYTES:
            return {"file": to_jpeg(frame.pixels), "scale": 0}
        if last is not self._draft:  # the picture has calmed down after a JPEG: catch up, at any size
            changed = changes(self._draft, draft)
        fresh, self._draft = self._draft is None, draft
        self._drafts += 1
        return {"changes": changed, "draft": self._drafts, "fresh": fresh, "scale": 1}

    def _receive(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        with self._drawing:
            if "save" in message:
                self.send(
                    {"file": message["save"], "view": message["view"]}, [self._picture(message["save"])]
                )
                return
            try:
                if message.get("actions"):
                    self._act(message["actions"])
                elif self._frame and message.get("afresh"):
                    self._draft = self._last = None
                    self.show(self._frame)
                elif self._frame:
                    self.show(self._frame, min(message["sharpen"], SHARPEST))
            finally:
                self.send({"done": True, "view": message.get("view")})
