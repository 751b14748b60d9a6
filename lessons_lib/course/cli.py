"""Read the command line of `lessons`, and hand over to the module that does the job."""

import argparse
import io
import math
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lessons_lib.course.errors import CourseError

INTERRUPTED = 130  # what a shell reports for Ctrl+C
OPEN_JUPYTERLAB = ("open", "slides")
TAKE_NOTEBOOKS = ("copy", "export", "site")
A_NOTEBOOK = "a file, or a lesson's number or name, such as 4 or slabs"
NOTEBOOKS = f"{A_NOTEBOOK}; or a folder of notebooks. Default: all"

ABOUT = """\
Sweep and Search, a course on 2D collision detection and pathfinding in Jupyter notebooks.
With no command, opens the course. `lessons COMMAND --help` says more about each."""
EXAMPLES = """\
examples:
  lessons                          start learning
  lessons copy week1 1 2 --handout lessons 01 and 02, without solutions
  lessons site site --serve        the course in a browser, with no Jupyter
  lessons slides 4                 present lesson 04
  lessons mark handed-in           write handed-in/marks.csv
  lessons doctor                   when a figure does not show"""
OPEN = """\
Open the first lesson in JupyterLab. In a checkout, that is the checkout's own notebook.
An installed course is copied to ~/sweep-and-search the first time, and your work stays there.
Other arguments go to JupyterLab: `jupyter lab --help` lists them."""
COPY = """\
Copy notebooks and data to DIR. A file that is there already is never overwritten,
so copying again only adds what is missing."""
MARK = """\
Run each notebook in DIR in a kernel and scratch folder of its own, and write a sheet
of student by exercise, with points and the diagnosis of each miss. Saved outputs are
not believed. Each notebook, folder or zip file in DIR is one student. If a folder
could hold several, the command stops and asks for --depth. DIR may also be a download
from Canvas, Moodle or Blackboard, zipped or not.

THIS RUNS YOUR STUDENTS' CODE WITH YOUR RIGHTS. It is not a sandbox: their code can
read, change or send any file that you can, and could forge its marks. Use an account
or a virtual machine that holds nothing of value.

The course's solutions are public, and are installed with it. An answer that calls one
is refused, but one that is retyped passes: a pass does not show who wrote it."""
SLIDES = """\
Cut a lesson into slides, write them to slides/ beside it, and open them
in JupyterLab, where jupyterlab-deck presents them with live figures.
Other arguments go to JupyterLab."""
EXPORT = """\
Write a book of HTML pages to DIR, from the notebooks as they were saved.
It opens from disk with no network. Start at DIR/index.html."""
SITE = """\
Build a static web site in DIR, on which each notebook is a page with live figures,
editable code and working checks. Python runs in the reader's browser, so any plain
web server can host it. Building needs Node.js, and the network the first time."""
PROGRESS = """\
Show a grid of students and exercises, and the cases that most are stuck on, from the
results that are saved in the notebooks in DIR. It runs no code, so it is quick, and
it verifies nothing: `lessons mark` does that."""
QUIZ = """\
Write DIR/sheets.html, with questions to trace by hand, and DIR/key.html, with the
worked answers. Every copy has its own numbers and pictures. Print them from a browser.
Lessons 1 to 23 have a question each, and two questions fill a page."""
REFRESH = "Run each notebook in a fresh kernel and save it, so that it reads well unrun."
STUB = """\
Record an exercise's cell, as it is saved now, in that cell's metadata. A handout
then has this stub, whatever is typed over it. A cell that passes its check is refused."""
DOCTOR = "Look for the usual causes of a missing figure, and say how to fix each. Changes nothing."


