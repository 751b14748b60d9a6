"""Slider to pixels in JupyterLab and Chromium: python -m tests.benchmarks.explorer_speed [NOTEBOOK ...]

A delay runs from setting a slider to the first screen refresh after its picture is painted. Each explorer's
median is compared with `interact` and an inline figure, timed before and after the notebooks.
The backlog is how long pictures keep coming after a fast drag of one second. Run it on a quiet machine.
"""

import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from lessons_lib.files import course_folder
from tests.browser.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.browser.lab import Lab
from tests.course.server import LESSONS_OPEN, serve

MOVES = 8
TALLEST = 560  # to fit a slide
INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact

@interact(aim=(0, 100))
def scene(aim=50):
    figure, (world, times) = plt.subplots(ncols=2, figsize=(8, 3.4), dpi=100)
    world.add_patch(plt.Rectangle((30, 40), 40, 20))
    world.add_patch(plt.Circle((aim, 80), 5))
    world.plot([10, aim], [10, 80])
    times.barh(["x", "y"], [aim / 100, 0.5])
    plt.show()
"""

LONG_SEARCH = """
from lessons_lib.figures.jump_points import big_map

figure = big_map()
figure.values = {"method": "Dijkstra"}  # over 100,000 expansions
figure
"""

# Tells the area that holds a canvas or an image whenever it is given a picture.
ANNOUNCE_PICTURES = """
{
    const announce = element => element.dispatchEvent(new Event("picture", {bubbles: true}));
    const context = CanvasRenderingContext2D.prototype;
    const fillRect = context.fillRect;  // the paper, with which every frame begins
    context.fillRect = function () { fillRect.apply(this, arguments); announce(this.canvas); };
    document.addEventListener("load", ({target}) => target.tagName === "IMG" && announce(target), true);
}
"""

MEASURE = """async (area, moves) => {
    const pause = ms => new Promise(resolve => setTimeout(resolve, ms));
    const refresh = () => new Promise(requestAnimationFrame);
    const sliders = [...area.querySelectorAll(".slider")].map(element => element.noUiSlider);
    const valueAt = ({options: {range}}, share) => range.min + share * (range.max - range.min);
    let latest = 0, onPicture = () => {};
    area.addEventListener("picture", () => { latest = performance.now(); onPicture(); });
    const settle = async quiet => { do await pause(quiet); while (performance.now() - latest < quiet); };
    area.scrollIntoView({block: "center"});
    await settle(500);

    const delays = [];
    for (let move = 0; sliders.length && move < moves; move++) {
        const slider = sliders[move % sliders.length], old = slider.get(), began = performance.now();
        const painted = new Promise(resolve => { onPicture = resolve; }).then(refresh);
        slider.set(valueAt(slider, (0.1 + 0.382 * move) % 1));
        if (slider.get() === old) continue;
        await Promise.race([painted, pause(5000)]);
        delays.push(performance.now() - began);
        await settle(250);
    }
    if (!delays.length) return null;

    const began = performance.now();
    while (performance.now() - began < 1000) {
        sliders[0].set(valueAt(sliders[0], (performance.now() - began) / 1000));
        await refresh();
    }
    const stopped = performance.now();
    await settle(700);
    return {delays, backlog: Math.max(0, latest - stopped)};
}"""


def measure(notebook, selector):
    """The median delay and the backlog, in ms, of each figure that has a slider."""
    notebook.run_all()
    results = []
    for index, cell in enumerate(notebook.save().cells):
        if any("data" in output for output in cell.get("outputs", [])):
            output = notebook.cell(index).output
            notebook.page.wait_for_timeout(300)  # for its widgets to appear
            for area in output.locator(selector).all():
                if (height := area.bounding_box()["height"]) > TALLEST:
                    print(f"{notebook.path.stem}, cell {index + 1} is {height:.0f} px high, over {TALLEST}")
                if result := area.evaluate(MEASURE, MOVES):
                    name = f"{notebook.path.stem}, cell {index + 1}"
                    results.append((name, median(result["delays"]), result["backlog"]))
    notebook.close()
    return results


def report(explorers, baselines):
    usual = median(delay for _, delay, _ in baselines)
    print(f"{'figure':32}{'delay (ms)':>12}{'times quicker':>15}{'backlog (ms)':>14}")
    for name, delay, backlog in baselines + explorers:
        print(f"{name:32}{delay:12.0f}{usual / delay:15.1f}{backlog:14.0f}")
    delays = [delay for _, delay, _ in explorers]
    print(f"Median explorer: {usual / median(delays):.1f} times quicker. Slowest: {usual / max(delays):.1f}.")


def find_chromium():
    names = filter(None, [os.environ.get("LESSONS_CHROMIUM"), *CHROMIUM_NAMES])
    return next(filter(None, map(shutil.which, names)), None) or sys.exit("This needs Chromium.")


@contextmanager
def open_lab(notebooks):
    """JupyterLab in Chromium, on copies of these notebooks. Each painted picture is announced."""
    chromium = find_chromium()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        folder = Path(home, "notebooks")
        folder.mkdir()
        for notebook in notebooks:
            shutil.copy(notebook, folder)
        command = [*LESSONS_OPEN, f"--ServerApp.root_dir={home}", "--expose-app-in-browser"]
        with serve(command, Path(home)) as server:
            browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            page.add_init_script(ANNOUNCE_PICTURES)
            yield Lab(page, server, folder)


def main(notebooks):
    with open_lab(notebooks) as lab:
        before = measure(lab.scratch([INTERACT], name="interact_before.ipynb"), ".widget-interact")
        explorers = [row for path in notebooks for row in measure(lab.open(path.name), ".sas-explorer")]
        explorers += measure(lab.scratch([LONG_SEARCH], name="long_search.ipynb"), ".sas-explorer")
        after = measure(lab.scratch([INTERACT], name="interact_after.ipynb"), ".widget-interact")
    report(explorers, before + after)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sorted(course_folder("notebooks").glob("*.ipynb")))
