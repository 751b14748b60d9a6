"""Lesson 14's exercises."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from lessons_lib.collision import Vec
from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.shared.boards import draw_board, draw_shot
from lessons_lib.figures.shared.failing_cases import (
    BESIDE_THE_VERDICTS,
    RIGHT,
    YOURS,
    say_both,
    say_both_beside,
)
from lessons_lib.figures.shared.words import count, num
from lessons_lib.figures.shot_planning import PUZZLE
from lessons_lib.games.breakout import Board, parse_board, plan_shots, shoot
from lessons_lib.games.breakout.planning import lower_bound

REPEATS, MOST_SHOTS = 20, 500  # two states need 50 shots with a memo, and 1,000 without


def _kept_by(shots_to_go: Callable[[Board, Board], int], board: Board, taken: int, best: int) -> set[float]:
    """`shots_to_go(before, after)` is the guess at the rest of the plan, with this shot included."""
    return {angle for angle in board.angles if taken + shots_to_go(board, shoot(board, angle).board) < best}


def angles_to_try(board: Board, taken: int, best: int) -> set[float]:
    return _kept_by(lambda _, after: 1 + lower_bound(after), board, taken, best)


def random_search(random: Random) -> tuple[Board, int, int]:
    board, taken = shoot(PUZZLE, random.choice(PUZZLE.angles)).board, random.randint(1, 3)
    return board, taken, taken + lower_bound(board) + random.randint(0, 2)


def draw_pruning(
    pen: Pen, yours: Collection[float], right: set[float], board: Board, taken: int, best: int
) -> None:
    least = {angle: taken + 1 + lower_bound(shoot(board, angle).board) for angle in board.angles}
    top = max(best, *least.values())
    pen.chart(
        (-65, 65),
        (0, top + 1.2),
        title="The fewest shots that a whole plan could have",
        x="angle (degrees)",
        y="shots",
        x_ticks=range(-60, 61, 30),
        y_ticks=range(top + 1),
    )
    pen.boxes([(angle - 2, 0, angle + 2, shots) for angle, shots in least.items()], "closed", fill=0.3)
    pen.rule("y", best, key="the plan to beat")
    pen.dots([(angle, top + 0.4) for angle in right], "right", size=4, key=f"{RIGHT} keeps {len(right)}")
    pen.dots(
        [(angle, top + 0.8) for angle in yours], "wrong", "diamond", 4, key=f"{YOURS} keeps {len(yours)}"
    )


class ShotCounter:
    """Each copy of a case's arguments counts from zero, so one attempt is not charged for another."""

    def __init__(self) -> None:
        self.shots = 0

    def __deepcopy__(self, memo: dict[int, Any]) -> "ShotCounter":
        return ShotCounter()

    def count(self) -> None:
        self.shots += 1
        if self.shots > MOST_SHOTS:
            raise UnusableAnswer(
                f"This list has {2 * REPEATS} boards, but its 2 different states need only 50 shots. "
                f"Your code took more than {MOST_SHOTS}. Keep the memo, and work each state out once.",
                None,
            )


class CountedBoard(Board):
    """`shoot` reads `launch` once a shot, so this sees the work that a memo should save, without a clock."""

    counter: ShotCounter

    @property
    def launch(self) -> Vec:
        self.counter.count()
        return super().launch

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies keep the counter, which is not one of the dataclass's fields."""
        return _counted, (_uncounted(self), self.counter)


def _counted(board: Board, counter: ShotCounter) -> CountedBoard:
    counted = CountedBoard(board.layout, board.mask, board.slot, board.angles, board.power)
    vars(counted)["counter"] = counter
    return counted


def _uncounted(board: Board) -> Board:
    return board.at_slot(board.slot)


def _repeated(*boards: Board) -> list[Board]:
    counter = ShotCounter()
    return [_counted(board, counter) for board in boards * REPEATS]


def _angles_by(key: Callable[[Board], Hashable], boards: list[Board]) -> list[float]:
    memo: dict[Hashable, float] = {}
    for board in boards:
        if key(board) not in memo:
            memo[key(board)] = max(board.angles, key=lambda angle: shoot(board, angle).damage)
    return [memo[key(board)] for board in boards]


def best_angles(boards: list[Board]) -> list[float]:
    return _angles_by(lambda board: (board.mask, board.slot), boards)


def _as_good(yours: list[float], right: list[float], boards: list[Board]) -> bool:
    pairs = zip(map(_uncounted, boards), yours, right, strict=True)
    return all(shoot(board, one).damage == shoot(board, other).damage for board, one, other in pairs)


def draw_angles(pen: Pen, yours: list[float], right: list[float], boards: list[Board]) -> None:
    for board, one, other in zip(map(_uncounted, boards), yours, right, strict=False):
        if one in board.angles and shoot(board, one).damage != shoot(board, other).damage:
            for left, name, angle in (0, "Yours", one), (0.5, "Right", other):
                shot = shoot(board, angle)
                title = f"{name}: {num(angle)}° from slot {board.slot} takes {shot.damage}"
                draw_shot(pen, board, shot, (left, 0, left + 0.5, 1), title)
            return
    draw_board(pen, boards[0])
    say_both(pen, str(list(yours)), str(right))


