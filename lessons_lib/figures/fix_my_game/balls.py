"""Bullets and balls."""

from itertools import pairwise

from lessons_lib.collision import Box, Vec, boxes_overlap, sweep_box
from lessons_lib.explorer import Pen, Point, Slider
from lessons_lib.figures.fix_my_game.like_pygame import Rect, Vector2, box_of
from lessons_lib.figures.fix_my_game.switch import FRAME, Code, Verdict, draw_trail, switch, view, with_spare
from lessons_lib.figures.shared.words import count

BALL = 10
GUN = Point("Gun", (20, 55), within=Box(5, 35, 100, 75))
START, AIM = (
    Point("Start", (70, 85), within=Box(0, 65, 200, 95)),
    Point("Aim", (100, 40), within=Box(50, 15, 150, 50)),
)


@switch({"speed": Slider("Speed", 37, 5, 60, unit="px a frame"), "gun": GUN, "frame": FRAME})
def bullets(pen: Pen, move: Code, speed: int, gun: Vec, frame: int | None) -> Verdict:
    wall, bullet = Rect(150, 20, 8, 70), Rect(gun.x - 3, gun.y - 3, 6, 6)
    move, places, hit = with_spare(move), [box_of(bullet)], None
    while not hit and bullet.left < 200 and len(places) < 50:
        hit = move(bullet, Vector2(speed, 0), [wall])
        places.append(box_of(bullet))
    view(pen, 0, 0, 270, 100)
    pen.brick(wall, key="wall")
    draw_trail(pen, places, frame, "bullet")
    if hit:
        return True, "A hit", f"at {speed} px a frame, the bullet hits the wall."
    if bullet.left >= wall.right:
        return False, "It went through", f"at {speed} px a frame, the bullet goes through the wall."
    return False, "No hit", "the bullet never hits the wall."


@switch({"speed": Slider("Paddle speed", 4, 2, 6, 0.25, unit="px a frame"), "frame": FRAME})
def paddle(pen: Pen, bounce: Code, speed: float, frame: int | None) -> Verdict:
    ball, velocity, bat = Rect(130, 12, BALL, BALL), Vector2(1.5, 3), Rect(20, 70, 64, 14)
    places, bats, ways = [box_of(ball)], [box_of(bat)], [velocity.y]
    for _ in range(38):
        bat.x = min(bat.x + speed, 150)
        ball.x, ball.y = ball.x + velocity.x, ball.y + velocity.y
        bounce(ball, velocity, bat)
        places, bats, ways = [*places, box_of(ball)], [*bats, box_of(bat)], [*ways, velocity.y]
    view(pen, 0, 0, 270, 100)
    pen.box(bats[0], "brick", fill=0.05, dash=(4, 4))
    pen.arrow(bats[0].center, bats[0].center + (48, 0), "guide")
    pen.brick(bats[pen.step(frame, len(places) - 1)], key="paddle")
    draw_trail(pen, places, frame, "ball")
    turns = sum(one * other < 0 for one, other in pairwise(ways))
    if turns:
        return (
            turns == 1,
            "One bounce" if turns == 1 else "It shakes",
            f"the ball turns {count(turns, 'time')}.",
        )
    missed = not any(map(boxes_overlap, places, bats))
    return (
        missed,
        "No bounce",
        "the paddle comes too late." if missed else "the ball goes through the paddle.",
    )


@switch({"start": START, "aim": AIM, "frame": FRAME}, {"From the side": {"start": (5, 65), "aim": (55, 35)}})
def bricks(pen: Pen, move: Code, start: Vec, aim: Vec, frame: int | None) -> Verdict:
    both = [Rect(60, 20, 40, 20), Rect(100, 20, 40, 20)]
    ball, velocity = (
        Rect(start.x - BALL / 2, start.y - BALL / 2, BALL, BALL),
        Vector2(*(aim - start).unit() * 4),
    )
    move, places, standing, first = with_spare(move), [box_of(ball)], list(both), None
    for _ in range(24):
        struck = list(move(ball, velocity, list(standing)) or [])
        if struck and not first:
            # A good bounce takes the ball away from all that it has hit.
            goes_in = any(sweep_box(places[-1], Vec(*velocity) * 9, box_of(it)) for it in struck)
            first = len(struck), goes_in
        standing = [it for it in standing if it not in struck]
        places.append(box_of(ball))
    view(pen, -10, -5, 210, 100)
    pen.boxes(both, key="brick")
    draw_trail(pen, places, frame, "ball")
    if not first:
        return True, "No hit", "the ball hits no brick."
    hits = f"the ball hits {count(first[0], 'brick')}, and"
    return (
        (False, "The wrong way", f"{hits} does not bounce back.")
        if first[1]
        else (True, "A bounce", f"{hits} bounces off.")
    )
