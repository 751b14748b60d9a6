"""One plain web server and one build of each site for a worker; a new browser profile for each test."""

import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lessons_lib.course.site import build_site
from tests.browser.conftest import PATIENCE_MS, chromium, chromium_path  # noqa: F401
from tests.site.needs import need_node
from tests.site.notebooks import MARKUP, SMALL, write_lesson
from tests.site.visiting import NO_PYTHON, Visit


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Sites:
    """Each site is under a path of its own."""

    def __init__(self, root, port):
        self.root, self.url = root, f"http://127.0.0.1:{port}/"

    def build(self, name, *notebooks, handout=False):
        need_node()
        build_site(self.root / "class" / name, list(map(str, notebooks)), handout=handout)
        return f"{self.url}class/{name}/"

    def folder(self, url):
        return self.root / url.removeprefix(self.url)


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Sites(root, server.server_port)
        server.shutdown()


@pytest.fixture(scope="session")
def course(sites):
    return sites.build("course")


@pytest.fixture(scope="session")
def small_lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_lesson(folder / "small.ipynb", SMALL)
    own = {"a": "import rules\nprint(rules.read())", "b": f"print({MARKUP!r})"}
    write_lesson(folder / "über uns #1.ipynb", own, title=f"`{MARKUP}`", ids=False)
    (folder / "rules.py").write_text("def read():\n    return open('data/rule.txt').read()")
    (folder / "data").mkdir()
    (folder / "data" / "rule.txt").write_text("No running")
    return folder


@pytest.fixture(scope="session")
def small(sites, small_lessons):
    return sites.build("small", small_lessons) + "small.html"


@pytest.fixture
def visit(chromium, sites):  # noqa: F811
    """Opens a tab. A page error, a missing file or a request to anywhere else fails the test."""
    faults = []
    allowed = (f"{sites.url}class/", f"blob:{sites.url}", "data:", sites.root.as_uri())

    def watch(context):
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda it: faults.append(it.error.stack or it.error.message))
        context.on("request", lambda it: it.url.startswith(allowed) or faults.append(it.url))
        context.on("response", lambda it: it.status < 400 or faults.append(it.url))
        context.on("console", lambda it: "Content Security Policy" in it.text and faults.append(it.text))

    def open_tab(url, *, context=None, python=True, script="", phone=False):
        if context is None:
            size = {"width": 390, "height": 664} if phone else {"width": 1280, "height": 800}
            # As on a host that allows no service worker. test_offline.py has one.
            new = chromium.new_context(viewport=size, has_touch=phone, service_workers="block")
            context = contexts.enter_context(new)
        if not context.pages or context.pages[0].url == "about:blank":
            watch(context)
        page = context.new_page()
        page.add_init_script(f"{'' if python else NO_PYTHON};{script}")
        return Visit(page).goto(url)

    with ExitStack() as contexts:
        yield open_tab
    assert faults == []
