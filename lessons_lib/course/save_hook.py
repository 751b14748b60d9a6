"""A Jupyter server extension that keeps an explorer's still picture in view in a saved notebook.

A saved widget view outranks the picture beside it, and with no kernel it only says "model not found".
Installing the package turns this on, through jupyter/sweep-and-search.json.
"""

from typing import Any

from jupyter_server.serverapp import ServerApp

from lessons_lib.course.tidying import WIDGET_VIEW


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """Drop each widget view that has a picture to stand in for it."""
    if model.get("type") != "notebook":
        return
    for cell in model.get("content", {}).get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)
