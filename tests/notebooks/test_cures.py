"""Each cure of "Fix my game", pasted into a small pygame game, beside the broken code and a short cure."""

import math
import random
import re
from collections import Counter
from functools import cache
from inspect import signature
from itertools import combinations, pairwise, product

import nbformat
import pygame
import pytest
import shapely
from pygame import FRect, Rect, Vector2

from lessons_lib import Level, find_path
from tests.notebooks.lesson import NOTEBOOKS

no_renderer = pytest.mark.filterwarnings("ignore:no fast renderer")
both_kinds = pytest.mark.parametrize("kind", [Rect, FRect])
CELLS = {it.id: it.source for it in nbformat.read(NOTEBOOKS / "fix_my_game.ipynb", 4).cells}


@cache
def pasted(name):
    """The function, with nothing but its own cell. Each body that it moves gets a `spare` of its own."""
    exec(next(it for it in CELLS.values() if f"def {name}(" in it), names := {})
    function, spares = names[name], {}

    def move(body, velocity, walls, dt=1):
        _, spare = spares.setdefault(id(body), (body, Vector2()))
        return function(body, velocity, walls, spare, dt)

    return move if "spare" in signature(function).parameters else function


@both_kinds
@pytest.mark.parametrize("name", ["move_bullet", "move_ball", "move_player"])
@pytest.mark.parametrize("rate", [30, 60, 240])
def test_no_fraction_of_a_pixel_is_lost(kind, name, rate):
    for start, speed in product((-40, 500), [(150, 13), (-150, -13), (40, -40), (-7, 600)]):
        body = kind(start, start, 10, 10)
        for _ in range(rate):
            pasted(name)(body, Vector2(speed), [], 1 / rate)
        assert body.topleft == pytest.approx((start + speed[0], start + speed[1]), abs=1.001)


@both_kinds
@pytest.mark.parametrize("entry", [it[:-5] for it, text in CELLS.items() if "**To use it:**" in text])
def test_each_cure_runs_as_the_page_says_to_use_it(kind, entry, monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: Counter([pygame.K_RIGHT]))
    body, wall = kind(0, 0, 10, 10), kind(0, 12, 99, 10)
    game = dict.fromkeys(["bullet", "ball", "player"], body) | {
        **{"velocity": Vector2(1, 5), "gravity": 1, "jump_speed": 9, "dt": 0.5, "on_ground": True},
        **{"walls": [wall], "bricks": [wall], "paddle": wall, "rows": [".....", ".###.", "....."]},
        "enemies": [kind(90, 0, 24, 24), kind(99, 0, 24, 24)],
        "pygame": pygame,
    }
    exec(CELLS[f"{entry}-cure"], game)
    exec(re.search(r"```python\n(.*?)```", CELLS[f"{entry}-more"], re.S)[1], game)
    pygame.display.quit()
    worked = {
        "bullets": lambda: game["wall"] is wall,
        "paddle": lambda: game["velocity"].y == -5,
        "bricks": lambda: game["bricks"] == [],
        "walking": lambda: game["position"].x == 2.5,
        "height": lambda: body.y == 3,
        "press": lambda: game["velocity"].y == -9,
        "crowd": lambda: game["enemies"][0].x < 90,
        "astar": lambda: len(game["path"]) == 7,
        "many": lambda: "overlaps" in capsys.readouterr().out,
    } | dict.fromkeys(["seams", "wall"], lambda: game["on_ground"] and body.bottom == 12)
    assert worked[entry]()


@both_kinds
def test_bullets(kind):
    def with_clipline(bullet, velocity, walls):
        old = bullet.center
        bullet.move_ip(velocity)
        return next((wall for wall in walls if wall.clipline(old, bullet.center)), None)

    def wrong_shots(move, size):
        rng, wall, wrong = random.Random(1), kind(300, 100, 6, 80), 0
        for _ in range(600):
            bullet, velocity = (
                kind(20, rng.randint(90, 190), size, size),
                Vector2(rng.randint(20, 90), rng.randint(-6, 6)),
            )
            outlines = [
                shapely.box(*it.topleft, *it.bottomright) for it in (bullet, bullet.move(velocity * 20))
            ]
            swept, target = shapely.union_all(outlines).convex_hull, shapely.box(300, 100, 306, 180)
            hit = any(move(bullet, velocity, [wall]) for _ in range(20))
            if not swept.touches(target):
                wrong += hit != swept.intersects(target)
        return wrong

    assert wrong_shots(pasted("move_bullet"), 8) == 0
    assert wrong_shots(pasted("move_bullet_broken"), 8) > 200
    assert wrong_shots(with_clipline, 8) > 20 > 2 * wrong_shots(with_clipline, 1)


