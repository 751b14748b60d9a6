"""The site in Chromium: python -m tests.benchmarks.site_speed

Its peers are `interact` in JupyterLab and an empty Pyodide worker. Run it on a quiet machine.
"""

import gzip
import tempfile
import threading
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

from lessons_lib.course.site import build_site
from lessons_lib.course.site.serving import site_server
from tests.benchmarks.breakout_frames import COUNT
from tests.benchmarks.explorer_speed import ANNOUNCE_PICTURES, INTERACT, MEASURE, MOVES, measure, open_lab
from tests.browser.explorers import middle
from tests.site.visiting import Visit

TRIES = 3
# A name, a lesson, the key that is held, and whether the first handle is dragged as the game runs.
PLAYED = (
    ("Breakout", "08_breakout", "Space"),
    ("The platformer", "10_jumping", "Space"),
    ("The pool table", "22_impulses", "Space"),
    ("200 agents", "23_crowds", "Space"),
    ("200 agents, with the goal dragged", "23_crowds", "Space", True),
    ("A drag", "04_slabs"),
    ("A drag of the learner's code", "04_slabs", None, True, False),
    ("The same, with its values shown", "04_slabs", None, True, True),
)
# The same bytecode as the site's, with nothing of the course or numpy.
EMPTY_WORKER = """
const parts = [import("./RUNTIME/pyodide.js"), import("./RUNTIME/pyodide.asm.js")];
const [loader, core] = await Promise.all(parts);
await loader.loadPyodide({indexURL: new URL("RUNTIME/", location).href, createPyodideModule: core.default});
postMessage(0);"""
EMPTY_PAGE = """<script>
new Worker("empty.js", {type: "module"}).onmessage = () => { window.began = performance.now() }
</script>"""
FIRST_FIGURE = """new MutationObserver(() => {
    if (document.querySelector(".sas-explorer:not(.waiting)")) window.began ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
# Gives the page's own sliders the few methods that MEASURE uses.
AS_NOUISLIDER = """() => document.querySelectorAll(".slider").forEach(row => {
    const input = row.querySelector("input");
    row.noUiSlider = {
        options: {range: {min: Number(input.min), max: Number(input.max)}},
        get: () => input.value,
        set(value) {
            const before = input.value;
            input.value = value;
            if (input.value !== before) input.dispatchEvent(new Event("input"));
        },
    };
})"""
RECORDING = """from timeit import repeat
from lessons_lib.explorer.watching.view import record
call = figures.FORD, figures.FORD.start, figures.FORD.goal
took = min(repeat(lambda: record(a_star, call), number=1, repeat=3))
plain = min(repeat(lambda: a_star(*call), number=1, repeat=3))
steps = len(record(a_star, call).steps)
print(f"{steps} steps in {took * 1000:.0f} ms, {took / plain:.0f} times a plain call")"""
DRAG = """ring => {
    const {x, y} = ring.getBoundingClientRect();
    (function move(time) {
        const [clientX, clientY] = [x + 80 + 60 * Math.cos(time / 200), y + 80 + 60 * Math.sin(time / 200)];
        ring.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, clientX, clientY}));
        requestAnimationFrame(move);
    })(0);
}"""


def opened(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 1000})
    page.set_default_timeout(300_000)
    page.add_init_script(ANNOUNCE_PICTURES + FIRST_FIGURE)
    page.goto(address)
    return page


def live(browser, address):
    (page := opened(browser, address)).wait_for_selector("body[data-state=live]")
    return page


def start_time(browser, address):
    with opened(browser, address) as page:
        while not (began := page.evaluate("window.began")):
            page.wait_for_timeout(250)
        return began / 1000


def slider_delays(browser, address):
    with live(browser, address) as page:
        page.evaluate(AS_NOUISLIDER)
        results = []
        for figure in page.locator(".sas-explorer:not(:has(.sas-closed))").all():
            figure.focus()
            results.append(figure.evaluate(MEASURE, MOVES // 2))
        return [median(result["delays"]) for result in results if result]


def frames_a_second(browser, address, key=None, drags=False, values=None):
    """`values` is for a figure of the learner's code, and says whether to show them."""
    with live(browser, address) as page:
        having = ":has(.sas-gamepad)" if key else "" if values is None else ":has(.sas-listing)"
        figure = page.locator(f".sas-explorer{having}").first
        figure.scroll_into_view_if_needed()
        figure.focus()  # which puts it on the stage
        if values:
            figure.get_by_role("button", name="Show my code's values").click()
        if key:
            if (autopilot := figure.get_by_label("Autopilot")).count():
                autopilot.check()
            figure.get_by_role("button", name="Start", exact=True).click()
            page.keyboard.down(key)
        if drags or not key:
            page.mouse.move(*middle(ring := figure.locator(".sas-handle").first))
            page.mouse.down()
            ring.evaluate(DRAG)
        return median(figure.evaluate(COUNT, 2) for _ in range(TRIES))


def recording_time(browser, address):
    with live(browser, address) as page:
        return Visit(page).add_cell().run(RECORDING).inner_text().strip()


def megabytes(browser, root, folder):
    """Of a first page, and of what the next page adds, if the server compresses as gzip does."""
    seen, totals = set(), []
    with browser.new_page() as page:
        page.context.on("request", lambda request: seen.add(unquote(urlsplit(request.url).path)))
        for stem in "04_slabs", "05_reflection":
            page.goto(f"{root}{stem}.html")
            page.wait_for_selector("body[data-state=live]", timeout=300_000)
            files = [folder / path[1:] for path in seen if path.startswith("/")]
            totals.append(
                sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file()) / 1e6
            )
    return totals[0], totals[1] - totals[0]


def main(folder):
    build_site(folder)
    runtime = next(folder.glob("assets/runtime-*")).relative_to(folder).as_posix()
    (folder / "empty.js").write_text(EMPTY_WORKER.replace("RUNTIME", runtime))
    (folder / "empty.html").write_text(EMPTY_PAGE)
    server = site_server(folder, 0)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    root = f"http://127.0.0.1:{server.server_port}/"
    with open_lab([]) as lab:
        browser = lab.page.context.browser
        usual = measure(lab.scratch([INTERACT]), ".widget-interact")[0][1]
        lab.close()
        starts = [
            [start_time(browser, f"{root}{it}.html") for it in ("empty", "04_slabs")] for _ in range(TRIES)
        ]
        empty, first = map(median, zip(*starts, strict=True))
        print(f"First figure: {first:.1f} s. An empty worker: {empty:.1f} s. {first / empty:.2f} times")
        print(
            "MB compressed: {:.1f} at first, and {:.2f} for the next lesson".format(
                *megabytes(browser, root, folder)
            )
        )
        for name, stem, *hands in PLAYED:
            frames = frames_a_second(browser, f"{root}{stem}.html", *hands)
            print(f"{name}: {frames:.0f} painted frames a second")
        print("Recording A*:", recording_time(browser, f"{root}11_astar.html"))
        stems = "02_tunneling", "04_slabs", "11_astar", "15_broad_phase"
        delays = [delay for stem in stems for delay in slider_delays(browser, f"{root}{stem}.html")]
        print(f"Sliders of {len(delays)} figures: {sorted(map(round, delays))} ms")
        print(f"Peer: {usual:.0f} ms. Median {usual / median(delays):.1f}x, least {usual / max(delays):.1f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
