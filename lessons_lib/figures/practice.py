"""The "Check yourself" figure: a lesson's quiz question, with a worked answer and another on request."""

import re
from collections.abc import Iterable
from fractions import Fraction
from importlib import import_module
from itertools import repeat
from random import Random
from typing import Any

from lessons_lib.contents import LESSONS
from lessons_lib.explorer import Explorer, Pen
from lessons_lib.explorer.explorer import Action
from lessons_lib.figures.shared.question import Question
from lessons_lib.figures.shared.words import count

NUMBER = r"[-+]?(?:\d+/[1-9]\d*|\d*\.?\d+)"
CLOSE = 0.0051  # two decimals
ORDINALS = "first", "second", "third", "fourth"
SAYS = {
    "right": "✓ That is right.",
    "wrong": "✗ Not yet. Try again, or look at the worked answer.",
    "shown": "Read it through, and then try another.",
}


class Practice(Explorer):
    """Made by `check_yourself`."""

    def __init__(self, lesson: str, seed: int) -> None:
        self.lesson, self.number = lesson, 0
        self._make = import_module(f"{LESSONS[lesson].package}.questions").question
        self._ask(Random(seed))
        self.row = _Answering(self)
        super().__init__(self._draw_question, {}, {}, 280, 3.0)

    @property
    def is_solved(self) -> bool:
        return self.state in ("right", "shown")

    @property
    def right_answer(self) -> str:
        return list(self.question.answers.values())[-1]

    def answer(self, text: str) -> None:
        """An answer that cannot be read is not counted as a try."""
        if self.is_solved:
            return
        right = _numbers_in(self.right_answer)
        if self.question.options:
            self._end_try("right" if text == self.right_answer else "wrong")
        elif len(yours := _numbers_in(text, len(right))) == len(right):
            is_right = all(_agreeing(yours, right))
            self._end_try("right" if is_right else "wrong", "" if is_right else _near_miss(yours, right))
        else:
            self.words = (
                f"Type {count(len(right), 'number')}{', with commas between them' * (len(right) > 1)}."
            )
            self._redraw()

    def show_answer(self) -> None:
        if not self.is_solved:
            self._end_try("shown")

    def another(self) -> None:
        self._ask(Random())
        self._redraw()

    def reset(self) -> None:
        self.state = self.words = ""
        self._redraw()

    def _ask(self, rng: Random) -> None:
        self.question: Question = next(filter(None, map(self._make, repeat(rng))))
        self.number += 1
        self.state = self.words = self.first_try = ""

    def _end_try(self, state: str, words: str = "") -> None:
        self.state, self.words, self.first_try = state, words or SAYS[state], self.first_try or state
        self._redraw()

    def _draw_question(self, pen: Pen) -> None:
        self.question.draw_given(pen)
        if self.is_solved:
            self.question.draw_answer(pen)
        asked = list(self.question.answers)[-1]
        request = asked if asked.endswith("?") else f"Give {asked[0].lower()}{asked[1:]}."
        pen.caption(f"{self.question.task} {request}")


class _Answering:
    """Its row, which browser/answering.js builds."""

    def __init__(self, practice: Practice) -> None:
        self.practice = practice

    def describe(self) -> dict[str, Any]:
        it, question = self.practice, self.practice.question
        answers = [
            f"{asked.rstrip('.')}{':' * (asked[-1] != '?')} {text}"
            for asked, text in question.answers.items()
        ]
        rows = [list(row) for row in (question.table.headings, *question.table.rows) if any(row[1:])]
        worked = {"answer": answers[-1], "steps": list(question.steps), "table": rows, "others": answers[:-1]}
        return {
            "kind": "answering",
            "lesson": it.lesson,
            "number": it.number,
            "options": list(question.options),
            "state": it.state,
            "first_try": it.first_try,
            "words": it.words,
            "worked": worked if it.is_solved else None,
        }

    def act(self, action: Action) -> None:
        if action["name"] == "answer":
            self.practice.answer(action["text"])
        elif action["name"] == "show":
            self.practice.show_answer()
        else:
            self.practice.another()


def check_yourself(lesson: str, seed: int = 0) -> Practice:
    """A question on a lesson, such as "04_slabs". `seed` chooses the first one, and the others are random."""
    if lesson not in LESSONS or not LESSONS[lesson].has_questions:
        raise ValueError(
            f"There are no questions for {lesson!r}. Give a lesson's file name, such as '04_slabs'"
        )
    return Practice(lesson, seed)


def _agreeing(yours: Iterable[float], right: Iterable[float]) -> list[bool]:
    return [abs(a - b) <= CLOSE for a, b in zip(yours, right, strict=True)]


def _near_miss(yours: list[float], right: list[float]) -> str:
    """What is already right in a wrong answer, or nothing."""
    if all(_agreeing(sorted(yours), sorted(right))):
        return "✗ Not yet. Those are the right numbers, in the wrong order."
    if all(_agreeing(map(abs, yours), map(abs, right))):
        return "✗ Not yet. Only a sign is wrong."
    if len(wrong := [n for n, agrees in enumerate(_agreeing(yours, right)) if not agrees]) == 1 < len(right):
        return f"✗ Not yet. Only your {ORDINALS[wrong[0]]} number is wrong."
    return ""


def _numbers_in(text: str, wanted: int = 0) -> list[float]:
    """As people type them: with any minus sign, as fractions or percentages, or with a decimal comma."""
    text = re.sub("[−–]", "-", text[:200])
    text = re.sub(r"(?<=\d),(?=\d)", ".", text) if wanted == 1 else text
    found = re.findall(f"({NUMBER}) ?(%?)", re.sub(r"(?<=[-/]) +| +(?=/)", "", text))
    return [float(Fraction(it)) / (100 if percent else 1) for it, percent in found]
