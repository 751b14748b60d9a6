"""Lesson 19's quiz question: which press the two timers accept."""

from random import Random

from lessons_lib.explorer import Pen
from lessons_lib.figures.shared.question import Question, Table, is_multiple, yes_or_no
from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer.physics import Body, Physics, assisted_jump

FRAMES = 20


def question(rng: Random) -> Question | None:
    dt, (coyote, buffer) = (
        rng.choice((0.02, 0.03, 0.04, 0.05)),
        rng.choices((0.05, 0.08, 0.1, 0.12, 0.15), k=2),
    )
    edge = rng.randrange(6)
    late = edge + rng.randrange(1, 6)
    early = late + rng.randrange(2, 5)
    landing = early + rng.randrange(2, 6)
    presses = late, early, landing + rng.randrange(1, 4)
    if presses[-1] >= FRAMES or is_multiple(coyote, dt) or is_multiple(buffer, dt):  # no timer may tie
        return None
    physics = Physics(rate=1 / dt, coyote_time=coyote, jump_buffer=buffer, repeat_jump=False)
    memory = Body.memory
    for frame in range(FRAMES):
        body = Body(0, 0, on_ground=not edge < frame < landing, memory=memory)
        jumps, _, memory = assisted_jump(body, frame in presses, physics)
        if jumps:
            break
    waits = [((press - edge) * dt, (landing - press) * dt) for press in (late, early)]
    steps = [
        f"At the first press, the player last stood {late - edge} × {dt} = {num(waits[0][0])} s ago. "
        + ("That is within coyote time, so it jumps at once." if frame == late else "That is too long ago."),
        f"At the landing, the second press is {landing - early} × {dt} = {num(waits[1][1])} s old. "
        + (
            "The buffer still has it, so the player jumps." if frame == landing else "The buffer has lost it."
        ),
        "The third press is made on the ground, so it needs no help.",
    ]

    def draw_given(pen: Pen) -> None:
        pen.chart((-0.7, FRAMES - 0.3), (0, 3), x="frame", x_ticks=range(0, FRAMES, 2), y_ticks=False)
        grounded = [it for it in range(FRAMES) if not edge < it < landing]
        pen.boxes([(it - 0.45, 0.2, it + 0.45, 0.7) for it in grounded], key="on the ground")
        pen.dots([(it, 1.2) for it in presses], "mover", "diamond", 6, key="press")

    def draw_answer(pen: Pen) -> None:
        pen.arrow((frame, 1.5), (frame, 2.6), "right", key="jump")

    return Question(
        f"Frames last {dt} s. Coyote time is {coyote} s, and the jump buffer is {buffer} s. A player is on "
        f"the ground up to and including frame {edge}. With no jump, it is on the ground again from frame "
        f"{landing}. The jump key is tapped in frames {late}, {early} and {presses[-1]}.",
        (edge, landing, presses),
        draw_given,
        draw_answer,
        Table(
            [
                "A press in",
                "Time since the ground",
                "Within coyote time?",
                "Time until the landing",
                "Within the buffer?",
            ],
            [
                [
                    f"Frame {press}",
                    num(since),
                    yes_or_no(since < coyote),
                    num(until),
                    yes_or_no(until < buffer),
                ]
                for press, (since, until) in zip((late, early), waits, strict=True)
            ],
        ),
        {"The frame in which the first jump starts": str(frame)},
        steps[: (late, landing, presses[-1]).index(frame) + 1],
    )
