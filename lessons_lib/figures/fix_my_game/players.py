"""Walking and jumping."""

import math
from itertools import pairwise, product

from lessons_lib.collision import Box, Vec
from lessons_lib.explorer import Pen, Slider
from lessons_lib.figures.fix_my_game.like_pygame import Rect, Vector2, box_of
from lessons_lib.figures.fix_my_game.switch import FRAME, Code, Verdict, draw_trail, switch, view, with_spare

GRAVITY, JUMP_SPEED = 800, 400  # in pixels and seconds, so a jump should be 100 px high
LANDS, LEAVES = 14, 40  # the first and last frames on the ledge
PRESSES = {"Just too early": {"press": LANDS - 3}}


def _run(move: Code, player: Rect, walls: list[Rect], top_speed: float, frames: int) -> list[Box]:
    """With one arrow key held. The speed is negative for the left one."""
    move, velocity, places = with_spare(move), Vector2(0, 0), [box_of(player)]
    for _ in range(frames):
        velocity.x = math.copysign(min(abs(velocity.x) + 0.3, abs(top_speed)), top_speed)
        velocity.y += 0.6
        move(player, velocity, walls)
        places.append(box_of(player))
    return places


@switch({"speed": Slider("Speed", 2.6, 2, 4, 0.1, unit="px a frame"), "frame": FRAME}, height=200)
def seams(pen: Pen, move: Code, speed: float, frame: int | None) -> Verdict:
    tiles = [Rect(x, 50, 24, 24) for x in range(0, 264, 24)]
    places = _run(move, Rect(245, 30, 14, 20), tiles, -speed, round(220 / speed))
    view(pen, 0, 0, 264, 76)
    pen.boxes(tiles, key="floor tile")
    draw_trail(pen, places, frame, "player")
    gone = places[0].left - places[-1].left
    if abs(places[-1].bottom - 50) > 1:
        return False, "Off the floor", "the player does not stay on the floor."
    if any(after.left > before.left - 0.01 for before, after in pairwise(places)):
        return False, "Caught", f"the player runs left for {gone:.0f} px, and stops on a flat floor."
    return True, "Smooth", "the player runs to the far end."


@switch({"high": Slider("Wall height", 56, 24, 70, unit="px"), "frame": FRAME})
def high_wall(pen: Pen, move: Code, high: int, frame: int | None) -> Verdict:
    walls = [Rect(0, 100, 270, 10), Rect(150, 100 - high, 70, high)]
    places = _run(move, Rect(30, 80, 14, 20), walls, 4, 44)
    view(pen, 0, 0, 270, 110)
    pen.boxes(walls, key="wall")
    draw_trail(pen, places, frame, "player")
    if abs(places[-1].right - 150) < 1 and abs(places[-1].bottom - 100) < 1:
        return True, "Stopped", "the player runs into the wall, and stops there."
    if places[-1].bottom <= 100 - high:
        return False, "On top", f"the player runs into the wall, and rises {high} px without a jump."
    return False, "Not stopped", "the player does not stop at the foot of the wall."


@switch({"speed": Slider("Speed", 2.5, 0.5, 3, 0.1, unit="px a frame")}, height=300)
def walking(pen: Pen, walk: Code, speed: float) -> Verdict:
    home, gone = Vec(200, 200), {}
    view(pen, 60, 85, 340, 305)
    pen.ball(home, 30 * speed, "guide", key="the right distance")
    for keys in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        player, position = Rect(*(home - (5, 5)), 10, 10), Vector2(*(home - (5, 5)))
        for _ in range(30):
            walk(player, position, *keys, speed)
        gone[keys] = (box_of(player).center - home).length
        pen.arrow(home, box_of(player).center, key="30 frames of walking")
        pen.box(player)
    is_even = all(abs(it - 30 * speed) <= 1 for it in gone.values())
    trips = f"{gone[-1, 0]:.0f} px left, {gone[1, 0]:.0f} px right, and {gone[-1, -1]:.0f} px up and left"
    return is_even, "Even" if is_even else "Uneven", f"in 30 frames, the player goes {trips}."


def _jump(fall: Code, rate: int) -> list[Vec]:
    """The time and the height in each frame of one second."""
    position, velocity, arc = Vector2(0, 0), Vector2(0, -JUMP_SPEED), [Vec(0, 0)]
    for frame in range(1, rate + 1):
        fall(position, velocity, GRAVITY, 1 / rate)
        arc.append(Vec(frame / rate, -position.y))
    return arc


@switch({"rate": Slider("Frame rate", 20, 10, 120, 2, unit="frames a second")}, height=280)
def jump_height(pen: Pen, fall: Code, rate: int) -> Verdict:
    slow, fast = _jump(fall, rate), _jump(fall, 240)
    pen.chart((0, 1), (0, 125), x="time (s)", y="height (px)")
    pen.path(fast, "guide", width=2, key="240 frames a second")
    pen.path(slow, width=1.2)
    pen.dots(slow, "motion", size=3, key=f"{rate} frames a second")
    low, high = (max(it.y for it in arc) for arc in (slow, fast))
    is_same = abs(low - high) < 0.1
    heights = f"{low:.1f} px high at {rate} frames a second, and {high:.1f} px at 240"
    return is_same, "The same" if is_same else "Not the same", f"the jump is {heights}."


@switch({"press": Slider("Press in frame", LEAVES + 3, 2, LEAVES + 14), "frame": FRAME}, PRESSES)
def jump_press(pen: Pen, should_jump: Code, press: int, frame: int | None) -> Verdict:
    timers: dict[str, float] = {}
    feet, speed, jumps, places = 70 - 0.1 * LANDS * (LANDS + 1), 0.0, 0, []
    for now in range(LEAVES + 19):
        on_ledge = LANDS <= now <= LEAVES and feet >= 70 - 1e-9
        if on_ledge:
            feet, speed = 70, 0
        places.append(Box(4 * now, feet - 16, 4 * now + 10, feet))
        if should_jump(timers, now == press, on_ledge, 1 / 60):
            speed, jumps = -4.4, jumps + 1
        speed += 0.2
        feet += speed
    view(pen, -5, 0, 265, 115)
    pen.brick((4 * LANDS - 10, 70, 4 * LEAVES + 2, 115), key="ledge")
    draw_trail(pen, places, frame, "player")
    pen.dot(places[press].center, marker="diamond", size=6)
    pen.label(places[press].center, "press", side="below")
    off = max(LANDS - press, press - LEAVES, 0) * 1000 / 60
    when = (
        f"{off:.0f} ms {'before landing' if press < LANDS else 'after the edge'}" if off else "on the ledge"
    )
    if jumps:
        return jumps == 1, "A jump" if jumps == 1 else f"{jumps} jumps", f"a press {when} makes a jump."
    return off > 90, "Ignored", f"a press {when} is ignored."
