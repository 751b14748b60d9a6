"""Use the level editor as the browser does."""

from lessons_lib.explorer.notebook.dashboard import dashboard_of
from tests.explorer.figures import from_browser, pixel_of


def use(editor, name, buffers=(), **more):
    from_browser(editor, {"do": "row", "name": name, **more}, buffers=buffers)


def status(editor):
    return dashboard_of(editor).channel.shown["row"]["status"]


def stroke(editor, brush, *cells):
    """Each cell comes in a request of its own, as in a slow drag."""
    dashboard_of(editor).explorer.hand.brush = brush  # a new dashboard picks the first brush
    for number, (column, row) in enumerate(cells):
        to = pixel_of(editor, (column + 0.5, row + 0.5))
        from_browser(editor, {"do": "paint", "to": to, "begins": number == 0})
