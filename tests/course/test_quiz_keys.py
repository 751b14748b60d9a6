"""Each key is checked from the numbers that its question prints, exactly and without the library."""

import math
import re
from fractions import Fraction
from itertools import islice, pairwise, product

import pytest

from lessons_lib.course.quiz.dealing import MOST_COPIES, TOPICS, questions
from tests.optional import slow

STRAIGHT = {(1, 0): 1, (0, 1): 1, (-1, 0): 1, (0, -1): 1}


def numbers(*texts):
    return [Fraction(it) for it in re.findall(r"-?\d+(?:\.\d+)?", " ".join(texts).replace("−", "-"))]


def yes(truth):
    return "yes" if truth else "no"


def check_overlap(given, rows, answers, scene):
    (left, top, right, bottom), player = given[:4], given[4:8]
    pushes = []
    for row, move in zip(rows, (given[8:10], given[10:]), strict=True):
        a, b, c, d = box = [side + by for side, by in zip(player, move * 2, strict=True)]
        in_x, in_y = a < right and left < c, b < bottom and top < d
        assert (numbers(row[0]), row[1:]) == (box, [yes(in_x), yes(in_y), yes(in_x and in_y)])
        if in_x and in_y:
            pushes += [left - c, 0], [right - a, 0], [0, top - d], [0, bottom - b]
    best, second, _, _ = sorted(pushes, key=lambda push: abs(sum(push)))
    assert numbers(*answers) == best and abs(sum(best)) < abs(sum(second))


def check_tunneling(given, rows, answers, scene):
    radius, start, motion, left, right, substeps = given
    low, high = left - radius, right + radius
    times = [look / substeps for look in range(1, int(substeps) + 1)]
    inside = [low < start + motion * t < high for t in times]
    assert numbers(*rows[0]) == [start + motion * t for t in times]
    assert (rows[1], answers[1]) == (list(map(yes, inside)), yes(inside[-1]))
    first = [t for t, seen in zip(times, inside, strict=True) if seen][:1]
    assert numbers(*answers) == [low, high, *first, min((low - start) / motion, (high - start) / motion)]


def check_minkowski(given, rows, answers, scene):
    left, top, right, bottom, width, height, radius, x, y = given
    near_x, near_y, distance = numbers(*answers)
    assert (near_x, near_y) == (min(max(x, left), right), min(max(y, top), bottom))
    assert distance**2 == (x - near_x) ** 2 + (y - near_y) ** 2
    for row, across, down in (rows[0], width / 2, height / 2), (rows[1], radius, radius):
        assert numbers(row[0]) == [left - across, top - down, right + across, bottom + down]
    box_hits = abs(x - near_x) < width / 2 and abs(y - near_y) < height / 2
    assert (
        answers[-1] == [["Neither", "Only the ball"], ["Only the box", "Both"]][box_hits][distance < radius]
    )


def check_slabs(given, rows, answers, scene):
    left, top, right, bottom, x, y = given[:6]
    hits = []
    for name, row, (dx, dy) in zip("AB", rows, (given[6:8], given[8:]), strict=True):
        across, down = (
            sorted([(left - x) / dx, (right - x) / dx]),
            sorted([(top - y) / dy, (bottom - y) / dy]),
        )
        enter, leave = max(across[0], down[0]), min(across[1], down[1])
        assert numbers(*row) == [*across, *down, enter, leave]
        hits += [(name, [x + enter * dx, y + enter * dy, enter])] * (0 <= enter <= min(leave, 1))
    assert hits == [(answers[0][0], numbers(*answers))]


def check_reflection(given, rows, answers, scene):
    vx, vy, out_x, out_y = given
    x, y, amount, *part = numbers(*(row[0] for row in rows))
    assert (x * x + y * y, x * out_y) == (1, y * out_x) and x * out_x > 0
    assert amount == vx * x + vy * y < 0 and part == [amount * x, amount * y]
    assert numbers(*answers) == [vx - part[0], vy - part[1], vx - 2 * part[0], vy - 2 * part[1]]


