from lessons_lib.games.breakout import parse_board, shoot
from tests.answers.usual import AnswerTests


def any_board(random):
    rows = ["".join(random.choices("..112", k=4)) for _ in range(2)]
    board = parse_board("\n".join(["....", *rows]), angles=random.sample(range(-60, 61, 5), 5))
    return board.at_slot(random.randrange(board.slots))


def keeps_what_could_win(angles_to_try, random):
    board, taken, best = any_board(random), random.randint(0, 2), random.randint(1, 5)
    most = 6 * (best - taken - 2)  # what the later shots of a shorter plan could take
    kept = [angle for angle in board.angles if board.hit_points - shoot(board, angle).damage <= most]
    assert angles_to_try(board, taken, best) == kept


def does_the_most_damage(best_angles, random):
    first = any_board(random)
    boards = [random.choice([first, shoot(first, angle).board, first.at_slot(0)]) for angle in first.angles]
    for board, best in zip(boards, best_angles(boards), strict=True):
        assert all(shoot(board, best).damage >= shoot(board, angle).damage for angle in board.angles)


def agrees_with_every_plan(can_clear, random):
    board, shots = any_board(random), random.randint(0, 3)
    reached = {board}
    for _ in range(shots):
        reached |= {shoot(it, angle).board for it in reached for angle in it.angles}
    assert can_clear(board, shots) == any(it.cleared for it in reached)


def pruning(is_kept):
    return f"""
        def angles_to_try(board, taken, best):
            shots = {{angle: shoot(board, angle) for angle in board.angles}}
            return {{angle for angle, shot in shots.items() if {is_kept}}}
    """


def remembering(key):
    return f"""
        def best_angles(boards):
            states = {{{key}: board for board in boards}}
            memo = {{key: best_angle(board) for key, board in states.items()}}
            return [memo[{key}] for board in boards]
    """


def trying(boards):
    return f"""
        def can_clear(board, shots):
            if board.cleared or board.hit_points > 6 * shots:
                return board.cleared
            after = {{shoot(board, angle).board for angle in board.angles}}
            after = sorted(after, key=lambda it: it.hit_points)
            return any(can_clear(it, shots - 1) for it in {boards})
    """


class TestAnswers(AnswerTests):
    stem = "14_shot_planning"
    trials = 20
    right = {
        "angles_to_try": [pruning("shot.board.hit_points <= 6 * (best - taken - 2)")],
        "best_angles": [remembering("board")],
        "can_clear": [trying("after")],
    }
    wrong = {
        "angles_to_try": [
            (pruning("shot.damage and taken + 1 + bound(shot.board) < best"), "Even after a miss"),
            (pruning("taken + 1 + shot.board.hit_points // 6 < best"), "bound must be"),
        ],
        "best_angles": [
            (remembering("(board.hit_points, board.slot)"), "opposite sides"),
            (remembering("board.mask * board.slot"), "opposite sides"),
        ],
        "can_clear": [
            (trying("after[:1]"), "greediest"),
            (trying("[it for it in after if it.mask != board.mask]"), "breaks nothing"),
        ],
    }
    oracles = {
        "angles_to_try": keeps_what_could_win,
        "best_angles": does_the_most_damage,
        "can_clear": agrees_with_every_plan,
    }
