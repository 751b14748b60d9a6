"""The outline of a behaviour tree."""

from lessons_lib import explore
from lessons_lib.figures.shared.trees import draw_tree
from lessons_lib.games.behaviour import condition, selector


def test_a_kind_is_left_out_where_it_would_cover_a_name():
    def player_is_overhead(_):
        return True

    def picture(share):
        tree = selector("guard", condition(player_is_overhead))
        return str(explore(lambda pen: draw_tree(pen, tree, {}, (0, 0, share, 1))).packed()["picture"])

    assert "condition" in picture(1)
    assert "condition" not in picture(0.25) and "selector" in picture(0.25)
