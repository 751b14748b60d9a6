"""Lesson 05: a velocity in two parts, its mirror image, and the face that was hit."""

import math
from collections.abc import Callable

from lessons_lib.collision import Box, Vec, flip_axes_shortcut, push_out, reflect, slab_test, sweep_box
from lessons_lib.collision.vector import Pair
from lessons_lib.exercises.answers import close
from lessons_lib.exercises.learner import expecting
from lessons_lib.explorer import Explorer, Pen, Point, Slider, Toggle, explore
from lessons_lib.figures.shared.slab_times import draw_slabs, draw_timeline
from lessons_lib.figures.shared.verdicts import draw_verdict, report_fault, which_is
from lessons_lib.figures.shared.words import num, nums

Bounce = Callable[[Vec, Vec], Pair]
ORIGIN = Vec(0, 0)
VIEW = (-55, -38, 55, 30)
FACES: dict[tuple[float, float], str] = {(-1, 0): "left", (1, 0): "right", (0, -1): "top", (0, 1): "bottom"}
FLOOR, WALL, SLOPE = (0, -20), (-20, 0), (-12, -16)
A_VELOCITY = "a pair (vx, vy)"
NO_NORMAL = "A normal must point somewhere. Drag it away from the point of contact."


def draw_surface(pen: Pen, normal: Vec) -> None:
    along = Vec(-normal.y, normal.x) * 1000
    pen.polygon(
        [along, -along, -along - normal * 1000, along - normal * 1000], "brick", fill=0.15, key="surface"
    )


def draw_parts(pen: Pen, velocity: Vec, normal: Vec) -> Vec:
    """Split the velocity at the surface, and return its part along the normal."""
    part = normal * velocity.dot(normal)
    pen.arrow(ORIGIN, velocity, key="velocity")
    pen.arrow(ORIGIN, velocity - part, "brick", width=3, key="its part along the surface")
    pen.arrow(velocity - part, velocity, "guide", dash=None, width=2, key="its part along the normal")
    return part


def _describe_difference(says: Vec, velocity: Vec, normal: Vec) -> str:
    """The lesson invites a softer bounce, which is not a bug. So describe one when it is seen."""
    into = velocity.dot(normal)
    if abs(into) > 1e-9 and close(says.cross(normal), velocity.cross(normal)):
        share = round(-says.dot(normal) / into, 9)
        if share >= 0:
            return f"which is not the mirror image: {share:z.0%} of the part along the normal comes back."
    return f"{which_is(False)}."


def mirror(bounce: Bounce | None = None) -> Explorer:
    bounce = expecting(bounce, A_VELOCITY, (0, 0)) if bounce else None

    def draw(pen: Pen, velocity: Vec, tip: Vec, shortcut: bool = False) -> None:
        pen.view(VIEW, x="x", y="y")
        if not tip.length:
            return pen.caption(NO_NORMAL)
        normal = tip.unit()
        draw_surface(pen, normal)
        pen.path([-velocity, ORIGIN], "ghost")
        pen.ball(-velocity, 1.5)
        part = draw_parts(pen, velocity, normal)
        pen.arrow(ORIGIN, tip, "ink")
        pen.label(tip, "normal", gap=15)
        pen.label(velocity, "velocity", "motion", "below", gap=15)
        truth = reflect(velocity, normal)
        pen.arrow(velocity - part, truth, "guide", width=1.5)
        pen.arrow(ORIGIN, truth, "right", key="bounce")
        pen.caption(f"The normal is {nums(normal)}. The velocity {nums(velocity)} becomes {nums(truth)}.")
        if bounce or shortcut:
            says = Vec(*(bounce or flip_axes_shortcut)(velocity, normal))
            who, agrees = "Your code" if bounce else "The shortcut", math.dist(says, truth) < 1e-6
            draw_verdict(pen, f"{who} says {nums(says)}", agrees)
            if not agrees:
                pen.arrow(ORIGIN, says, "wrong", key=who.lower())
            fault = _describe_difference(says, velocity, normal) if bounce else f"{which_is(False)}."
            pen.caption(f"{who} agrees." if agrees else f"{who} says {nums(says)}, {fault}")
        return None

    controls = {"velocity": Point("Velocity", (30, 15)), "tip": Point("Normal", SLOPE if bounce else FLOOR)}
    if bounce:
        presets = {
            "A floor": {"tip": FLOOR},
            "A wall": {"tip": WALL},
            "Already leaving": {"velocity": (10, -25)},
        }
        return explore(draw, controls, presets=presets, height=380)
    scenes = {"A wall": {"tip": WALL, "shortcut": True}, "A slope": {"tip": SLOPE, "shortcut": True}}
    return explore(
        draw, {**controls, "shortcut": Toggle("Shortcut: flip an axis")}, presets=scenes, height=380
    )


