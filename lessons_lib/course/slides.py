"""`lessons slides`: make a copy of a lesson that jupyterlab-deck presents, with its figures live."""

import hashlib
import os
from pathlib import Path

from IPython.display import display
from ipywidgets import Box
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lessons_lib.course.errors import CourseError
from lessons_lib.course.links import change_links
from lessons_lib.course.notebook_files import as_bytes, read_notebook, tags
from lessons_lib.course.slide_cutting import BESIDE, slide_cells
from lessons_lib.course.tidying import KERNEL, tidy
from lessons_lib.files import write_whole

FOLDER = "slides"
MADE = "sweep_and_search_slides"
PARTS = Path(__file__).with_name("slide_parts")
FOLD = "& .jp-Cell:has(details:not([open])) + [data-jpf-cell-tags*=folded]"
# An empty widget has this class. It is saved as a picture, as figures are, so a reload loses it with them.
LIVE = "sas-live"
BLANK_PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR4nGNgYAAAAAMAAbitOmMAAAAASUVORK5CYII="
HOW_TO_RESUME = (
    "The figures are not running. To bring them back, stop the show with the button between the arrows "
    "at the bottom right. Choose Run ▸ Run All Cells, and press Toggle Deck again."
)
NOTICE = {
    "content": f'"{HOW_TO_RESUME}"',
    "position": "fixed",
    "inset": "auto 140px 12px 60px",
    "z-index": "10",
    "padding": "10px 16px",
    "font-size": "18px",
    "color": "#1f2933",
    "background": "#ffe9b3",
}
# jupyterlab-fonts reads these from the metadata, so they hold even before any cell has run.
RULES = {FOLD: {"display": "none"}, f"&.jp-Deck:not(:has(.{LIVE}))::after": NOTICE}
STYLES = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": RULES}}}
HOW_TO_PRESENT = """\
**To present:** choose **Run ▸ Run All Cells**. Then scroll back here, click this cell, and press the
**Toggle Deck** button in the toolbar above.

**↓** goes on, and **↑** goes back. A slider, a game or an editor keeps those keys while you use it, but
**Page Down** and **Page Up** always work. The button between the arrows in the corner stops the show."""
SET_UP = "from lessons_lib.course.slides import set_up\n\nset_up()"


def write_slides(lesson: Path, *, overwrite: bool = False) -> Path:
    """Write slides/NAME.ipynb beside `lesson`. One that has been edited since it was made is kept."""
    notebook = read_notebook(lesson)
    if MADE in notebook.metadata:
        return lesson
    path = lesson.parent / FOLDER / lesson.name
    if path.exists() and not overwrite and _edited(path):
        print(f"Kept {path}, which has been edited. --overwrite makes it afresh from the lesson.")
        return path
    path.parent.mkdir(exist_ok=True)
    write_whole(path, as_bytes(as_slides(notebook)), overwrite=True)
    print(f"Wrote {path}")
    return path


def set_up() -> None:
    """Run by the slides' first cell. Teachers keep slides, so this name must stay."""
    if Path.cwd().name == FOLDER:
        os.chdir("..")  # where the lesson keeps its files
    style, script = ((PARTS / name).read_text("utf-8") for name in ("slides.css", "slides.js"))
    page = f"<style>{style}</style><script>{{{script}}}</script>"  # in a block, so that it can run twice
    display({"text/html": page, "text/plain": "The slides are set up."}, raw=True)  # type: ignore[no-untyped-call]
    marker = Box().add_class(LIVE)._repr_mimebundle_() | {"image/png": BLANK_PNG}
    display(marker, raw=True)  # type: ignore[no-untyped-call]


def as_slides(lesson: NotebookNode) -> NotebookNode:
    tidy(lesson)
    cells = [new_markdown_cell(HOW_TO_PRESENT), new_code_cell(SET_UP, metadata={"tags": ["slide-setup"]})]
    for cell in cells:
        cell.metadata.slideshow = {"slide_type": "skip"}
    cells += slide_cells(lesson)
    if all(cell.metadata.slideshow["slide_type"] == "skip" for cell in cells):
        raise CourseError("this notebook has nothing to put on a slide")
    while cells[-1].metadata.slideshow["slide_type"] == "skip":
        cells.pop()  # nothing needs it, and the deck would look past the end for a slide
    for number, cell in enumerate(cells):
        cell.id = f"slide-cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = change_links(cell.source, lambda address: f"../{address}")
    metadata = KERNEL | STYLES | {MADE: _fingerprint(cells)}
    slides: NotebookNode = from_dict(new_notebook(cells=cells, metadata=from_dict(metadata)))
    return slides


def _fingerprint(cells: list[NotebookNode]) -> str:
    """Of what a person can change. Running the cells changes nothing here."""
    said = [(it.source, it.metadata.get("slideshow", {}).get("slide_type")) for it in cells if it.source]
    said += [(tag, None) for it in cells for tag in sorted(tags(it)) if tag.startswith(BESIDE)]
    return hashlib.sha256(repr(said).encode()).hexdigest()


def _edited(path: Path) -> bool:
    slides = read_notebook(path)
    return bool(slides.metadata.get(MADE) != _fingerprint(slides.cells))
