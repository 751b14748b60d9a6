"""The one list of lessons. The checker, the site, the book and each notebook's links all follow it."""

from typing import NamedTuple

GLOSSARY = "glossary"  # a Markdown file among the notebooks
# The docs that are for a learner.
MANUALS = ("watching", "in-your-own-game", "platformer", "polygons", "balls-and-crowds", "formats")
SUBJECTS = COLLISIONS, PLATFORMERS, PATHFINDING, WORLDS, CHARACTERS, PLAY = (
    "Collisions",
    "Platformers",
    "Pathfinding",
    "More shapes, and more bodies",
    "Enemies and crowds",
    "A first look, and your own games",
)


class Entry(NamedTuple):
    stem: str  # the notebook's file name, without its ending
    title: str
    question: str
    subject: str
    exercises: str = ""  # their names, so that `check` imports only the lesson that it needs
    is_elective: bool = False  # the core needs none of these
    folder: str = ""  # in lessons_lib/figures; by default, the stem without its number

    @property
    def exercise_names(self) -> list[str]:
        return self.exercises.split()

    @property
    def has_questions(self) -> bool:
        """For the quiz, and for "Check yourself"."""
        return self.stem[:2].isdigit() and self.stem[:2] != "00"

    @property
    def package(self) -> str:
        return f"lessons_lib.figures.{self.folder or self.stem.lstrip('0123456789_')}"


# fmt: off
ENTRIES = [
    Entry("00_start_here", "00 · Start here", "Can a ball go straight through a brick?",
          PLAY, "step_length"),
    Entry("01_overlap", "01 · Overlap", "Are two shapes in the same place?",
          COLLISIONS, "overlap_area sprites_overlap push_ball_out"),
    Entry("02_tunneling", "02 · Tunneling", "Why do fast balls go through bricks?",
          COLLISIONS, "substeps_needed tunnels time_to_wall"),
    Entry("03_minkowski", "03 · Minkowski expansion", "Can a ball be treated as a point?",
          COLLISIONS, "grow_for_corner fits_between grow_by_diamond"),
    Entry("04_slabs", "04 · Slabs", "When exactly does it hit?",
          COLLISIONS, "time_inside blocks_view both_moving"),
    Entry("05_reflection", "05 · Reflection", "Which way does it bounce?",
          COLLISIONS, "slide face_normal soft_bounce"),
    Entry("06_corners", "06 · Corners", "What happens at a corner?",
          COLLISIONS, "balls_meet corner_bounce largest_ball"),
    Entry("07_bounces", "07 · Bounces", "What if it hits three things in one frame?",
          COLLISIONS, "between_walls bricks_struck smash"),
    Entry("08_breakout", "08 · Breakout", "How does all that become a game?",
          COLLISIONS, "paddle_for overlap_bounce landing_x"),
    Entry("project_breakout", "Project · Breakout", "Can you write all of it yourself?",
          COLLISIONS, "is_overlapping slab_times box_hit circle_hit ball_hit reflected move_ball paddle_aim"),
    Entry("09_tile_maps", "09 · Tile maps", "What keeps the hero out of the walls?",
          PLATFORMERS, "coins_touched wall_at fall_on_shelf"),
    Entry("10_jumping", "10 · Jumping", "What makes a jump feel right?",
          PLATFORMERS, "design_jump slowed jump_reach"),
    Entry("project_platformer", "Project · Platformer", "Can your own physics carry a hero to the flag?",
          PLATFORMERS, "cells_under solid_cells move_y move_x apply_gravity take_off run_sideways "
          "touch_triggers"),
    Entry("11_astar", "11 · A*", "What is the cheapest way across a map?",
          PATHFINDING, "next_to_expand cheapest_cost cells_in_range"),
    Entry("12_heuristics", "12 · Heuristics", "How good a guess does A* need?",
          PATHFINDING, "king_distance can_step portal_guess"),
    Entry("project_search", "Project · Search", "Can your own A* collect every coin?",
          PATHFINDING, "four_neighbours breadth_first_path dijkstra_path a_star_path eight_neighbours "
          "coin_heuristic line_of_sight smooth_path"),
    Entry("13_astar_that_jumps", "13 · A* that jumps", "Can A* play a platform game?",
          PATHFINDING, "one_per_bucket clears_wall time_bound"),
    Entry("14_shot_planning", "14 · Shot planning", "How few shots can clear a board?",
          PATHFINDING, "angles_to_try best_angles can_clear", is_elective=True),
    Entry("15_broad_phase", "15 · Broad phase", "What if there are thousands of bricks?",
          WORLDS, "pairs_to_test leaf_depth cells_on_ray"),
    Entry("16_navmesh", "16 · Navmesh", "Why do grid paths zigzag?",
          PATHFINDING, "point_along shared_portal merge_tiles"),
    Entry("17_behaviour_trees", "17 · Behaviour trees", "How does an enemy decide what to do?",
          CHARACTERS, "parallel attack_statuses in_cone"),
    Entry("18_platforms", "18 · Platforms", "How do you stand on ground that tilts, or moves?",
          PLATFORMERS, "lift_at lands_on_lift floor_on_ramp", is_elective=True, folder="slopes_and_lifts"),
    Entry("19_jump_feel", "19 · Jump feel", "Why does a correct game feel unfair?",
          PLATFORMERS, "tap_height jump_frames corner_nudge", is_elective=True),
    Entry("20_polygons", "20 · Polygons", "What if the walls are tilted?",
          WORLDS, "point_in_shape how_deep push_ball", is_elective=True),
    Entry("21_gjk", "21 · GJK", "How far apart are two shapes, and what if one turns?",
          WORLDS, "ball_gap farthest_difference closest_pass", is_elective=True),
    Entry("22_impulses", "22 · Impulses", "What happens when both things can move?",
          WORLDS, "stuck_together bounce_pair part_balls", is_elective=True),
    Entry("23_crowds", "23 · Crowds", "How do two hundred characters find their way at once?",
          CHARACTERS, "follow_arrows best_step exit_costs", is_elective=True),
    Entry("playground", "Playground", "What would happen if you changed the rules?",
          PLAY),
    Entry("fix_my_game", "Fix my game", "What is wrong with your game?",
          PLAY),
]
# fmt: on
PARTS = {subject: [entry for entry in ENTRIES if entry.subject == subject] for subject in SUBJECTS}
STEMS = [entry.stem for entry in ENTRIES]
LESSONS = dict(zip(STEMS, ENTRIES, strict=True))


def place_of(stem: str) -> tuple[int, str]:
    """For sorting notebooks: the course's in its order, and then any others by name."""
    return (STEMS.index(stem) if stem in STEMS else len(STEMS)), stem
