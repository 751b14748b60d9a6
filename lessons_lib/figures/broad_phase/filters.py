"""Two things that change which candidates a grid offers: shared buckets, and collision layers."""

from collections.abc import Callable
from itertools import combinations, product

from lessons_lib.collision import Box, UniformGrid, Vec
from lessons_lib.collision.uniform_grid import GridCell
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, explore
from lessons_lib.explorer.theme import AMBER, BLUE, PURPLE, RED
from lessons_lib.figures.broad_phase.scenery import (
    CELL,
    SIDE,
    WORLD,
    cells_under,
    crowd,
    draw_cells,
    draw_crowd,
    draw_grid,
    view_world,
)
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count

# Each layer's bit, and its name, colour and marker.
LAYERS = {
    1: ("player", BLUE, "star"),
    2: ("enemy", RED, "diamond"),
    4: ("bullet", PURPLE, "x"),
    8: ("coin", AMBER, "o"),
}


def hashing(bucket_of: Callable[[GridCell, int], int]) -> Explorer:
    theirs, grid = expecting(bucket_of, "a bucket's number", 0), UniformGrid(crowd(120), CELL)
    cells = [(x, y) for x in range(SIDE // CELL) for y in range(SIDE // CELL)]

    def draw(pen: Pen, center: Vec, buckets: int) -> None:
        query, bucket = Box.around(center, 16, 16), {cell: theirs(cell, buckets) for cell in cells}
        touched = cells_under(grid, query)
        opened = {bucket[cell] for cell in touched}
        shared = [cell for cell in cells if bucket[cell] in opened]
        tested = {index for cell in shared for index in grid.cells.get(cell, ())}
        view_world(pen, "The bodies", LEFT_HALF)
        draw_cells(pen, shared, CELL, "closed", "in the same bucket")
        draw_grid(pen, CELL)
        draw_crowd(pen, grid, tested, grid.query(query))
        pen.box(query, fill=0.1, key="your box")
        view_world(pen, "Each cell's bucket", RIGHT_HALF)
        draw_cells(pen, shared, CELL, "closed")
        draw_grid(pen, CELL)
        pen.write_all([(Vec(*cell) + (0.5, 0.5)) * CELL for cell in cells], map(str, bucket.values()))
        pen.caption(f"Your box touches {count(len(touched), 'cell')}, but gets the bodies of {len(shared)}.")
        pen.caption(f"That is {count(len(tested), 'candidate')}, where the grid has {len(grid.near(query))}.")
        if not set(bucket.values()) <= set(range(buckets)):
            report_fault(pen, f"a bucket's number must be from 0 to {buckets - 1}")

    controls = {
        "center": Point("Your box", (80, 144), within=WORLD.grown(-9)),
        "buckets": Slider("Buckets", 16, 1, 100),
    }
    return explore(draw, controls, height=360)


def layers(should_test: Callable[[int, int], bool]) -> Explorer:
    theirs, others = expecting(should_test, "True or False", True), crowd(60)
    layer_of = [1, *(2, 4, 8) * 20]

    def draw(pen: Pen, player: Vec) -> None:
        boxes = [Box.around(player, 16, 16), *others]
        sharing = UniformGrid(boxes, CELL).cells.values()
        pairs = sorted({pair for members in sharing for pair in combinations(members, 2)})
        rule = {(a, b): theirs(a, b) for a, b in product(LAYERS, repeat=2)}
        kept = [(i, j) for i, j in pairs if rule[layer_of[i], layer_of[j]]]
        centers = [box.center for box in boxes]
        view_world(pen, "Pairs that share a cell", LEFT_HALF)
        pen.lines([(centers[i], centers[j]) for i, j in pairs], "guide", key="skipped")
        pen.lines([(centers[i], centers[j]) for i, j in kept], "ink", width=2.5, key="tested")
        for bit, (name, color, marker) in LAYERS.items():
            members = [center for center, layer in zip(centers, layer_of, strict=True) if layer == bit]
            pen.dots(members, marker=marker, size=8 if bit == 1 else 4, color=color, key=name)

        names = {place: name for place, (name, *_) in enumerate(LAYERS.values())}
        ends = -0.5, len(LAYERS) - 0.5
        pen.chart(
            ends, ends[::-1], at=RIGHT_HALF, title="Who meets whom", x_ticks=names, y_ticks=names, grid=False
        )
        for (x, a), (y, b) in product(enumerate(LAYERS), repeat=2):
            pen.box((x - 0.45, y - 0.45, x + 0.45, y + 0.45), "closed" if rule[a, b] else "faint")
            pen.write((x, y), "test" if rule[a, b] else "skip")
        pen.caption(f"The grid offers {count(len(pairs), 'pair')}, and your layers keep {len(kept)}.")

    return explore(draw, {"player": Point("Player", (84, 136), within=WORLD)}, height=360)
