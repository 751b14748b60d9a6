"""Mark a lesson's page for the stage: which figure each passage is about, and which words are buttons."""

import ast
import re
from collections.abc import Iterator, Sequence

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from lessons_lib.course.folding import only_sets_up
from lessons_lib.course.notebook_files import names_made, syntax_tree, tags
from lessons_lib.course.pairing import Block, names_on, pair

HEADINGS = ("h1", "h2", "h3")
MEASURING = "Measure it"  # the section whose results matter more than its code
PREDICTION = "Predict"
SLOW = "slow"  # the tag of a cell that keeps its saved result until the reader asks


def stage(page: BeautifulSoup, cells: Sequence[NotebookNode], *, is_project: bool) -> None:
    """`cells` are the page's code cells, in order, each with the id that the page knows it by."""
    elements = page.select(".cell")
    for element, cell in zip(elements, cells, strict=True):
        element["id"], element["data-id"] = f"cell-{cell.id}", cell.id
        if "exercise" in tags(cell):
            element["data-exercise"] = ""
        elif _is_background(element, cell, is_first=cell is cells[0]):
            element["data-folded"] = ""
    _mark_what_can_wait(elements, cells)
    if is_project:
        _keep_one_game(elements, cells)
    _mark_predictions(page)
    _pair_words(page)
    for code in page.select(".highlight pre, .prose pre"):
        _hang_lines(code)


def _is_background(element: Tag, cell: NotebookNode, *, is_first: bool) -> bool:
    heading = element.find_previous("h2")
    is_measuring = bool(heading and heading.get_text().startswith(MEASURING))
    has_figure = bool(element.select_one("[data-outline]"))
    return is_measuring or only_sets_up(cell, has_figure=has_figure, is_first=is_first)


def _mark_what_can_wait(elements: Sequence[Tag], cells: Sequence[NotebookNode]) -> None:
    """A cell that only shows a figure can run after those below it, if they give its names no new meaning."""
    trees = [syntax_tree(cell.source) for cell in cells]
    for place, (element, cell, tree) in enumerate(zip(elements, cells, trees, strict=True)):
        if SLOW in tags(cell):
            element["data-slow"] = ""
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        made_below = {name for below in trees[place + 1 :] for name in names_made(below)}
        is_one_value = [type(it) for it in tree.body] == [ast.Expr]
        if is_one_value and element.select_one("[data-outline]") and not used & made_below:
            element["data-only-shows"] = ""


def _keep_one_game(elements: Sequence[Tag], cells: Sequence[NotebookNode]) -> None:
    """Python shows a project's game once on a page, so the saved copies of it go too."""
    calls = set()
    for element, cell in zip(elements, cells, strict=True):
        call, figures = cell.source.strip().rpartition("\n")[2], element.select("[data-outline]")
        if figures and call.endswith(".game()"):
            if call in calls:
                figures[-1].decompose()
            calls.add(call)


def _mark_predictions(page: BeautifulSoup) -> None:
    """A question, a list of answers, what to press, and a fold that begins with the right answer in bold."""
    for word in page.select(".prose > p > strong:first-child"):
        question = word.parent
        if not question or not word.get_text().startswith(PREDICTION):
            continue
        answers, fold = question.find_next_sibling(), question.find_next_sibling("details")
        right = fold and fold.select_one("p > strong")
        if not (answers and answers.name == "ul" and fold and right):
            continue
        if found := [it for it in answers.select("li") if _plain(it) == _plain(right)]:
            answers["data-prediction"], found[0]["data-right"] = _plain(question), ""


def _plain(element: Tag) -> str:
    return " ".join(element.get_text().split()).rstrip(".")


def _pair_words(page: BeautifulSoup) -> None:
    parts = list(_parts(page))
    for place, (part, pairing) in enumerate(zip(parts, pair([_block(it) for it in parts]), strict=True)):
        if pairing.figure is not None:
            part["data-stage"] = parts[pairing.figure]["data-id"]
            if not pairing.is_in_section and pairing.figure < place:
                part["data-apart"] = ""
        for word in _italics(part):
            if (figure := pairing.names.get(_plain(word))) is not None:
                word.name = "button"
                word.attrs = {"class": "phrase", "data-stage": parts[figure]["data-id"]}


def _parts(page: BeautifulSoup) -> Iterator[Tag]:
    for element in page.select(".prose > *, .cell"):
        if not element.find_parent(class_="cell"):
            yield from element.find_all("li", recursive=False) or [element]


def _block(part: Tag) -> Block:
    """An exercise counts as a figure, since `check` may draw one there."""
    if not part.has_attr("data-id"):
        return Block(part.name in HEADINGS, [_plain(word) for word in _italics(part)])
    outlines = [str(it["data-outline"]) for it in part.select("[data-outline]")]
    is_figure = (outlines or part.has_attr("data-exercise")) and not part.find_parent("details")
    return Block(controls=frozenset().union(*map(names_on, outlines)) if is_figure else None)


def _italics(part: Tag) -> list[Tag]:
    """Not those that are inside something else that can be pressed."""
    if part.has_attr("data-id"):
        return []
    return [it for it in part.select("em") if not it.css.closest("a, summary, [data-prediction]")]


def _hang_lines(code: Tag) -> None:
    """Each line says how far it is indented, so that the rest of a wrapped line can hang under it."""
    markup = code.decode_contents().rstrip("\n")
    markup = re.sub(r"^<code[^>]*>|\n?</code>$", "", markup)
    lines = []
    for line in markup.split("\n"):
        text = re.sub("<[^>]*>", "", line)
        indent = len(text) - len(text.lstrip(" "))
        lines.append(f'<span class="line" style="--indent: {indent}">{line}\n</span>')
    code.clear()
    code.extend(list(BeautifulSoup(f"<pre>{''.join(lines)}</pre>", "html.parser").select("pre > .line")))
