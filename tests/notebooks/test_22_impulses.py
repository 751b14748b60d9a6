from random import Random

import numpy as np
import pytest

from lessons_lib import Ball, advance_balls
from lessons_lib.collision import balls
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures import impulses as figures
from lessons_lib.figures.impulses import amounts
from lessons_lib.figures.impulses.exercises import random_pair
from lessons_lib.games import pool
from tests.collision.test_balls import cluster
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestImpulses(LessonTests):
    stem = "22_impulses"
    mistakes = {
        "stuck_together": [
            (" / (a.mass + b.mass)", "", "That is the momentum"),
            ("momentum / (a.mass + b.mass)", "(a.velocity + b.velocity) / 2", "plain average"),
        ],
        "bounce_pair": [
            ("closing <= 0", "False", "already parting"),
            ("closing <= 0", "a.velocity.dot(b.velocity) > 0", "the same way"),
            ("closing <= 0", "closing >= 0", "gap is closing"),
        ],
        "part_balls": [
            ("- offset.length, 0)", "- offset.length, -99)", "pull together"),
            ("push / a.mass, b.center + push / b.mass", "push / b.mass, b.center + push / a.mass", "farther"),
        ],
    }
    equivalent = {"bounce_pair": {"if closing <= 0: -> if closing < 0:": "at 0, the impulse is 0"}}

    def test_the_cells_match_the_library(self, lesson):
        random = Random(0)
        for _ in range(200):
            given = *random_pair(random), random.random()
            assert lesson["collide"](*given) == balls.collide(*given)
        for _ in range(5):
            *_, (time, theirs) = made = list(lesson["contacts"](first := cluster(random), 0.5, 0.8))
            ours = advance_balls(first, [], 0.5, restitution=0.8)
            assert ours.contacts == len(made)
            assert np.allclose(
                [it.after(0.5 - time).center for it in theirs], [it.center for it in ours.balls]
            )

    def test_the_figures_bear_out_the_prose(self, lesson):
        _, shortcuts, two, row, spring = lesson.figures
        assert "WRONG" not in caption(shortcuts)
        assert "CHANGED. Energy: 300%. That is WRONG" in caption(shortcuts, "A heavy ball")
        assert "kept. Energy: 100%. That is WRONG" in caption(shortcuts, "A glancing hit")
        assert "(−100, 0), and B at (200, 0). Momentum: kept. Energy: 500%" in caption(shortcuts, "Paddles")
        assert caption(two).startswith("A leaves at (36, −48), and B at (64, 48).")
        assert caption(two, "By hand").startswith("A leaves at (−50, 0), and B at (50, 0).")
        assert caption(two, "By hand", mass=10).startswith("A leaves at (−81.8, 0)")
        assert "(25, 0), and B at (75, 0). Momentum: kept. Energy: 62%." in caption(two, "Half a bounce")
        weak = caption(lesson.edited("(1 + restitution)", "restitution"), "Half a bounce")
        assert "(75, 0), and B at (25, 0)" in weak and "WRONG" in weak
        assert (
            caption(row)
            == caption(row, "Touching")
            == "After 4 contacts, the velocities are 0, 0, 0, 0, 100."
        )
        assert caption(row, "Two at once").endswith("0, 0, 0, 100, 100.")
        assert caption(row, "A squeeze") == "It stopped after 50 contacts, at 1.77 s, with more to come."
        assert caption(spring).endswith("explicit 13,789,038; averaged 4,099; semi-implicit 1.06.")
        assert "averaged 8." in caption(spring, rate=240)
        assert "1000 keep their momentum, and 1000 their energy" in lesson.printed
        assert "100.000000% of the energy, and 0 overlaps. Capped: False." in lesson.printed

    def test_the_squeeze_never_ends(self):
        """Three balls in a row collapse when the heavy ones' share, times (1 + e), is over 2 sqrt(e)."""
        (*_, heavy), (*_, light), _ = figures.ROWS["heavy ends"]
        restitution = figures.row_of_balls(lambda *_: []).presets["A squeeze"]["restitution"]
        assert heavy / (heavy + light) * (1 + restitution) > 2 * restitution**0.5

    def test_a_wrong_cell_is_said_to_be_wrong(self, lesson):
        assert "WRONG" in lesson.edited("[ball.after(wait) for ball in balls]", "list(balls)").caption
        assert "WRONG" in lesson.edited("balls[j].with_velocity(other)", "balls[j]").caption
        with pytest.raises(UnusableAnswer, match="yield"):
            figures.row_of_balls(lambda *_: None)
        with pytest.raises(UnusableAnswer, match="two velocities"):
            figures.two_balls(lambda a, b, restitution: a.velocity)

    def test_with_no_losses_only_the_walls_change_a_total(self):
        (game := figures.table()).show_preset("No losses")
        table, _ = game.state
        assert table.contacts > 5 and amounts(table.balls) == pytest.approx(amounts(table.after_shot))
        later, _ = game.advance(2)
        assert amounts(later.balls)[2] == pytest.approx(amounts(table.balls)[2])
        assert amounts(later.balls)[0] != pytest.approx(amounts(table.balls)[0])

    def test_a_press_shoots_once_along_the_aim(self):
        game = figures.table()
        game.values = {"aim": game.state[0].balls[0].center - (30, 0), "speed": 300}
        table, _ = game.advance(0.1, ["space"])
        assert table.shots == 2 and table.after_shot[0].velocity == pytest.approx((-300, 0))

    def test_the_game_ends_when_the_table_is_clear(self, monkeypatch):
        last = Ball(pool.CUE_SPOT, (0, 0), pool.RADIUS), Ball((150, 110), (0, 0), pool.RADIUS)
        monkeypatch.setattr(pool, "rack", lambda mass: pool.Table(last, (0, 1)))
        monkeypatch.setattr(figures, "BREAK_AIM", last[1].center)
        (game := figures.table()).advance(1)
        assert game.stopped and game.caption == "You cleared the table in 1 shot!"
