from itertools import groupby
from random import Random

import pytest
import shapely

from lessons_lib.collision import Vec
from lessons_lib.figures.shared.sampling import random_level
from lessons_lib.games.behaviour import FAILURE, RUNNING, SUCCESS, action, condition, selector, sequence, tick
from lessons_lib.games.enemies import Enemy, Senses, World, advance_world, can_see, first_world
from lessons_lib.games.guard import GUARD, WIND_UP
from lessons_lib.games.platformer import TILE, Frame, Input, Physics, course_level, standing_in
from lessons_lib.games.platformer.physics import in_pit
from lessons_lib.levels import parse_level

SKY = "..............\n" * 4
FIELD = parse_level(SKY + "P..........E.G\n##############")
PHYSICS, SENSES = Physics(), Senses()


def watch(level, *visits, physics=PHYSICS, senses=SENSES):
    """Hold the player in each (cell, ticks) in turn. The worlds end with the first restart."""
    worlds = [first_world(level)]
    for cell, ticks in visits:
        for _ in range(ticks):
            placed = World(Frame(standing_in(level, cell)), worlds[-1].enemies)
            worlds.append(advance_world(level, placed, Input(), physics, GUARD, senses))
            if worlds[-1].caught:
                return worlds[1:]
    return worlds[1:]


def story(worlds):
    return [doing for doing, _ in groupby("caught" if it.caught else it.enemies[0].doing for it in worlds)]


@pytest.mark.parametrize("rate", [30, 60, 240])
@pytest.mark.parametrize(
    ("rows", "ends"),
    [
        ("P....E.....G\n#..######..#", (3, 8)),
        ("P.#..E...#.G\n############", (3, 8)),
        ("..E...#P...G\n############", (0, 5)),
    ],
)
def test_a_patrol_turns_at_ledges_walls_and_the_edge_of_the_map(rows, ends, rate):
    level = parse_level(rows)
    worlds = watch(level, (level.start, 8 * rate), physics=Physics(rate=rate), senses=Senses(sight=0))
    bodies = [world.enemies[0].body for world in worlds]
    assert story(worlds) == ["patrol"] and all(body.on_ground for body in bodies)
    assert (min(bodies).cell[0], max(bodies).cell[0]) == ends


def test_it_notices_chases_attacks_and_its_touch_restarts_the_level():
    worlds = watch(FIELD, ((2, 4), 600))
    assert story(worlds) == ["patrol", "chase", "attack", "caught"]
    assert worlds[-1] == first_world(FIELD, caught=1)


def test_a_restart_puts_the_coins_back():
    level = parse_level("P$....E..G\n##########")
    worlds = [first_world(level)]
    while not worlds[-1].caught and len(worlds) < 200:
        worlds.append(advance_world(level, worlds[-1], Input(right=True), PHYSICS, GUARD, SENSES))
    assert (worlds[-2].frame.coins, worlds[-1].frame.coins) == ({(1, 0)}, set())


def test_a_wall_hides_the_player():
    level = parse_level(SKY + "....P#..E....G\n##############")
    assert story(watch(level, (level.start, 300))) == ["patrol"]


def test_it_gives_up_when_its_patience_ends_and_patrols_again():
    level = parse_level(SKY + "P#.........E.G\n##############")
    worlds = watch(level, ((6, 4), 5), ((0, 4), 300), senses=Senses(sight=6, patience=1))
    assert story(worlds) == ["chase", "give up", "patrol"]
    assert sum(world.enemies[0].doing == "chase" for world in worlds) == pytest.approx(5 + 60, abs=1)


@pytest.mark.parametrize(("on_ground", "doing"), [(True, "give up"), (False, "chase")])
def test_its_patience_never_ends_in_mid_jump(on_ground, doing):
    body = standing_in(FIELD, (11, 4 if on_ground else 2))
    world = World(first_world(FIELD).frame, (Enemy(body, last_seen=(6, 4), unseen=10),))
    assert story([advance_world(FIELD, world, Input(), PHYSICS, GUARD, Senses(sight=0))]) == [doing]


def test_seeing_the_player_again_interrupts_giving_up():
    level = parse_level(SKY + "P#.........E.G\n##############")
    worlds = watch(level, ((6, 4), 5), ((0, 4), 20), ((6, 4), 5), senses=Senses(patience=0))
    assert story(worlds) == ["chase", "give up", "chase"]


