"""plan_shots against breadth-first search with no memo: python -m tests.benchmarks.shot_planning

Both call the same `shoot`, and each starts with no legs remembered.
"""

import time
from collections import deque

from lessons_lib.figures.shot_planning import BOARDS
from lessons_lib.games.breakout import course_board, plan_shots, shoot
from lessons_lib.games.breakout.shots import known_rays


def breadth_first(start):
    """The fewest shots, and how many were simulated."""
    queue, simulated = deque([(start, 1)]), 0
    while True:
        board, shots = queue.popleft()
        for angle in board.angles:
            after, simulated = shoot(board, angle).board, simulated + 1
            if after.cleared:
                return shots, simulated
            queue.append((after, shots + 1))


def timed(function, board):
    known_rays.cache_clear()
    began = time.process_time()
    return function(board), time.process_time() - began


if __name__ == "__main__":
    for name in "The puzzle", "A funnel":
        plan, ours = timed(plan_shots, BOARDS[name])
        (shots, simulated), theirs = timed(breadth_first, BOARDS[name])
        assert plan.optimal and len(plan.angles) == shots
        print(f"{name}, {shots} shots: {plan.simulated:,} simulated in {ours:.2f} s,", end=" ")
        print(f"against {simulated:,} in {theirs:.1f} s: {theirs / ours:.0f} times quicker")
    for name in "hundred", "classic":
        plan, seconds = timed(plan_shots, course_board(name))
        print(f"{name}: {len(plan.angles)} shots in {seconds:.1f} s, proven optimal: {plan.optimal}")