@both_kinds
def test_a_ball_and_a_moving_paddle(kind):
    def off_the_nearest_point(ball, velocity, paddle):
        """Lesson 08's rule for bricks."""
        away = Vector2(ball.center) - kind(ball.center, (0, 0)).clamp(paddle).topleft
        if ball.colliderect(paddle) and away and velocity.dot(away) < 0:
            velocity.reflect_ip(away)

    def play(bounce):
        rng, seen = random.Random(2), Counter()
        for _ in range(400):
            ball, velocity = (
                kind(rng.randint(150, 250), 200, 10, 10),
                Vector2(rng.randint(-4, 4), rng.randint(3, 6)),
            )
            paddle, speed, turns, touched = (
                kind(rng.randint(0, 340), 300, 60, 14),
                rng.randint(4, 9),
                0,
                False,
            )
            for _ in range(60):
                paddle.x += speed if ball.centerx > paddle.centerx else -speed
                ball.move_ip(velocity)
                touched, was_falling = touched or ball.colliderect(paddle), velocity.y > 0
                bounce(ball, velocity, paddle)
                turns += was_falling != (velocity.y > 0)
            seen.update(shakes=turns > 1, lost=touched and ball.top > paddle.bottom)
        return seen

    assert play(pasted("bounce")) == {"shakes": 0, "lost": 0}
    assert play(pasted("bounce_broken"))["shakes"] > 10
    assert play(off_the_nearest_point)["lost"] > 10


@both_kinds
def test_a_ball_among_bricks(kind):
    def with_break(ball, velocity, bricks):
        ball.move_ip(velocity)
        if (first := ball.collidelist(bricks)) < 0:
            return []
        velocity.y = -velocity.y
        return [bricks[first]]

    def wrong_bounces(move):
        """A ball that has bounced must not be heading into what it hit."""
        rng, wrong, bounces = random.Random(3), 0, 0
        for _ in range(300):
            bricks = [kind(x, y, 40, 20) for x in range(100, 220, 40) for y in (100, 120)]
            ball = kind(Vector2(155, 115) + Vector2(110, 0).rotate(rng.uniform(0, 360)), (10, 10))
            aim = Vector2(rng.uniform(100, 220), rng.uniform(100, 140)) - ball.center
            velocity = round(aim.normalize() * 6)
            for _ in range(30):
                before = ball.copy()
                if hit := move(ball, velocity, bricks):
                    bounces += 1
                    wrong += any(before.move(velocity * n).collidelistall(hit) for n in range(1, 6))
                    break
        assert bounces > 250
        return wrong

    assert wrong_bounces(pasted("move_ball")) == 0
    assert wrong_bounces(pasted("move_ball_broken")) > wrong_bounces(with_break) > 30


def size_of(kind):
    return (25.6, 28.8) if kind is FRect else (25, 28)


@both_kinds
def test_seams(kind):
    def catches(move, floor):
        rng, player, velocity, caught = random.Random(4), kind((400, 70), size_of(kind)), Vector2(), 0
        for frame in range(4000):
            if frame % 100 == 0:
                speed = rng.uniform(1, 4) * (1 if player.x < 400 else -1)
            velocity.update(speed, velocity.y + 2.5)
            move(player, velocity, floor)
            caught += velocity.x == 0
        assert player.bottom == pytest.approx(100, abs=0.01)
        return caught

    def hangs(move):
        """In a wall whose rows are joined, which for a column is no change."""
        wall, count = [kind(100, y, 32, 32) for y in range(3200, -32, -32)], 0
        player = kind((70, 0), size_of(kind))
        for frame in range(2000):
            move(player, velocity := Vector2(2 + frame % 3, 1.3), wall)
            count += velocity.y == 0
        return count

    tiles = [kind(x, 100, 32, 32) for x in range(-32, 864, 32)]
    assert catches(pasted("move_player"), tiles) == hangs(pasted("move_player")) == 0
    assert catches(pasted("push_out_broken"), tiles) > 10
    assert (
        catches(pasted("push_out_broken"), [tiles[0].unionall(tiles)]) == 0 < hangs(pasted("push_out_broken"))
    )


