import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# class-server.md shows JupyterHub's settings, and the other two have tests of their own.
WITH_EXAMPLES = [
    page
    for page in PAGES
    if "```python" in page.read_text(encoding="utf-8")
    and page.stem not in ("class-server", "your-own-lesson", "in-your-own-game")
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_their_comments_say(page, tmp_path):
    program = "".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S))
    # A process of its own, since start_with_map would reach the next test's figure.
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    if promised := re.findall(r"print\(.*  # (.*)", program):
        assert ran.stdout.splitlines() == promised


def test_every_notebook_and_page_is_listed():
    files = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("docs/*.md")]
    assert [file.name for file in files if f"({file.relative_to(ROOT).as_posix()})" not in README] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("column", [0, 1])
def test_a_term_takes_each_lesson_after_those_that_it_needs(column):
    text = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    weeks = re.findall(r"^\| \d+ \| (.*) \| (.*) \|$", text.partition("## Projects")[0], re.M)
    order = [lesson for week in weeks for lesson in re.findall(r"\d\d", week[column])]
    needs = dict(re.findall(r"\| (\d\d) [^|]+ \| (\d\d[^|]*)", text.partition("## Prerequisites")[2]))
    assert len(weeks) == 12 and len(needs) == 23 and (column == 0 or {"20", "21", "22"} <= {*order})
    for place, lesson in enumerate(order[1:], 1):
        assert set(re.findall(r"\d\d", needs[lesson])) <= set(order[:place]), lesson
