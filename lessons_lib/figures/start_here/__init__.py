"""Lesson 00: a ball that passes through a brick, and a flight that the reader edits."""

from collections.abc import Callable

from lessons_lib.collision import Box, Vec, circle_overlaps, reflect, sweep_circle
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Toggle, explore
from lessons_lib.figures.shared.words import count, nums

WALL = Box(0, -30, 8, 30)
RADIUS = 5
TARGET = Box(170, 60, 210, 80)
NextFrame = Callable[[float, float, float, float], tuple[float, float, float, float]]


def through_the_brick() -> Explorer:
    def draw(pen: Pen, start: Vec, step: int, sweep: bool) -> None:
        pen.view((-130, -45, 130, 45))
        pen.brick(WALL, key="brick")
        motion = (WALL.center - start).unit() * step
        frames, turns, bounced = [start], [start], False
        for _ in range(260 // step):
            center = frames[-1]
            hit = None if bounced else sweep_circle(center, motion, RADIUS, WALL)
            if hit and sweep:
                turns.append(center + motion * hit.t)
                motion, bounced = reflect(motion, hit.normal), True
                frames.append(turns[-1] + motion * (1 - hit.t))
            else:
                frames.append(center + motion)
                if not (sweep or bounced) and circle_overlaps(frames[-1], RADIUS, WALL):
                    turns.append(frames[-1])
                    motion, bounced = Vec(-motion.x, motion.y), True
        pen.path([*turns, frames[-1]], "guide")
        pen.balls(frames[1:], RADIUS, fill=0.15, width=1.3, key="the ball, frame by frame")
        pen.ball(start, RADIUS)
        pen.label(start, "drag me", "motion", gap=18)
        if not bounced:
            pen.caption(
                f"At {step} px a frame, no frame shows the ball in the brick. It goes straight through!"
            )
            return
        pen.dot(turns[-1], key="where it turns")
        if sweep:
            pen.caption(f"At {step} px a frame, the sweep finds the moment of contact, and the ball bounces.")
        else:
            pen.caption(
                f"At {step} px a frame, one frame happens to land in the brick, and the ball bounces."
            )

    controls = {
        "start": Point("Start", (-96, -28), within=Box(-120, -40, -20, 40)),
        "step": Slider("Speed", 42, 6, 80, unit="px a frame"),
        "sweep": Toggle("Sweep between frames"),
    }
    return explore(
        draw, controls, presets={"Slow": {"step": 12}, "Fast, and swept": {"step": 70, "sweep": True}}
    )


def flight(next_frame: NextFrame) -> Explorer:
    next_frame = expecting(next_frame, "four numbers: x, y, dx, dy", (0, 0, 0, 0))

    def draw(pen: Pen, aim: Vec, frames: int) -> None:
        pen.view((-15, -10, 260, 92))
        pen.brick(TARGET, key="brick")
        start = Vec(0, 70)
        state = (*start, *((aim - start) / 5))
        centers = [start]
        while len(centers) <= frames and not circle_overlaps(centers[-1], 3, TARGET):
            state = next_frame(*state)
            centers.append(Vec(*state[:2]))
        pen.balls(centers, 3, fill=0.15, width=1.3, key="the ball, frame by frame")
        pen.arrow(start, aim, key="aim")
        pen.ball(centers[-1], 3)
        where = f"After {count(len(centers) - 1, 'frame')} the ball is at {nums(centers[-1], 0)}."
        pen.caption(where + (" You hit the brick!" if circle_overlaps(centers[-1], 3, TARGET) else ""))

    controls = {"aim": Point("Aim", (40, 36)), "frames": Slider("Frames", 30, 1, 60)}
    return explore(draw, controls)
