from itertools import product

from lessons_lib.games.behaviour import FAILURE, RUNNING, STATUSES, SUCCESS
from tests.answers.usual import AnswerTests


def parallel_runs_while_the_end_is_open(solution, random):
    statuses, needed = random.choices(STATUSES, k=random.randint(1, 8)), random.randint(1, 6)
    futures = product(*([0, 1] if it == RUNNING else [it == SUCCESS] for it in statuses))
    ends = {SUCCESS if sum(future) >= needed else FAILURE for future in futures}
    assert solution(statuses, needed) == (RUNNING if len(ends) == 2 else ends.pop())


def lunge_follows_a_whole_wind_up(solution, random):
    ticks, wind_up = sorted(random.sample(range(40), 33)), random.randint(1, 6)
    statuses = solution(ticks, wind_up)
    assert list(statuses) == ticks
    for now in ticks:
        ready = all(statuses.get(before) == RUNNING for before in range(now - wind_up, now))
        assert statuses[now] == (SUCCESS if ready else RUNNING)


def cone_holds_what_is_near_and_ahead(solution, random):
    """These angles have an exact squared cosine, here in quarters and with the cosine's sign."""
    degrees, quarters = random.choice([(30, 3), (45, 2), (60, 1), (90, 0), (120, -1), (150, -3)])
    x, y, facing, sight = (
        random.randint(-6, 6),
        random.randint(-6, 6),
        random.choice([1, -1]),
        random.randint(3, 8),
    )
    if ahead := 4 * facing * x * abs(x) - quarters * (x * x + y * y):  # 0 is on a side of the cone
        seen = ahead > 0 and x * x + y * y <= sight**2
        assert solution((7, -3), facing, (7 + x, y - 3), sight, degrees) == seen


class TestBehaviourTrees(AnswerTests):
    stem = "17_behaviour_trees"
    right = {
        "parallel": [
            """
            def parallel(statuses, needed):
                if statuses.count(FAILURE) > len(statuses) - needed:
                    return FAILURE
                return SUCCESS if statuses.count(SUCCESS) >= needed else RUNNING
            """,
        ],
        "attack_statuses": [
            """
            def attack_statuses(ticks, wind_up):
                statuses = {}
                for now in ticks:
                    if statuses.get(now - 1) != RUNNING:
                        began = now
                    statuses[now] = SUCCESS if now - began == wind_up else RUNNING
                return statuses
            """,
        ],
        "in_cone": [
            """
            def in_cone(eye, facing, target, sight, degrees):
                import math
                angle = math.degrees(math.atan2(target[1] - eye[1], target[0] - eye[0]))
                off = (angle - (0 if facing > 0 else 180) + 180) % 360 - 180
                return math.dist(eye, target) <= sight and abs(off) <= degrees
            """,
            """
            def in_cone(eye, facing, target, sight, degrees):
                import math
                arrow = target - eye
                return arrow.length <= sight and math.acos(arrow.unit().x * facing) <= math.radians(degrees)
            """,
        ],
    }
    wrong = {
        "parallel": [
            (
                """
                def parallel(statuses, needed):
                    if statuses.count(SUCCESS) >= needed:
                        return SUCCESS
                    return RUNNING if RUNNING in statuses else FAILURE
                """,
                "no point in waiting",
            ),
            (
                """
                def parallel(statuses, needed):
                    good = bad = 0
                    for status in statuses:
                        good, bad = good + (status == SUCCESS), bad + (status == FAILURE)
                        if good == needed:
                            return SUCCESS
                        if bad == len(statuses) - needed + 1 and status == FAILURE:
                            return FAILURE
                    return RUNNING
                """,
                "too few children",
            ),
            (
                """
                def parallel(statuses, needed):
                    if statuses.count(FAILURE) > len(statuses) - needed:
                        return FAILURE
                    return RUNNING if RUNNING in statuses else SUCCESS
                """,
                "need not wait",
            ),
        ],
        "attack_statuses": [
            (
                """
                def attack_statuses(ticks, wind_up):
                    statuses, waited, last = {}, 0, -99
                    for now in ticks:
                        waited = 0 if now - last > wind_up else waited
                        statuses[now] = RUNNING if waited < wind_up else SUCCESS
                        waited, last = (waited + 1) % (wind_up + 1), now
                    return statuses
                """,
                "even one missed tick",
            ),
            (
                """
                def attack_statuses(ticks, wind_up):
                    ready = lambda now: all(now - back in ticks for back in range(wind_up + 1))
                    return {now: SUCCESS if ready(now) else RUNNING for now in ticks}
                """,
                "wind-up of its own",
            ),
        ],
        "in_cone": [
            (
                """
                def in_cone(eye, facing, target, sight, degrees):
                    import math
                    angle = math.degrees(math.atan2(target[1] - eye[1], target[0] - eye[0]))
                    off = angle - (0 if facing > 0 else 180)
                    return math.dist(eye, target) <= sight and abs(off) <= degrees
                """,
                "the same direction",
            ),
            (
                """
                def in_cone(eye, facing, target, sight, degrees):
                    import math
                    x, y = target - eye
                    ahead = abs(math.atan2(y, x * facing)) <= math.radians(degrees)
                    return ahead and abs(x) <= sight and abs(y) <= sight
                """,
                "straight line",
            ),
        ],
    }
    oracles = {
        "parallel": parallel_runs_while_the_end_is_open,
        "attack_statuses": lunge_follows_a_whole_wind_up,
        "in_cone": cone_holds_what_is_near_and_ahead,
    }
