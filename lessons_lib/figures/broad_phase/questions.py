"""Lesson 15's quiz question: the candidates that a grid offers."""

from random import Random

from lessons_lib.collision import Box, UniformGrid, boxes_overlap
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, box_words, some_cells, view_around
from lessons_lib.figures.shared.words import nums


def question(rng: Random) -> Question | None:
    size, x, y = rng.choice((20, 25, 30, 40)), rng.randrange(10, 70, 2), rng.randrange(10, 70, 2)
    query = Box.around((x + 30, y + 30), 12, 12)
    boxes = [Box.around((x + 15 * i, y + 15 * j), 10, 10) for i, j in some_cells(rng, 5, 5, 4)]
    if any(side % size == 0 for box in (query, *boxes) for side in box):  # it would be on a cell's edge
        return None
    grid = UniformGrid(boxes, size)
    candidates = sorted(grid.near(query))
    gaps = [(box.center - query.center).length for box in boxes]
    # They must not be simply the nearest boxes, which the picture shows.
    if not 2 <= len(candidates) <= 3 or max(gaps[it] for it in candidates) < sorted(gaps)[len(candidates)]:
        return None
    if any(boxes_overlap(query, box) for box in boxes):
        return None
    spans = {
        name: [" and ".join(map(str, grid.span(*sides))) for sides in (box[::2], box[1::2])]
        for name, box in [("Your box", query), *((f"Box {n}", box) for n, box in enumerate(boxes))]
    }
    columns, rows = grid.span(*query[::2]), grid.span(*query[1::2])

    def draw_given(pen: Pen) -> None:
        view_around(pen, query.corners, 32)
        pen.boxes(boxes)
        pen.write_all([box.center for box in boxes], "0123", size=13)
        pen.box(query, key="your box")

    def draw_answer(pen: Pen) -> None:
        cells = [Box(i * size, j * size, (i + 1) * size, (j + 1) * size) for i in columns for j in rows]
        pen.boxes(cells, "open", fill=0.08, key="its cells")
        pen.boxes([boxes[it] for it in candidates], "right", fill=0, key="candidates")

    return Question(
        f"A uniform grid has cells {size} px wide. It stores boxes 0 to 3, which are "
        f"{', '.join(map(box_words, boxes[:3]))} and {box_words(boxes[3])}. "
        f"You ask it about your box, {box_words(query)}.",
        (query, *boxes),
        draw_given,
        draw_answer,
        Table(["Box", "Columns", "Rows"], [[name, *cells] for name, cells in spans.items()]),
        {"The numbers of the grid's candidates, lowest first": nums(candidates)},
        [
            f"Divide each side by {size} and round down. A box is stored in every cell that it touches.",
            f"Your box touches {', '.join(nums((i, j)) for i in columns for j in rows)}, as (column, row).",
            f"Boxes {', '.join(map(str, candidates[:-1]))} and {candidates[-1]} share a cell with it, "
            "so they are the candidates.",
            "The narrow phase then finds that none of them really overlaps your box.",
        ],
    )
