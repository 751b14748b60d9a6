"""What the Review page needs of a lesson: its predictions, so that a missed one can be asked again."""

from collections.abc import Iterator

from bs4 import BeautifulSoup


def predictions_in(body: str) -> Iterator[str]:
    """The HTML of each one's question, answers and fold. What to press is left out, with the figure."""
    for answers in BeautifulSoup(body, "html.parser").select("[data-prediction]"):
        parts = [answers.find_previous_sibling(), answers, answers.find_next_sibling("details")]
        for part in filter(None, parts):
            for button in part.select("button"):
                button.name, button.attrs = "em" if "phrase" in button["class"] else "span", {}
        yield "".join(map(str, parts))
