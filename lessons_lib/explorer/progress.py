"""A bar that fills while a cell is busy."""

from collections.abc import Callable

import ipywidgets as widgets
from IPython.display import display

from lessons_lib.explorer.cells import claim
from lessons_lib.validation import whole


def progress_bar(total: int, label: str = "Budget spent") -> Callable[[int], None]:
    """Show an empty bar, and return a function that fills it to any number out of `total`."""
    bar = widgets.IntProgress(
        max=whole("total", total, least=1), description=label, style={"description_width": "initial"}
    )
    claim(bar)
    view = {"version_major": 2, "version_minor": 0, "model_id": bar.model_id}
    data = {"text/plain": "(a progress bar)", "application/vnd.jupyter.widget-view+json": view}
    display(data, raw=True)  # type: ignore[no-untyped-call]
    return lambda done: setattr(bar, "value", done)