def check_corners(given, rows, answers, scene):
    radius, x, y, dx, dy, corner_x, corner_y, left, top, right, bottom = given
    (along, aside, back), (t, *normal, at_x, at_y) = numbers(*(row[0] for row in rows)), numbers(*answers)
    length = abs(dx + dy)
    assert along * length == (corner_x - x) * dx + (corner_y - y) * dy
    assert aside * length == abs((corner_x - x) * dy - (corner_y - y) * dx)
    assert (aside**2 + back**2, t * length) == (radius**2, along - back)
    assert (at_x, at_y) == (x + t * dx, y + t * dy) and 0 < t < 1
    assert (corner_x, corner_y) == (min(max(at_x, left), right), min(max(at_y, top), bottom))
    assert normal == [(at_x - corner_x) / radius, (at_y - corner_y) / radius]


def check_jumping(given, rows, answers, scene):
    rate, speed, gravity, ledge = given
    speeds = [speed - gravity * frame / rate for frame in range(int(speed * rate / gravity) + 1)]
    euler, average = [it / rate for it in speeds[1:]], [(a + b) / 2 / rate for a, b in pairwise(speeds)]
    assert [numbers(*row) for row in rows] == [speeds[1:], euler, average]
    assert numbers(answers[1]) == [sum(euler), sum(average)]
    reaching = {"neither": [False, False], "both": [True, True]}.get(answers[0], [False, True])
    assert [sum(euler) > ledge, sum(average) > ledge] == reaching


def check_astar(given, rows, answers, scene):
    level, start, goal = scene[0], tuple(map(int, given[:2])), tuple(map(int, given[2:4]))
    waiting, cost = [start], {start: 0}

    def h(cell):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    for row in rows:
        x, y = here = min(waiting, key=lambda cell: (cost[cell] + h(cell), h(cell)))
        assert tuple(numbers(row[0])) == here
        if here == goal:
            break
        waiting.remove(here)
        opened = []
        for cell in (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1):
            if level.contains(cell) and level.tile(cell) != "#" and cell not in cost:
                g = cost[cell] = cost[here] + (5 if level.tile(cell) == "~" else 1)
                waiting.append(cell)
                opened += [*cell, g, h(cell), g + h(cell)]
        assert numbers(row[1]) == opened
    assert (here, numbers(*answers)) == (goal, [len(rows), cost[goal]])


def check_bounces(given, rows, answers, scene):
    radius, _, _, width, height, x, y, vx, vy = given
    left = 1
    for row in rows:
        to_x = ((width - radius if vx > 0 else radius) - x) / vx
        to_y = ((height - radius if vy > 0 else radius) - y) / vy
        takes, later, _ = sorted([to_x, to_y, left])
        x, y, left = x + vx * takes, y + vy * takes, left - takes
        assert numbers(*row) == [vx, vy, takes, x, y, left] and 0 < takes < later
        vx, vy = -vx if takes == to_x else vx, -vy if takes == to_y else vy
    assert (left, numbers(*answers)) == (0, [x, y])


def check_breakout(given, rows, answers, scene):
    width, middle, x, y, dx, dy, landing, limit = given
    frames = (landing - y) / dy
    offset = (x + frames * dx - middle) / (width / 2)
    assert numbers(*(row[0] for row in rows)) == [frames, x + frames * dx, offset] and 0 < abs(offset) < 1
    assert numbers(*answers) == [offset * limit]


