"""Use a page of the site as a reader does."""

import base64
import json
import re
import zlib
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.explorers import Figure

WHOLE_PAGE_MS = 400_000
# For tests of what the page stores, which need not wait for Python.
NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} }"
# Holds Python back until `release()`.
HELD_BACK = """
const post = Worker.prototype.postMessage, released = new Promise((done) => { window.release = done; });
Worker.prototype.postMessage = function (message) { released.then(() => post.call(this, message)); };
"""
# Every item, by its key, wherever it is at this moment.
STORED = """async () => {
    const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
    const waiting = Object.values(localStorage).filter((it) => it.includes('"kind":'));
    const database = await done(indexedDB.open("sweep-and-search"));
    const kept = await done(database.transaction("work").objectStore("work").getAll());
    database.close();
    const items = [...kept.map((it) => JSON.stringify(it)), ...waiting].map((it) => JSON.parse(it));
    return Object.fromEntries(items.map((item) => [item.key, item]));
}"""


class Cell:
    def __init__(self, node):
        self.node, self.output = node, node.locator(".outputs")
        self.editor, self.note = node.locator(".cm-content"), node.locator(".cell-note")

    @property
    def figure(self):
        figure = Figure(self)
        figure.node.focus()  # which puts it on the stage
        return figure

    def button(self, name):
        self.unfold()
        return self.node.locator(".cell-bar").get_by_role("button", name=name, exact=True)

    def text(self):
        self.unfold()
        self.node.scroll_into_view_if_needed()
        return "\n".join(self.node.locator(".cm-line").all_text_contents())

    def history(self):
        """Open it, and return its entries, newest first."""
        self.button("History").click()
        return self.node.locator(".code .history li")

    def unfold(self):
        for summary in self.node.locator(".fold:not([open]) > summary").all():
            summary.click()

    def type(self, source):
        self.unfold()
        self.editor.focus()
        self.editor.press("ControlOrMeta+a")
        self.node.page.keyboard.insert_text(source)

    def start(self, source=None):
        if source is not None:
            self.type(source)
        self.unfold()
        self.editor.press("Shift+Enter")

    def run(self, source=None):
        self.start(source)
        expect(self.node).not_to_have_attribute("aria-busy", "true", timeout=WHOLE_PAGE_MS)
        return self.output


class Visit:
    def __init__(self, page):
        self.page, self.notices = page, page.locator(".notices")

    def live(self):
        body = self.page.locator("body")
        expect(body).to_have_attribute("data-state", re.compile("live|failed"), timeout=WHOLE_PAGE_MS)
        assert body.get_attribute("data-state") == "live", self.notices.inner_text()
        return self

    def reload(self):
        self.page.reload()
        return self.opened()

    def goto(self, url):
        self.page.goto(url)
        return self.opened()

    def opened(self):
        """Wait until the stored work is on the page."""
        if self.page.url.startswith("http"):
            self.page.locator("body[data-state]").wait_for()
        return self

    def about(self):
        return json.loads(self.page.locator("#about").text_content())

    def cell(self, name):
        """By its id, or by some of its text in the lesson."""
        cells = self.about()["cells"]
        places = [n for n, it in enumerate(cells) if name == it["id"]]
        places += [n for n, it in enumerate(cells) if name in it["source"]]
        return Cell(self.page.locator("main .cell:not(.own)").nth(places[0]))

    def own_cells(self):
        return [Cell(node) for node in self.page.locator(".cell.own:visible").all()]

    def add_cell(self, below=None):
        """Under the page's last cell, unless `below` is another."""
        (below or Cell(self.page.locator("main .cell:visible").last)).button("Add a cell below").click()
        place = self.page.evaluate(
            "[...document.querySelectorAll('.cell.own')].findIndex(it => it.contains(document.activeElement))"
        )
        return Cell(self.page.locator(".cell.own").nth(place))

    def menu(self, name):
        if self.page.locator(".menu[open]").count() == 0:
            self.page.locator(".menu summary").click()
        return self.page.locator(".menu").get_by_role("button", name=name, exact=True)

    def download(self, button):
        with self.page.expect_download() as waiting:
            button.click()
        return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()

    def choose(self, button, name, content):
        with self.page.expect_file_chooser() as waiting:
            button.click()
        waiting.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def close_notice(self, words):
        notice = self.notices.locator(".notice", has_text=words)
        notice.get_by_role("button", name="Close").click()

    def stored(self):
        return self.page.evaluate(STORED)

    def tally(self, lesson):
        """On the front page."""
        return self.page.locator(f"[data-lesson='{lesson}'] .tally")

    def spills(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )


def front_of(page):
    return page.rpartition("/")[0] + "/"


def bring_back(entry):
    entry.get_by_role("button", name="Bring back").click()


def scene(text):
    """As a link holds it."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def paint(figure, across=0.5, down=0.5):
    area = figure.node.locator(".sas-paint")
    figure.node.focus()  # which puts it on the stage
    box = area.bounding_box()
    area.click(position={"x": box["width"] * across, "y": box["height"] * down})


def use_menu(figure, name):
    figure.node.locator(".sas-menu summary").click()
    figure.button(name).click()


def copy_link(figure):
    use_menu(figure, "Copy link")
    expect(field := figure.node.locator(".sas-copied")).to_be_visible()
    return field.input_value()
