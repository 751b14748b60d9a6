"""Marking a class, against running its notebooks one by one: python -m tests.benchmarks.marking_speed"""

import io
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

from lessons_lib.course.notebook_files import find_notebook, read_notebook
from lessons_lib.course.running import run_notebook
from tests.course.classes import marks, solved, write

STUDENTS, LESSONS = 6, ("04", "08", "11")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = [
            write(folder / f"student{number}" / f"{lesson}.ipynb", *solved(find_notebook(lesson)))
            for number in range(STUDENTS)
            for lesson in LESSONS
        ]
        began = time.perf_counter()
        with redirect_stdout(io.StringIO()):
            rows = marks(folder, "--depth", 1)
        ours = time.perf_counter() - began
        assert [row["passed"] for row in rows.values()] == [str(3 * len(LESSONS))] * STUDENTS
        began = time.perf_counter()
        for path in paths:
            run_notebook(read_notebook(path), folder, lambda _: None)
        peer = time.perf_counter() - began
    print(
        f"{len(paths)} notebooks: lessons mark {ours:.1f} s, nbclient {peer:.1f} s, {peer / ours:.1f} times"
    )
