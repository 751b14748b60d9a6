"""What the front page shows of each lesson: a picture, a question, and its place among the subjects."""

import base64
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from nbformat import NotebookNode
from PIL import Image

from lessons_lib.course.notebook_files import tags
from lessons_lib.explorer.legend import LEGEND_HEIGHT

COVER = "cover"  # the tag of the cell whose figure stands for its lesson
COVER_SIZE = 800, 400


class WayIn(NamedTuple):
    stem: str
    subject: str
    promise: str
    pictured_by: str


WAYS_IN = [
    WayIn("01_overlap", "Collisions", "From two boxes to your own Breakout.", "08_breakout"),
    WayIn("11_astar", "Pathfinding", "From a flood to your own A*.", "11_astar"),
    WayIn("09_tile_maps", "Platformers", "From tiles to a hero who runs and jumps.", "project_platformer"),
]


def cover_of(cells: Sequence[NotebookNode]) -> bytes | None:
    """The tagged figure, or else the first, as a PNG without its legend and caption."""
    for cell in sorted(cells, key=lambda it: COVER not in tags(it)):
        for output in cell.get("outputs", []):
            if outline := output.get("metadata", {}).get("image/png", {}).get("outline"):
                with suppress(ValueError, LookupError, OSError):  # a damaged picture
                    png, size = base64.b64decode(output.data["image/png"]), json.loads(outline)["heights"][-1]
                    return _cropped(png, *size)
    return None


def _cropped(png: bytes, width: int, height: int) -> bytes:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture = picture.crop((0, 0, picture.width, round((height - LEGEND_HEIGHT) * picture.width / width)))
    picture.thumbnail(COVER_SIZE)
    picture.quantize(64).save(small := io.BytesIO(), "png")
    return small.getvalue()
