import math
from random import Random

import pytest

from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.jump_feel import outcomes, press_timeline
from lessons_lib.games.platformer import Body, Physics, press_window
from lessons_lib.games.platformer.physics import assisted_jump
from lessons_lib.games.platformer.windows import gap_of
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestJumpFeel(LessonTests):
    stem = "19_jump_feel"
    mistakes = {
        "tap_height": [
            ("(speed * cut) ** 2", "cut * speed**2", "a quarter of the height"),
            ("min(held, jump_speed / gravity)", "held", "changes nothing"),
        ],
        "jump_frames": [
            ("            since_ground = math.inf\n", "", "must use up"),
            ("/ rate", "/ 64", "still counts frames"),
            ("<= 0.125", "< 0.125", "still counts"),
        ],
        "corner_nudge": [
            ("-distance if", "distance if", "is negative"),
            ("distance > most", "distance >= most", "exactly most"),
            ("max(min(to_left, to_right), 0)", "min(to_left, to_right)", "does not move"),
        ],
    }

    equivalent = {
        "jump_frames": {
            "if keys[frame] == 'J' and since_ground / rate <= 0.125: -> "
            "if keys[frame] >= 'J' and since_ground / rate <= 0.125:": (
                "the only other character, '.', comes before 'J'"
            ),
            "since_ground = 0 if ground[frame] == '#' else since_ground + 1 -> "
            "since_ground = 0 if ground[frame] <= '#' else since_ground + 1": (
                "the only other character, '.', comes after '#'"
            ),
        }
    }

    @pytest.mark.parametrize(("tiles", "rise", "landing"), [(6, 0, True), (3, 2, False), (7, -2, True)])
    def test_the_timeline_shows_what_the_stepper_does(self, lesson, tiles, rise, landing):
        physics = Physics(coyote_time=0.15, jump_buffer=0.05, repeat_jump=False)
        shown = outcomes(lesson["should_jump"], gap_of(tiles, Physics(), rise=rise, landing=landing), physics)
        window = press_window(tiles, physics, rise=rise, landing=landing)
        assert window and [press for press, it in shown.items() if it.cleared] == window

    def test_the_cell_matches_the_library(self, lesson):
        random = Random(0)
        for rate in 20, 60, 144:
            physics = Physics(rate=rate, coyote_time=0.1, jump_buffer=0.05, repeat_jump=False)
            body, timers = Body(0, 0), (math.inf, math.inf)
            for _ in range(500):
                body, held = body._replace(on_ground=random.random() < 0.1), random.random() < 0.15
                yours, timers = lesson["should_jump"](
                    timers, body.on_ground, held and not body.memory.held, physics
                )
                jumps, _, memory = assisted_jump(body, held, physics)
                assert yours == jumps
                body = body._replace(memory=memory)

    def test_the_table(self, lesson):
        timers, physics, seen = (math.inf, math.inf), Physics(rate=20, coyote_time=0.1, jump_buffer=0.1), []
        for frame in range(4):
            jump, timers = lesson["should_jump"](timers, frame == 0, frame == 2, physics)
            seen.append((jump, timers[0]))
        assert seen == [(False, 0), (False, 0.05), (True, math.inf), (False, math.inf)]

    def test_the_windows_bear_out_the_prose(self, lesson):
        _, strict, helped, _, _ = lesson.figures
        assert "11 frames wide" in caption(strict)
        assert "frame 0 clears" in caption(strict, press=0) and "misses" in caption(strict, "One frame late")
        assert "6 frames wide, or 0.1 s. A press in frame −6 misses" in caption(strict, "Just landed")
        assert "is 1 frame wide" in caption(strict, tiles=7)
        assert "needs no jump" in caption(strict, tiles=1, rise=-2)
        assert (
            "6 frames wide, or 0.1 s. Coyote time makes it 12, and with the buffer too it is 18"
            in caption(helped)
        )
        assert "frame −9 clears" in caption(helped, "A little early")
        assert "makes it 17, and with the buffer too it is 17" in caption(helped, "A long run-up")
        assert "0 frames wide" in caption(helped, "Eight tiles") and "frame 12 clears" in helped.caption
        assert not [name for name in (None, *helped.presets) if "WRONG" in caption(helped, name)]
        assert lesson.printed.count("0.10 s, and 0.30 s with both") == 3
        assert "five in a row 15%" in lesson.printed and "five in a row 99%" in lesson.printed

    def test_hops_corners_and_the_map_bear_out_the_prose(self, lesson):
        *_, hops, chart = lesson.figures
        assert f"rises {lesson.solution('tap_height')(400, 800, 0.1, 0.5):.0f} px" in caption(hops)
        assert "rises 100 px" in caption(hops, held=0.5)
        assert "bumps. The target is 6.4 px" in caption(hops, "Neither")
        assert "gets through. The target is 22.4 px" in caption(hops, "Neither", correction=8)
        assert "gets through" in caption(hops, offset=-11) and "bumps" in caption(hops, offset=-12)
        assert "NOT with 20%" in caption(chart) and "would need" not in caption(chart)
        assert "It rises 100 px, and would need 115.2." in caption(chart, "A high ledge")
        assert "clears it, with 20%" in caption(chart, setting=(420, 800))
        assert "falls short" in caption(chart, tiles=8) and "high enough" in caption(chart, rise=4)

    def test_wrong_rules_are_called_wrong(self, lesson):
        both = "(math.inf, math.inf)"
        assert "it is 18. A press in frame 4 clears. Something else is WRONG: a second press" in caption(
            lesson.edited(both, "(since_ground, math.inf)")
        )
        assert "one press jumps twice" in caption(lesson.edited(both, "(math.inf, since_press)"))
        assert "should be 6, 12, 18" in caption(lesson.edited("since_ground + dt", "since_ground + 1"))
        with pytest.raises(UnusableAnswer, match="It returned nothing"):
            press_timeline(lambda *_: None)

    @pytest.mark.parametrize(("coyote_time", "said"), [(False, "gave 0 jumps"), (True, "gave 1 jump.")])
    def test_the_game_counts_a_late_press(self, lesson, coyote_time, said):
        game = lesson.figures[0]
        game.reset()
        game.values = {"coyote_time": coyote_time}
        game.advance(1.05, ["right"])
        game.advance(0.1, ["right", "space"])
        assert f"1 press {said}" in game.caption
        game.reset()
