"""The project at the end of the playground."""

from lessons_lib.figures.behaviour_trees import guarded
from lessons_lib.figures.project import can_it_be_finished, with_an_enemy
from lessons_lib.levels import parse_level
from tests.notebooks.lesson import caption, lesson_named

SKY = "..........\n" * 5
FLAT = parse_level(SKY + "P........G\n##########")


def walled(height):
    return FLAT.painted({(5, 5 - row): "#" for row in range(height)})


def test_the_planner_tells_a_route_from_none_and_from_a_spent_budget():
    low, high = can_it_be_finished(walled(3)), can_it_be_finished(walled(4))
    assert "It can be finished" in caption(low)
    assert "no route" in caption(low, jump_speed=300)
    assert "no route" in caption(high)
    assert "cannot say" in caption(high, budget=1000)


def test_an_enemy_is_put_in_only_where_none_was_painted():
    assert with_an_enemy(FLAT).enemies == ((4, 5),)
    assert with_an_enemy(painted := FLAT.painted({(7, 5): "E"})) == painted
    assert "paint an E" in guarded(level=with_an_enemy(parse_level("PG\n##"))).caption


def test_what_is_painted_is_what_is_planned_and_played():
    lesson = lesson_named("playground")
    lesson["editor"].values = {"level": FLAT.painted({(2, row): "#" for row in range(6)})}
    try:
        assert "no route" in caption(
            lesson.edited("can_it_be_finished(my_level)", "can_it_be_finished(my_level) ")
        )
    finally:
        lesson["editor"].reset()
    assert len(lesson["my_game"].state[0].enemies) == len(lesson["my_level"].enemies) == 1


def test_the_goalkeeper_leaps_at_a_player_who_jumps():
    game = guarded(lesson_named("playground")["my_enemy"], FLAT.painted({(3, 5): "E"}))
    game.advance(0.4, ["space"])
    leaps = [world.enemies[0] for world in game.state if world.enemies[0].doing == "leap"]
    assert leaps and leaps[0].body.vy < 0
