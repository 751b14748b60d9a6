"""`python -m lessons_lib.course` is the `lessons` command."""

import sys

from lessons_lib.course.cli import main

if __name__ == "__main__":
    sys.exit(main())
