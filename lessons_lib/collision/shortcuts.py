"""Common shortcuts, each right most of the time. The lessons show where they go wrong."""

from lessons_lib.collision.box import Box, as_box
from lessons_lib.collision.sweeps import Hit, sweep_box
from lessons_lib.collision.vector import Pair, Vec, as_vec
from lessons_lib.validation import not_negative


def corner_inside_shortcut(a: Box, b: Box) -> bool:
    """Call it an overlap when a corner of either box is inside the other."""
    a, b = as_box("a", a), as_box("b", b)
    return any(
        box.left < x < box.right and box.top < y < box.bottom
        for box, other in ((a, b), (b, a))
        for x, y in other.corners
    )


def square_corner_shortcut(center: Pair, motion: Pair, radius: float, box: Box) -> Hit | None:
    """Grow the box by the radius and keep its corners square, as if the ball were a box."""
    side = 2 * not_negative("radius", radius)
    return sweep_box(Box.around(center, side, side), motion, box)


def flip_axes_shortcut(velocity: Pair, normal: Pair) -> Vec:
    """Reverse x at a side, y at the top or bottom, and both at a corner."""
    velocity, normal = as_vec("velocity", velocity), as_vec("normal", normal)
    return Vec(0.0 - velocity.x if normal.x else velocity.x, 0.0 - velocity.y if normal.y else velocity.y)
