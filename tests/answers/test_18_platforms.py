from fractions import Fraction

import pytest
import shapely

from tests.answers.usual import AnswerTests


def lift_goes_there_and_back(solution, random):
    start, end = ends = [random.randint(-99, 99), random.randint(-99, 99)]
    seconds, time = Fraction(random.randint(1, 50), 10), Fraction(random.randint(0, 300), 10)
    found = solution(*ends, float(seconds), float(time))
    while time > seconds:
        start, end, time = end, start, time - seconds
    assert found == pytest.approx(float(start + (end - start) * time / seconds), abs=1e-9)


def feet_land_if_they_come_from_above(solution, random):
    feet, dy, top, lift_dy = quarters = [random.randint(-4, 4) for _ in range(4)]
    assert solution(*(it / 4 for it in quarters)) == (top - feet in range(dy - lift_dy + 1))


def box_rests_on_the_highest_point_under_it(solution, random):
    left, left_y, right_y = random.randrange(-40, 40, 4), random.uniform(0, 32), random.uniform(0, 32)
    right = left + random.randrange(4, 60, 4)
    under = shapely.LineString([(0, left_y), (32, right_y)]) & shapely.box(left, -1, right, 33)
    assert solution(left, right, left_y, right_y) == (
        pytest.approx(under.bounds[1]) if under.length else None
    )


class TestPlatforms(AnswerTests):
    stem = "18_platforms"
    right = {
        "lift_at": [
            """
            def lift_at(start, end, seconds, time):
                trips, rest = divmod(time, seconds)
                if trips % 2:
                    start, end = end, start
                return start + (end - start) * rest / seconds
            """,
        ],
        "lands_on_lift": [
            """
            def lands_on_lift(feet, dy, top, lift_dy):
                return feet <= top <= feet + (dy - lift_dy)
            """,
        ],
        "floor_on_ramp": [
            """
            def floor_on_ramp(left, right, left_y, right_y):
                if left < 32 and right > 0:
                    x = min(right, 32) if right_y < left_y else max(left, 0)
                    return left_y + x / 32 * (right_y - left_y)
            """,
        ],
    }
    wrong = {
        "lift_at": [
            (
                """
                def lift_at(start, end, seconds, time):
                    import math
                    return start + (end - start) * (1 - math.cos(math.pi * time / seconds)) / 2
                """,
                "quarter of the 80 px",
            ),
            (
                """
                def lift_at(start, end, seconds, time):
                    if int(time) // seconds % 2:
                        start, end = end, start
                    return start + (end - start) * (time % seconds) / seconds
                """,
                "whole number of seconds",
            ),
        ],
        "lands_on_lift": [
            (
                """
                def lands_on_lift(feet, dy, top, lift_dy):
                    return (top - feet) * (top + lift_dy - feet - dy) <= 0
                """,
                "from below",
            ),
            (
                """
                def lands_on_lift(feet, dy, top, lift_dy):
                    return dy > lift_dy and 0 <= (top - feet) / (dy - lift_dy) <= 1
                """,
                "move together",
            ),
            (
                """
                def lands_on_lift(feet, dy, top, lift_dy):
                    return feet <= top and feet + dy >= min(top, top + lift_dy)
                """,
                "by then the top",
            ),
        ],
        "floor_on_ramp": [
            (
                """
                def floor_on_ramp(left, right, left_y, right_y):
                    over = [x for x in (left, right) if 0 < x < 32]
                    return min((left_y + x / 32 * (right_y - left_y) for x in over), default=None)
                """,
                "highest point",
            ),
            (
                """
                def floor_on_ramp(left, right, left_y, right_y):
                    if 0 <= left < 32 or 0 < right <= 32:
                        shares = [min(max(x / 32, 0), 1) for x in (left, right)]
                        return min(left_y + share * (right_y - left_y) for share in shares)
                """,
                "wider than the tile",
            ),
        ],
    }
    oracles = {
        "lift_at": lift_goes_there_and_back,
        "lands_on_lift": feet_land_if_they_come_from_above,
        "floor_on_ramp": box_rests_on_the_highest_point_under_it,
    }
