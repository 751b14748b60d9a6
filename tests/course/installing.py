"""Install the course as a user does, away from the checkout."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
LITTER = shutil.ignore_patterns("__pycache__", ".*", "slides")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_source(folder):
    for name in "lessons_lib", "notebooks", "data", "jupyter":
        shutil.copytree(ROOT / name, folder / name, ignore=LITTER)
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(ROOT / name, folder)
    return folder


def install(programs, *words):
    run(
        programs / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "-c",
        ROOT / "constraints.txt",
        *words,
    )
