"""Lesson 19's exercises."""

from collections.abc import Sequence
from random import Random

import numpy as np

from lessons_lib.exercises.exercise import Case, Exercise
from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.failing_cases import draw_both, say_both
from lessons_lib.figures.shared.words import num

COYOTE_TIME = 0.125


def tap_height(jump_speed: float, gravity: float, held: float, cut: float) -> float:
    """A full jump, less the share of its last part that the cut takes away."""
    speed_left = max(jump_speed - gravity * held, 0)
    return (jump_speed**2 - (1 - cut**2) * speed_left**2) / (2 * gravity)


def draw_tap(
    pen: Pen, yours: float, right: float, jump_speed: float, gravity: float, held: float, cut: float
) -> None:
    full, times = jump_speed**2 / (2 * gravity), np.linspace(0, 2 * jump_speed / gravity, 101)
    pen.chart((0, times[-1]), (0, 1.6 * full), x="time (s)", y="height (px)")
    lost = (1 - cut) * max(jump_speed - gravity * held, 0) * np.maximum(times - held, 0)
    pen.path(np.column_stack([times, jump_speed * times - gravity * times**2 / 2 - lost]), key="the jump")
    draw_both(yours, right, lambda height, role, key: pen.rule("y", height, role, key=key))
    say_both(pen, f"{num(yours)} px", f"{num(right)} px")


def _jumps(ground: str, keys: str, frames: float, used_up: bool = True) -> list[int]:
    jumps: list[int] = []
    for frame, key in enumerate(keys):
        last = ground.rfind("#", 0, frame + 1)
        used = used_up and jumps and jumps[-1] >= last
        if key == "J" and last >= 0 and frame - last <= frames and not used:
            jumps.append(frame)
    return jumps


def jump_frames(ground: str, keys: str, rate: int) -> list[int]:
    return _jumps(ground, keys, COYOTE_TIME * rate)


def random_run(random: Random) -> tuple[str, str, int]:
    """Each fall has a press close to the end of the coyote time, and perhaps some others."""
    rate, ground, keys = random.choice([24, 30, 50, 60, 75, 90, 100, 120, 144, 165, 240]), "", ""
    for _ in range(random.randint(1, 3)):
        ground += "#" * random.randint(1, 3) + "." * (int(COYOTE_TIME * rate) + random.randint(-1, 2))
        keys += "".join(random.choices(".J", [rate, 5], k=len(ground) - len(keys) - 1)) + "J"
    return ground, keys, rate


def pressed_late(frames: int, rate: int) -> tuple[str, str, int]:
    return "#" + "." * frames, "." * frames + "J", rate


def draw_jumps(
    pen: Pen, yours: Sequence[int], right: Sequence[int], ground: str, keys: str, rate: int
) -> None:
    rows = {0: "ground", 1: "presses", 2: "right", 3: "yours"}
    pen.chart((-1, len(keys)), (3.6, -2), x=f"frame, at {rate} Hz", y_ticks=rows)
    pen.boxes([(frame - 0.5, -0.3, frame + 0.5, 0.3) for frame, tile in enumerate(ground) if tile == "#"])
    pen.dots([(frame, 1) for frame, key in enumerate(keys) if key == "J"])
    for row, frames, role in (2, right, "right"), (3, yours, "wrong"):
        pen.dots([(frame, row) for frame in frames], role, "diamond", 7)
    say_both(pen, *(f"jumps in {list(frames)}" for frames in (yours, right)))


def corner_nudge(
    left: float, right: float, block_left: float, block_right: float, most: float
) -> float | None:
    clear = [
        shift
        for shift in (0, block_left - right, block_right - left)
        if right + shift <= block_left or left + shift >= block_right
    ]
    return min((shift for shift in clear if abs(shift) <= most), key=abs, default=None)


def random_corner(random: Random) -> tuple[int, int, int, int, int]:
    block_left, block_width, width = random.randint(-40, 40), random.randint(2, 40), random.randint(2, 40)
    left = block_left + random.randint(-width - 4, block_width + 4)
    return left, left + width, block_left, block_left + block_width, random.choice([0, 3, 4, 8, 13, 40])


def draw_nudge(pen: Pen, yours: float | None, truth: float | None, *scene: float) -> None:
    left, right, block_left, block_right, _ = scene
    pen.view((min(left, block_left) - 50, -40, max(right, block_right) + 30, 34), y="", y_ticks=False)
    pen.brick((block_left, -20, block_right, 0), key="block")
    pen.box((left, 0, right, 28), "ghost", key="player")
    draw_both(yours, truth, lambda dx, role, key: pen.box((left + dx, 0, right + dx, 28), role, key=key))
    say_both(pen, *("a bump" if dx is None else f"move {num(dx)} px" for dx in (yours, truth)))


