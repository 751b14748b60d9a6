"""A bounding volume hierarchy, level by level, and a query's way down it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from lessons_lib.collision import Box, Vec, boxes_overlap
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Steps, explore
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.broad_phase.scenery import QUERY, WORLD, crowd, view_world
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count

Tree = tuple[Box, Sequence[Any]]  # a box, and the trees inside it
BODIES = 64


def _nodes(tree: Tree, query: Box | None = None, depth: int = 0) -> Iterator[tuple[Box, int, bool]]:
    """Each box, its depth and whether it is a leaf. A query looks only inside the boxes that it overlaps."""
    bounds, children = tree
    yield bounds, depth, not children
    if query is None or boxes_overlap(bounds, query):
        for child in children:
            yield from _nodes(child, query, depth + 1)


def _is_tree(value: object) -> bool:
    match value:
        case (Box(), [*children]):
            return all(map(_is_tree, children))
    return False


def _holds_its_children(tree: Tree) -> bool:
    bounds, children = tree
    corners = (corner for box, _ in children for corner in box.corners)
    return all(bounds.nearest_point(it) == it for it in corners) and all(map(_holds_its_children, children))


def nested_boxes(build_tree: Callable[[list[Box]], Tree]) -> Explorer:
    @lru_cache(maxsize=4)
    def built(huddled: int) -> tuple[Tree, bool]:
        if not _is_tree(tree := build_tree(list(boxes := crowd(BODIES, huddled)))):
            raise UnusableAnswer("It should return a pair: a Box, and a list of such pairs.", build_tree)
        leaves = {box for box, _, is_leaf in _nodes(tree) if is_leaf}
        return tree, leaves == set(boxes) and _holds_its_children(tree)

    def draw(pen: Pen, center: Vec, huddled: int, step: int | None) -> None:
        (tree, is_sound), query = built(huddled), Box.around(center, QUERY, QUERY)
        nodes, tested = list(_nodes(tree)), list(_nodes(tree, query))
        entered = [(box, is_leaf) for box, _, is_leaf in tested if boxes_overlap(box, query)]
        hits = [box for box, is_leaf in entered if is_leaf]
        view_world(pen, "A query", LEFT_HALF, margin=4)
        pen.boxes([box for box, is_leaf in entered if not is_leaf], "open", fill=0.06, key="looked inside")
        pen.boxes(crowd(BODIES, huddled), "brick", key="body")
        pen.boxes(hits, "right", fill=1, key="really hit")
        pen.box(query, fill=0.1, key="your box")

        shown = pen.step(step, deepest := max(depth for _, depth, _ in nodes))
        view_world(pen, f"The boxes at depth {shown}", RIGHT_HALF, margin=4)
        pen.boxes(crowd(BODIES, huddled), "brick")
        pen.boxes([box for box, depth, _ in nodes if depth == shown], "grown", fill=0.08, key="a group's box")
        pen.caption(f"Your tree holds {BODIES} bodies, and goes to depth {deepest}.")
        pen.caption(f"The query makes {count(len(tested), 'test')}, and finds {count(len(hits), 'overlap')}.")
        if not is_sound:
            report_fault(pen, "each body must be a leaf, inside all the boxes above it", "Your tree")

    controls = {
        "center": Point("Your box", (84, 136), within=WORLD),
        "huddled": Slider("In a huddle", 0, 0, 100, 10, unit="%"),
        "step": Steps("Depth", 2, per_second=1),
    }
    return explore(draw, controls, height=360)
