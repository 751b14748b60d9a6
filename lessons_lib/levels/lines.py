"""Text or bytes as numbered lines, whatever the encoding and line ends, and within the size limits."""

import json
import re
import reprlib
from os import PathLike
from pathlib import Path
from typing import NamedTuple

Text = str | bytes | bytearray | memoryview

MAX_SIDE = 4096
MAX_LINES = 3 * MAX_SIDE  # room for a title, and for a blank line after every row
MAX_LINE_LENGTH = 8 * MAX_SIDE  # room for quotes and a separator with every tile
MAX_BYTES = 80_000_000  # the largest grid fits, with commas and in UTF-16
SEPARATORS = ",;\t"
LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
BLANK = re.compile(r'\s*(```\w*|"")\s*')  # a fence copied from Markdown; how CSV may write a blank line
LIMIT = f"the limit is {MAX_SIDE} x {MAX_SIDE} tiles"


class Line(NamedTuple):
    source: str
    number: int
    text: str

    def error(self, cause: str, column: int | None = None) -> ValueError:
        place = f"line {self.number}" if column is None else f"line {self.number}, column {column}"
        return ValueError(f"{self.source}, {place}: {cause}")


def text_lines(text: Text, source: str, most: int = MAX_LINES) -> list[Line]:
    """`source` is what errors call the text, such as the name of an uploaded file."""
    lines: list[Line] = []
    for number, part in enumerate(LINE_END.split(decoded(text, source).rstrip("\r\n"), maxsplit=most), 1):
        part = part.lstrip("\ufeff")
        line = Line(source, number, "" if BLANK.fullmatch(part) else part)
        if number > most:
            raise line.error(f"too many lines: a file may have {most:,}, and {LIMIT}")
        if "\0" in part:
            raise line.error("this is not a text file: save it as plain text or CSV")
        width = max(map(part.count, SEPARATORS)) + 1 if _divided(part) else len(part.strip())
        if width > MAX_SIDE or len(part) >= MAX_LINE_LENGTH:
            raise line.error(f"the line is too long: {LIMIT}")
        lines.append(line)
    if not any(line.text.strip() or "\t" in line.text for line in lines):
        raise lines[0].error("there is nothing to read: it is empty")
    return lines


def file_lines(path: str | PathLike[str], most: int = MAX_LINES) -> list[Line]:
    return text_lines(file_bytes(path), str(path), most)


def file_bytes(path: str | PathLike[str]) -> bytes:
    if not isinstance(path, str | PathLike) or "\n" in str(path):
        raise ValueError(f"path must be the name of a file, not {reprlib.repr(path)}")
    file = Path(path).expanduser()
    _check_size(file.stat().st_size, str(path))
    with file.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)  # a pipe or a device does not say how long it is


def decoded(text: Text, source: str) -> str:
    if not isinstance(text, Text):
        raise ValueError(f"{source} must be text, or the bytes of a file, not {reprlib.repr(text)}")
    _check_size(len(text), source)
    if not isinstance(text, str):
        # A byte that is not UTF-8 does no harm in a title, and in a row it is reported as an unknown tile.
        text = str(text, json.detect_encoding(bytes(text[:4])), errors="replace")
    return text.lstrip("\ufeff")


def _check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{source}: too large, at {size:,} bytes: {LIMIT}, in {MAX_BYTES:,} bytes")


def _divided(text: str) -> bool:
    return any(separator in text.strip() for separator in SEPARATORS)