def check_tile_maps(given, rows, answers, scene):
    tile, *box, dx, dy = given
    walls = {(wall.left // tile, wall.top // tile) for wall in scene[1]}
    for row, axis, by in zip(rows, (0, 1), (dx, dy), strict=True):
        box[axis::2] = [side + by for side in box[axis::2]]
        spans = [range(low // tile, math.ceil(high / tile)) for low, high in (box[::2], box[1::2])]
        pushes = [
            cell[axis] * tile - box[axis + 2] if by > 0 else (cell[axis] + 1) * tile - box[axis]
            for cell in walls & set(product(*spans))
        ]
        push = max(pushes, key=abs, default=0)
        assert numbers(*row) == [*box, *spans[0], *spans[1], push]
        box[axis::2] = [side + push for side in box[axis::2]]
    assert numbers(*answers) == box[:2]


def costs_to(goal, level, moves, mud=1):
    """Improve cells until nothing changes. A diagonal may not cut a corner."""
    tiles = {(x, y): tile for y, row in enumerate(level.rows) for x, tile in enumerate(row) if tile != "#"}
    costs, waiting = {goal: 0}, [goal]
    for x, y in waiting:
        for (dx, dy), length in moves.items():
            near, total = (x + dx, y + dy), costs[x, y] + length * (mud if tiles[x, y] == "~" else 1)
            if {near, (x + dx, y), (x, y + dy)} <= tiles.keys() and total < costs.get(near, math.inf):
                costs[near] = total
                waiting.append(near)
    return costs


def check_heuristics(given, rows, answers, scene):
    x, y, goal_x, goal_y, _, diagonal = given
    moves = STRAIGHT | dict.fromkeys(product((-1, 1), repeat=2), diagonal)
    short, long = sorted([abs(x - goal_x), abs(y - goal_y)])
    cost = costs_to((int(goal_x), int(goal_y)), scene[0], moves)[x, y]
    assert numbers(*answers) == [short + long, long - short + diagonal * short, cost]
    assert numbers(*answers) == [int(row[0]) + int(row[1]) * diagonal for row in rows]


def check_astar_that_jumps(given, rows, answers, scene):
    x, y, vx, vy, gravity, seconds, size = given
    for row, t in zip(rows, (seconds, 2 * seconds), strict=True):
        place = [x + vx * t, y + vy * t + gravity * t * t / 2]
        assert numbers(*row) == [*place, vx, vy + gravity * t]
    assert numbers(*answers) == [it // size for it in place] and all(it % size for it in place)


def check_shot_planning(given, rows, answers, scene):
    (taken, power, known), total = given, sum(numbers(*"".join(scene)))
    kept = [it for it in range(int(power) + 1) if taken + 1 + math.ceil((total - it) / power) < known]
    assert numbers(*answers) == kept[:1]
    for *cells, pruned in rows:
        left, bound, shots = numbers(*cells)
        assert (bound, shots, pruned) == (math.ceil(left / power), taken + 1 + bound, yes(shots >= known))


def check_broad_phase(given, rows, answers, scene):
    size, _, _, *sides = given
    cells = []
    for row, at in zip(rows, (16, 0, 4, 8, 12), strict=True):
        left, top, right, bottom = (side // size for side in sides[at : at + 4])
        spans = [list(range(left, right + 1)), list(range(top, bottom + 1))]
        assert list(map(numbers, row)) == spans
        cells.append(set(product(*spans)))
    assert numbers(*answers) == [number for number, it in enumerate(cells[1:]) if it & cells[0]]
    assert all(side % size for side in sides)


def check_navmesh(given, rows, answers, scene):
    x, y, *rest = given
    left, right, *ends = [(rest[at] - x, rest[at + 1] - y) for at in (0, 2, 4, 6)]
    for row, (bx, by) in zip(rows, ends, strict=True):
        assert numbers(*row) == [bx, by, *(ax * by - ay * bx for ax, ay in (left, right))]
    # Every arrow points right, so slopes put them in order from the walker's left to its right.
    slopes = {dy / dx: name for name, (dx, dy) in zip("LRlr", (left, right, *ends), strict=True)}
    outcomes = {
        "LlRr": "Only the left edge moves in",
        "lLrR": "Only the right edge moves in",
        "LlrR": "Both edges move in",
        "lrLR": "The path bends left",
        "LRlr": "The path bends right",
    }
    assert numbers(answers[0]) == [*left, *right]
    assert answers[1] == outcomes["".join(slopes[it] for it in sorted(slopes))]


def check_behaviour_trees(given, rows, answers, scene):
    visited, skipping = 0, False
    for kind, name, word in scene:
        skipping = skipping and kind != "sequence" and name != "patrol"
        if not skipping:
            visited, skipping = visited + 1, word in ("no", "failure")
            if word == "running":
                break
    assert answers == [name, str(visited)] and sum(int(row[1]) for row in rows) == visited - 1


def check_platforms(given, rows, answers, scene):
    _, left, top, right, bottom, low, high, dx, pull = given
    foot, low_end = (high, left) if dx < 0 else (low, right)  # it walks downhill
    places = [[x, abs(x - low_end), max(top, bottom - abs(x - low_end))] for x in (foot, foot + dx)]
    assert [numbers(*row) for row in rows] == places and left < foot + dx < right
    before, after = places[0][2], places[1][2]
    assert numbers(*answers) == [before + pull, after] and pull < after - before <= abs(dx)


def check_jump_feel(given, rows, answers, scene):
    dt, coyote, buffer, edge, landing, *presses = given
    jumps = [presses[2]]
    for row, press in zip(rows, presses[:2], strict=True):
        since, until = (press - edge) * dt, (landing - press) * dt
        assert (numbers(*row), row[1::2]) == ([since, until], [yes(since <= coyote), yes(until <= buffer)])
        assert since != coyote and until != buffer
        jumps += [press] * (since <= coyote) + [landing] * (until <= buffer)
    assert numbers(*answers) == [min(jumps)]


def pairs(values):
    return list(zip(values[::2], values[1::2], strict=True))


def check_polygons(given, rows, answers, scene):
    box, ramp, (nx, ny) = list(product(given[0:4:2], given[1:4:2])), pairs(given[4:10]), given[10:]
    assert nx**2 + ny**2 == 1 and (ramp[1][0] - ramp[2][0]) * nx + (ramp[1][1] - ramp[2][1]) * ny == 0
    pushes = []
    for row, (ax, ay) in zip(rows, ((1, 0), (0, 1), (nx, ny)), strict=True):
        a, b = ([x * ax + y * ay for x, y in shape] for shape in (box, ramp))
        back, forward = max(a) - min(b), max(b) - min(a)
        assert numbers(*row) == [min(a), max(a), min(b), max(b), back, forward]
        pushes += (back, -back * ax, -back * ay), (forward, forward * ax, forward * ay)
    best, second, *_ = sorted(pushes)
    assert numbers(*answers) == list(best[1:]) and 0 < best[0] < second[0]


def check_gjk(given, rows, answers, scene):
    a, b, (x, y) = pairs(given[:6]), pairs(given[6:12]), given[12:]
    differences = [(bx - ax, by - ay) for (ax, ay), (bx, by) in product(a, b)]
    best, second, *_ = sorted((dx * x + dy * y, dx, dy) for dx, dy in differences)
    corner_x, corner_y, near_x, near_y = numbers(*answers)
    assert differences[0] == (x, y) and (corner_x, corner_y) == best[1:] and best[0] < second[0]
    assert numbers(*rows[0])[:5] == [-x, -y, *(-bx * x - by * y for bx, by in b)]
    assert numbers(*rows[1])[:5] == [x, y, *(ax * x + ay * y for ax, ay in a)]
    dx, dy = corner_x - x, corner_y - y
    share = -(x * dx + y * dy) / (dx * dx + dy * dy)
    assert (near_x, near_y) == (x + share * dx, y + share * dy) and 0 < share < 1


def check_impulses(given, rows, answers, scene):
    (mass_a, a, mass_b, b, e), (new_a, new_b) = given, numbers(*answers)
    assert mass_a * new_a + mass_b * new_b == mass_a * a + mass_b * b and new_b - new_a == e * (a - b)
    working = [a - b, (1 + e) * (a - b), 1 / mass_a + 1 / mass_b, mass_b * (new_b - b)]
    assert numbers(*(row[0] for row in rows)) == working and a > b


def check_crowds(given, rows, answers, scene):
    goal, (_, mud), *agents = pairs(list(map(int, given)))
    costs = costs_to(goal, scene[0], STRAIGHT, mud)
    assert rows == [[str(costs.get((x, y), "–")) for x in range(5)] for y in range(3)]
    assert numbers(*answers) == [costs[agent] for agent in agents]


@pytest.mark.parametrize("copies", [25, pytest.param(MOST_COPIES, marks=slow)])
@pytest.mark.parametrize("stem", TOPICS)
def test_every_key_is_exact_and_every_copy_differs(stem, copies):
    dealt = list(islice(questions(stem, 7), copies))
    for question in dealt:
        rows, answers = [list(row[1:]) for row in question.table.rows], list(question.answers.values())
        globals()[f"check_{stem[3:]}"](numbers(question.task), rows, answers, question.scene)
        assert all((number * 100).denominator == 1 for number in numbers(question.task))
    assert len({question.scene for question in dealt}) == copies
    assert len({repr((question.table, question.answers)) for question in dealt}) == copies
    assert all(one.answers != other.answers and one.table != other.table for one, other in pairwise(dealt))
