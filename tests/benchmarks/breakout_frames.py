"""Painted frames a second of lesson 08's game in Chromium: python -m tests.benchmarks.breakout_frames

A frame counts when the screen refreshes after a new picture. Run it on a quiet machine.
"""

from lessons_lib.files import course_folder
from tests.benchmarks.explorer_speed import open_lab
from tests.browser.explorers import Figure

COUNT = """async (area, seconds) => {
    let fresh = false, painted = 0;
    area.addEventListener("picture", () => { fresh = true; });
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; fresh = false) {
        await new Promise(requestAnimationFrame);
        painted += fresh;
    }
    return painted / seconds;
}"""

if __name__ == "__main__":
    with open_lab([course_folder("notebooks") / "08_breakout.ipynb"]) as lab:
        (cell := lab.open("08_breakout.ipynb").cell("figures.game()")).run()
        game = Figure(cell)
        game.node.get_by_label("Autopilot").check()
        game.button("Start").click()
        print("Painted frames a second:", *(f"{game.node.evaluate(COUNT, 4):.0f}" for _ in range(3)))
