"""A top-down chase, in which the page's own code moves every body and fires every shot."""

from dataclasses import dataclass, replace

from lessons_lib.collision import Box, Vec, boxes_overlap
from lessons_lib.explorer import Explorer, Pen, Toggle
from lessons_lib.explorer.playing import Pad, play
from lessons_lib.figures.fix_my_game.switch import Code, following_edits, view
from lessons_lib.levels import Cell, parse_level

ARENA = parse_level("""
    ##########################
    #..........#.............#
    #.E......$.#..$........E.#
    #..........#.............#
    #...###.........####.....#
    #...#$..........#..$.....#
    #...#......##...#........#
    #...#......##...#...###.##
    #..........##.......#....#
    #..........##.......#..$.#
    ###.###.........E...#....#
    #P....#..................#
    #.....#.$................#
    ##########################
""")
TILE, PLAYER, ENEMY, COIN = 16, 10, 24, 8  # widths in pixels
RELOAD = 40  # frames
BUTTONS = {"left": "◀", "up": "▲", "down": "▼", "right": "▶", "space": "Fire"}


def _body(cell: Cell, size: float) -> Box:
    return Box.around((Vec(*cell) + (0.5, 0.5)) * TILE, size, size)


HOMES = tuple(_body(cell, ENEMY) for cell in ARENA.enemies)


@dataclass(frozen=True)
class Chase:
    player: Box = _body(ARENA.cells("P")[0], PLAYER)
    enemies: tuple[Box, ...] = HOMES
    coins: tuple[Box, ...] = tuple(_body(cell, COIN) for cell in ARENA.coins)
    facing: Vec = Vec(1, 0)
    shot: tuple[Vec, Vec] | None = None
    reloading: int = 0
    is_caught: bool = False


@following_edits
def chase(move_player: Code, move_enemy: Code, shoot: Code) -> Explorer:
    def tick(game: Chase, pad: Pad, safe: bool) -> Chase:
        keys = Vec(pad.right - pad.left, pad.down - pad.up)
        facing, player = keys.unit() if keys.length else game.facing, move_player(game.player, keys)
        enemies = list(game.enemies)
        for n, enemy in enumerate(enemies):
            enemies[n] = move_enemy(enemy, player, enemies[:n] + enemies[n + 1 :])
        game = replace(game, player=player, facing=facing, reloading=max(game.reloading - 1, 0))
        if pad.space and not game.reloading:
            end, victim = shoot(player.center, facing, enemies)
            if victim is not None:
                enemies[victim] = max(HOMES, key=lambda home: (home.center - player.center).length)
            game = replace(game, shot=(player.center, end), reloading=RELOAD)
        coins = tuple(it for it in game.coins if not boxes_overlap(it, player))
        is_caught = not safe and any(boxes_overlap(it, player) for it in enemies)
        return replace(game, enemies=tuple(enemies), coins=coins, is_caught=is_caught)

    return play(
        lambda safe: Chase(),
        tick,
        _draw,
        {"safe": Toggle("They cannot hurt me")},
        over=lambda game: game.is_caught or not game.coins,
        buttons=BUTTONS,
        hint="Move with the arrows, and fire with Fire or the space bar.",
        catch_up=0.1,
    )


def _draw(pen: Pen, game: Chase, safe: bool) -> None:
    view(pen, 0, 0, ARENA.width * TILE, ARENA.height * TILE)
    pen.boxes(ARENA.boxes(TILE), "wall")
    pen.balls([it.center for it in game.coins], COIN / 2, "coin", key="coin")
    pen.boxes(game.enemies, "enemy", key="enemy")
    pen.box(game.player, fill=1, key="you")
    pen.arrow(game.player.center, game.player.center + game.facing * 14)
    if game.shot and game.reloading > RELOAD - 10:
        pen.path(game.shot, "right")
    ending = "You were caught." if game.is_caught else "" if game.coins else "You win!"
    pen.caption(f"Coins left: {len(game.coins)}. {ending}".strip())
