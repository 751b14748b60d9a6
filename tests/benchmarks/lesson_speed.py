"""How long each notebook takes to run, kernel start included: python -m tests.benchmarks.lesson_speed

The peer is a notebook with one `interact` figure, timed before and after. Run it on a quiet machine.
"""

import time
from statistics import median

import nbformat

from lessons_lib.course.running import run_notebook, warm_font_cache
from lessons_lib.files import course_folder
from tests.benchmarks.explorer_speed import INTERACT

FOLDER = course_folder("notebooks")


def seconds(notebook):
    began = time.perf_counter()
    run_notebook(notebook, FOLDER, lambda cell: None)
    return time.perf_counter() - began


def main():
    warm_font_cache()
    peer = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(INTERACT)])
    before = seconds(peer)
    times = {path.stem: seconds(nbformat.read(path, 4)) for path in sorted(FOLDER.glob("*.ipynb"))}
    usual = (before + seconds(peer)) / 2
    for name, taken in times.items():
        print(f"{name:22}{taken:6.1f} s{taken / usual:6.1f}x")
    ratios = [taken / usual for taken in times.values()]
    print(f"interact: {usual:.1f} s. Median {median(ratios):.1f}x, slowest {max(ratios):.1f}x.")


if __name__ == "__main__":
    main()
