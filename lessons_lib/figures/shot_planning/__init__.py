"""Lesson 14: shots as edges, boards as bits, and plans side by side."""

from collections.abc import Callable, Sequence

from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Slider, Steps, explore, slow
from lessons_lib.explorer.pen import Sides
from lessons_lib.figures.shared.boards import draw_board, draw_shot
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import report_fault
from lessons_lib.figures.shared.words import count, num
from lessons_lib.games.breakout import (
    Board,
    Shot,
    course_board,
    greedy_plan,
    parse_board,
    plan_shots,
    replay_shots,
    shoot,
)
from lessons_lib.games.breakout.paddle import MAX_ANGLE

PUZZLE = course_board("puzzle")
TINY = parse_board("......\n.1.2..\n...11.")
BOARDS = {
    "The puzzle": PUZZLE,
    "A block": parse_board("........\n.111111.\n.111111.\n.111111.\n.111111."),
    "A funnel": parse_board("........\n.122221.\n.111111.\n..1111.."),
}
GREEDY, BEST = (-55, -55, 55, -60, 20, 20), (40, 35, -40, -45)  # the planners' angles for the puzzle
Planner = Callable[[Board], Sequence[float] | None]


def _angle(label: str, default: int = 0) -> Slider:
    return Slider(label, default, -MAX_ANGLE, MAX_ANGLE, 5, unit="degrees")


def _listed(angles: Sequence[float]) -> str:
    return ", ".join(f"{num(angle)}°" for angle in angles)


def _number_the_slots(pen: Pen, board: Board) -> None:
    slots = range(board.slots)
    pen.write_all([board.slot_center(slot) + (0, 9.5) for slot in slots], map(str, slots), size=10)


def angle_sweep() -> Explorer:
    @slow
    def sweep(board: Board) -> dict[float, int]:
        return {angle: shoot(board, angle).damage for angle in board.angles}

    def draw(pen: Pen, angle: int, slot: int) -> None:
        board = PUZZLE.at_slot(slot)
        shot = shoot(board, angle)
        draw_shot(pen, board, shot, (0, 0, 0.6, 1), "One shot")
        _number_the_slots(pen, board)
        damage = sweep(board) or {}
        pen.chart(
            (-65, 65),
            (-0.3, 6.5),
            at=(0.6, 0, 1, 1),
            title="Every shot from this slot",
            x="angle (degrees)",
            y="damage",
            x_ticks=range(-60, 61, 30),
            y_ticks=range(7),
        )
        pen.boxes([(each - 2, 0, each + 2, done) for each, done in damage.items()], "closed", fill=0.4)
        pen.box((angle - 2, 0, angle + 2, shot.damage), fill=0.9)
        pen.dot((angle, shot.damage), "mover")
        pen.caption(f"At {num(angle)}° (paddle offset {num(angle / MAX_ANGLE)}) the shot takes")
        pen.caption(
            f"{count(shot.damage, 'hit point')} of {board.hit_points}, and ends in slot {shot.board.slot}."
        )
        if damage:
            best = max(damage, key=damage.__getitem__)
            pen.caption(f"The most from slot {slot} is {damage[best]}, first at {num(best)}°.")

    controls = {
        "angle": _angle("Angle", -55),
        "slot": Slider("Launch slot", PUZZLE.slot, 0, PUZZLE.slots - 1),
    }
    return explore(
        draw, controls, presets={"Straight up": {"angle": 0}, "Another slot": {"slot": 1}}, height=280
    )


def beat_greedy() -> Explorer:
    names = [f"shot_{number}" for number in range(1, len(GREEDY))]

    def draw(pen: Pen, **angles: int) -> None:
        board, taken = PUZZLE, 0
        places = [(x / 3, y / 2, (x + 1) / 3, (y + 1) / 2) for y in range(2) for x in range(3)]
        while taken < len(names) and not board.cleared:
            shot = shoot(board, angles[names[taken]])
            draw_shot(pen, board, shot, places[taken], f"Shot {taken + 1} takes {shot.damage}")
            board, taken = shot.board, taken + 1
        draw_board(pen, board, places[taken], "Cleared!" if board.cleared else f"{board.hit_points} left")
        if not board.cleared:
            pen.caption(f"After {taken} shots, the board still has {count(board.hit_points, 'hit point')}.")
            pen.caption(f"Greedy needs {len(GREEDY)} shots. Can you beat it?")
        else:
            pen.caption(f"Cleared in {taken} shots, where greedy needs {len(GREEDY)}.")
            pen.caption("No plan is shorter." if taken == len(BEST) else "There is a shorter plan still.")

    controls = {name: _angle(f"Shot {n + 1}", GREEDY[n]) for n, name in enumerate(names)}
    return explore(draw, controls, presets={"Give up": dict(zip(names, BEST, strict=False))}, height=320)


