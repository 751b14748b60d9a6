"""The project at the end of the playground."""

import pytest

from lessons_lib.figures.behaviour_trees import guarded
from lessons_lib.figures.project import can_it_be_finished, with_an_enemy
from lessons_lib.figures.shared.platforming import JUMP_SPEED
from lessons_lib.levels import parse_level
from tests.notebooks.lesson import caption, lesson_named
from tests.optional import slow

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
    game = guarded(lesson_named("playground")["my_enemy"], FLAT.painted({(2, 5): "E"}))
    game.advance(0.4, ["space"])
    leaps = [world.enemies[0] for world in game.state if world.enemies[0].doing == "leap"]
    assert leaps and leaps[0].body.vy < 0


def test_the_goalkeeper_stands_still_only_while_it_sees_the_player():
    for level, doing in (FLAT, "watch"), (walled(4), "patrol"):
        game = guarded(lesson_named("playground")["my_enemy"], level.painted({(7, 5): "E"}))
        game.advance(0.3, [])
        first, last = (game.state[n].enemies[0] for n in (0, -1))
        assert (last.doing, last.body.x == first.body.x) == (doing, doing == "watch")


def test_the_unpainted_level_needs_no_jump_until_a_wall_is_painted():
    level = lesson_named("playground")["my_level"]
    low, high = (level.painted({(3, row): "#" for row in rows}) for rows in ((8, 9), range(10)))
    assert "It can be finished" in caption(can_it_be_finished(level), jump_speed=JUMP_SPEED.low)
    assert "It can be finished" in caption(can_it_be_finished(low))
    assert "no route" in caption(can_it_be_finished(low), jump_speed=JUMP_SPEED.low)
    assert "no route" in caption(can_it_be_finished(high))


def test_step_4_plays_what_has_been_painted_since_step_2():
    lesson = lesson_named("playground")
    lesson["editor"].values = {"level": FLAT.painted({(3, 5): "$"})}
    try:
        assert "Coins: 0 of 1." in lesson.edited("my_game = guarded", "my_game = guarded").caption
    finally:
        lesson["editor"].reset()


@pytest.mark.parametrize("rows", ["....\n....", "####\n####", "...P\n....\n....", "G...\n....", "####\n...."])
def test_a_level_with_no_floor_gets_advice_and_a_game(rows):
    level = parse_level(rows)
    for given in level, with_an_enemy(level):
        assert "Paint a floor" in can_it_be_finished(given).caption
    assert "Coins: 0 of 0" in guarded(level=with_an_enemy(level)).caption


def test_mud_is_not_left_out_without_a_word():
    assert "mud is not shown" in can_it_be_finished(FLAT.painted({(3, 5): "~"})).caption


@slow
def test_the_budget_settles_a_full_wall_even_beside_the_goal():
    level = lesson_named("playground")["my_level"].painted({(31, row): "#" for row in range(10)})
    assert "no route" in can_it_be_finished(level).caption