def dot_product() -> Explorer:
    def draw(pen: Pen, velocity: Vec, tip: Vec) -> None:
        pen.view(VIEW, x="x", y="y")
        if not tip.length:
            return pen.caption(NO_NORMAL)
        normal, dot = tip.unit(), velocity.dot(tip.unit())
        draw_surface(pen, normal)
        sideways = Vec(-normal.y, normal.x)
        pen.path([normal * -80, normal * 80], "ink", width=1, key="a ruler along the normal")
        marks = range(-60, 61, 10)
        pen.lines([(normal * mark - sideways, normal * mark + sideways) for mark in marks], "ink", width=1)
        pen.path([velocity, normal * dot], "guide")
        pen.path([ORIGIN, normal * dot], "motion", width=7, opacity=0.4, key="the velocity's shadow")
        pen.arrow(ORIGIN, velocity, key="velocity")
        pen.arrow(ORIGIN, tip, "ink")
        pen.label(tip, "normal", side="right", gap=15)
        pen.label(velocity, nums(velocity), "motion", "right", gap=15)
        for mark in marks:
            pen.label(normal * mark - sideways * 4, num(mark), "guide", "on", size=11.5)
        way = "along the surface" if abs(dot) < 1e-9 else "into the surface" if dot < 0 else "away from it"
        products = " + ".join(f"{num(a)} × {num(b)}" for a, b in zip(velocity, normal, strict=True))
        return pen.caption(
            f"{nums(velocity)} · {nums(normal)} = {products} = {num(dot)}. It is moving {way}."
        )

    controls = {"velocity": Point("Velocity", (30, 15)), "tip": Point("Normal", SLOPE)}
    presets = {
        "A floor": {"tip": FLOOR},
        "Ten across": {"velocity": (10, 0)},
        "Ten down": {"velocity": (0, 10)},
        "Sliding": {"velocity": (32, -24)},
        "Leaving": {"velocity": (10, -25)},
    }
    return explore(draw, controls, presets=presets, height=380)


def which_face(face_hit: Callable[[Vec, Vec, Box], Pair]) -> Explorer:
    face_hit = expecting(face_hit, "a normal, such as (0, -1)", (0, -1))

    def draw(pen: Pen, start: Vec, end: Vec, thickness: int) -> None:
        pen.view((-24, -20, 44, 32), at=(0, 0, 0.6, 1), title="Which face?")
        motion, brick = end - start, Box(0, 0, 40, thickness)
        slabs, hit = slab_test(start, motion, brick), sweep_box(Box.around(start, 0, 0), motion, brick)
        pen.brick(brick)
        draw_slabs(pen, start, motion, brick, slabs)
        pen.arrow(start, end)
        pen.label(start, "start", "motion", gap=15)
        if hit is None or slabs.both.enter < 0:
            hit = None
            pen.caption("This step does not enter the brick. Drag its ends until it does.")
        else:
            contact, normal = start + motion * hit.t, Vec(*face_hit(start, motion, brick))
            right = normal in FACES and normal.dot(hit.normal) > 0.5
            if normal.length:
                pen.normal(contact, normal, "right" if right else "wrong", key="your normal")
            pen.dot(contact, "contact", "star", 7)
            pen.caption(
                f"Your code gives {nums(normal)}"
                + (f": the {FACES[normal]}." if right else f", {which_is(right)}.")
            )
            if hit.normal in FACES:
                _draw_depth_guess(pen, end, brick, hit.normal)
            else:
                pen.caption("It enters both slabs at once, so this is a tie, and either face is correct.")
        draw_timeline(pen, slabs, hit.t if hit else None, (0.6, 0, 1, 1))

    controls = {
        "start": Point("Start", (-10, -16)),
        "end": Point("End", (20, 7)),
        "thickness": Slider("Thickness", 20, 2, 30, unit="px"),
    }
    presets = {
        "From the side": {"start": (-22, 0), "end": (6, 12)},
        "A deep step": {"end": (24, 16)},
        "Exactly on the corner": {"start": (-16, -16), "end": (5, 5)},
    }
    return explore(draw, controls, presets=presets, height=350)


def _draw_depth_guess(pen: Pen, end: Vec, brick: Box, normal: Vec) -> None:
    push = push_out(Box.around(end, 0, 0), brick)
    if not push.length:
        pen.caption("The step ends outside the brick, so there are no depths to compare.")
        return
    right = push.dot(normal) > 0
    pen.arrow(end, end + push, "ink" if right else "wrong", key="shallowest depth")
    face = FACES[round(push.unit().x), round(push.unit().y)]
    pen.caption(f"The shallowest depth says the {face}, {'which is correct' if right else which_is(False)}.")


def soft_bounce(velocity: Vec, normal: Vec, bounciness: float) -> Vec:
    if velocity.dot(normal) >= 0:
        return velocity
    return velocity + (reflect(velocity, normal) - velocity) * ((1 + bounciness) / 2)


def dropped_ball(bounce: Callable[[Vec, Vec, float], Pair]) -> Explorer:
    bounce = expecting(bounce, A_VELOCITY, (0, 0))

    def draw(pen: Pen, bounciness: float, slope: float) -> None:
        pen.view((-20, -62, 150, 22))
        normal, gravity = Vec(slope, -1), Vec(0, 0.03)
        draw_surface(pen, normal.unit())
        points, velocity = [Vec(-10, -55)], Vec(0.2, 0)
        fault = ""
        for _ in range(500):
            if (points[-1] + velocity + gravity).dot(normal) >= 0:
                velocity += gravity
            else:
                # Only gravity along the surface: with all of it, a perfect bounce would gain height.
                velocity += gravity - normal.unit() * gravity.dot(normal.unit())
                right = soft_bounce(velocity, normal, bounciness)
                velocity = Vec(*bounce(velocity, normal, bounciness))
                if not (fault or close(velocity, right)):
                    fault = f"in frame {len(points)} it gave {nums(velocity, 3)}, not {nums(right, 3)}"
            points.append(points[-1] + velocity)
        pen.path(points, key="a dropped ball")
        pen.caption(f"With your bounce, the ball is at {nums(points[-1], 0)} after {len(points) - 1} frames.")
        if fault:
            report_fault(pen, fault)

    controls = {
        "bounciness": Slider("Bounciness", 0.75, 0, 1, 0.05),
        "slope": Slider("Slope", 0, -0.1, 0.1, 0.02),
    }
    return explore(draw, controls)
