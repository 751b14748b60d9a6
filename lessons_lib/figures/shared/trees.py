"""Draw a behaviour tree, with the status of each node."""

from dataclasses import replace

from lessons_lib.explorer import Pen
from lessons_lib.explorer.lettering import text_width
from lessons_lib.explorer.pen import WHOLE, Sides
from lessons_lib.games.behaviour import FAILURE, RUNNING, SUCCESS, Node, StatusByNode, active_action

STYLES = {SUCCESS: ("right", "✓"), FAILURE: ("wrong", "✗"), RUNNING: ("mover", "▶")}


def draw_tree(pen: Pen, tree: Node, statuses: StatusByNode, at: Sides = WHOLE, *, kinds: bool = True) -> None:
    """An outline, with the first child on top. The active branch is drawn thick."""
    rows = list(tree.walk())
    pen.chart((0, 1), (max(len(rows), 8) - 0.4, -0.6), at=at, x_ticks=False, y_ticks=False, grid=False)
    indent, acting = min(0.07, 0.3 / max(1, *(depth for _, depth in rows))), active_action(statuses)
    parents: dict[int, int] = {}
    branches: dict[bool, list[list[tuple[float, float]]]] = {False: [], True: []}
    boxes: dict[str | None, list[Sides]] = {status: [] for status in (*STYLES, None)}
    for row, (node, depth) in enumerate(rows):
        left, parents[depth] = 0.02 + depth * indent, row
        boxes[statuses.get(node) if statuses.get(node) in STYLES else None].append(
            (left, row - 0.41, 0.98, row + 0.41)
        )
        if depth:
            elbow = left - indent / 2, row
            active = any(below is acting for below, _ in node.walk())
            branches[active] += [[(elbow[0], parents[depth - 1] + 0.41), elbow], [elbow, (left, row)]]
    pen.lines(branches[False], "guide", dash=None)
    pen.lines(branches[True], "route")
    pen.boxes(boxes[None], "faint", width=1.4)
    for status, (role, mark) in STYLES.items():
        pen.boxes(
            boxes[status], role, fill=0.3 if status == RUNNING else 0.1, width=1.4, key=f"{mark} {status}"
        )
    labelled: dict[tuple[float, float], str] = {}
    for row, (node, depth) in enumerate(rows):
        mark = STYLES[statuses[node]][1] + " " if statuses.get(node) in STYLES else ""
        words = mark + node.name + "?" * (node.kind == "condition")
        left = 0.04 + depth * indent
        pen.write((left, row), words, "ink" if node in statuses else "guide", align=0, size=12)
        # There must be room with any mark, so that the kind does not blink as the status changes.
        room = (0.96 - left) * pen.panel.scale[0]
        if kinds and text_width(f"▶ {node.name}? ", 12) + text_width(node.kind, 10) <= room:
            labelled[0.96, row] = node.kind
    if labelled:
        pen.write_all(list(labelled), list(labelled.values()), "guide", align=1, size=10)


def with_switches(node: Node) -> Node:
    """The same tree, with leaves that look their answers up by name."""
    if node.children:
        return replace(node, children=tuple(map(with_switches, node.children)))
    return replace(node, job=lambda answers: answers.get(node.name, RUNNING))