def can_clear(board: Board, shots: int) -> bool:
    plan = plan_shots(board)
    return plan is not None and len(plan.angles) <= shots


def random_challenge(random: Random) -> tuple[Board, int]:
    rows = ["".join(random.choices(".12", [5, 4, 1], k=4)) for _ in range(2)]
    board = parse_board("\n".join(["....", *rows]))
    return board.at_slot(random.randrange(board.slots)), random.randint(0, 2)


def draw_challenge(pen: Pen, yours: bool, right: bool, board: Board, shots: int) -> None:
    title = f"{count(board.hit_points, 'hit point')}, and {count(shots, 'shot')} allowed"
    draw_board(pen, board, BESIDE_THE_VERDICTS, title)
    say_both_beside(pen, *map(str, (yours, right)))


ONE_BRICK = parse_board("....\n..1.")
TWO_BRICKS = parse_board("....\n1..1")
OTHER_BRICKS = shoot(PUZZLE, -55).board.at_slot(PUZZLE.slot)

# fmt: off
EXERCISES = [
    Exercise.of(angles_to_try, [
        Case("a first shot, to beat four", (PUZZLE, 0, 4),
             "A shorter plan has at most 3 shots. So after this one, the bound must be 2 or less."),
        Case("a second shot, to beat four", (OTHER_BRICKS, 1, 4),
             "One shot has been taken, and this is the second. So the bound after it must be 1 or less."),
        Case("plenty of shots left", (ONE_BRICK, 0, 3),
             "Even after a miss, one more shot could clear this board. So no angle can be pruned."),
        Case("the last chance", (ONE_BRICK, 2, 4),
             "Only a shot that clears the board gives a plan of 3. A cleared board has a bound of 0."),
        Case("too late", (ONE_BRICK, 3, 4),
             "Even a shot that clears the board makes a plan of 4, and that is not shorter."),
    ],
        returns="a list or set of angles",
        random_case=random_search,
        random_cases=15,
        mistakes={
            lambda board, taken, best: angles_to_try(board, taken, best + 1): (
                "It allows one shot too many. Count this shot too, and prune a plan that can only tie."
            ),
            lambda board, _, best: angles_to_try(board, 0, best): "It leaves out the shots already taken.",
            partial(_kept_by, lambda before, _: 1 + lower_bound(before)): (
                "It uses the bound of the board before the shot. Use the board that the shot leaves."
            ),
        },
        draw=draw_pruning,
    ),
    Exercise.of(best_angles, [
        Case("the same bricks, from two slots", ([PUZZLE, PUZZLE.at_slot(1)],),
             "These two boards have the same bricks, but need different angles."),
        Case("other bricks, from the same slot", ([OTHER_BRICKS, PUZZLE, OTHER_BRICKS],),
             "All three shots start from one slot, but the second board has more bricks."),
        Case("mask 2 in slot 6, then mask 1 in slot 7",
             ([replace(TWO_BRICKS, mask=2, slot=6), replace(TWO_BRICKS, mask=1, slot=7)],),
             "These are two different states, so they must not share a key."),
        Case("as many bricks, in other places", ([replace(TWO_BRICKS, mask=it, slot=0) for it in (2, 1)],),
             "Each board has one brick and the same slot, but the bricks are on opposite sides."),
        Case("two states, many times over", (_repeated(PUZZLE, PUZZLE.at_slot(1)),),
             "Every board in the list needs its angle, even one that has been seen before."),
    ],
        returns="a list with an angle for each board",
        random_case=lambda random: (
            [random.choice([PUZZLE, OTHER_BRICKS]).at_slot(random.randrange(8)) for _ in range(3)],
        ),
        random_cases=20,
        agrees=_as_good,
        mistakes={
            partial(_angles_by, lambda board: board.mask): (
                "The second board got the first one's angle. "
                "What else does a shot depend on, besides the bricks?"
            ),
            partial(_angles_by, lambda board: board.slot): "The key still needs the bricks as well.",
            partial(_angles_by, lambda board: board.mask + board.slot): (
                "These two states share a key. Adding loses the difference, but a tuple keeps it."
            ),
        },
        draw=draw_angles,
    ),
    Exercise.of(can_clear, [
        Case("one brick, one shot", (ONE_BRICK, 1),
             "One of the angles hits it. One is enough: they need not all work. If the bound equals "
             "`shots`, a plan may still exist."),
        Case("one brick, no shots", (ONE_BRICK, 0),
             "With no shots left, a board with bricks cannot be cleared."),
        Case("nothing to clear", (parse_board("...."), 0),
             "A board with no bricks is cleared already, even with no shots left."),
        Case("the puzzle, in three", (PUZZLE, 3),
             "The bound allows three, but it is only a bound: the shortest plan has four shots."),
        Case("the puzzle, in four", (PUZZLE, 4),
             "There is such a plan, and it does not start with the greediest shot."),
        Case("a miss, and then a hit", (replace(ONE_BRICK, angles=(-45, -35)), 2),
             "This board allows only two angles, and both miss. But a shot that breaks nothing can still "
             "help, because it moves the ball to another slot."),
    ],
        returns="True or False",
        without=["fewest_shots", "plan_shots", "a_star_plan", "ida_star_plan"],
        random_case=random_challenge,
        random_cases=30,
        draw=draw_challenge,
    ),
]
# fmt: on