@both_kinds
def test_walls(kind):
    def snapping(player, velocity, walls):
        player.x += velocity.x
        for wall in filter(player.colliderect, walls):
            setattr(player, *(("right", wall.left) if velocity.x > 0 else ("left", wall.right)))
        player.y += velocity.y
        for wall in filter(player.colliderect, walls):
            setattr(player, *(("bottom", wall.top) if velocity.y > 0 else ("top", wall.bottom)))
            velocity.y = 0

    def faults(move):
        """Frames in which the player is moved farther than it asked, or stands on air."""
        rng, count = random.Random(5), 0
        for _ in range(200):
            x, width = rng.randrange(-3, 4) * 32, rng.randint(100, 300) / 10
            walls = [kind(x - 200, 320, 400, 32), *(kind(x, y, 32, 32) for y in range(0, 320, 32))]
            player, velocity = kind(x - 40, 280, width, 28.8), Vector2(0, -rng.uniform(0, 9))
            for _ in range(40):
                velocity.update(3, velocity.y + 0.6)
                before, most = Vector2(player.topleft), velocity.length() + 1.5
                on_ground = move(player, velocity, walls)
                count += before.distance_to(player.topleft) > most or bool(on_ground and player.bottom < 319)
            count += abs(player.bottom - 320) > 0.01
        return count

    assert faults(pasted("move_player")) == 0
    assert faults(pasted("land_broken")) > 100
    assert (faults(snapping) > 0) == (kind is FRect)


@both_kinds
def test_on_the_ground_is_steady_at_any_speed_and_with_dt(kind):
    player, velocity, floor = kind((0, 0), size_of(kind)), Vector2(0, 90_000), [kind(-99, 100, 9999, 1)]
    for _ in range(2000):
        velocity.update(120, velocity.y + 800 / 60)
        assert pasted("move_player")(player, velocity, floor, 1 / 60)
    assert (player.x, player.bottom) == pytest.approx((4000, 100), abs=0.01)