def bits() -> Explorer:
    def draw(pen: Pen, angle: int, slot: int) -> None:
        board = TINY.at_slot(slot)
        shot, layout, size = shoot(board, angle), TINY.layout, TINY.hit_points
        draw_shot(pen, board, shot, LEFT_HALF, "Bricks A to D")
        _number_the_slots(pen, board)
        owners = [
            letter for letter, points in zip("ABCD", layout.strengths, strict=False) for _ in range(points)
        ]
        for letter, box in zip("ABCD", layout.boxes, strict=False):
            pen.write((box.left + 7, box.center.y), letter, bold=True)
        rows = {0: "brick", 1: "worth", 2: "before", 3: "after"}
        pen.chart(
            (size - 0.4, -1.8),
            (3.7, -0.6),
            at=RIGHT_HALF,
            title="One bit for each hit point",
            x_ticks=False,
            y_ticks=rows,
            grid=False,
        )
        pen.write_all([(bit, 0) for bit in range(size)], owners, size=14)
        pen.write_all([(bit, 1) for bit in range(size)], [str(1 << bit) for bit in range(size)], size=14)
        for row, mask in (2, board.mask), (3, shot.board.mask):
            for bit in range(size):
                pen.box(
                    (bit - 0.42, row - 0.4, bit + 0.42, row + 0.4), "brick" if mask >> bit & 1 else "open"
                )
                pen.write((bit, row), str(mask >> bit & 1), size=15, bold=True)
            pen.write((-1.1, row), f"= {mask}", size=15, bold=True)
        pen.caption(f"The shot leads from the state (mask {board.mask}, slot {slot})")
        pen.caption(f"to the state (mask {shot.board.mask}, slot {shot.board.slot}).")

    controls = {"angle": _angle("Angle", 0), "slot": Slider("Launch slot", TINY.slot, 0, TINY.slots - 1)}
    return explore(draw, controls, height=250)


def _draw_replay(pen: Pen, board: Board, shots: Sequence[Shot], step: int, at: Sides, name: str) -> None:
    """The board after `step` legs of these shots."""
    for number, shot in enumerate(shots, 1):
        if step < len(shot.path) or number == len(shots):
            legs = min(step, len(shot.path) - 1)
            left = shot.masks[legs].bit_count()
            return draw_shot(
                pen, board, shot, at, f"{name}: shot {number} of {len(shots)}, {left} left", legs
            )
        board, step = shot.board, step - len(shot.path)
    return draw_board(pen, board, at, f"{name}: no plan")


def _open_race_chart(pen: Pen, start: Board, shots: int) -> None:
    pen.chart(
        (-0.2, shots + 0.2),
        (-2, start.hit_points + 2),
        at=(0.15, 0.6, 0.85, 1),
        x="shots taken",
        y="hit points left",
        x_ticks=range(shots + 1),
        y_ticks=[0, start.hit_points],
    )


def race(planner: Planner) -> Explorer:
    """Greedy beside the angles that `planner(board)` returns, replayed bounce by bounce."""
    theirs = expecting(planner, "a list of angles, or None if there is no plan", [0.0], None)

    @slow
    def plans(name: str) -> tuple[Sequence[float], Sequence[float], int]:
        first, best = greedy_plan(BOARDS[name]), plan_shots(BOARDS[name])
        assert first is not None and best is not None
        return first.angles, theirs(BOARDS[name]) or (), len(best.angles)

    def draw(pen: Pen, board: str, step: int | None) -> None:
        start = BOARDS[board]
        if (found := plans(board)) is None:
            draw_board(pen, start, (0, 0, 0.5, 0.6), "Greedy")
            draw_board(pen, start, (0.5, 0, 1, 0.6), "Yours")
            _open_race_chart(pen, start, 1)
            return
        first, yours, fewest = found
        replays = [replay_shots(start, angles) for angles in (first, yours)]
        step = pen.step(step, max(sum(len(shot.path) for shot in shots) for shots in replays) - 1)
        sides = ("Greedy", 0.0, "wrong"), ("Yours", 0.5, "right")
        for shots, (name, left, _) in zip(replays, sides, strict=True):
            _draw_replay(pen, start, shots, step, (left, 0, left + 0.5, 0.6), name)
        _open_race_chart(pen, start, max(len(first), len(yours)))
        for shots, (name, _, role) in zip(replays, sides, strict=True):
            points = list(enumerate([start.hit_points, *(shot.board.hit_points for shot in shots)]))
            pen.path(points, role, key=name.lower())
            pen.dots(points, role, size=3)
        pen.caption(f"Greedy takes {len(first)} shots: {_listed(first)}.")
        if not yours:
            pen.caption("Your code gives no plan.")
            report_fault(pen, f"{fewest} shots are enough")
        elif not replays[1][-1].board.cleared:
            report_fault(pen, "it does not clear the board", "Your plan")
        elif others := [angle for angle in yours if angle not in start.angles]:
            pen.caption(f"Yours takes {len(yours)}, but {num(others[0])}° is not one of this board's angles.")
        else:
            pen.caption(f"Yours takes {len(yours)}: {_listed(yours)}.")
            pen.caption("No plan is shorter." if len(yours) == fewest else f"But {fewest} are enough.")

    controls = {"step": Steps("Bounce", 7, per_second=5), "board": Choice("Board", list(BOARDS))}
    return explore(draw, controls, height=400)
