"""`progress`: the course map, with what the reader has passed."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote

from lessons_lib.contents import ENTRIES, PARTS, Entry
from lessons_lib.exercises.report import read_headline
from lessons_lib.exercises.saved_results import Saved, best_of, results_in
from lessons_lib.explorer.host import current_host

SIGNS = {"passed": "✓", "borrowed": "↪"}
KEY = "✓ passed, ↪ borrowed, ○ still to do. Each is the result that was saved when its cell last ran."
CHIP = "display: inline-block; margin: 2px 4px 2px 0; padding: 0 8px; border-radius: 12px; border: 1px solid "


@dataclass(frozen=True)
class Progress:
    """`statuses` has each exercise with a saved result, and `skipped` each file that could not be read."""

    statuses: Mapping[str, str]
    skipped: Mapping[str, str]
    files: Mapping[str, str] = field(repr=False)  # the reader's own notebook for each lesson

    @property
    def passed(self) -> list[str]:
        return [
            name for entry in ENTRIES for name in entry.exercise_names if self.statuses.get(name) == "passed"
        ]

    @property
    def advice(self) -> str:
        """Go on from the furthest lesson that has a pass, then go back for the gaps, then do electives."""
        passed = set(self.passed)
        furthest = max(
            (n for n, entry in enumerate(ENTRIES) if passed & set(entry.exercise_names)), default=0
        )
        later = [*ENTRIES[furthest + 1 :], *ENTRIES[:furthest]]
        for entry in [ENTRIES[furthest], *sorted(later, key=lambda entry: entry.is_elective)]:
            if left := [name for name in entry.exercise_names if name not in passed]:
                return f"Next: {left[0]}, in {entry.title}."
        return "That is all of them. Well done! The playground is yours."

    def __str__(self) -> str:
        lines = [self._headline()]
        for heading, entries in PARTS.items():
            if chips := [f"{self._signs(entry)} {entry.title}" for entry in entries if entry.exercise_names]:
                lines += [f"{heading}:", *(f"    {chip}" for chip in chips)]
        return "\n".join([*lines, *self._notes()])

    def html(self) -> str:
        rows = [
            f"<div><small>{escape(heading)}</small><br>{chips}</div>"
            for heading, entries in PARTS.items()
            if (chips := "".join(self._chip(entry) for entry in entries if entry.exercise_names))
        ]
        notes = "".join(f"<div>{escape(note)}</div>" for note in self._notes())
        return (
            '<div class="sas-result tex2jax_ignore mathjax_ignore" style="line-height: 1.6">'
            f"<b>{escape(self._headline())}</b>{''.join(rows)}{notes}</div>"
        )

    def _ipython_display_(self) -> None:
        """`progress` has shown it already."""

    def _headline(self) -> str:
        total = sum(len(entry.exercise_names) for entry in ENTRIES)
        return f"You have passed {len(self.passed)} of {total} exercises. {self.advice}"

    def _notes(self) -> list[str]:
        return [KEY, *(f"Skipped {name}: {why}." for name, why in self.skipped.items())]

    def _signs(self, entry: Entry) -> str:
        return "".join(SIGNS.get(self.statuses.get(name, ""), "○") for name in entry.exercise_names)

    def _chip(self, entry: Entry) -> str:
        signs, title = self._signs(entry), escape(entry.title)
        if entry.stem in self.files:
            title = f'<a href="{quote(self.files[entry.stem])}">{title}</a>'
        look = "#00a070; background: #00a07028" if set(signs) == {"✓"} else "#8888"
        return f'<span style="{CHIP}{look}">{title} {signs}</span>'


def progress(folder: str | os.PathLike[str] = ".") -> Progress:
    """Show the course map, with what the notebooks in `folder` show as passed. No code is run.

    The notebook that is running counts too, saved or not, unless `folder` is somewhere else.
    """
    if not Path(folder).expanduser().is_dir():
        raise ValueError(f"folder must be a folder of notebooks, not {str(folder)!r}")
    host, skipped, files = current_host(), {}, {}
    unsaved = host.stored_results() if Path(folder).expanduser().samefile(".") else []
    results = list({said[0]: Saved(*said) for said in map(read_headline, unsaved) if said}.values())
    for path in sorted(Path(folder).expanduser().glob("[!.]*.ipynb")):
        try:
            results += (found := results_in(path))
        except ValueError as error:
            skipped[path.name] = str(error)
            continue
        for entry in ENTRIES:
            holds_it = {result.exercise for result in found} & set(entry.exercise_names)
            if path.stem == entry.stem or (holds_it and entry.stem not in files):
                files[entry.stem] = path.as_posix()
    found_progress = Progress({name: it.status for name, it in best_of(results).items()}, skipped, files)
    host.say(str(found_progress), found_progress.html())
    return found_progress
