"""The page host: the Python that a lesson's web page runs in its worker. It needs no IPython or widgets.

The page sends a request as JSON, and `Page.answer` replies. course/site/web/src has the other half.
"""

import base64
import builtins
import inspect
import json
import pprint
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.explorer import Explorer
from lessons_lib.explorer.host import Host, Owned
from lessons_lib.explorer.page.absent import Absent
from lessons_lib.explorer.page.completing import completions, signature_of
from lessons_lib.explorer.page.outputs import Outputs, Tell
from lessons_lib.explorer.page.running import compiles, new_file_name, run_source
from lessons_lib.explorer.page.views import PageView
from lessons_lib.explorer.page.work_files import WorkFiles
from lessons_lib.explorer.watchdog import TookTooLong, run_guarded

SECONDS_FOR_A_JOB = 60  # to make a file, or to make a game again


class Page(Host):
    has_page = True
    draws = False  # until its view has told it how much room there is

    def __init__(self, folder: Path, absent: Absent, tell: Tell) -> None:
        self.names = vars(sys.modules["__main__"])  # the watchdog and `check` know a learner's code by this
        self.files, self.absent, self._tell = WorkFiles(folder), absent, tell
        self.views: dict[str, PageView] = {}
        self._made: dict[str, list[Any]] = {}  # by each cell, when it last ran
        self._before: list[Any] = []
        self._outputs = Outputs(tell)
        self._offers: dict[str, Callable[[], bytes]] = {}
        self._sources: list[str] = []
        self._stored: list[str] = []
        self._examples: dict[str, Any] = {}  # a value for each name that a parameter has
        self._cell, self._room = "", dict[str, int]()
        vars(builtins)["display"] = self._display

    def answer(self, request: str) -> tuple[str, list[bytes]]:
        """The reply as JSON, in which {"buffer": n} stands for the nth of the buffers."""
        arguments = json.loads(request)
        calls = (self.run, self.act, self.put, self.renew, self.make, self.complete)
        call: Callable[..., dict[str, Any]] = {it.__name__: it for it in calls}[arguments.pop("call")]
        reply = call(**arguments)
        reply["frames"] = {name: view.packed() for name, view in self.views.items() if view.changed}
        buffers: list[bytes] = []

        def set_aside(content: Any) -> Any:
            if not isinstance(content, bytes):
                return content.item()  # a numpy number
            buffers.append(content)
            return {"buffer": len(buffers) - 1}

        return json.dumps(reply, default=set_aside), buffers

    # What the page asks for

    def run(
        self, cell: str, source: str, seconds: float, room: dict[str, int], results: Sequence[str] = ()
    ) -> dict[str, Any]:
        self._stored = list(results)
        self._before, self._made[cell] = self._made.get(cell, []), []
        self._cell, self._room, self._outputs = cell, room, Outputs(self._tell)
        self.absent.wanted = ""
        for old in self._before:
            old.close()
        self._sources.append(source)
        printer: Any = self._outputs
        file = new_file_name()
        with redirect_stdout(printer), redirect_stderr(printer):
            try:
                outcome = run_guarded(
                    lambda: self.show(run_source(source, file, self.names)), seconds, quiet=False
                )
                error = outcome.error
            except KeyboardInterrupt as raised:  # by the code itself, as a page has no Ctrl+C
                error = raised
        ending = "finished"
        if isinstance(error, TookTooLong):
            ending = "stopped"
            self._outputs.keep_first_lines()
        elif isinstance(error, SyntaxError) and not compiles(source):
            ending = "unreadable"
        if error is not None:
            self._outputs.add("error", text=explain(error))
        self._cell, self.views = "", {name: it for name, it in self.views.items() if it.is_open}
        return {
            "outputs": self._outputs.items,
            "ending": ending,
            "file": file,
            "needs": self.absent.needed_by(error),
            "files": self.files.changes(),
            "renewable": [name for name, view in self.views.items() if view.explorer.remake],
        }

    def act(self, figure: str, id: str, actions: list[dict[str, Any]]) -> dict[str, Any]:
        if (view := self.views.get(figure)) is None:  # its cell has run again since
            return {}
        for action in actions:
            if "bytes" in action:
                action["bytes"] = base64.b64decode(action["bytes"])
        reply = view.act(id, actions)
        is_playing = all("periods" in action for action in actions)
        return reply if is_playing else reply | {"files": self.files.changes()}

    def put(self, files: dict[str, str | None]) -> dict[str, Any]:
        self.files.put(files)
        return {}

    def renew(self, figure: str) -> dict[str, Any]:
        """Bring a figure up to date with the cells that have run since it was made."""
        older = self.views[figure].explorer
        if newer := run_guarded(older.remade, SECONDS_FOR_A_JOB).value:
            self.views[figure].show_instead(newer)
            for made in self._made.values():
                made[:] = [newer if it is older else it for it in made]
        return {}

    def make(self, name: str) -> dict[str, Any]:
        """Make a file that a cell has offered. The reply has its content, or else why there is none."""
        outcome = run_guarded(lambda: self._offers[name](), SECONDS_FOR_A_JOB)
        if outcome.error is not None:
            return {"problem": explain(outcome.error).removeprefix("ValueError: ")}
        return {"content": base64.b64encode(outcome.value).decode(), "printed": outcome.printed}

    def complete(self, path: str, is_call: bool = False) -> dict[str, Any]:
        names = self.names | self._examples if path else self.names
        find = signature_of if is_call else completions
        return {"found": run_guarded(lambda: find(path, names), 1).value or []}

    # What figures and `check` ask for

    def note_example(self, function: Callable[..., Any], arguments: Sequence[Any]) -> None:
        with suppress(ValueError, TypeError):
            self._examples |= inspect.signature(function).bind(*arguments).arguments

    def claim(self, owned: Owned) -> Owned | None:
        if not self._cell:
            return None
        self._made[self._cell].append(owned)
        earlier = self._before.pop(0) if self._before else None
        return earlier if isinstance(earlier, type(owned)) else None

    def show(self, figure: Any) -> None:
        if isinstance(figure, Explorer):
            others = [it.explorer for it in self.views.values() if it.is_open and it.explorer is not figure]
            if figure.subject and any(it.subject == figure.subject for it in others):
                return
            if not isinstance(figure.view, PageView):
                figure.view = PageView(figure, self._room)
                self.views[figure.view.name] = figure.view
            figure.view.refresh()
            self._outputs.add("figure", figure=figure.view.name)
        elif hasattr(type(figure), "_ipython_display_"):
            figure._ipython_display_()
        elif figure is not None:
            self._outputs.write(pprint.pformat(figure, sort_dicts=False) + "\n")

    def show_verdict_figure(self, figure: Any) -> None:
        count = len(self._outputs.items)
        self.show(figure)
        for output in self._outputs.items[count:]:
            output["verdict"] = True

    def say(self, text: str, html: str) -> None:
        self._outputs.add("result", text=text)

    def offer_file(self, name: str, make: Callable[[], bytes]) -> bool:
        self._offers[name] = make
        self._outputs.add("file", text=name)
        return True

    def stored_results(self) -> list[str]:
        return self._stored

    def sources(self) -> list[str]:
        return self._sources

    def progress_bar(self, total: int, label: str) -> Callable[[int], None]:
        return self._outputs.progress_bar(total, label)

    def _display(self, *things: Any) -> None:
        for thing in things:
            self.show(thing)
