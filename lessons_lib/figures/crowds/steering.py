"""Steering: one change of velocity, then arriving, keeping apart and flocking."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from lessons_lib.collision import Box, Vec
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Choice, Explorer, Pen, Point, Slider, Steps, explore, slow
from lessons_lib.explorer.explaining import UnusableAnswer
from lessons_lib.explorer.playing import Game, Pad, play
from lessons_lib.figures.shared.scenery import LEFT_HALF, RIGHT_HALF
from lessons_lib.figures.shared.verdicts import compare, report_fault
from lessons_lib.figures.shared.words import num, nums
from lessons_lib.games import crowd as crowds
from lessons_lib.games.crowd import AGILITY, PUSH, RADIUS, SPACE, TOP_SPEED, Crowd

RATE = 60
SKY, BIRDS, FLYING_SPEED, FLOCK_RATE = Box(0, 0, 14, 6), 24, 2, 20


def turning(seek: Callable[..., Any]) -> Explorer:
    """A few long frames of `seek(position, velocity, target, dt)`, with the velocity's sum drawn out."""
    seek, dt, frames = expecting(seek, "a pair (position, velocity)", ((0.0, 0.0), (0.0, 0.0))), 0.1, 8

    def draw(pen: Pen, target: Vec, step: int | None) -> None:
        places, velocities = [Vec(0, 0)], [Vec(TOP_SPEED, 0)]
        for _ in range(frames):
            place, velocity = seek(places[-1], velocities[-1], target, dt)
            places.append(Vec(*place))
            velocities.append(Vec(*velocity))
        now = pen.step(step, frames - 1)
        old, new, offset = velocities[now], velocities[now + 1], target - places[now]
        desired = offset.unit() * TOP_SPEED if offset.length else offset
        pen.view((-1, -0.7, 5, 4.7), at=LEFT_HALF, title="Where it goes", x="x (tiles)", y="y (tiles)")
        pen.path([places[now], target], "guide")
        pen.balls(places[: now + 1], 0.12, "ghost")
        pen.ball(places[now + 1], 0.12, fill=1, key="agent")
        pen.dot(target, "right", "star", 8, key="target")

        reach = Box(min(desired.x, new.x, 0), min(desired.y, new.y, 0), TOP_SPEED, TOP_SPEED).grown(0.6)
        pen.view(reach, at=RIGHT_HALF, title="Its velocity", x="x (tiles/s)", y="y (tiles/s)")
        pen.path([old, desired], "guide")
        pen.arrow((0, 0), desired, "right", key="desired")
        pen.arrow((0, 0), old, "ink", key="old velocity")
        pen.arrow(old, new, "grown", width=3, key="acceleration × dt")
        pen.arrow((0, 0), new, width=3, key="new velocity")
        pen.caption(f"The new velocity is {nums(old, 1)} + {nums(new - old, 1)} = {nums(new, 1)}.")
        right = old + (desired - old) * AGILITY * dt
        fault = "it is not the step of the table above"
        compare(pen, (places[now + 1], new), (places[now] + right * dt, right), fault)

    controls = {
        "target": Point("Target", (3, 4), 0.1, Box(-0.5, 1, 4.5, 4.5)),
        "step": Steps("Frame", 0, per_second=2),
    }
    return explore(draw, controls)


