from pytest import approx

from tests.answers.usual import AnswerTests


def steps_add_up(step_length, random):
    speed, rate = random.uniform(0, 5000), random.randint(1, 360)
    assert sum([step_length(speed, rate)] * rate) == approx(speed)


class TestStartHere(AnswerTests):
    stem = "00_start_here"
    oracles = {"step_length": steps_add_up}
    right = {"step_length": ["def step_length(speed, frame_rate): return speed * (1 / frame_rate)"]}
    wrong = {
        "step_length": [
            ("def step_length(speed, frame_rate): return speed / 60", "Ten equal steps"),
            ("def step_length(speed, frame_rate): return round(speed / frame_rate, 2)", "do not round"),
            ("def step_length(speed, frame_rate): return speed * (1000 // frame_rate) / 1000", "Sixty"),
        ]
    }
