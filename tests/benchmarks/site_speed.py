"""The site in Chromium: python -m tests.benchmarks.site_speed

Add `waits`, `sliders` or `games` for one part. The peer of a slider is `interact` in JupyterLab, and that of
the wait after Next is the first wait. Run it on a quiet machine.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from lessons_lib.contents import STEMS
from lessons_lib.course.site import build_site
from tests.benchmarks.breakout_frames import COUNT
from tests.benchmarks.explorer_speed import (
    ANNOUNCE_PICTURES,
    INTERACT,
    MEASURE,
    MOVES,
    find_chromium,
    measure,
    open_lab,
)
from tests.browser.conftest import CHROMIUM_FLAGS
from tests.browser.explorers import middle
from tests.site.line import COMPRESSED, compressed, line_to
from tests.site.visiting import Visit

MEGABITS = 10
READING_MS = 4000  # before Next is followed: enough for the rest of Python to arrive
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
NOTE_TIMES = """new MutationObserver(() => {
    if (document.querySelector(".on-stage .sas-explorer:not(.waiting)")) window.first ??= performance.now();
    if (document.body?.dataset.state === "live") window.all ??= performance.now();
}).observe(document, {childList: true, subtree: true, attributeFilter: ["data-state"]})"""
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


def live(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 1000}, service_workers="block")
    page.add_init_script(ANNOUNCE_PICTURES)
    Visit(page).goto(address).live()
    return page


def waits(page):
    """In seconds, for the figure in view and for the whole page."""
    page.wait_for_function("() => window.first && window.all", timeout=300_000)
    return page.evaluate("[first / 1000, all / 1000]")


def report_waits(browser, chromium, line):
    """A new profile opens lesson 04, and then each lesson after it, while its offline copy is being made."""
    for file in line.folder.rglob("*"):
        if file.name.endswith(COMPRESSED):
            compressed(file.read_bytes())
    line.megabits = MEGABITS
    with (
        tempfile.TemporaryDirectory() as profile,
        browser.browser_type.launch_persistent_context(
            profile, executable_path=chromium, args=CHROMIUM_FLAGS
        ) as context,
    ):
        (page := context.new_page()).add_init_script(NOTE_TIMES)
        page.goto(f"{line.url}04_slabs.html")
        first, _ = waits(page)
        sent = sum(size for name, size in line.sent if not name.endswith("rest.bin")) / 1e6
        print(f"At {MEGABITS} Mbit/s, the first figure is live after {first:.1f} s and {sent:.2f} MB")
        times, after = {}, STEMS.index("04_slabs") + 1
        for stem in STEMS[after:] + STEMS[:after]:
            page.wait_for_timeout(READING_MS)
            page.goto(f"{line.url}{stem}.html")
            times[stem] = waits(page)
            print(f"{stem:22}{times[stem][0]:5.1f} s for its first figure, {times[stem][1]:5.1f} s for all")
        for words, values in zip(
            ("first figure", "whole page"), zip(*times.values(), strict=True), strict=True
        ):
            print(f"Next, {words}: median {median(values):.2f} s, slowest {max(values):.2f} s")
        print(f"The first wait is {first / median(it for it, _ in times.values()):.1f} times the median")
        page.locator("#offline:not([hidden])").wait_for(state="attached", timeout=300_000)
        print(f"With the offline copy: {line.megabytes():.1f} MB")
    line.megabits = None


def slider_delays(browser, address):
    with live(browser, address) as page:
        while (offers := page.get_by_role("button", name="Work it out here")).count():
            offers.first.click()
            page.locator(".cell[aria-busy]").wait_for(state="detached", timeout=300_000)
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


def report_sliders(browser, root, usual):
    delays = []
    for stem in STEMS:
        delays += (found := slider_delays(browser, f"{root}{stem}.html"))
        print(f"{stem:22}{list(map(round, found))} ms", flush=True)
    print(f"{len(delays)} figures: median {median(delays):.0f} ms, slowest {max(delays):.0f} ms")
    print(f"Peer: {usual:.0f} ms. Median {usual / median(delays):.1f}x, least {usual / max(delays):.1f}x")


def report_games(browser, root):
    for name, stem, *hands in PLAYED:
        print(f"{name}: {frames_a_second(browser, f'{root}{stem}.html', *hands):.0f} painted frames a second")
    print("Recording A*:", recording_time(browser, f"{root}11_astar.html"))


def main(folder, parts):
    build_site(folder)
    with line_to(folder) as line, open_lab([]) as lab:
        browser = lab.page.context.browser
        usual = measure(lab.scratch([INTERACT]), ".widget-interact")[0][1]
        lab.close()
        if "waits" in parts:
            report_waits(browser, find_chromium(), line)
        if "sliders" in parts:
            report_sliders(browser, line.url, usual)
        if "games" in parts:
            report_games(browser, line.url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:] or ["waits", "sliders", "games"])
