"""A* with no heap, for four-way moves that all cost the same.

With Manhattan distance, a move towards the goal leaves f as it is, and any other adds 2. So the queue is
two stacks: the cells at the lowest f, and the cells whose other neighbours wait at f + 2.
"""

from lessons_lib.levels import Cell, Level
from lessons_lib.search.flat import free_cells, row_length, to_cell, to_index

UNSEEN, RIGHT, DOWN, LEFT, UP = 1, 2, 3, 4, 5  # a wall is 0; a cell once seen holds the move into it


def four_way_path(level: Level, start: Cell, goal: Cell) -> list[Cell] | None:
    stride = row_length(level)
    source, target = to_index(start, stride), to_index(goal, stride)
    moves = {RIGHT: 1, DOWN: stride, LEFT: -1, UP: -stride}
    goal_x = target % stride
    row_start, row_end = target - goal_x, target - goal_x + stride
    state = bytearray(free_cells(level).data)
    state[source] = 0
    now = [source]
    # The four moves are written out, since this is where all the time goes.
    while now:
        later = []
        while now:
            here = now.pop()
            if here == target:
                path = [here]
                while path[-1] != source:
                    path.append(path[-1] - moves[state[path[-1]]])
                return [to_cell(index, stride) for index in reversed(path)]
            later.append(here)
            if here < row_start:
                if state[there := here + stride] == UNSEEN:
                    state[there] = DOWN
                    now.append(there)
            elif here >= row_end and state[there := here - stride] == UNSEEN:
                state[there] = UP
                now.append(there)
            if (x := here % stride) < goal_x:
                if state[there := here + 1] == UNSEEN:
                    state[there] = RIGHT
                    now.append(there)
            elif x > goal_x and state[there := here - 1] == UNSEEN:
                state[there] = LEFT
                now.append(there)
        # Every move towards the goal has been made, so any neighbour still unseen lies away from it.
        for move, offset in moves.items():
            for here in later:
                if state[there := here + offset] == UNSEEN:
                    state[there] = move
                    now.append(there)
    return None
