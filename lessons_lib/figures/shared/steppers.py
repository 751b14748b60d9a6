"""Compare a learner's stepper with the course's. A difference may be a bug, or a new rule."""

import math

from lessons_lib.figures.shared.words import num
from lessons_lib.games.platformer import Input, Physics, standing_in, step
from lessons_lib.games.platformer.game import Stepper
from lessons_lib.levels import Level

ROOM = Level((".....", ".....", "###.."))
STANDING = standing_in(ROOM, (2, 1))
FLYING = STANDING._replace(y=30.0, vx=100.0, vy=-100.0, on_ground=False)
MOMENTS = {
    "Standing still": (STANDING._replace(facing=-1), Input()),
    "Running right": (STANDING._replace(vx=50.0, facing=-1), Input(right=True)),
    "Running left": (STANDING._replace(vx=-50.0), Input(left=True)),
    "At full speed": (STANDING._replace(vx=400.0), Input(right=True)),
    "Sliding to a stop": (STANDING._replace(vx=50.0), Input()),
    "At take-off": (STANDING._replace(vx=50.0), Input(jump=True)),
    "In the air, with jump held": (FLYING, Input(jump=True)),
    "In the air, with no key held": (FLYING, Input()),
    "In a fast fall": (FLYING._replace(vy=600.0), Input()),
    "At a ceiling": (FLYING._replace(y=15.0, vy=-300.0), Input()),
    "Just reaching a ceiling": (FLYING._replace(y=14.5, vy=-30.0), Input()),
    "Past a ledge": (STANDING._replace(x=144.0), Input()),
    "At a wall": (FLYING._replace(x=13.0, vx=-80.0), Input(left=True)),
    "On landing": (FLYING._replace(y=STANDING.y - 0.5, vy=100.0), Input()),
    "Just before landing": (FLYING._replace(y=STANDING.y - 0.01, vy=0.0), Input()),
}


def difference(stepper: Stepper, physics: Physics) -> str:
    """A sentence about the first of the moments at which the two differ, or "" if they never do."""
    for moment, (body, keys) in MOMENTS.items():
        yours, usual = stepper(ROOM, body, keys, physics), step(ROOM, body, keys, physics)
        for name, one, other in zip(usual._fields, yours, usual, strict=True):
            if not math.isclose(one, other, abs_tol=1e-6):
                return f"{moment}, it gives {name} = {_written(one)} instead of {_written(other)}."
    return ""


def _written(value: float) -> str:
    return str(value) if isinstance(value, bool) else num(value, 3)
