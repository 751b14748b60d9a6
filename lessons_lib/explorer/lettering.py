"""Text as outlines. Each character is shaped once, so a label that changes every frame costs little."""

import warnings
from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

# DejaVu ships with matplotlib. The others lend it Chinese characters, where they are installed.
FAMILIES = ("DejaVu Sans", "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "WenQuanYi Zen Hei")
MIDDLE = 0.36  # how far a digit's middle is above the baseline, in text sizes


@cache
def _font(bold: bool) -> FontProperties:
    installed = {font.name for font in fontManager.ttflist}
    families = [family for family in FAMILIES if family in installed]
    return FontProperties(families, weight="bold" if bold else "normal", size=text_to_path.FONT_SCALE)


@cache
def _glyph(character: str, bold: bool) -> tuple[Path, float]:
    """A character of size 1 with y down, and how far it moves the next one along."""

    def width(text: str) -> float:
        return text_to_path.get_text_width_height_descent(text, _font(bold), ismath=False)[0]

    with warnings.catch_warnings(action="ignore"):  # a missing character shows as a box, which says enough
        vertices, codes = text_to_path.get_text_path(_font(bold), character, ismath=False)
        advance = width(f"|{character}|") - width("||")
    points = np.reshape(vertices, (-1, 2)) * (1, -1) / text_to_path.FONT_SCALE
    return Path(points, np.asarray(codes, dtype=Path.code_type)), advance / text_to_path.FONT_SCALE


@lru_cache(maxsize=4096)
def shaped(text: str, bold: bool = False) -> tuple[Path, float]:
    """One line of size 1, starting at x = 0 and centred on y = 0, and its width."""
    vertices, codes, x = [np.empty((0, 2))], [np.empty(0, dtype=Path.code_type)], 0.0
    for character in text:
        glyph, advance = _glyph(character if character.isprintable() else " ", bold)
        vertices.append(np.add(glyph.vertices, (x, MIDDLE)))
        codes.append(np.asarray(glyph.codes))
        x += advance
    return Path(np.concatenate(vertices), np.concatenate(codes)), x


def text_width(text: str, size: float, bold: bool = False) -> float:
    return shaped(text, bold)[1] * size


def wrapped(text: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in paragraph.split():
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and text_width(longer, size) > width:
                lines.append(word)
            else:
                lines[-1] = longer
    return lines
