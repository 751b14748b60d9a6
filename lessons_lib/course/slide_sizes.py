"""Estimate, in pixels and on the high side, how tall a cell is on a slide of 1280 x 720."""

import base64
import io
import re
from math import ceil

from nbformat import NotebookNode
from PIL import Image

ROOM = 690
WIDTH = 1080
FIGURE_WIDTH, ASIDE_WIDTH = 820, 380  # side by side
PROSE_FONT, CODE_FONT = 22, 17
EXPLORER = 560  # the tallest that one may be, with its controls
VERDICT = 70  # what `check` says above the explorer that a right answer earns
HEADINGS = {1: 2.0, 2: 1.5, 3: 1.2}  # times the size of prose
FENCE = re.compile(r"^\s*(```|~~~)")


def prose_height(markdown: str, scale: float = 1, width: float = WIDTH) -> float:
    """With everything that is folded opened."""
    font, height, in_code = PROSE_FONT * scale, 16.0, False
    for line in markdown.splitlines():
        if FENCE.match(line):
            in_code = not in_code
            height += 0.5 * font
        elif in_code:  # its letters are smaller than prose, but its lines are nearly as far apart
            height += _rows(line, 0.61 * CODE_FONT * scale) * 1.32 * font
        elif heading := re.match(r"(#+) ", line):
            size = font * HEADINGS.get(len(heading[1]), 1)
            height += _rows(line, 0.6 * size) * 1.2 * size + 0.7 * font
        elif not line.strip():
            height += 0.7 * font
        elif line.startswith("|"):
            if re.search(r"[^-|: ]", line):
                height += _rows(_visible(line), 0.58 * font) * 1.3 * font + 0.45 * font
        elif "$$" in line:
            height += 3.2 * font
        elif re.search(r"!\[|<img", line):
            height += EXPLORER
        elif line.strip() != "</details>":
            height += _rows(_visible(line), 0.55 * font, width) * 1.45 * font
    return height


def code_height(source: str, scale: float = 1) -> float:
    return 22 + len(source.splitlines()) * ceil(1.35 * CODE_FONT * scale)


def code_scale(source: str) -> float:
    """The editor does not wrap, so a long line needs smaller letters."""
    return min(1, WIDTH / (0.62 * CODE_FONT * max(map(len, source.splitlines() or [""]), default=1) + 30))


def output_height(output: NotebookNode, scale: float = 1) -> float:
    data = output.get("data", {})
    if "image/png" in data:
        details = output.metadata.get("image/png", {})
        with Image.open(io.BytesIO(base64.b64decode(data["image/png"]))) as picture:
            height = picture.height * min(details.get("width", picture.width), WIDTH) / picture.width
        return 15 + (EXPLORER if "alt" in details else float(height))
    if any(kind != "text/plain" for kind in data) or "children=" in data.get("text/plain", ""):
        return 15 + EXPLORER  # a table or a widget, whose text says little about its size
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    rows = sum(_rows(line, 0.61 * CODE_FONT * scale) for line in text.splitlines())
    return 15 + rows * ceil(1.35 * CODE_FONT * scale)


def _visible(line: str) -> str:
    return re.sub(r"\]\([^)]*\)|</?\w+>|[*`\[]", "", line)


def _rows(line: str, letter_width: float, width: float = WIDTH) -> int:
    letters = sum(2 if ord(letter) >= 0x2E80 else 1 for letter in line)  # Chinese is twice as wide
    return max(1, ceil(letters * letter_width / (width - 50)))
