"""Drive JupyterLab from a test. The fixtures `lab` and `new_lab` in conftest.py give a `Lab`.

notebook = lab.scratch(["print(6 * 7)"])
notebook.run_all()
expect(notebook.cell("6 * 7").output).to_have_text("42")
"""

import uuid

import nbformat

from lessons_lib.course.tidying import KERNEL

RUN_SECONDS = 300
ERRORS = ".jp-OutputArea [data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"


class Lab:
    """One browser tab. `page` is playwright's, and `folder` holds this tab's own copy of the notebooks."""

    def __init__(self, page, server, folder):
        self.page = page
        self.folder = folder
        self._server = server
        # A workspace of its own, or the tab would reopen what the last test left.
        page.goto(f"{server.url}lab/workspaces/{uuid.uuid4().hex}?token={server.token}")
        page.wait_for_function("window.jupyterapp !== undefined")
        page.evaluate("() => jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def open(self, name, *, kernel=True):
        """Open the notebook `name` of `folder`, and wait for its kernel if it is to have one."""
        if not (self.folder / name).is_file():
            raise FileNotFoundError(self.folder / name)
        panel = self.page.evaluate_handle(
            """async ([path, kernel]) => {
                const kernelPreference = kernel ? undefined : {shouldStart: false, canStart: false};
                const panel = await jupyterapp.commands.execute(
                    "docmanager:open", {path, factory: "Notebook", kernelPreference});
                await panel.context.ready;
                await panel.revealed;
                return panel;
            }""",
            [f"{self.folder.name}/{name}", kernel],
        )
        if kernel:
            self.page.wait_for_function(
                """panel => {
                    const kernel = panel.sessionContext.session?.kernel;
                    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
                }""",
                arg=panel,
            )
        return Notebook(self.page, panel, self.folder / name)

    def scratch(self, sources, *, name="scratch.ipynb", kernel=True):
        """Write a notebook with a code cell for each of `sources`, and open it."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), self.folder / name)
        return self.open(name, kernel=kernel)

    def close(self):
        """Close the tab, and end the kernels that it started."""
        self.page.context.close()
        for session in self._server.api("GET", "sessions"):
            if session["path"].startswith(f"{self.folder.name}/"):
                self._server.api("DELETE", f"sessions/{session['id']}")


class Notebook:
    """An open notebook. `node` locates it on the page, and `path` is its file."""

    def __init__(self, page, panel, path):
        self.page = page
        self.path = path
        self.node = page.locator(f"[id='{panel.evaluate('panel => panel.id')}']")
        self._panel = panel

    def cell(self, which):
        """The cell at the index `which`, or the first whose source holds that text. It comes into view."""
        sources = self._panel.evaluate(
            "panel => panel.content.widgets.map(cell => cell.model.sharedModel.getSource())"
        )
        if isinstance(which, int):
            index = range(len(sources))[which]
        else:
            index = next((index for index, source in enumerate(sources) if which in source), None)
            if index is None:
                raise LookupError(f"no cell of {self.path.name} holds {which!r}")
        widget = self._panel.evaluate_handle(
            """async (panel, index) => {
                const cell = panel.content.widgets[index];
                await panel.content.scrollToItem(index);
                await cell.ready;
                cell.node.dataset.testCell = cell.model.id;
                return cell;
            }""",
            index,
        )
        return Cell(self, widget)

    def run_all(self):
        """Run All Cells, and wait for the kernel to finish. Widgets may draw a moment later."""
        self.command("notebook:run-all-cells")

    def errors(self):
        """The text of each traceback, warning and widget that failed to load."""
        return self.node.locator(ERRORS).all_text_contents()

    def save(self):
        """Save, and return what the file then holds."""
        self.command("docmanager:save")
        return nbformat.read(self.path, as_version=4)

    def close(self):
        """Shut the kernel down and close the notebook, without saving."""
        self._panel.evaluate("panel => panel.sessionContext.shutdown().then(() => panel.dispose())")

    def command(self, name):
        """Run one of JupyterLab's commands on this notebook, and wait for it."""
        self._panel.evaluate("panel => jupyterapp.shell.activateById(panel.id)")
        self.page.wait_for_function("panel => jupyterapp.shell.currentWidget === panel", arg=self._panel)
        # playwright would wait for ever on a promise, so a dialog or a dead kernel would hang the run.
        self.page.evaluate(
            """([name, seconds]) => new Promise((resolve, reject) => {
                setTimeout(() => reject(new Error(`${name} did not finish`)), seconds * 1000);
                jupyterapp.commands.execute(name).then(() => resolve(), reject);
            })""",
            [name, RUN_SECONDS],
        )


class Cell:
    """One cell. `node` locates all of it, and `output` its output area."""

    def __init__(self, notebook, widget):
        self.node = notebook.node.locator(f"[data-test-cell='{widget.evaluate('cell => cell.model.id')}']")
        self.output = self.node.locator(".jp-Cell-outputArea")
        self._notebook = notebook
        self._widget = widget

    @property
    def source(self):
        return self._widget.evaluate("cell => cell.model.sharedModel.getSource()")

    def set_source(self, source):
        self._widget.evaluate("(cell, source) => cell.model.sharedModel.setSource(source)", source)

    def run(self):
        """Run this cell alone, and wait for the kernel to finish."""
        self._widget.evaluate(
            """cell => {
                cell.parent.deselectAll();
                cell.parent.activeCellIndex = cell.parent.widgets.indexOf(cell);
            }"""
        )
        self._notebook.command("notebook:run-cell")
