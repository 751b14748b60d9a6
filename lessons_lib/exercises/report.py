"""Show a result: its words as text, and a drawing of the failing case."""

import base64
import html
import re
from typing import Any

from lessons_lib.exercises.answers import written
from lessons_lib.exercises.exercise import Exercise
from lessons_lib.exercises.grading import Result, parameter_names
from lessons_lib.explorer.guard import run_guarded
from lessons_lib.explorer.pen import Pen
from lessons_lib.explorer.render import to_png
from lessons_lib.explorer.sheet import WIDTH
from lessons_lib.explorer.theme import GREEN, GREY, RED

DRAWING_HEIGHT = 280
Bundle = tuple[dict[str, Any], dict[str, Any]]


def headline(result: Result) -> str:
    if result.passed:
        return f"✓ {result.exercise} passes."
    if result.status == "not attempted" and result.case is None:
        return f"○ {result.exercise} is not attempted yet."
    return f"✗ {result.exercise} is not there yet" + (f": {result.case.name}." if result.case else ".")


def facts(result: Result, exercise: Exercise | None) -> list[tuple[str, str]]:
    if result.case is None or exercise is None:
        return []
    names = iter(parameter_names(exercise))
    given = ", ".join(f"{next(names, 'then')} = {written(value)}" for value in result.case.arguments)
    rows = [("Given", given)]
    if result.answered:
        # A learner's list is compared as a tuple, but should read like the answer beside it.
        as_list = isinstance(result.right, list) and isinstance(result.yours, tuple)
        rows.append(("Your answer", written(list(result.yours) if as_list else result.yours)))
    rows.append(("Right answer", written(result.right)))
    return [*rows, ("It printed", result.printed.rstrip())] if result.printed.strip() else rows


def words(result: Result, exercise: Exercise | None) -> Bundle:
    rows = facts(result, exercise)
    text = "\n".join([headline(result), *(f"{name}: {value}" for name, value in rows), result.message])
    color = GREEN if result.passed else GREY if result.status == "not attempted" else RED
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
    return {"text/plain": text, "text/html": page}, {}


def drawing(result: Result, exercise: Exercise | None) -> Bundle | None:
    if result.status != "wrong" or result.case is None or exercise is None or exercise.draw is None:
        return None
    pen, draw, arguments = Pen(DRAWING_HEIGHT), exercise.draw, result.case.arguments
    # An answer such as NaN may not be drawable. What was drawn before it still helps.
    outcome = run_guarded(lambda: draw(pen, result.yours, result.right, *arguments), 3.0)
    about = f"A drawing of {result.case.name}, with your answer and the right one."
    if outcome.error is not None:
        about = f"The drawing of {result.case.name} is incomplete: {type(outcome.error).__name__}."
        pen.sheet.text(WIDTH / 2, 18, about, align=0.5, color=RED, halo=True)
    png = base64.b64encode(to_png(pen.finish(), 1.5, small=True)).decode()
    return {"text/plain": about, "image/png": png}, {"image/png": {"width": WIDTH, "alt": about}}
