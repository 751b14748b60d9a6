"""Print the arguments of `lessons site` for a site that anyone may read."""

from pathlib import Path

from lessons_lib.contents import STEMS
from lessons_lib.course.assignments import read_assignment

paths = [Path("notebooks", f"{stem}.ipynb") for stem in STEMS]
# The course's solutions are public, and people who study alone need them. A teacher's own are not.
has_own_exercise = any(task.is_own for path in paths for task in read_assignment(path).tasks)
print(*paths, "--handout" if has_own_exercise else "")
