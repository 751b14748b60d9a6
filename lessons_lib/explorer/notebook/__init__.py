"""The notebook host: ipywidgets for the controls, and an anywidget for the picture."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from lessons_lib.explorer.describing import OUTLINE, outline
from lessons_lib.explorer.explorer import Explorer
from lessons_lib.explorer.host import Host, Owned
from lessons_lib.explorer.notebook import cells
from lessons_lib.explorer.notebook.dashboard import dashboard_of
from lessons_lib.explorer.sheet import WIDTH

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_NOTE = "Still picture: run this cell to move it"
STILL_SCALE = 1.5


class NotebookHost(Host):
    has_page = True

    def __init__(self) -> None:
        self._said: list[str] = []

    def begin_run(self) -> None:
        cells.begin_run()

    def claim(self, owned: Owned) -> Owned | None:
        return cells.claim(owned)

    def show(self, figure: Any) -> None:
        if isinstance(figure, Explorer):
            _display(*bundle(figure))
        else:  # a teacher's own reward may be anything that a notebook can show
            display(figure)  # type: ignore[no-untyped-call]

    def say(self, text: str, html: str) -> None:
        self._said.append(text)
        _display({"text/plain": text, "text/html": html})

    def stored_results(self) -> list[str]:
        return self._said

    def sources(self) -> list[str]:
        return cells.sources()

    def progress_bar(self, total: int, label: str) -> Callable[[int], None]:
        bar = widgets.IntProgress(max=total, description=label, style={"description_width": "initial"})
        cells.claim(bar)
        _display({"text/plain": "(a progress bar)", WIDGET_VIEW: _view(bar)})
        return lambda done: setattr(bar, "value", done)


NOTEBOOK_HOST = NotebookHost()


def bundle(explorer: Explorer) -> tuple[dict[str, Any], dict[str, Any]]:
    """An output's data and metadata: the live widget, a still picture, and the caption for nbval."""
    with explorer.lock:
        text, view = explorer.caption, _view(dashboard_of(explorer).root)
        data: dict[str, Any] = {"text/plain": text, WIDGET_VIEW: view}
        with suppress(ImportError):  # without matplotlib the figure is live, but cannot be saved
            png = explorer.still("png", STILL_SCALE, STILL_NOTE if explorer.controls else "")
            data["image/png"] = base64.b64encode(png).decode()
        return data, {"image/png": {"width": WIDTH, "alt": text, OUTLINE: json.dumps(outline(explorer))}}


def _view(widget: Any) -> dict[str, Any]:
    return {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}


def _display(data: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
    display(data, metadata=metadata or {}, raw=True)  # type: ignore[no-untyped-call]
