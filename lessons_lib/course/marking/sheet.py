"""The marks as a spreadsheet, CSV or Excel, and as a summary of the class."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import xlsxwriter

from lessons_lib.course.marking.notebook_run import NOT_MARKED, Mark
from lessons_lib.course.marking.students import Student
from lessons_lib.course.printing import printable

NOT_HANDED_IN = Mark("missing", "No readable notebook of this lesson was handed in.")
NOT_YET = "Not marked yet."
# A spreadsheet reads these as a truth value or a date, though they begin with a letter.
NOT_A_WORD = re.compile(
    r"(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d[\d\W]*$", re.I
)
# Where the semicolon is the list separator, a cell begins after it, whatever the quotes say.
FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[-+=@＝＋－＠])')
MOST_LETTERS = 1000
MOST_MISTAKES = 10

Table = list[list[str | float]]


class Column(NamedTuple):
    lesson: str
    function: str
    points: float = 1


@dataclass
class Row:
    student: str
    files: list[str]
    marks: dict[tuple[str, str], Mark] = field(default_factory=dict)  # by lesson and function
    notes: list[str] = field(default_factory=list)
    done: bool = False
    id: str = ""
    is_late: bool = False
    folder: str = ""

    @classmethod
    def of(cls, student: Student) -> "Row":
        files, is_late = [it.name for it in student.notebooks], any(it.is_late for it in student.uploads)
        folder = student.place
        return cls(student.name, files, notes=student.notes, id=student.id, is_late=is_late, folder=folder)

    def mark(self, column: Column) -> Mark:
        return self.marks.get((column.lesson, column.function), NOT_HANDED_IN)


def marks_table(rows: Sequence[Row], columns: Sequence[Column]) -> Table:
    """New columns go after `notes`, so that a formula made for an earlier sheet still finds its cells."""
    names = _names(columns)
    heads = ["student", "passed", "out of", *names, *(f"{it}: diagnosis" for it in names), "notes"]
    more = [f"{name}: {what}" for what in ("points", "cases") for name in names]
    table: Table = [[*heads, "points", "points out of", *more, "files"]]
    for row in rows:
        marks = [row.mark(column) for column in columns]
        scores = [int(mark.passed) for mark in marks]
        words = ["" if mark.passed else f"{mark.status}: {mark.diagnosis}" for mark in marks]
        points = [_rounded(mark.credit * it.points) for mark, it in zip(marks, columns, strict=True)]
        shares = [_rounded(mark.share) for mark in marks]
        results = [_total(scores, marks), len(marks), *_known(scores, marks), *words, " ".join(row.notes)]
        results += [_total(points, marks), _rounded(sum(it.points for it in columns))]
        results += [*_known(points, marks), *_known(shares, marks)]
        if not row.done:  # empty, since a 0 would be a mark
            results = ["" for _ in results]
            results[len(heads) - 2] = NOT_YET
        table.append([row.student, *results, ", ".join(row.files)])
    if_known: Table = [
        ["id", *(_id(row.id) for row in rows)],
        ["late", *("yes" if row.is_late else "" for row in rows)],
        ["folder", *(row.folder for row in rows)],
    ]
    for values in if_known:
        if any(values[1:]):
            table = [[*line, value] for line, value in zip(table, values, strict=True)]
    return table


def summaries(rows: Sequence[Row], columns: Sequence[Column]) -> dict[str, Table]:
    rows = [row for row in rows if row.done]
    exercises: Table = [["exercise", "passed", "tried", "students", "mean points", "out of"]]
    mistakes: Counter[tuple[str, str]] = Counter()
    for name, column in zip(_names(columns), columns, strict=True):
        marks = [row.mark(column) for row in rows if row.mark(column).status != NOT_MARKED]
        tried = [mark for mark in marks if mark.was_tried]
        mean = _rounded(column.points * sum(mark.credit for mark in marks) / max(1, len(marks)))
        exercises.append([name, sum(it.passed for it in marks), len(tried), len(marks), mean, column.points])
        mistakes.update((name, mark.mistake or mark.diagnosis) for mark in tried if not mark.passed)
    commonest: Table = [[count, *what] for what, count in mistakes.most_common(MOST_MISTAKES)]
    return {"By exercise": exercises, "Commonest mistakes": [["students", "exercise", "mistake"], *commonest]}


def as_csv(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([as_text(it) if isinstance(it, str) else it for it in row] for row in table)
    return text.getvalue().encode("utf-8-sig")  # with a byte order mark, Excel reads names in any script


def as_text(words: str) -> str:
    """An apostrophe keeps =1+1 from being a formula, 007 from being 7, and March 1 from being a date."""
    words = FORMULA_AFTER_SEMICOLON.sub(";'", _shortened(words))
    return f"'{words}" if words and (not words[0].isalpha() or NOT_A_WORD.match(words)) else words


def as_xlsx(tables: dict[str, Table]) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        for name, table in tables.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            sheet.set_row(0, None, book.add_format({"bold": True}))
            for top, row in enumerate(table):
                for left, value in enumerate(row):
                    if not isinstance(value, str):
                        sheet.write_number(top, left, value)
                    elif value:
                        sheet.write_string(top, left, _shortened(value))
            sheet.autofit(400)
    return content.getvalue()


def _known(values: Sequence[float], marks: Sequence[Mark]) -> list[str | float]:
    return ["" if mark.status == NOT_MARKED else value for value, mark in zip(values, marks, strict=True)]


def _total(values: Sequence[float], marks: Sequence[Mark]) -> str | float:
    return "" if "" in _known(values, marks) else _rounded(sum(values))


def _id(id: str) -> str | float:
    """A number where a spreadsheet would keep it whole, so that it matches the id in a gradebook."""
    return int(id) if re.fullmatch("[1-9][0-9]{0,10}", id) else id


def _names(columns: Sequence[Column]) -> list[str]:
    count = Counter(column.function for column in columns)
    return [it.function if count[it.function] == 1 else f"{it.function} ({it.lesson})" for it in columns]


def _shortened(words: str) -> str:
    words = printable(words)
    return words if len(words) <= MOST_LETTERS else f"{words[:MOST_LETTERS]} ..."


def _rounded(number: float) -> float:
    """A whole number has no point, which a spreadsheet with decimal commas would misread."""
    return int(number) if number == int(number) else round(number, 2)
