"""Lesson 17's quiz question: one tick of a tree."""

from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, yes_or_no
from lessons_lib.figures.shared.trees import STYLES, draw_tree, with_switches
from lessons_lib.figures.shared.words import count
from lessons_lib.games.behaviour import (
    FAILURE,
    RUNNING,
    StatusByNode,
    action,
    condition,
    selector,
    sequence,
    tick,
)

BRANCHES = {  # two conditions, and an action
    "fight": ("player in reach", "has a sword", "attack"),
    "hunt": ("saw player", "knows a way", "chase"),
    "flee": ("badly hurt", "door is open", "run away"),
    "check": ("heard a noise", "light is on", "look around"),
    "rest": ("tired", "near a chair", "sit down"),
}


def question(rng: Random) -> Question | None:
    names, branches, facts = rng.sample(list(BRANCHES), 3), [], dict[str, bool | str](patrol=RUNNING)
    for name, size in zip(names, rng.sample((1, 1, 2), 3), strict=True):
        asked, job = BRANCHES[name][:size], BRANCHES[name][-1]
        facts |= {it: rng.random() < 0.6 for it in asked} | {job: rng.choice((RUNNING, RUNNING, FAILURE))}
        branches.append(sequence(name, *(condition(bool, it) for it in asked), action(bool, job)))
    tree, statuses = with_switches(selector("guard", *branches, action(bool, "patrol"))), StatusByNode()
    tick(tree, facts, statuses)
    if len(statuses) < 6:
        return None
    nodes = [node for node, _ in tree.walk()]
    words = [
        yes_or_no(facts[it.name]) if it.kind == "condition" else str(facts.get(it.name, "")) for it in nodes
    ]
    rows, steps = [], ["The selector guard tries its children from the top, for as long as they fail."]
    for child in tree.children:
        ticked = [node for node, _ in child.walk() if node in statuses]
        rows.append([child.name, statuses.get(child, "not ticked"), str(len(ticked))])
        if len(ticked) > 1:
            result = "fails" if statuses[child] == FAILURE else "is running"
            steps.append(f"The sequence {child.name} stops at “{ticked[-1].name}”, and {result}.")
    counts = " + ".join(row[2] for row in rows if row[2] != "0")

    def draw_given(pen: Pen) -> None:
        draw_tree(pen, tree, {})
        pen.write_all([(0.6, row) for row in range(len(nodes))], words, align=0, size=12)

    def draw_answer(pen: Pen) -> None:
        for row, (node, depth) in enumerate(tree.walk()):
            if node in statuses:
                role, mark = STYLES[statuses[node]]
                place = 0.02 + 0.07 * depth, row - 0.41, 0.98, row + 0.41
                pen.box(place, role, fill=0, width=1.4, key=f"{mark} {statuses[node]}")
                pen.write((0.56, row), mark, role, size=12)

    return Question(
        "Tick this guard's behaviour tree once, from the root. Beside each condition and each action is "
        "the answer that it would give, if the tick reached it.",
        tuple((node.kind, node.name, word) for node, word in zip(nodes, words, strict=True)),
        draw_given,
        draw_answer,
        Table(["Child of guard", "Its status", "Nodes visited, with itself"], rows),
        {
            "The action that is left running": next(it.name for it in statuses if statuses[it] == RUNNING),
            "The number of nodes that the tick visits, counting the root": str(len(statuses)),
        },
        [*steps, f"With the root, the tick visits 1 + {counts} = {count(len(statuses), 'node')}."],
    )
