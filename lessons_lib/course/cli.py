"""Read the command line of `lessons`, and hand over to the module that does the job."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from lessons_lib.course.errors import CourseError
from lessons_lib.course.launch import open_course
from lessons_lib.course.refresh import refresh_all

INTERRUPTED = 130  # what a shell reports for Ctrl+C


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lessons", description="Sweep and Search. With no command, opens the course."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    commands.add_parser(
        "open",
        help="open the first lesson in JupyterLab",
        description="Open the first lesson in JupyterLab. `jupyter lab --help` lists the arguments.",
        usage="lessons open [JupyterLab arguments]",
        allow_abbrev=False,
    )
    refresh = commands.add_parser(
        "refresh",
        help="run notebooks and save their pictures",
        description="Run each notebook in a fresh kernel and save it, so that it reads well unrun.",
    )
    refresh.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: the whole course"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "open")
    parser = make_parser()
    options, others = parser.parse_known_args(words)
    if others and options.command != "open":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if options.command == "open":
            open_course(others)
        else:
            refresh_all(options.notebooks)
    except CourseError as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nlessons: interrupted", file=sys.stderr)
        return INTERRUPTED
    return 0
