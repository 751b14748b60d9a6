from fractions import Fraction

from pytest import approx

from tests.answers.usual import AnswerTests


def peaks_and_lands(design_jump, random):
    tiles, seconds = random.uniform(0.1, 20), random.uniform(0.1, 5)
    speed, gravity = design_jump(tiles, seconds)
    heights = [speed * t - gravity * t * t / 2 for t in (seconds / 2, seconds)]
    assert heights == approx([32 * tiles, 0], abs=1e-9)


def keeps_its_share(slowed, random):
    """Any `rate` frames are one second, which is sixty sixtieths."""
    rate, keep = random.randint(1, 240), Fraction(random.randint(80, 100), 100)
    start = speed = random.uniform(-500, 500)
    for _ in range(rate):
        speed = slowed(speed, float(keep), 1 / rate)
    assert speed == approx(start * float(keep**60))


def comes_down_there(jump_reach, random):
    speed, gravity, run, rise = (random.randint(low, 900) for low in (100, 100, 10, -900))
    reach = jump_reach(speed, gravity, run, rise)
    assert (reach is None) == (rise > Fraction(speed**2, 2 * gravity))
    if reach is not None:
        t = reach / run
        assert t >= speed / gravity and speed * t - gravity * t * t / 2 == approx(rise, abs=1e-9)


def designed(jump_speed, gravity):
    return f"def design_jump(tiles, air_time):\n    return {jump_speed}, {gravity}"


def slowing(speed):
    return f"def slowed(speed, keep, dt):\n    frames = 60 * dt\n    return {speed}"


def quadratic(time):
    return f"""
        def jump_reach(jump_speed, gravity, run_speed, rise):
            square = jump_speed**2 - 2 * gravity * rise
            return None if square < 0 else run_speed * ({time})
    """


class TestAnswers(AnswerTests):
    stem = "10_jumping"
    right = {
        "design_jump": [designed("128 * tiles / air_time", "256 * tiles / air_time**2")],
        "slowed": [slowing("speed * math.exp(math.log(keep) * frames)")],
        "jump_reach": [quadratic("(jump_speed + math.sqrt(square)) / gravity")],
    }
    wrong = {
        "design_jump": [
            (designed("64 * tiles / air_time", "64 * tiles / air_time**2"), "half of it"),
            (designed("round(128 * tiles / air_time)", "round(256 * tiles / air_time**2)"), "whole numbers"),
        ],
        "slowed": [
            (slowing("speed * max(0, 1 - (1 - keep) * frames)"), "two frames"),
            (slowing("speed * keep ** int(frames) * (1 - (1 - keep) * (frames % 1))"), "a fraction"),
            (slowing("max(0, speed * keep**frames)"), "to the left"),
            (slowing("speed * keep ** min(frames, 15)"), "whole second"),
        ],
        "jump_reach": [
            (quadratic("2 * jump_speed / gravity"), "36 px"),
            (quadratic("(jump_speed + min(600, math.sqrt(square))) / gravity"), "limit on falling"),
        ],
    }
    oracles = {"design_jump": peaks_and_lands, "slowed": keeps_its_share, "jump_reach": comes_down_there}
