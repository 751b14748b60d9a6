"""Moving AI scenario files: queries on a map, each with its published length."""

import csv
import math
import re
from dataclasses import dataclass
from os import PathLike

from lessons_lib.levels.level import Cell
from lessons_lib.levels.lines import SEPARATORS, Line, Text, file_lines, text_lines

MAX_ROWS = 200_000
COLUMNS = "bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"
PRECISION = 0.01  # of the published lengths


@dataclass(frozen=True)
class Scenario:
    start: Cell
    goal: Cell
    length: float | None  # with diagonal moves; None if there is no path
    bucket: int
    map_name: str  # as the file has it, which is often a path that no longer exists
    map_size: tuple[int, int]


def parse_scenarios(text: Text, *, name: str = "scenarios") -> tuple[Scenario, ...]:
    return _scenarios(text_lines(text, name, MAX_ROWS))


def load_scenarios(path: str | PathLike[str]) -> tuple[Scenario, ...]:
    return _scenarios(file_lines(path, MAX_ROWS))


def _scenarios(lines: list[Line]) -> tuple[Scenario, ...]:
    filled = [line for line in lines if line.text.strip(SEPARATORS + ' "')]
    for index, line in enumerate(filled):
        if version := re.fullmatch(r'[\s"]*version[\s,;"]+([\d.]+)[\s,;"]*', line.text, re.IGNORECASE):
            if version[1] not in ("1", "1.0"):
                raise line.error(f"this is version {version[1]}, and only version 1 can be read")
            if index + 1 == len(filled):
                raise line.error("there are no scenarios after the version. Is the file cut off?")
            return tuple(map(_scenario, filled[index + 1 :]))
        if len(re.findall(r"\d+", line.text)) >= len(COLUMNS) - 1:
            break  # a scenario, which must not pass for a title
    raise (filled or lines)[0].error("a scenario file starts with the line 'version 1'")


def _scenario(line: Line) -> Scenario:
    text = line.text.strip().rstrip(SEPARATORS)
    splits = [next(csv.reader([text], delimiter=mark, skipinitialspace=True)) for mark in "\t;, "]
    fields = next((split for split in [*splits, text.split()] if len(split) == len(COLUMNS)), None)
    if fields is None:
        raise line.error(f"a scenario needs {len(COLUMNS)} values: {', '.join(COLUMNS)}")
    values = dict(zip(COLUMNS, map(str.strip, fields), strict=True))
    map_name, written = values.pop("map"), values.pop("length")
    for name, value in values.items():
        if not re.fullmatch(r"\d{1,9}", value):
            raise line.error(f"{name} must be a whole number, 0 or more, not {value!r}")
    if not re.fullmatch(r"\d{1,9}(\.\d*)?", written):
        raise line.error(f"length must be a number such as 12.5, not {written!r}")
    bucket, width, height, x, y, goal_x, goal_y = map(int, values.values())
    start, goal, length = (x, y), (goal_x, goal_y), float(written)
    for name, cell in ("start", start), ("goal", goal):
        if cell[0] >= width or cell[1] >= height:
            raise line.error(f"the {name} {cell} is off the map, which is {width} x {height}")
    if 0 < length < math.dist(start, goal) - PRECISION:
        raise line.error(f"length {written} is shorter than a straight line. Is the file cut off?")
    no_path = length == 0 and start != goal
    return Scenario(start, goal, None if no_path else length, bucket, map_name, (width, height))
