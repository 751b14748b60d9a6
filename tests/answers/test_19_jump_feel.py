from fractions import Fraction

import pytest

from tests.answers.usual import AnswerTests


def tap_reaches_the_top_of_its_parabola(solution, random):
    speed, gravity = random.uniform(50, 900), random.uniform(300, 3000)
    held, cut = random.uniform(0, 0.6), random.random()
    if held * gravity >= speed:
        top = speed**2 / gravity / 2
    else:
        kept = cut * (speed - gravity * held)
        coasting = kept / gravity
        top = speed * held + kept * coasting - gravity * (held**2 + coasting**2) / 2
    assert solution(speed, gravity, held, cut) == pytest.approx(top)


def only_the_first_press_in_time_jumps(solution, random):
    rate = random.choice([30, 60, 72, 120, 144, 165, 240, 360])
    late = rate // 8 + random.randint(-1, 1)
    jumps = [late] if Fraction(late, rate) <= Fraction(1, 8) else []
    assert solution("#" + "." * (late + 1), "." * late + "JJ", rate) == jumps


def nudge_is_the_shortest_that_clears(solution, random):
    head, block = (sorted(random.sample(range(-9, 9), 2)) for _ in range(2))
    most = random.randint(0, 9)
    moves = [way * length for length in range(most + 1) for way in (-1, 1)]
    clear = (it for it in moves if set(range(*block)).isdisjoint(x + it for x in range(*head)))
    assert solution(*head, *block, most) == next(clear, None)


class TestJumpFeel(AnswerTests):
    stem = "19_jump_feel"
    right = {
        "tap_height": [
            """
            def tap_height(jump_speed, gravity, held, cut):
                speed = jump_speed - gravity * held
                if speed <= 0:
                    return jump_speed**2 / (2 * gravity)
                return jump_speed * held - gravity * held**2 / 2 + (cut * speed) ** 2 / (2 * gravity)
            """,
        ],
        "jump_frames": [
            """
            def jump_frames(ground, keys, rate):
                jumps, since = [], math.inf
                for frame, (tile, key) in enumerate(zip(ground, keys)):
                    since = 0 if tile == "#" else since + 1 / rate
                    if key == "J" and since <= 0.125 + TINY:
                        jumps, since = [*jumps, frame], math.inf
                return jumps
            """,
            """
            def jump_frames(ground, keys, rate):
                jumps, left = [], -1
                for frame, (tile, key) in enumerate(zip(ground, keys)):
                    left = rate // 8 if tile == "#" else left - 1
                    if key == "J" and left >= 0:
                        jumps, left = [*jumps, frame], -1
                return jumps
            """,
        ],
        "corner_nudge": [
            """
            def corner_nudge(left, right, block_left, block_right, most):
                if right <= block_left or left >= block_right:
                    return 0
                move = block_left - right if left + right <= block_left + block_right else block_right - left
                return move if abs(move) <= most else None
            """,
        ],
    }
    wrong = {
        "tap_height": [
            (
                """
                def tap_height(jump_speed, gravity, held, cut):
                    return jump_speed * held + (cut * jump_speed) ** 2 / (2 * gravity)
                """,
                "from 400 to 320",
            ),
            (
                """
                def tap_height(jump_speed, gravity, held, cut):
                    speed = max(jump_speed - gravity * held, 0)
                    return jump_speed * held - gravity * held**2 / 2 + (cut * speed) ** 2 / (2 * gravity)
                """,
                "changes nothing",
            ),
        ],
        "jump_frames": [
            (
                """
                def jump_frames(ground, keys, rate):
                    jumps, left = [], -1
                    for frame, (tile, key) in enumerate(zip(ground, keys)):
                        left = round(0.125 * rate) if tile == "#" else left - 1
                        if key == "J" and left >= 0:
                            jumps, left = [*jumps, frame], -1
                    return jumps
                """,
                "round up",
            ),
            (
                """
                def jump_frames(ground, keys, rate):
                    jumps, left = [], -1
                    for frame, (tile, key) in enumerate(zip(ground, keys)):
                        left = 0.125 if tile == "#" else left - 1 / rate
                        if key == "J" and left >= 0:
                            jumps, left = [*jumps, frame], -1
                    return jumps
                """,
                "rounding error",
            ),
            (
                """
                def jump_frames(ground, keys, rate):
                    jumps, since = [], math.inf
                    for frame, (tile, key) in enumerate(zip(ground, keys)):
                        since = 0 if tile == "#" else since + 1 / rate
                        if key == "J" and since <= 0.125:
                            jumps, since = [*jumps, frame], math.inf
                    return jumps
                """,
                "rounding error",
            ),
        ],
        "corner_nudge": [
            (
                """
                def corner_nudge(left, right, block_left, block_right, most):
                    for length in range(int(most) + 1):
                        for move in -length, length:
                            if right + move <= block_left or left + move >= block_right:
                                return move
                """,
                "half a pixel",
            ),
            (
                """
                def corner_nudge(left, right, block_left, block_right, most):
                    if right <= block_left or left >= block_right:
                        return 0
                    if right - block_left <= most:
                        return block_left - right
                    if block_right - left <= most:
                        return block_right - left
                """,
                "shorter way",
            ),
        ],
    }
    oracles = {
        "tap_height": tap_reaches_the_top_of_its_parabola,
        "jump_frames": only_the_first_press_in_time_jumps,
        "corner_nudge": nudge_is_the_shortest_that_clears,
    }