# fmt: off
EXERCISES = [
    Exercise.of(tap_height, [
        Case("a dead stop", (400, 800, 0.1, 0),
             "In 0.1 s the speed goes from 400 to 320. Then nothing is kept."),
        Case("half is kept", (400, 800, 0.1, 0.5),
             "It rises 36 px, and then goes on from a speed of 160.",
             {68: "Half the speed gives a quarter of the height. Cut the speed, and then square it."}),
        Case("no cut", (400, 800, 0.1, 1), "All of the speed is kept, so this is a full jump."),
        Case("held past the top", (400, 800, 0.8, 0.5),
             "The top comes at 0.5 s. Letting go later changes nothing."),
    ],
        returns="a height in pixels",
        random_case=lambda random: (
            20 * random.randint(10, 30),
            100 * random.randint(4, 20),
            random.randint(0, 60) / 100,
            random.randint(0, 10) / 10,
        ),
        draw=draw_tap,
    ),
    Exercise.of(jump_frames, [
        Case("a late press", ("##......", "....J...", 64),
             "The press comes 3 frames after the ground, which is in time."),
        Case("two presses", ("##......", ".J.J....", 64), "The second press is in mid-air, after a jump."),
        Case("a slow screen", ("#.......", ".....J..", 32), "At 32 Hz, 5 frames are more than 0.125 s."),
        Case("the last moment", ("#" + "." * 17, "." * 16 + "J.", 128),
             "At 128 Hz, 16 frames are exactly 0.125 s, which still counts."),
        Case("in time at 60 Hz", pressed_late(7, 60), "At 60 Hz, 7 frames are 0.117 s, which is in time."),
        Case("too late at 60 Hz", pressed_late(8, 60),
             "At 60 Hz, 8 frames are 0.133 s, which is too late. Do not round up 7.5 frames to 8."),
        *(Case(f"the last moment at {rate} Hz", pressed_late(rate // 8, rate),
               f"{rate // 8} frames are exactly 0.125 s. Each 1 / rate that you add or take away brings a "
               "tiny rounding error. Count whole frames and divide once, or allow for it with `TINY`.")
          for rate in (120, 144, 240)),
        Case("after a landing", ("#...##..", "J.....J.", 64), "A landing makes the next jump possible."),
        Case("never on the ground", ("....", "J...", 64),
             "The player starts in the air, and has not stood anywhere."),
    ],
        mistakes={
            lambda ground, keys, rate: _jumps(ground, keys, 8, used_up=False): (
                "A jump does not use up the coyote time. And 8 frames is right only at 64 Hz."
            ),
            lambda ground, keys, rate: _jumps(
                ground, keys, 8
            ): "The double jump is gone. But your timer still counts frames, not seconds.",
            lambda ground, keys, rate: _jumps(ground, keys, COYOTE_TIME * rate, used_up=False): (
                "The timing is right. But a jump must use up the coyote time, or it gives a second jump."
            ),
        },
        returns="a list of frame numbers",
        random_case=random_run,
        draw=draw_jumps,
    ),
    Exercise.of(corner_nudge, [
        Case("the left corner", (-23, 3, 0, 32, 8),
             "The head overlaps by 3 px, and a move to the left is negative."),
        Case("the right corner", (27, 53, 0, 32, 8), "The head overlaps by 5 px on the block's right."),
        Case("a real bump", (3, 29, 0, 32, 8), "Both ways out are longer than 8 px."),
        Case("clear already", (36, 62, 0, 32, 8), "The head misses the block, so it does not move."),
        Case("exactly the limit", (-18, 8, 0, 32, 8), "A move of exactly most is allowed."),
        Case("a tie", (3, 29, 0, 32, 40), "Both ways are 29 px, so go left."),
        Case("both ways would do", (10, 36, 0, 32, 40), "Take the shorter way, which is 22 px."),
        Case("touching on the left", (-26, 0, 0, 32, 0), "Touching is clear, so it needs no move."),
        Case("touching on the right", (32, 58, 0, 32, 0), "Touching is clear, so it needs no move."),
        Case("another block", (40, 66, 64, 96, 8),
             "This block starts at 64, and the head overlaps it by 2 px."),
        Case("half a pixel, left", (-25.5, 0.5, 0, 32, 8), "The head overlaps by half a pixel."),
        Case("half a pixel, right", (31.5, 57.5, 0, 32, 8), "The head overlaps by half a pixel."),
    ],
        returns="a move in pixels, or None",
        without=["round_corner"],
        random_case=random_corner,
        draw=draw_nudge,
    ),
]
# fmt: on
