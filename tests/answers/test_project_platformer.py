from itertools import product

from pytest import approx

from tests.answers.usual import AnswerTests


def any_box(random):
    left, top, width, height = (random.choice([8, 2.375]) * random.randint(1, 12) for _ in range(4))
    return left - 24, top - 24, left + width - 24, top + height - 24


def any_rows(random):
    width = random.randint(3, 7)
    return ["".join(random.choices("......$G#", k=width)) for _ in range(random.randint(3, 7))]


def overlapped(box):
    left, top, right, bottom = box
    columns = [x for x in range(-9, 15) if left < 32 * x + 32 and 32 * x < right]
    return set(product(columns, [y for y in range(-9, 15) if top < 32 * y + 32 and 32 * y < bottom]))


def holding(tile, rows, box):
    return overlapped(box) & {(x, y) for y, row in enumerate(rows) for x, it in enumerate(row) if it == tile}


def walls(rows, box):
    return holding("#", rows, box) | {
        (x, y) for x, y in overlapped(box) if y < 0 or not 0 <= x < len(rows[0])
    }


def clear_place(random):
    rows, box = any_rows(random), any_box(random)
    return clear_place(random) if walls(rows, box) else (rows, box)


def stretched(box, axis, distance):
    sides = list(box)
    sides[axis + 2 * (distance > 0)] += distance
    return sides


def finds_the_cells(cells_under, random):
    assert cells_under(box := any_box(random)) == overlapped(box)


def finds_the_walls(solid_cells, random):
    rows, box = any_rows(random), any_box(random)
    assert solid_cells(rows, box) == walls(rows, box)


def goes_until_it_touches(axis):
    def holds(move, random):
        (rows, box), wish = clear_place(random), random.uniform(-200, 200)
        moved = move(rows, box, wish)
        assert 0 <= moved / wish <= 1 and not walls(rows, stretched(box, axis, moved))
        assert moved == wish or walls(rows, stretched(box, axis, moved + wish * 1e-9))

    return holds


def falls_at_the_average(apply_gravity, random):
    vy, dt = random.uniform(-1000, 600), random.uniform(0.001, 0.5)
    dy, new_vy = apply_gravity(vy, dt)
    assert new_vy - vy == approx(min(800 * dt, 600 - vy)) and dy / dt - vy == approx(new_vy - dy / dt)


def jumps_from_the_ground(take_off, random):
    (rows, box), vy, pressed = clear_place(random), random.choice([-7.5, 0, 30]), random.random() < 0.8
    jumps = pressed and vy >= 0 and walls(rows, stretched(box, 1, 1e-6))
    assert take_off(rows, box, vy, pressed) == (-400 if jumps else vy)


def follows_the_series(run_sideways, random):
    """The speed changes at friction × (target − speed), which gives each term of its power series."""
    vx, direction = random.uniform(-300, 300), random.randint(-1, 1)
    friction, dt = random.uniform(0.1, 12), random.uniform(0.001, 0.3)
    terms = [vx, friction * (200 * direction - vx) * dt]
    for n in range(2, 40):
        terms.append(-terms[-1] * friction * dt / n)
    distance = sum(term * dt / n for n, term in enumerate(terms, 1))
    assert run_sideways(vx, direction, friction, dt) == approx((distance, sum(terms)))


def finds_the_triggers(touch_triggers, random):
    rows, box = any_rows(random), any_box(random)
    assert touch_triggers(rows, box) == (holding("$", rows, box), bool(holding("G", rows, box)))


def cells_between(cells):
    return f"""
        def cells_under(box):
            def between(low, high):
                return {cells}
            return [(x, y) for x in between(box[0], box[2]) for y in between(box[1], box[3])]
    """


def solid_if(test):
    return f"""
        def solid_cells(rows, box):
            tiles = {{(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}}
            in_the_pit = lambda x, y: y >= len(rows) and 0 <= x < len(rows[0])
            return {{(x, y) for x, y in cells_under(box) if {test}}}
    """


def in_pieces(axis, pieces="int(abs(wish) // 16) + 1", found="solid_cells(rows, at)"):
    """Move a little at a time, and snap to the first tile that is met."""
    return f"""
        def move_{"xy"[axis]}(rows, box, wish):
            pieces = {pieces}
            for piece in range(1, pieces + 1):
                at = [side + wish * piece / pieces * (i % 2 == {axis}) for i, side in enumerate(box)]
                if lines := [cell[{axis}] for cell in {found}]:
                    if wish > 0:
                        return min(lines) * TILE - box[{axis + 2}]
                    return (max(lines) + 1) * TILE - box[{axis}]
            return wish
    """