def make_parser() -> argparse.ArgumentParser:
    plain = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser("lessons", description=ABOUT, epilog=EXAMPLES, formatter_class=plain)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, description: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=description, formatter_class=plain, allow_abbrev=False
        )

    opening = command("open", "open the first lesson in JupyterLab", OPEN)
    opening.add_argument(
        "--folder", type=_path, metavar="DIR", help="work in DIR; if it has no notebooks, it gets a copy"
    )
    for maker in (
        command("copy", "give a learner notebooks of their own", COPY),
        command("export", "make a book of static HTML", EXPORT),
        site := command("site", "make a web site with live figures", SITE),
    ):
        maker.add_argument("folder", type=_path, metavar="DIR")
        maker.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help=NOTEBOOKS)
        maker.add_argument("--handout", action="store_true", help="leave out solutions, attempts and notes")
    site.add_argument("--url", default="", help="where the site will be, so that links to it get a picture")
    site.add_argument("--serve", action="store_true", help="then open it, on this computer alone")
    slides = command("slides", "present a lesson, with live figures", SLIDES)
    slides.add_argument("notebook", metavar="NOTEBOOK", help=A_NOTEBOOK)
    slides.add_argument("--no-open", action="store_true", help="only write the slides")
    slides.add_argument("--overwrite", action="store_true", help="replace slides that you have edited")
    mark = command("mark", "mark handed-in notebooks, by running them", MARK)
    mark.add_argument("folder", type=_path, metavar="DIR")
    mark.add_argument(
        "--lesson",
        action="append",
        default=[],
        metavar="NOTEBOOK",
        help=f"a lesson that was set: {A_NOTEBOOK}. May be repeated; default: whichever were handed in",
    )
    mark.add_argument("--out", type=_path, metavar="FILE", help=".csv or .xlsx; default: DIR/marks.csv")
    mark.add_argument("--overwrite", action="store_true", help="replace that file if it exists")
    mark.add_argument(
        "--seconds", type=_seconds, default=120, help="for a notebook; a cell gets a quarter (default: 120)"
    )
    mark.add_argument(
        "--points",
        action="append",
        type=_points,
        default=[],
        metavar="NAME=N",
        help="what an exercise is worth. May be repeated; default: 1, or its Exercise's points",
    )
    mark.add_argument("--jobs", type=_count, metavar="N", help="notebooks at once; default: one a core")
    progress = command("progress", "see how far a class has come", PROGRESS)
    progress.add_argument("folder", type=_path, metavar="DIR")
    for reader in mark, progress:
        reader.add_argument(
            "--depth",
            type=_count,
            metavar="N",
            help="where the students are: 1 for DIR/NAME, 2 for DIR/GROUP/NAME. Default: 1, if clear",
        )
    quiz = command("quiz", "make printable questions, different for each student", QUIZ)
    quiz.add_argument("folder", type=_path, metavar="DIR")
    quiz.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help=f"{A_NOTEBOOK}. Default: all 23")
    quiz.add_argument("--copies", type=int, default=1, metavar="N", help="up to 500 (default: 1)")
    quiz.add_argument("--seed", type=int, help="make the same quiz again; default: a new one each time")
    quiz.add_argument("--overwrite", action="store_true", help="replace the sheets and their key")
    refresh = command("refresh", "run notebooks and save their pictures", REFRESH)
    refresh.add_argument("notebooks", nargs="*", metavar="NOTEBOOK", help=NOTEBOOKS)
    stub = command("stub", "record what students get in an exercise's cell", STUB)
    stub.add_argument("notebook", metavar="NOTEBOOK", help=A_NOTEBOOK)
    stub.add_argument(
        "cells", nargs="+", metavar="EXERCISE", help="its function's name, or its cell's number"
    )
    command("doctor", "find out why a figure does not show", DOCTOR)
    return parser


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111 (pathlib's raises on a name such as ~draft)


def _seconds(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < math.inf:
            return float(word)
    raise argparse.ArgumentTypeError(f"{word!r} is not a number of seconds above 0")


def _count(word: str) -> int:
    if word.isdecimal() and int(word) > 0:
        return int(word)
    raise argparse.ArgumentTypeError(f"{word!r} is not a whole number above 0")


def _points(word: str) -> tuple[str, float]:
    name, _, points = word.partition("=")
    with suppress(ValueError):
        if 0 <= float(points) < math.inf:
            return name, float(points)
    raise argparse.ArgumentTypeError(f"{word!r} is not an exercise and its points, such as step_length=2")


def run(options: argparse.Namespace, others: list[str]) -> None:
    """Each command imports only its own module, so that help and the doctor work in a broken install."""
    if options.command in (*TAKE_NOTEBOOKS, "refresh"):
        from lessons_lib.course.launch import note_own_lessons

        note_own_lessons(options.notebooks, getattr(options, "folder", None))
    if options.command in ("export", "site") and not options.handout:
        print("These pages will hold every solution and teacher's note. For students, add --handout.")
    match options.command:
        case "open":
            from lessons_lib.course.launch import open_course

            open_course(others, options.folder)
        case "slides":
            from lessons_lib.course.launch import open_slides

            open_slides(options.notebook, others, overwrite=options.overwrite, launch=not options.no_open)
        case "copy":
            from lessons_lib.course.copying import copy_course

            copy_course(options.folder, options.notebooks, handout=options.handout)
        case "export":
            from lessons_lib.course.book import export_book

            export_book(options.folder, options.notebooks, handout=options.handout)
        case "site":
            from lessons_lib.course.site import build_site
            from lessons_lib.course.site.serving import serve_site

            build_site(options.folder, options.notebooks, handout=options.handout, url=options.url)
            if options.serve:
                serve_site(options.folder)
        case "mark":
            from lessons_lib.course.marking.command import Options, mark_folder

            how = Options(
                lessons=options.lesson,
                seconds=options.seconds,
                points=dict(options.points),
                jobs=options.jobs,
                depth=options.depth,
                overwrite=options.overwrite,
            )
            mark_folder(options.folder, options.out, how)
        case "progress":
            from lessons_lib.course.class_progress import show_class_progress

            show_class_progress(options.folder, options.depth)
        case "quiz":
            from lessons_lib.course.quiz import write_quiz

            write_quiz(
                options.folder, options.notebooks, options.copies, options.seed, overwrite=options.overwrite
            )
        case "refresh":
            from lessons_lib.course.refresh import refresh_all

            refresh_all(options.notebooks)
        case "stub":
            from lessons_lib.course.recording import record_stubs

            record_stubs(options.notebook, options.cells)
        case "doctor":
            from lessons_lib.course.doctor import examine

            examine()


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "open")
    parser = make_parser()
    options, others = parser.parse_known_args(words)
    if options.command in (*TAKE_NOTEBOOKS, "quiz"):  # argparse stops collecting notebooks at an option
        options.notebooks += [word for word in others if not word.startswith("-")]
        others = [word for word in others if word.startswith("-")]
    if others and options.command not in OPEN_JUPYTERLAB:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a student's name may not be in the console's code page
    try:
        run(options, others)
    except (CourseError, OSError) as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f"lessons: {error}. Install the course again, or try `lessons doctor`", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nlessons: interrupted", file=sys.stderr)
        return INTERRUPTED
    return 0
