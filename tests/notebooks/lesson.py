"""Run a notebook's cells in this process, and keep what they made."""

import contextlib
import io
import re
from functools import cache
from unittest.mock import patch

import matplotlib
import nbformat

from lessons_lib import Project
from lessons_lib.exercises.sources import define
from lessons_lib.explorer import Explorer
from lessons_lib.explorer.notebook import STILL_NOTE
from lessons_lib.figures.practice import Practice
from lessons_lib.files import course_folder
from tests.notebooks.patching import contains, patched

NOTEBOOKS = course_folder("notebooks")


class Lesson:
    """`names` is the notebook's namespace, and `explorers` all that it shows, in order."""

    def __init__(self, stem):
        matplotlib.use("agg")
        self.notebook = nbformat.read(NOTEBOOKS / f"{stem}.ipynb", as_version=4)
        self.names, self.explorers = {"__name__": "__main__"}, []
        with (
            _collecting(Explorer, self.explorers),
            contextlib.redirect_stdout(io.StringIO()) as printed,
            patch("matplotlib.pyplot.show"),
            patch.dict("os.environ", LESSONS_KEEP_NOTHING="1"),  # benchmarks run this without pytest
        ):
            for cell in self.notebook.cells:
                if cell.cell_type == "code":
                    define(cell.source, f"<cell {cell.id}>", self.names)
        self.printed = printed.getvalue()
        self.first_stills = [it.frame.still(STILL_NOTE if it.controls else "") for it in self.explorers]
        self.figures = [it for it in self.explorers if not isinstance(it, Practice)]

    def __getitem__(self, name):
        return self.names[name]

    def tagged(self, tag):
        return [cell.source for cell in self.notebook.cells if tag in cell.metadata.get("tags", [])]

    @property
    def prose(self):
        return "\n\n".join(cell.source for cell in self.notebook.cells if cell.cell_type == "markdown")

    @property
    def exercises(self):
        return [re.search(r"^check\((\w+)\)", source, re.M)[1] for source in self.tagged("exercise")]

    def solution(self, exercise, old="", new=""):
        """The function in the exercise's folded solution, with `old` replaced by `new`."""
        exec(self.solution_source(exercise, old, new), names := self.names_for_trying())
        return names[exercise]

    def solution_source(self, exercise, old="", new=""):
        folded = self.tagged("solution")[self.exercises.index(exercise)]
        source = re.search(r"```python\n(.*?)```", folded, re.S)[1]
        return patched(source, old, new) if old else source

    def cell_with(self, code):
        for cell in self.notebook.cells:
            if cell.cell_type == "code" and contains(cell.source, code):
                return cell.source
        raise LookupError(f"A test looks for {code!r}, which is no longer in any cell. Update it.")

    def edited(self, old, new):
        """Make an edit that the prose suggests, and return the explorer that its cell then shows."""
        with _collecting(Explorer, made := []):
            exec(patched(self.cell_with(old), old, new), self.names_for_trying())
        return made[-1]

    def names_for_trying(self):
        """A copy of the namespace. A project's steps call one another, so there they are all solved."""
        names = dict(self.names)
        if "project" in names:
            names["project"] = Project(names["project"].name, names)
            for step in self.exercises:
                define(self.solution_source(step), f"<solution of {step}>", names)
        return names


lesson_named = cache(Lesson)


def caption(figure, preset=None, **values):
    """What a figure says at a preset, or at its defaults, with these values changed."""
    figure.values = (figure.presets[preset] if preset else figure.defaults) | values
    return figure.caption


@contextlib.contextmanager
def _collecting(kind, made):
    original = kind.__init__

    def collect(self, *args, **kwargs):
        original(self, *args, **kwargs)
        made.append(self)

    with patch.object(kind, "__init__", collect):
        yield