@both_kinds
def test_walking(kind):
    def as_people_write_it(player, position, across, down, speed):
        player.x += across * speed
        player.y += down * speed

    def distances(walk, kind, speed):
        found = []
        for keys in (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (0, 0):
            player, position = kind(9000, 9000, 10, 10), Vector2(9000, 9000)
            for _ in range(500):
                walk(player, position, *keys, speed)
            found.append(math.dist(player.topleft, (9000, 9000)))
        return found

    for speed in (random.Random(seed).uniform(0.3, 5) for seed in range(4)):
        assert distances(pasted("walk"), kind, speed) == pytest.approx([500 * speed] * 7 + [0], abs=1)
        right, left, *_ = broken = distances(pasted("walk_broken"), kind, speed)
        assert left - right == 500 and broken == distances(as_people_write_it, Rect, speed)
        right, left, _, _, diagonal, *_ = distances(as_people_write_it, FRect, speed)
        assert left == pytest.approx(right, abs=1) and diagonal / right == pytest.approx(1.41, abs=0.01)
    with pytest.raises(ValueError):
        Vector2().normalize()


@both_kinds
def test_jump_height(kind):
    players = {}

    def with_move_player(position, velocity, gravity, dt):
        _, player = players.setdefault(id(position), (position, kind(0, 500, 10, 10)))
        velocity.y += gravity * dt / 2
        pasted("move_player")(player, velocity, [], dt)
        velocity.y += gravity * dt / 2
        position.y = player.y - 500

    def heights(fall):
        rng, found = random.Random(6), []
        for rate in (20, 30, 60, 144, 240) * 8:
            position, velocity, top = Vector2(), Vector2(0, -400), 0
            while position.y <= 0:
                fall(position, velocity, 800, rng.uniform(0.8, 1.2) / rate)
                top = max(top, -position.y)
            found.append(top)
        return found

    assert heights(pasted("fall")) == pytest.approx([100] * 40, abs=0.4)
    assert heights(with_move_player) == pytest.approx([100] * 40, abs=1 if kind is Rect else 0.4)
    assert max(broken := heights(pasted("fall_broken"))) - min(broken) > 8


@pytest.mark.parametrize("rate", [30, 60, 240])
def test_jump_presses(rate):
    def jumps(should_jump, error, held=0.03):
        """For 100 presses that miss the ground by up to `error` seconds. The key is down for `held`."""
        rng, found = random.Random(7), Counter()
        for _ in range(100):
            off = rng.uniform(*error)
            press, timers, count = round(rate * rng.choice([0.5 - off, 1 + off])), {}, 0
            for frame in range(2 * rate):
                on_ground = rate // 2 <= frame <= rate and not count
                is_down = press <= frame <= press + held * rate
                count += (
                    should_jump(timers, frame == press, on_ground, 1 / rate)
                    if should_jump
                    else is_down and on_ground
                )
            found[count] += 1
        return found

    assert jumps(pasted("should_jump"), (0, 0.07)) == {1: 100}
    assert jumps(pasted("should_jump"), (0.14, 0.4)) == {0: 100}
    assert jumps(pasted("should_jump_broken"), (0, 0.07))[0] >= jumps(None, (0, 0.07))[0] > 30


def random_map(rng):
    level = Level(["".join(rng.choices("#.", (1, 9), k=16)) for _ in range(12)])
    level = level.painted(
        {(x + dx, y + dy): "." for x, y in ((0, 0), (14, 10)) for dx in (0, 1) for dy in (0, 1)}
    )
    return level, lambda x, y: level.contains((x, y)) and level.rows[y][x] != "#"


@both_kinds
def test_doorways(kind):
    def straight_only(cell, is_free, size):
        return [it for it in pasted("neighbours_broken")(cell, is_free) if math.dist(it, cell) == 1]

    def trips(neighbours, size):
        rng, found = random.Random(8), Counter()
        for _ in range(30):
            level, is_free = random_map(rng)
            walls, paths = [kind(x * 16, y * 16, 16, 16) for x, y in level.cells("#")], {(0, 0): [(0, 0)]}
            for cell in (waiting := [(0, 0)]):
                for near in (it for it in neighbours(cell, is_free, size) if it not in paths):
                    paths[near] = [*paths[cell], near]
                    waiting.append(near)
            if path := paths.get((14, 10)):
                places = [Vector2(a).lerp(b, n / 16) * 16 for a, b in pairwise(path) for n in range(16)]
                found[
                    "jams"
                    if any(kind(it, (16 * size,) * 2).collidelistall(walls) for it in places)
                    else "arrives"
                ] += 1
        return found

    for size in 1, 2:
        assert trips(pasted("neighbours"), size).keys() == {"arrives"}
        assert trips(pasted("neighbours_broken"), size)["jams"] > 15
    assert trips(straight_only, 1)["jams"] == 0 < trips(straight_only, 2)["jams"]


def test_crowds():
    def towards(enemies, target, speed, room):
        for enemy in enemies:
            enemy.move_towards_ip(target, speed)

    def faults(chase):
        rng, found = random.Random(9), Counter()
        for spread in (0, 200) * 4:
            enemies = [Vector2(rng.uniform(0, spread), rng.uniform(0, spread)) for _ in range(10)]
            target = Vector2(150.5, 100)
            for frame in range(260):
                target += Vector2(1, 0).rotate(frame * 3) * (frame < 100)
                before = [it.copy() for it in enemies]
                chase(enemies, target, 3, 14)
                steps = list(map(math.dist, before, enemies))
                found.update(too_fast=max(steps) > 3.001, jitter=frame > 230 and max(steps) > 0.01)
            found.update(
                pile=min(math.dist(*pair) for pair in combinations(enemies, 2)) < 13.9,
                far=max(map(target.distance_to, enemies)) > 45,
            )
        return set(+found)

    assert faults(pasted("chase")) == set()
    assert faults(pasted("chase_broken")) == {"jitter", "pile"}
    assert faults(towards) == {"pile"}


def test_a_star():
    cells = nbformat.read(NOTEBOOKS / "fix_my_game.ipynb", 4).cells
    broken = next(it.source for it in cells if "def a_star_broken" in it.source)
    exec(re.sub("guess = .*", "guess = dist(near, goal)", broken), other_guess := {"dist": math.dist})

    def too_long(a_star):
        rng, count = random.Random(10), 0
        for _ in range(150):
            level, is_free = random_map(rng)
            best, path = find_path(level, (0, 0), (14, 10), diagonal=True), a_star((0, 0), (14, 10), is_free)
            assert (path is None) == (best is None)
            if path:
                length = sum(math.dist(*move) for move in pairwise(path))
                assert length > best.cost - 1e-9 and (path[0], path[-1]) == ((0, 0), (14, 10))
                count += length > best.cost + 1e-9
        return count

    assert too_long(pasted("a_star")) == 0
    assert too_long(pasted("a_star_broken")) > 10 and too_long(other_guess["a_star_broken"]) > 10


@both_kinds
def test_many_objects(kind):
    class Counted(kind):
        def colliderect(self, other):
            tests[0] += 1
            return super().colliderect(other)

    rng, tests = random.Random(11), [0]
    rects = [
        Counted(rng.uniform(-400, 400), rng.uniform(-300, 300), rng.choice([8, 24, 150]), 24)
        for _ in range(60)
    ]
    for frame in range(1000):
        for rect in rects:
            rect.move_ip(rng.randint(-3, 3), rng.randint(-3, 3))
        every = [(i, j) for i, rect in enumerate(rects) for j in rect.collidelistall(rects) if i < j]
        assert pasted("colliding_pairs")(rects) == every
        if frame % 100 == 0:
            before = tests[0]
            assert pasted("colliding_pairs_broken")(rects) == every and tests[0] - before == 1770
            tests[0] = before
    assert tests[0] / 1000 < 177


@pytest.fixture
def own_game(monkeypatch):
    """The docs' program, with no window and no clock. Keys are held by `script(frame)`."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    text = (NOTEBOOKS.parent / "docs" / "in-your-own-game.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", text, re.S)[1], game := {"__name__": "game"})
    frames, draw = [], game["draw"]
    game["draw"] = lambda screen, *state: (draw(screen, *state), frames.append(state))
    monkeypatch.setattr(pygame.time, "Clock", lambda: type("Clock", (), {"tick": lambda *_: None})())

    def run(script):
        frames.clear()

        def pressed():
            keys = script(len(frames))
            if pygame.K_SPACE in keys:
                pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
            if len(frames) == 500:
                pygame.event.post(pygame.event.Event(pygame.QUIT))
            return Counter(keys)

        monkeypatch.setattr(pygame.key, "get_pressed", pressed)
        return game["play"](), frames

    yield game, run
    pygame.quit()


@no_renderer
def test_the_docs_game_catches_a_hero_who_stands_at_a_wall(own_game):
    _, run = own_game
    ending, frames = run(lambda frame: [pygame.K_RIGHT] if frame < 18 else [pygame.K_UP, pygame.K_SPACE])
    assert ending == "You were caught." and len(frames) > 60
    assert any(shot for *_, shot in frames) and frames[-1][0].top < 160


@no_renderer
def test_in_the_docs_game_enemies_wait_at_a_narrow_door_and_the_last_coin_wins(own_game):
    game, run = own_game
    ending, frames = run(lambda frame: [])
    assert ending == "Goodbye." and all(enemy.bottom <= 160.001 for enemy in frames[-1][1])
    level = game["LEVEL"]
    game["LEVEL"] = level.painted(dict.fromkeys(level.coins, ".") | {(4, 11): "$"})
    assert run(lambda frame: [pygame.K_RIGHT])[0] == "You win!"
