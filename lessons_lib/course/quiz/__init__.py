"""`lessons quiz`: sheets of questions to trace by hand, different for each student, and their key."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from lessons_lib.course.errors import CourseError
from lessons_lib.course.notebook_files import chosen_notebooks
from lessons_lib.course.quiz.dealing import MOST_COPIES, TOPICS, deal
from lessons_lib.course.quiz.pages import key_page, sheets_page
from lessons_lib.figures.shared.words import count
from lessons_lib.files import write_whole


def write_quiz(
    folder: Path, notebooks: Sequence[str], copies: int, seed: int | None = None, *, overwrite: bool = False
) -> None:
    if not 1 <= copies <= MOST_COPIES:
        raise CourseError(f"--copies must be from 1 to {MOST_COPIES}, not {copies}")
    stems = _stems_with_questions(notebooks)
    sheets, key = folder / "sheets.html", folder / "key.html"
    for path in sheets, key:
        if path.exists() and not overwrite:
            raise CourseError(f"{path} exists already: choose another folder, or add --overwrite")
    folder.mkdir(parents=True, exist_ok=True)
    # Students have this command too, so a seed that they could guess would give them the key.
    seed = secrets.randbelow(10**9) if seed is None else seed
    print(
        f"Drawing {count(copies, 'copy', 'copies')} of {count(len(stems), 'question')}, with --seed {seed}",
        flush=True,
    )
    if not notebooks:
        print(
            f"That is {(len(stems) + 1) // 2} pages a copy. For fewer, name lessons: lessons quiz DIR 4 5 6"
        )
    quiz = deal(stems, copies, seed)
    for path, page in [(key, key_page(quiz, seed)), (sheets, sheets_page(quiz))]:
        write_whole(path, page.encode(), overwrite=overwrite)
    print(f"Open {sheets} in a browser, and print it. The answers are in {key}: keep that to yourself.")


def _stems_with_questions(notebooks: Sequence[str]) -> list[str]:
    asked = [path.stem for path in chosen_notebooks(notebooks)] if notebooks else list(TOPICS)
    if without := [stem for stem in asked if stem not in TOPICS]:
        news = (
            f"no questions for {', '.join(without)}. Lessons {min(TOPICS)[:2]} to {max(TOPICS)[:2]} have them"
        )
        if without == asked:
            raise CourseError(f"there are {news}")
        print(f"There are {news}")
    return [stem for stem in asked if stem in TOPICS]
