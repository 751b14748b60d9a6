from fractions import Fraction

from lessons_lib.games.platformer import Body, Physics, classic_step, step
from tests.answers.usual import AnswerTests


def keeps_each_first(one_per_bucket, random):
    pixels, speed = random.choice([3, 8, 20]), random.choice([30, 100])
    firsts, bodies = {}, []
    for _ in range(random.randrange(40)):
        label = column, row, across, down, on_ground = tuple(random.randint(0, 1) for _ in range(5))
        x, y = ((it + random.random()) * pixels for it in (column, row))
        vx, vy = ((random.uniform(-0.49, 0.49) - it) * speed for it in (across, down))
        bodies.append(Body(x, y, vx, vy, bool(on_ground), random.choice([-1, 1])))
        firsts.setdefault(label, bodies[-1])
    assert one_per_bucket(bodies, pixels, speed) == list(firsts.values())


def finds_the_top(clears_wall, random):
    speed, gravity, rate = random.randint(200, 500), random.randint(600, 1500), random.randint(20, 150)
    stepper, lag = random.choice([(step, 0), (classic_step, 1)])
    top = max(Fraction(2 * speed * n * rate - gravity * n * (n + lag), 2 * rate**2) for n in range(rate))
    physics = Physics(jump_speed=speed, gravity=gravity, rate=rate)
    assert clears_wall(stepper, physics, top - 1e-6) and not clears_wall(stepper, physics, top + 1e-6)


def is_just_time_enough(time_bound, random):
    body, cell = Body(random.uniform(0, 300), random.uniform(0, 300)), random.choices(range(9), k=2)
    across, up, down = (random.randint(100, 900) for _ in range(3))
    (left, top, right, bottom), (x, y) = body.box, (32 * it for it in cell)

    def arrives(t):
        level = top - up * t <= y + 32 and y <= bottom + down * t
        return t >= 0 and level and left - across * t <= x + 32 and x <= right + across * t

    seconds = time_bound(body, tuple(cell), Physics(run_speed=across, jump_speed=up, fall_speed=down))
    assert arrives(seconds + 1e-9) and not arrives(seconds - 1e-9)


def merging(place="it // pixels", motion="round(it / speed)", rest="body.on_ground"):
    return f"""
        def one_per_bucket(bodies, pixels, speed):
            firsts = {{}}
            for body in bodies:
                label = *({place} for it in body[:2]), *({motion} for it in body[2:4]), {rest}
                firsts.setdefault(label, body)
            return list(firsts.values())
    """


def jumping(goes_on):
    return f"""
        def clears_wall(stepper, physics, height):
            field = parse_level(".\\n" * 12 + "#")
            start = standing_in(field, (0, 11))
            bodies = [stepper(field, start, Input(jump=True), physics)]
            while {goes_on}:
                bodies.append(stepper(field, bodies[-1], Input(), physics))
            return any(start.y - body.y >= height for body in bodies)
    """


def bounding(seconds):
    return f"""
        def time_bound(body, goal, physics):
            player, tile = body.box, tile_box(goal)
            dx, dy = tile.center - player.center
            across = max(0, abs(dx) - (tile.width + player.width) / 2) / physics.run_speed
            gap = max(0, abs(dy) - (tile.height + player.height) / 2)
            limit = physics.fall_speed if dy > 0 else physics.jump_speed
            return {seconds}
    """


class TestAnswers(AnswerTests):
    stem = "13_astar_that_jumps"
    right = {
        "one_per_bucket": [merging(), merging("int(it / pixels)", "math.floor(it / speed + 0.5)")],
        "clears_wall": [jumping("not bodies[-1].on_ground")],
        "time_bound": [bounding("max(across, gap / limit)")],
    }
    wrong = {
        "one_per_bucket": [
            (merging(rest="body.on_ground, body.facing"), "faces"),
            (merging(place="round(it) // pixels"), "7.75"),
            (merging(motion="int(it / speed)"), "buckets of 4 px"),
        ],
        "clears_wall": [
            (jumping("len(bodies) < physics.rate / 2"), "slow jump"),
            (jumping("len(bodies) < 100"), "120 frames"),
        ],
        "time_bound": [
            (bounding("math.hypot(across, gap / limit)"), "0.5 s across"),
            (bounding("max(across, gap / (600 if dy > 0 else limit))"), "from `physics`"),
            (bounding("max(abs(dx) / physics.run_speed, abs(dy) / limit)"), "sides"),
        ],
    }
    oracles = {
        "one_per_bucket": keeps_each_first,
        "clears_wall": finds_the_top,
        "time_bound": is_just_time_enough,
    }