AT_THE_CORNERS = """[
    (x, y) for x, y in solid_cells(rows, at)
    if not (at[0] < x * TILE < at[2] - TILE or at[1] < y * TILE < at[3] - TILE)
]""".replace("\n", " ")


def wrong_moves(axis):
    return [
        (in_pieces(axis, pieces=8), "any speed"),
        (in_pieces(axis, found=AT_THE_CORNERS), "its middle"),
        (in_pieces(axis, pieces="int(abs(wish))"), ["0.25 px", "on the floor already"][axis]),
    ]


def falling(new_vy, dy="(vy + new_vy) * dt / 2"):
    return f"def apply_gravity(vy, dt):\n    new_vy = {new_vy}\n    return {dy}, new_vy"


def jumping_if(on_ground):
    return f"""
        def take_off(rows, box, vy, pressed):
            left, top, right, bottom = box
            return -JUMP_SPEED if pressed and vy >= 0 and {on_ground} else vy
    """


def running(new_vx):
    return f"""
        def run_sideways(vx, direction, friction, dt):
            target, share = direction * RUN_SPEED, 1 - math.exp(-friction * dt)
            eased = vx + (target - vx) * share
            return target * dt + (vx - target) * share / friction, {new_vx}
    """


def triggers(at_goal, cells="cells_under(box)"):
    return f"""
        def touch_triggers(rows, box):
            tiles = {{(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}}
            middle = (box[0] + box[2]) / 2 // TILE, (box[1] + box[3]) / 2 // TILE
            cells = sorted({cells})
            return [it for it in cells if tiles.get(it) == "$"], {at_goal}
    """


LIMITED = "min(FALL_LIMIT, vy + GRAVITY * dt)"


class TestAnswers(AnswerTests):
    stem = "project_platformer"
    right = {
        "cells_under": [
            cells_between("range(int((low + EPSILON) // TILE), math.ceil((high - EPSILON) / TILE))")
        ],
        "solid_cells": [solid_if("tiles.get((x, y), '#') == '#' and not in_the_pit(x, y)")],
        "move_y": [in_pieces(1)],
        "move_x": [in_pieces(0)],
        "apply_gravity": [
            falling(LIMITED),
            falling(LIMITED, "new_vy * dt - (new_vy - vy) ** 2 / (2 * GRAVITY)"),
        ],
        "take_off": [jumping_if("solid_cells(rows, (left, top, right, bottom + 2 * EPSILON))")],
        "run_sideways": [running("eased")],
        "touch_triggers": [triggers("'G' in map(tiles.get, cells)")],
    }
    wrong = {
        "cells_under": [
            (cells_between("{(low + EPSILON) // TILE, (high - EPSILON) // TILE}"), "none of its corners"),
            (cells_between("range(int(low // TILE), int((high - 1) // TILE) + 1)"), "real overlap"),
            (cells_between("range(round(low * 1000) // 32000, -(round(-high * 1000) // 32000))"), "EPSILON"),
        ],
        "solid_cells": [
            (solid_if("tiles.get((x, y)) != '.' and not in_the_pit(x, y)"), "coin is not solid"),
            (solid_if("tiles.get((x, y), '#') == '#' and y < len(rows)"), "go on down"),
        ],
        "move_y": wrong_moves(1),
        "move_x": wrong_moves(0),
        "apply_gravity": [
            (falling(LIMITED, "vy * dt + GRAVITY * dt**2 / 2"), "no faster"),
            (falling(f"max(-FALL_LIMIT, {LIMITED})"), "only for falling"),
        ],
        "take_off": [
            (jumping_if("move_y(rows, box, 1) < 1"), "0.1 px up"),
            (jumping_if("move_y(rows, box, EPSILON) < EPSILON"), "does not find the ground"),
            (jumping_if("move_y(rows, (left, top, left + 1, bottom), 1) < EPSILON"), "either foot"),
        ],
        "run_sideways": [
            (running("max(-RUN_SPEED, min(eased, RUN_SPEED))"), "no speed limit"),
            (running("eased if abs(eased) > 1 else 0"), "never quite"),
        ],
        "touch_triggers": [
            (triggers("tiles.get(middle) == 'G'"), "Any overlap"),
            (triggers("tiles.get(cells[-1]) == 'G'"), "cell under it"),
        ],
    }
    oracles = {
        "cells_under": finds_the_cells,
        "solid_cells": finds_the_walls,
        "move_y": goes_until_it_touches(1),
        "move_x": goes_until_it_touches(0),
        "apply_gravity": falls_at_the_average,
        "take_off": jumps_from_the_ground,
        "run_sideways": follows_the_series,
        "touch_triggers": finds_the_triggers,
    }
