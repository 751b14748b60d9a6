"""`startPython` by itself: on a faulty server, and with code that is too deep or too large for a browser."""

import json
import re
import shutil
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from lessons_lib.course.site.assets import WEB
from tests.browser.firefox import firefox
from tests.optional import slow
from tests.site.needs import need

pytestmark = slow
WASM = "pyodide.asm.wasm"
FILES = [WASM, "pyodide.asm.js", "pyodide.js", "python.bin", "library", "work-"]
TYPES = {".js": "text/javascript", ".wasm": "application/wasm", "": "text/html"}
START = """import("/src/python.js").then(({startPython}) => {
    window.python = startPython(ASSETS);
    return python.ready.then(() => "ready", (error) => error.message);
})"""
QUICK_CLOCK = "const every = setInterval; window.setInterval = (action, ms) => every(action, ms / 6); null"


class Faulty(BaseHTTPRequestHandler):
    """Serves a site and the page's sources. The browser may keep every reply, even a bad one."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        _, is_asset, name = self.path.partition("/assets/")  # under any folder
        path = self.server.folder / "assets" / name if is_asset else WEB / self.path[1:]
        content = path.read_bytes() if path.is_file() else b"<!DOCTYPE html>"
        start, fault = self.server.fault
        if is_asset:
            self.server.asked.append(path.name)
        if not (is_asset and path.name.startswith(start)):
            fault = ""
        if fault == "empty":
            self.server.fault = "", ""  # as while a site is being uploaded
        half = content[: len(content) // 2]
        content = {"short": half, "empty": b"", "login": b"\n<!DOCTYPE html><p>Log in"}.get(fault, content)
        kind = TYPES.get(Path(self.path).suffix, "application/octet-stream")
        self.send_response({"missing": 404, "refused": 503}.get(fault, 200))
        self.send_header("Content-Type", "text/html" if fault in ("login", "mistyped") else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=3600")
        if fault == "policy":
            self.send_header("Content-Security-Policy", "default-src 'self' 'wasm-unsafe-eval'")
        self.end_headers()
        with suppress(ConnectionError):
            if fault == "slow":
                for index in range(15):
                    self.wfile.write(content[index : index + 1])
                    time.sleep(1)
                content = content[15:]
            self.wfile.write(half if fault in ("cut", "stalled") else content)
            if fault == "stalled":
                self.rfile.read()  # until the browser hangs up


class Tab:
    def __init__(self, evaluate, server):
        self.evaluate, self.server, self.folder = evaluate, server, "site"

    def start(self, file="", fault=""):
        self.server.fault = file, fault
        self.evaluate("window.python?.stop()")
        assets = {name: f"{self.folder}/{it}" for name, it in self.server.assets.items()}
        return self.evaluate(START.replace("ASSETS", json.dumps(assets)))

    def run(self, source):
        """The whole reply as text, or why there was none."""
        request = json.dumps(
            {"call": "run", "cell": "a", "source": source, "seconds": 60, "room": {"width": 800}}
        )
        return self.evaluate(f"python.call({request}).then(JSON.stringify, (error) => error.reason)")


@pytest.fixture
def server(sites, small):
    with ThreadingHTTPServer(("127.0.0.1", 0), Faulty) as server:
        page = sites.folder(small)
        about = BeautifulSoup(page.read_bytes(), "html.parser").select_one("#about").string
        server.folder, server.assets = page.parent, json.loads(about)["assets"]
        server.url, server.fault, server.asked = f"http://127.0.0.1:{server.server_port}/", ("", ""), []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def tab(request, chromium, server, tmp_path):
    if getattr(request, "param", "") == "firefox":
        program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
        with firefox(program, tmp_path) as browser:
            browser.goto(server.url)
            yield Tab(browser.evaluate, server)
    else:
        with chromium.new_context() as context:
            (page := context.new_page()).goto(server.url)
            yield Tab(page.evaluate, server)


in_both = pytest.mark.parametrize("tab", ["chromium", "firefox"], indirect=True)


@in_both
def test_any_type_will_do_and_each_file_is_fetched_once(tab):
    assert tab.start("py", "mistyped") == "ready"
    assert len(tab.server.asked) == len(set(tab.server.asked)) == len(FILES) + 1


def test_a_host_may_have_a_policy_of_its_own(tab):
    assert tab.start("worker", "policy") == "ready"


@in_both
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("missing", "does not have"),
        ("refused", "error 503"),
        ("cut", "connection failed|damaged"),  # Firefox may take what has arrived for the whole file
        ("short", "damaged"),
        ("login", "log in"),
    ],
)
def test_a_bad_file_is_named_and_another_try_succeeds(tab, fault, words):
    for file in "worker", *FILES:
        tab.folder = file  # a new one, because a good copy in the cache would hide the fault
        said = tab.start(file, fault)
        assert re.search(words, said) and (file in said or file == "worker") and ". " not in said, file
    assert tab.start() == "ready"


@pytest.mark.parametrize(("file", "fault"), [(WASM, "stalled"), ("worker", "empty")])
def test_a_stall_is_given_up_and_another_try_succeeds(tab, file, fault):
    tab.evaluate(QUICK_CLOCK)
    assert "download stopped" in tab.start(file, fault)
    assert tab.start() == "ready"


def test_a_slow_line_is_waited_for(tab):
    tab.evaluate(QUICK_CLOCK)
    assert tab.start("pyodide.asm.js", "slow") == "ready"


@pytest.mark.parametrize(
    "script", ["delete window.Worker", "Worker = class extends Worker { constructor(url) { super(url) } }; 0"]
)
def test_an_old_browser_is_told_so(tab, script):
    tab.evaluate(script)
    assert "too old" in tab.start()


RECURSIONS = [
    "@cache\ndef f(n): return n and f(n - 1) + 1",
    "@lru_cache(99)\ndef f(n): return n and f(n - 1) + 1",
    "def f(n): return n and partial(f, n=n - 1)() + 1",
    "def f(n): return n and sum(map(f, [n - 1])) + 1",
    "def f(n): return n and sorted([n - 1], key=f)[0] + 1",
    "def f(n): return n and sum(f(m) for m in [n - 1]) + 1",
    "def g(n): yield from g(n - 1) if n else ()\ndef f(n): return len(list(g(n))) + n",
    "class A(int):\n def __repr__(n): return f'x{A(n - 1)!r}' if n else ''\ndef f(n): return len(repr(A(n)))",
    "class A(dict):\n def __missing__(a, n): return n and a[n - 1] + 1\ndef f(n): return A()[n]",
]
PLACES = [
    "f(10**5)",
    "def overlap_area(a, b): return f(10**5)\ncheck(overlap_area)",
    "explore(lambda pen: f(10**5), {})",
]


@in_both
def test_a_recursion_gives_its_answer_or_is_explained(tab):
    tab.start()
    tab.run("from functools import *\nfrom lessons_lib import check, explore")
    assert "900!" in tab.run("def f(n): return n and f(n - 1) + 1\nprint(f'{f(900)}!')")
    for source in RECURSIONS:
        assert "200!" in tab.run(f"{source}\nprint(f'{{f(200)}}!')"), source
        for place in PLACES:
            assert "The calls went about" in tab.run(place), (source, place)
    assert (
        tab.run("a = []\nfor _ in range(10**5): a = [a]\nrepr(a)") == "deep"
    )  # no Python function is called


@in_both
def test_memory_is_limited(tab):
    tab.start()
    assert "asked for too much memory" in tab.run("[0] * 200_000_000")
    assert "File too large" in tab.run(
        "with open('/tmp/a', 'w') as file:\n while True: file.write('a' * 9999)"
    )
    assert "200000000" in tab.run("len(bytearray(200_000_000))")
    for loop in "while True: a.append([0] * 99)", "while True:\n try: a += [[0] * 999]\n except: pass":
        assert tab.run(f"a = []\n{loop}") == "memory"
        assert tab.start() == "ready"
