"""Sweep and prune: a line that crosses the bodies in order, and the sort that keeps that order."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from random import Random

from lessons_lib.collision import Box, boxes_overlap
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Slider, Steps, Toggle, explore
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count

CORNERS = (
    (5, 8), (18, 40), (24, 50), (52, 14), (62, 56), (88, 30),
    (97, 22), (104, 58), (134, 6), (146, 44), (174, 24), (183, 33),
)  # fmt: skip
LAYOUTS = {
    "spread out": [Box(x, y, x + 18, y + 13) for x, y in CORNERS],
    "in a tower": [Box(90 + n, 6 * (5 * n % 12), 120 + n, 6 * (5 * n % 12) + 5) for n in range(12)],
}
BODIES = 30


def sweep_line(sweep_and_prune: Callable[[list[Box]], Iterable[tuple[int, int]]]) -> Explorer:
    theirs = expecting(sweep_and_prune, "a list of pairs of box numbers", [(0, 1)])

    def draw(pen: Pen, layout: str, step: int | None) -> None:
        boxes = LAYOUTS[layout]
        every = list(combinations(range(len(boxes)), 2))
        offered = {tuple(sorted(pair)) for pair in theirs(boxes[:])}
        pairs = [pair for pair in every if pair in offered]
        now = pen.step(step, len(boxes) - 1)
        line = boxes[now].left
        active = [n for n in range(now) if boxes[n].right > line]
        pen.view((0, -3, 206, 74), y="", y_ticks=False)
        pen.boxes(boxes[now + 1 :], "brick", key="not reached")
        pen.boxes([box for box in boxes[:now] if box.right <= line], "guide", key="pruned")
        pen.boxes([boxes[n] for n in active], "open", key="active")
        pen.box(boxes[now], key="just reached")
        pen.rule("x", line, "motion")
        links = [(boxes[i].center, boxes[j].center) for i, j in pairs if j <= now]
        pen.lines(links, "ink", width=1.2, key="a pair to test")
        pen.dots([end for link in links for end in link], "ink", size=2.5)
        pen.caption(f"The line meets a new box, with {len(active)} active.")
        pen.caption(f"In all, your code offers {len(pairs)} of the {len(every)} pairs.")
        if lost := [(i, j) for i, j in every if boxes_overlap(boxes[i], boxes[j]) and (i, j) not in offered]:
            report_fault(pen, f"it lost {count(len(lost), 'real overlap')}")

    controls = {"layout": Choice("Boxes", list(LAYOUTS)), "step": Steps("Box", 7, per_second=1.5)}
    return explore(draw, controls, presets={"A tower": {"layout": "in a tower", "step": None}}, height=320)


def resorting(insertion_sort: Callable[[list[int], Sequence[float]], int]) -> Explorer:
    """Each body's place in the list, before and after `insertion_sort(order, lefts)`."""
    theirs, random = expecting(insertion_sort, "the number of swaps", 0), Random(15)
    before = [random.uniform(0, 256) for _ in range(BODIES)]
    ways = [random.uniform(-1, 1) for _ in range(BODIES)]

    def draw(pen: Pen, speed: int, remember: bool) -> None:
        lefts = [left + way * speed for left, way in zip(before, ways, strict=True)]
        given = sorted(range(BODIES), key=before.__getitem__) if remember else list(range(BODIES))
        swaps = theirs(order := given[:], lefts)
        pen.chart(
            (-1, BODIES), (1.15, -0.15), x="place in the list", y_ticks={0: "before", 1: "after"}, grid=False
        )
        moves = [[(given.index(n), 0), (place, 1)] for place, n in enumerate(order) if n in given]
        pen.lines([it for it in moves if it[0][0] == it[1][0]], "guide", key="keeps its place")
        pen.lines([it for it in moves if it[0][0] != it[1][0]], "motion", width=1.5, key="changes place")
        pen.dots([end for move in moves for end in move], "brick", key="a body")
        start = "last frame's order" if remember else "no order"
        pen.caption(f"From {start}, sorting {BODIES} bodies takes {count(swaps, 'swap')}.")
        if order != sorted(given, key=lefts.__getitem__):
            report_fault(pen, "the list is not in order", "Your sort")

    controls = {
        "speed": Slider("Top speed", 4, 0, 100, 2, unit="px a frame"),
        "remember": Toggle("Keep last frame's order", True),
    }
    return explore(draw, controls, presets={"From nothing": {"remember": False}}, height=240)
