"""The sheets and the key, each as one HTML file that prints on A4 or Letter and needs no other file."""

import base64
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from lessons_lib.course.quiz.dealing import Copy
from lessons_lib.explorer import Pen
from lessons_lib.explorer.render import to_png
from lessons_lib.figures.shared.question import NOT_ASKED, Question, Table

PICTURE_WIDTH, PICTURE_HEIGHT = 400, 290
LONG_TABLE = 9  # rows on a sheet, for a table of numbered steps, so that its length says nothing
RULES = "y runs down. A box is Box(left, top, right, bottom). Touching is not overlapping. Show your working."


def sheets_page(quiz: Sequence[Copy]) -> str:
    name = '<p class="name">Name <span class="blank"></span></p>'
    return _page("Quiz", quiz, f"{name}</header><p>{RULES}</p>", solved=False)


def key_page(quiz: Sequence[Copy], seed: int) -> str:
    return _page("Answer key", quiz, f"<p>Seed {seed}</p></header>", solved=True)


def picture(question: Question, *, solved: bool) -> bytes:
    pen = Pen(PICTURE_HEIGHT, PICTURE_WIDTH)
    question.draw_given(pen)
    if solved:
        question.draw_answer(pen)
    return to_png(pen.finish(), scale=2)


def _page(title: str, quiz: Sequence[Copy], head: str, *, solved: bool) -> str:
    parts = [
        f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f"<style>{Path(__file__).with_name('print.css').read_text(encoding='utf-8')}</style>",
        f'<body class="{"key" if solved else "sheets"}">',
    ]
    for copy_number, copy in enumerate(quiz, 1):
        parts.append(f"<article><header><h1>{title}, copy {copy_number}</h1>{head}")
        for number, (topic, question) in enumerate(copy.items(), 1):
            heading = f"<h2>{number}. {escape(topic)} <small>Copy {copy_number}</small></h2>"
            parts.append(f"<section>{heading}{_question(question, topic, solved)}</section>")
        parts.append("</article>")
    return "\n".join([*parts, "</body></html>\n"])


def _question(question: Question, topic: str, solved: bool) -> str:
    png = base64.b64encode(picture(question, solved=solved)).decode()
    answers = "".join(
        f'<li>{_text(asked)} <span class="blank">{_text(answer) * solved}</span></li>'
        for asked, answer in question.answers.items()
    )
    options = f'<ul class="options">{_each("li", question.options)}</ul>' * (not solved)
    steps = f'<ul class="steps">{_each("li", question.steps)}</ul>' * solved
    return (
        f'<div class="given"><div><p>{_text(question.task)}</p>{steps}</div>'
        f'<img alt="{escape(topic)}: the scene of this question" src="data:image/png;base64,{png}"></div>'
        f'{_table(question.table, solved)}<ol type="a">{answers}</ol>{options}'
    )


def _table(table: Table, solved: bool) -> str:
    rows, kind = "", "long" if len(table.rows) > 5 else "short"
    spare = range(len(table.rows) + 1, LONG_TABLE + 1) if kind == "long" and not solved else ()
    for given, *answers in [*table.rows, *([str(number), *table.headings[1:]] for number in spare)]:
        cells = (answer if solved or answer == NOT_ASKED else "" for answer in answers)
        rows += f"<tr>{_each('th', [given])}{_each('td', cells)}</tr>"
    head = _each("th", table.headings)
    note = "<p>You may not need every row.</p>" * (kind == "long" and not solved)
    return f'<table class="{kind}"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>{note}'


def _each(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{_text(text)}</{tag}>" for text in texts)


def _text(text: str) -> str:
    """A pair or a box stays on one line."""
    return re.sub(r"(Box)?\([−\d., ]+\)", r'<span class="whole">\g<0></span>', escape(text))