def arrival(steer: Callable[..., Any]) -> Explorer:
    """Four seconds of one agent, driven by `steer(offset, velocity, slowing)`."""
    steer, origin, seconds = expecting(steer, "an acceleration, (x, y)", (0.0, 0.0)), Vec(0, 0), 4

    def draw(pen: Pen, target: Vec, slowing: float) -> None:
        places, velocities, changes = [origin], [Vec(0, -crowds.TOP_SPEED)], []
        for _ in range(seconds * RATE):
            changes.append(Vec(*steer(target - places[-1], velocities[-1], slowing)))
            velocities.append(velocities[-1] + changes[-1] / RATE)
            places.append(places[-1] + velocities[-1] / RATE)
        offsets = np.subtract(target, places)
        pen.view((-0.6, -1.6, 4.6, 1.6), at=(0, 0, 0.6, 1), x="x (tiles)", y="y (tiles)")
        if slowing:
            pen.ball(target, slowing, "grown", fill=0.05, dash=(5, 4), width=1.3, key="slowing radius")
        pen.path(places)
        pen.balls(places[:: RATE // 10], 0.07, key="every 0.1 s")
        pen.dot(target, "right", "star", 8, key="target")
        speeds = np.hypot(*np.transpose(velocities))
        pen.chart((0, seconds), (0, 5.5), at=(0.6, 0, 1, 1), x="time (s)", y="speed (tiles/s)")
        pen.path(np.column_stack([np.arange(len(speeds)) / RATE, speeds]))
        past = max(0, -float((offsets @ (target.unit() if target.length else (0, 1))).min()))
        pen.caption(f"It overshoots by {num(past)} tiles." if past >= 0.005 else "It does not overshoot.")
        pen.caption(f"After {seconds} s it is {'at rest' if speeds[-10:].max() < 0.1 else 'still moving'}.")
        right = crowds.steer(offsets[:-1], np.array(velocities[:-1]), slowing)
        compare(pen, changes, right, "it is not the steering of the table above")

    controls = {
        "target": Point("Target", (3, 0.5), 0.1, Box(0.5, -1.5, 4.5, 1.5)),
        "slowing": Slider("Slowing radius", 0, 0, 5, 0.5, unit="tiles"),
    }
    return explore(draw, controls, presets={"Arrive": {"slowing": 4}}, height=300)


def huddle(separation: Callable[..., Any]) -> Explorer:
    """Twelve agents that want the same spot, kept apart by `separation(positions)`."""
    separation = expecting(separation, "a list with one push, (x, y), for each agent", [(0.0, 0.0)])
    turns = np.arange(12) * 2.4
    spiral = np.column_stack([np.cos(turns), np.sin(turns)]) * np.linspace(0.7, 1.5, 12)[:, None]
    starts = {"spread out": spiral * (1.8, 0.9), "on one spot": spiral * 0}

    @slow
    def story(start: str, push: int) -> tuple[crowds.Rows, bool]:
        places, velocities, right = [starts[start]], spiral * 0, True
        for frame in range(90):
            pushes = np.reshape(separation([Vec(*it) for it in places[-1].tolist()]), (-1, 2))
            if pushes.shape != spiral.shape:
                return np.array(places), False
            if frame % 10 == 0:
                right = right and np.allclose(pushes, crowds.separation(places[-1]), atol=1e-6)
            change = crowds.steer(-places[-1], velocities, 3) + pushes * push * AGILITY
            velocities = crowds.limited(velocities + change / RATE)
            places.append(places[-1] + velocities / RATE)
        return np.array(places), right

    def draw(pen: Pen, start: str, push: int, step: int | None) -> None:
        found = story(start, push)
        places, right = found or (starts[start][None], True)
        now = places[step := pen.step(step, len(places) - 1) if found else 0]
        pen.view((-2.8, -1.4, 2.8, 1.4), x="x (tiles)", y="y (tiles)")
        for trail in places[: step + 1].transpose(1, 0, 2):
            pen.path(trail, "guide", key="trail")
        pen.balls(now, SPACE / 2, "grown", width=1, key="personal space")
        pen.balls(now, RADIUS, key="agent")
        gaps = np.hypot(*(now[:, None] - now).T)[np.triu_indices(len(now), 1)]
        pen.caption(f"After {num(step / RATE)} s, the closest two are {num(gaps.min())} tiles apart.")
        pen.caption(f"Pairs of bodies that overlap: {(gaps < 2 * RADIUS).sum()} of {len(gaps)}.")
        if not right:
            report_fault(pen, "these pushes are not the ones described above")

    controls = {
        "start": Choice("They start", list(starts)),
        "push": Slider("Push", int(PUSH), 0, 60),
        "step": Steps("Frame", per_second=30),
    }
    return explore(draw, controls, presets={"One spot": {"start": "on one spot"}}, height=320)


def flocking(flock: Callable[..., Any]) -> Game:
    """Birds of one speed, turned by `flock(positions, velocities, alignment, cohesion)`."""
    theirs = expecting(flock, "a list with one wish, (x, y), for each bird", [(0.0, 0.0)])

    def fly(now: Crowd, alignment: float, cohesion: float) -> Crowd:
        given = ([Vec(*it) for it in rows.tolist()] for rows in (now.positions, now.velocities))
        wishes = np.reshape(theirs(*given, alignment, cohesion), (-1, 2))
        if len(wishes) != BIRDS:
            raise UnusableAnswer(f"It gave {len(wishes)} wishes for {BIRDS} birds.", flock)
        velocities = now.velocities + wishes * AGILITY / FLOCK_RATE
        velocities *= FLYING_SPEED / np.maximum(np.hypot(*velocities.T), 1e-9)[:, None]
        return Crowd((now.positions + velocities / FLOCK_RATE) % (SKY.width, SKY.height), velocities)

    random = Random(23)
    spots = [(random.uniform(0, SKY.width), random.uniform(0, SKY.height)) for _ in range(BIRDS)]
    angles = np.arange(BIRDS) * 2 * math.pi / BIRDS
    scattered = Crowd(np.array(spots), np.column_stack([np.cos(angles), np.sin(angles)]) * FLYING_SPEED)

    def tick(now: Crowd, pad: Pad, alignment: float, cohesion: float) -> Crowd:
        return fly(now, alignment, cohesion)

    @slow
    def under_way(alignment: float, cohesion: float) -> Crowd:
        now = scattered
        for _ in range(3 * FLOCK_RATE):
            now = fly(now, alignment, cohesion)
        return now

    def start(alignment: float, cohesion: float) -> Crowd:
        return under_way(alignment, cohesion) or scattered

    def draw(pen: Pen, now: Crowd, **_: float) -> None:
        pen.view(SKY, x="", y="", x_ticks=False, y_ticks=False)
        pen.box(SKY, "guide")
        ahead = now.velocities * (0.22 / FLYING_SPEED)
        pen.arrows(np.stack([now.positions - ahead, now.positions + ahead], axis=1), width=2.5, key="bird")
        agreement = math.hypot(*now.velocities.mean(axis=0)) / FLYING_SPEED
        pen.caption(f"The directions of the {BIRDS} birds agree by {agreement:.0%}.")

    controls = {
        "alignment": Slider("Alignment", 1, 0, 2, 0.1),
        "cohesion": Slider("Cohesion", 1, 0, 2, 0.1),
    }
    presets = {"Separation only": {"alignment": 0, "cohesion": 0}, "A swarm": {"alignment": 0, "cohesion": 2}}
    return play(start, tick, draw, controls, presets=presets, rate=FLOCK_RATE, height=340, catch_up=0.1)
