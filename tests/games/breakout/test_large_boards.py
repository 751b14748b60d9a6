"""A large board finds its bricks with the uniform grid, and must play exactly as if it tried them all."""

from random import Random

import pytest

from lessons_lib.collision import Vec
from lessons_lib.games.breakout import layout
from lessons_lib.games.breakout.board import parse_board
from lessons_lib.games.breakout.game import METHODS, autopilot, new_game, next_frame
from lessons_lib.games.breakout.shots import known_rays, replay_shots

RANDOM = Random(0)
BOARD = parse_board("\n".join("".join(RANDOM.choices("..1111122#", k=30)) for _ in range(24)))


def with_and_without_the_grid(play, monkeypatch):
    assert len(BOARD.layout.cells) >= layout.LARGE_BOARD
    for threshold in layout.LARGE_BOARD, 10**9:
        monkeypatch.setattr(layout, "LARGE_BOARD", threshold)
        known_rays.cache_clear()
        yield play()


def test_a_step_looks_at_a_few_bricks_and_the_walls():
    candidates = set(BOARD.layout.candidates(Vec(300, 300), Vec(12, -9)))
    assert set(BOARD.layout.walls) < candidates and len(candidates) < 30


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("speed", [15, 200])
def test_frames_are_unchanged(method, speed, monkeypatch):
    def play():
        games = [new_game(BOARD)]
        for _ in range(300):
            games.append(next_frame(games[-1], autopilot(games[-1]), speed, method, serve=True))
        return games

    quick, slow = with_and_without_the_grid(play, monkeypatch)
    assert quick == slow and quick[-1].score > 0


def test_shots_are_unchanged(monkeypatch):
    quick, slow = with_and_without_the_grid(lambda: replay_shots(BOARD, BOARD.angles * 3), monkeypatch)
    assert quick == slow and sum(shot.damage for shot in quick) > 50
