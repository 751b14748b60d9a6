"""Boxes, polygons, overlap, sweeps and bounces. Nothing here draws or prints."""

from lessons_lib.collision.advancement import time_of_impact
from lessons_lib.collision.balls import Ball, advance_balls
from lessons_lib.collision.bounces import advance_ball
from lessons_lib.collision.box import Box
from lessons_lib.collision.gjk import distance_between
from lessons_lib.collision.overlap import boxes_overlap, circle_overlaps, push_out
from lessons_lib.collision.polygon import Polygon
from lessons_lib.collision.quadtree import Quadtree
from lessons_lib.collision.rays import raycast
from lessons_lib.collision.sampling import detect_discrete, detect_substeps
from lessons_lib.collision.separating_axes import push_apart, sweep_polygon
from lessons_lib.collision.shortcuts import corner_inside_shortcut, flip_axes_shortcut, square_corner_shortcut
from lessons_lib.collision.slabs import slab_interval, slab_test
from lessons_lib.collision.sliding import move_and_slide
from lessons_lib.collision.sweeps import Hit, sweep_box, sweep_circle
from lessons_lib.collision.uniform_grid import UniformGrid
from lessons_lib.collision.vector import Vec, reflect

__all__ = [
    "Ball",
    "Box",
    "Hit",
    "Polygon",
    "Quadtree",
    "UniformGrid",
    "Vec",
    "advance_ball",
    "advance_balls",
    "boxes_overlap",
    "circle_overlaps",
    "corner_inside_shortcut",
    "detect_discrete",
    "detect_substeps",
    "distance_between",
    "flip_axes_shortcut",
    "move_and_slide",
    "push_apart",
    "push_out",
    "raycast",
    "reflect",
    "slab_interval",
    "slab_test",
    "square_corner_shortcut",
    "sweep_box",
    "sweep_circle",
    "sweep_polygon",
    "time_of_impact",
]
