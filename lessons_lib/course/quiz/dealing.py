"""Give each copy questions of its own."""

from collections.abc import Hashable, Iterator, Sequence
from importlib import import_module, resources
from itertools import islice
from random import Random

from lessons_lib.contents import ENTRIES
from lessons_lib.figures.shared.question import Question

MOST_COPIES = 500
APART = 5  # copies that are this near in the pile share neither a table nor their final answers
TOPICS = {it.stem: it for it in ENTRIES if resources.files(it.package).joinpath("questions.py").is_file()}
Copy = dict[str, Question]  # by title


def deal(stems: Sequence[str], copies: int, seed: int) -> list[Copy]:
    """Asking for more copies, or for other lessons, changes no question."""
    titles = [TOPICS[stem].title.partition(" · ")[2] for stem in stems]
    rows = zip(*(questions(stem, seed) for stem in stems), strict=True)
    return [dict(zip(titles, row, strict=True)) for row in islice(rows, copies)]


def questions(stem: str, seed: int) -> Iterator[Question]:
    """No two have the same picture or the same working. Each topic has well over MOST_COPIES of both."""
    rng, seen = Random(f"{seed} {stem}"), set[Hashable]()
    recent: list[Question] = []
    attempt = import_module(f"{TOPICS[stem].package}.questions").question
    while True:
        question = attempt(rng)
        if not question or any(it.answers == question.answers or it.table == question.table for it in recent):
            continue
        if seen.isdisjoint(marks := {question.scene, repr((question.table, question.answers))}):
            seen |= marks
            recent = [question, *recent][:APART]
            yield question
