from itertools import product

import pytest

from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.figures.behaviour_trees import guarded, switchboard
from lessons_lib.games import behaviour
from lessons_lib.games.behaviour import STATUSES, action, selector, sequence
from lessons_lib.games.guard import GUARD
from tests.notebooks.lesson import caption
from tests.notebooks.standard import LessonTests


class TestBehaviourTrees(LessonTests):
    stem = "17_behaviour_trees"
    mistakes = {
        "parallel": [
            ("done >= needed", "done > needed", "is enough"),
            ("done >= needed", "done == needed", "fine too"),
            ("if done + busy >= needed", "if busy", "no point in waiting"),
            ("if done + busy >= needed", "if FAILURE not in statuses", "may still succeed"),
        ],
        "attack_statuses": [
            ("now - 1 not in ticks", "False", "lunges too soon"),
            ("now - 1 not in ticks", "True", "never lunges"),
            ("now - 1 not in ticks", "now - 1 not in ticks and now - 2 not in ticks", "even one missed tick"),
            ("SUCCESS\n            waited = 0", "SUCCESS", "wind-up of its own"),
        ],
        "in_cone": [
            ("facing * ", "", "behind its back"),
            (" / distance", "", "length 1"),
            ("math.radians(degrees)", "degrees", "degrees and radians"),
            ("math.radians(degrees)", "math.radians(degrees / 2)", "to each side"),
            ("distance <= sight and ", "", "out of range"),
            ("distance <= sight", "distance < sight", "edge counts"),
        ],
    }
    equivalent = {
        "attack_statuses": {
            f"statuses, waited = ({{}}, 0) -> statuses, waited = ({{}}, {start})": "The first tick resets it."
            for start in (-1, 1)
        }
    }

    def test_the_cells_match_the_library(self, lesson):
        for outer, inner, *statuses in product(*[(sequence, selector)] * 2, *[STATUSES] * 3):
            a, b, c = (action(lambda _, status=status: status) for status in statuses)
            tree, theirs, ours = outer("outer", inner("inner", a, b), c), {}, {}
            assert (lesson["tick"](tree, None, theirs), theirs) == (behaviour.tick(tree, None, ours), ours)
        theirs, ours = ([(it.kind, it.job, d) for it, d in tree.walk()] for tree in (lesson["tree"], GUARD))
        assert theirs == ours

    def test_the_figures_bear_out_the_prose(self, lesson):
        _, switches, sight, timeline, _ = lesson.figures
        assert "6 nodes" in caption(switches) and switches.caption.endswith("chase.")
        assert caption(switches, "All quiet").endswith("patrol.")
        assert caption(switches, "No way there").endswith("give up.")
        assert "WRONG" in caption(lesson.edited("  break", "  pass"))
        assert caption(sight).endswith("Hidden.") and "5.2 tiles" in caption(sight)
        assert caption(sight, "Under the ledge").endswith("Seen!") and "6.2 tiles" in sight.caption
        assert caption(timeline).endswith(": patrol → chase → attack → caught.")
        assert caption(timeline, "Peek and hide").endswith(": patrol → chase → give up → patrol.")
        assert caption(timeline, "Peek and hide", patience=2).endswith("caught.")
        assert caption(timeline, "Dodge").startswith("Tick 105: chase")
        assert caption(timeline, "Dodge", step=95).startswith("Tick 95: attack")
        assert caption(timeline, "One thing at a time").endswith(": patrol.")
        assert "8 of 8" in lesson.printed

    def test_editing_the_tree_changes_the_enemy(self, lesson):
        hunt = 'sequence("hunt", saw_lately, action(guard.chase)),'
        assert caption(lesson.edited(hunt, "")).endswith(": patrol → give up.")
        assert caption(lesson.edited('"guard",', '"guard", action(guard.patrol),')).endswith(": patrol.")

    def test_the_game_can_be_rewound_and_each_slider_shows_while_it_is_paused(self, lesson):
        game = lesson.figures[0]
        game.reset()
        game.advance(4, ["right", "space"])
        captions = [
            caption(game),
            caption(game, sight=3),
            caption(game, patience=4),
            caption(game, back=-230),
        ]
        assert len(set(captions)) == 4
        assert "patrol" in captions[-1] and "Rewound 230 of 230 ticks" in captions[-1]
        assert "chase" in {world.enemies[0].doing for world in game.state}
        game.reset()

    def test_playing_on_or_restarting_ends_a_rewind(self):
        game, period = guarded(), {"seconds": 0.1, "keys": ["right"], "pointer": None}
        for go_on, steps in [
            (lambda: game.act([{"do": "row", "restart": False, "periods": [period]}]), 36),
            (lambda: game.act([{"do": "row", "restart": True, "periods": []}]), 0),
            (game.restart, 0),
        ]:
            game.advance(0.5)
            assert "Rewound 20" in caption(game, back=-20, sight=3)
            go_on()
            assert "Rewound" not in game.caption
            assert (game.values["back"], game.values["sight"], game.steps) == (0, 3, steps)

    def test_what_a_tick_returns_is_checked_too(self):
        assert "WRONG" in switchboard(lambda *given: behaviour.tick(*given) and "success").caption
        with pytest.raises(UnusableAnswer, match="It returned nothing"):
            switchboard(lambda *_: None)
