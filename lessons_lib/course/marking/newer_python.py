"""Tell when an answer fails only because the marker's Python is older than the student's."""

import re
import sys

from lessons_lib.course.marking.hand_ins import HandIn
from lessons_lib.course.marking.notebook_run import NOT_MARKED, Mark

SITE_PYTHON = (3, 14)  # a notebook from the site does not state its version
# What an older Python raises at newer grammar, newer functions, and annotations that it reads at once.
TOO_NEW = re.compile(r"\b(Syntax|Import|Attribute|Name|Type)Error\b")


def allowing_for_python(function: str, mark: Mark, hand_in: HandIn) -> Mark:
    """The same mark, or an empty one. The saved results can only ever empty a mark, and never earn one."""
    theirs, ours = hand_in.python or SITE_PYTHON, sys.version_info[:2]
    if theirs <= ours or mark.status != "error" or not (error := TOO_NEW.search(mark.diagnosis)):
        return mark
    saved = hand_in.saved.get(function)
    # With no saved result there is only the error to go by. Quotes inside f-strings came in Python 3.12.
    was_read_there = saved is not None or ("f-string" in mark.diagnosis and ours < (3, 12))
    if saved != "passed" and not (error[1] == "Syntax" and was_read_there):
        return mark
    return Mark(
        NOT_MARKED,
        f"It was written for a newer Python than this one, {ours[0]}.{ours[1]}. Install the course under "
        f"Python {theirs[0]}.{theirs[1]}, and mark again. Here: {mark.diagnosis}",
    )