def test_an_interrupted_attack_winds_up_afresh():
    near, far = (9, 4), (5, 4)
    level = FIELD.painted({(11, 4): ".", (10, 4): "E"})
    worlds = watch(level, (near, 20), (far, 1), (near, 100))
    assert story(worlds) == ["attack", "chase", "attack", "caught"]
    assert len(worlds) > 21 + WIND_UP * 60
    assert len(watch(level, (near, 100))) < 21 + WIND_UP * 60


@pytest.mark.parametrize(("jump_speed", "ending"), [(400, "caught"), (100, "give up")])
def test_it_crosses_a_pit_only_if_the_players_physics_can(jump_speed, ending):
    level = parse_level(SKY + "...P......E..G\n#####...######")
    worlds = watch(level, (level.start, 240), physics=Physics(jump_speed=jump_speed))
    assert story(worlds)[-1] == ending
    assert not any(in_pit(level, world.enemies[0].body) for world in worlds)


def test_no_enemy_falls_while_a_player_darts_about():
    level, random = course_level("guarded"), Random(0)
    floors = [(x, y) for x in range(42) for y in range(8) if level.solid[y + 1, x] and not level.solid[y, x]]
    for _ in range(25):
        worlds = watch(level, *((random.choice(floors), random.randint(5, 60)) for _ in range(10)))
        assert not any(in_pit(level, enemy.body) for enemy in worlds[-1].enemies)


def test_the_guarded_level_can_be_won_past_its_guards():
    """Depth first, with a choice of keys only every third of a second."""
    level, choices = course_level("guarded"), [Input(), Input(right=True), Input(right=True, jump=True)]
    waiting, seen, world = [(first_world(level), keys) for keys in choices], set(), None
    while waiting and not (world and world.frame.won):
        world, keys = waiting.pop()
        for _ in range(20):
            world = advance_world(level, world, keys, PHYSICS, GUARD, SENSES)
        place = world.frame.body.cell, *(enemy.body.cell for enemy in world.enemies)
        if not (world.caught or world.frame.fell or place in seen):
            seen.add(place)
            waiting += [(world, keys) for keys in choices]
    assert world.frame.won and not world.caught


def test_line_of_sight_matches_shapely():
    random, answers = Random(0), set()
    for _ in range(300):
        level = random_level(random, 6, 5, ".....#")
        rows, columns = level.solid.nonzero()
        walls = shapely.box(columns * TILE, rows * TILE, (columns + 1) * TILE, (rows + 1) * TILE)
        eye, target = (Vec(random.randint(1, 11) * 16, random.randint(1, 9) * 16) for _ in range(2))
        if eye != target:
            answers.add(seen := can_see(level, eye, target, 1000))
            assert seen == (not shapely.intersects(walls, shapely.LineString([eye, target])).any())
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("parent", "statuses", "status", "ticked"),
    [
        (sequence, [SUCCESS, SUCCESS], SUCCESS, 2),
        (sequence, [FAILURE, SUCCESS], FAILURE, 1),
        (sequence, [RUNNING, SUCCESS], RUNNING, 1),
        (sequence, [], SUCCESS, 0),
        (selector, [FAILURE, FAILURE], FAILURE, 2),
        (selector, [SUCCESS, FAILURE], SUCCESS, 1),
        (selector, [RUNNING, SUCCESS], RUNNING, 1),
        (selector, [], FAILURE, 0),
    ],
)
def test_parents_stop_at_the_right_child(parent, statuses, status, ticked):
    tree, lit = parent("tree", *(action(lambda _, it=it: it) for it in statuses)), {}
    assert (tick(tree, None, lit), len(lit) - 1) == (status, ticked)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: tick(action(lambda _: None, "hop"), None, {}), "'hop' must return SUCCESS"),
        (lambda: sequence("hunt", len), "Each child of 'hunt'.* not len"),
        (lambda: selector(action(len)), "name first"),
        (lambda: condition(True), "needs a function"),
        (lambda: Senses(sight=-1), "sight"),
    ],
)
def test_mistakes_in_a_tree_are_named(mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
