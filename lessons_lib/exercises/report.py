"""Show a result: its words as text, and a drawing of the failing case."""

import html
import re

from lessons_lib.exercises.answers import plain, written
from lessons_lib.exercises.exercise import Exercise
from lessons_lib.exercises.grading import Result
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.explorer.theme import GREEN, GREY, RED
from lessons_lib.explorer.watchdog import TookTooLong
from lessons_lib.explorer.watching.view import Watch


def headline(result: Result) -> str:
    if result.passed:
        return f"✓ {result.exercise} passes."
    if result.status == "borrowed":
        return f"○ {result.exercise} is borrowed."
    if result.status == "not attempted" and result.case is None:
        return f"○ {result.exercise} is not attempted yet."
    return f"✗ {result.exercise} is not right yet" + (f": {result.case.name}." if result.case else ".")


def read_headline(text: str) -> tuple[str, str, str] | None:
    """The exercise, status and case of a result's text. Saved notebooks have these words."""
    found = re.match(r"([✓○✗]) (\w+) (passes|is [a-z ]+)(?:: (.*))?\.$", text, re.M)
    if not found:
        return None
    mark, exercise, said, case = found.groups("")
    neither = "borrowed" if said == "is borrowed" else "not attempted"
    return exercise, {"✓": "passed", "✗": "wrong", "○": neither}[mark], case


def facts(result: Result, exercise: Exercise | None) -> list[tuple[str, str]]:
    if result.case is None or exercise is None:
        return []
    names = iter(result.parameters)
    given = ", ".join(
        f"{next(names, 'then')} = {written(it, exact=result.needs_every_digit)}"
        for it in result.case.arguments
    )
    rows = [("Given", given)]
    exact = written(plain(result.yours)) == written(plain(result.right))  # or the two would look the same
    if result.answered:
        # A learner's list is compared as a tuple, but should read like the answer beside it.
        as_list = isinstance(result.right, list | set | frozenset) and isinstance(result.yours, tuple)
        rows.append(("Your answer", written(list(result.yours) if as_list else result.yours, exact=exact)))
    rows.append(("Right answer", written(result.right, exact=exact)))
    return [*rows, ("It printed", result.printed.rstrip())] if result.printed.strip() else rows


def words(result: Result, exercise: Exercise | None) -> tuple[str, str]:
    """As plain text, and as HTML."""
    rows = facts(result, exercise)
    text = "\n".join([headline(result), *(f"{name}: {value}" for name, value in rows), result.message])
    color = GREEN if result.passed else GREY if result.status in ("not attempted", "borrowed") else RED
    table = "".join(
        f'<div style="display: flex"><span style="min-width: 7.5em">{name}</span>'
        f'<code style="white-space: pre-wrap; max-height: 9em; overflow: auto">'
        f"{html.escape(value)}</code></div>"
        for name, value in rows
    )
    message = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(result.message))
    page = (
        f'<div class="sas-result tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; '
        f'padding: 4px 12px; max-width: 770px; line-height: 1.6"><b>{html.escape(headline(result))}</b>'
        f'{table}<div style="white-space: pre-wrap">{message}</div></div>'
    )
    return text, page


def drawing(result: Result, exercise: Exercise | None) -> Explorer | None:
    """The failing case, with a button to step through it."""
    if result.status not in ("wrong", "error") or (case := result.case) is None or exercise is None:
        return None

    def cover(pen: Pen) -> bool:
        """Whether the exercise has drawn the case. If not, its arguments are drawn for what they are."""
        if result.status != "wrong" or exercise.draw is None:
            pen.caption(f"The case “{case.name}”.")
            return False
        try:
            exercise.draw(pen, result.yours, result.right, *case.arguments)
            pen.caption(f"The case “{case.name}”, with your answer and the right one.")
        except (Exception, TookTooLong) as error:
            # An answer such as NaN may not be drawable. What was drawn before it still helps.
            pen.caption(f"The drawing of “{case.name}” is incomplete: {type(error).__name__}.")
        return True

    return Watch(result.function, case.arguments, cover, result.call)
