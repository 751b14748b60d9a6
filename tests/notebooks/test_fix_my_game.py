"""The page itself. tests/notebooks/test_cures.py plays its code in pygame."""

import ast
import random
import re
import sys
from itertools import pairwise

import nbformat
import pygame
import pytest

from lessons_lib.collision import Box, boxes_overlap, push_apart
from lessons_lib.figures.fix_my_game import chasing, like_pygame
from tests.notebooks.lesson import NOTEBOOKS, Lesson, caption
from tests.notebooks.standard import NotebookTests, extremes


def verdict(figure, **values):
    """The mark in the picture."""
    caption(figure, **values)
    words = (word for it in figure.frame.sheet.marks for word in getattr(it, "words", ()))
    (mark,) = {word[0] for word in words if word[0] in "✓✗"}
    return mark


def sections(stem):
    cells = nbformat.read(NOTEBOOKS / f"{stem}.ipynb", 4).cells
    prose = "\n\n".join(it.source for it in cells if it.cell_type == "markdown")
    parts = re.split(r"^## (.*)\n", prose, flags=re.M)
    return {title.replace(" ", "-"): text for title, text in zip(parts[1::2], parts[2::2], strict=True)}


class TestFixMyGame(NotebookTests):
    stem = "fix_my_game"

    def test_each_figure_opens_on_its_fault_and_the_cure_is_right_in_every_scene(self, lesson):
        assert len(lesson.figures) == 13
        for figure in lesson.figures[:12]:
            assert verdict(figure) == "✗", figure.caption
            scenes = [values for name in figure.controls for values in extremes(figure, name)]
            for values in [*scenes, *figure.presets.values()]:
                assert verdict(figure, **values | {"code": "Fixed"}) == "✓", figure.caption

    def test_a_cure_is_short_and_needs_nothing_but_python(self, lesson):
        assert len(lesson.tagged("cure")) == len(lesson.tagged("broken")) == 12
        for source in lesson.tagged("cure"):
            assert len([line for line in source.splitlines() if line]) <= 26
            for statement in ast.parse(source).body:
                if not isinstance(statement, ast.FunctionDef):
                    assert ast.unparse(statement).split()[1] in sys.stdlib_module_names
        assert lesson.tagged("cure")[3] == lesson.tagged("cure")[4]

    def test_each_entry_is_listed_and_links_to_a_section_that_links_back(self, lesson):
        entries = dict(list(sections(self.stem).items())[:12])
        assert re.findall(r"^- \[.*\]\(#(.*)\)$", lesson.prose, re.M) == list(sections(self.stem))
        for anchor, text in entries.items():
            ((stem, section),) = re.findall(r"\]\((\w+)\.ipynb#(.*?)\)", text)
            assert f"(fix_my_game.ipynb#{anchor})" in sections(stem)[section]

    def test_the_things_to_try(self, lesson):
        bullets, _, bricks, seams, wall, walking, height, press, doors, _, _, many, _ = lesson.figures
        assert {verdict(bullets, speed=it) for it in range(30, 45)} == {"✓", "✗"}
        assert "hits 1 brick, and does not bounce back" in caption(bricks, "From the side")
        speeds = [it / 10 for it in range(20, 41)]
        assert len({caption(seams, speed=it) for it in speeds}) > 5 and verdict(seams, speed=2) == "✓"
        assert {verdict(seams, speed=it, code="Fixed") for it in speeds} == {"✓"}
        assert "rises 70 px" in caption(wall, high=70)
        assert " 0 px right" in caption(walking, speed=0.9)
        assert "100.0 px high at 10 frames a second, and 100.0" in caption(height, rate=10, code="Fixed")
        assert "before landing makes a jump" in caption(press, "Just too early", code="Fixed")
        assert "ignored" in caption(press, press=press.controls["press"].high, code="Fixed")
        assert verdict(doors, size=2) == "✗" and "keeps clear" in caption(doors, size=2, code="Fixed")
        assert "780 tests" in caption(many) and "3,160 tests" in caption(many, number=80)

    def test_a_figure_follows_an_edit_of_its_cure(self):
        lesson = Lesson(self.stem)
        figure = lesson.figures[1]
        assert verdict(figure, code="Fixed") == "✓" and figure.remade() is None
        exec(lesson.tagged("cure")[1].replace("-abs", "abs"), lesson.names)
        assert figure.remade().caption == "Fixed: the ball goes through the paddle."

    @pytest.mark.parametrize("seed", range(2))
    def test_the_enemies_keep_out_of_walls_and_each_other_and_reach_a_hero_at_a_wall(self, lesson, seed):
        game, rng = lesson.figures[-1], random.Random(seed)
        keys = [rng.sample(["left", "right", "up", "down", "space"], 2) for _ in range(12)]
        state = chasing.Chase(player=Box(150, 100, 160, 110))
        for held in keys:
            for _ in range(30):
                state = game.rules.tick(state, chasing.Pad(**dict.fromkeys(held, True)), safe=True)
                bodies = [state.player, *state.enemies]
                assert not any(boxes_overlap(it, wall) for it in bodies for wall in lesson["walls"])
        state = chasing.replace(state, player=Box(166, 16, 176, 26))
        for _ in range(700):
            state = game.rules.tick(state, chasing.Pad(), safe=True)
        assert all((it.center - state.player.center).length < 70 for it in state.enemies)
        assert any(boxes_overlap(it, state.player) for it in state.enemies)
        pushes = (push_apart(a, b) for a, b in pairwise([*state.enemies, state.enemies[0]]))
        assert all(push is None or push.length < 3 for push in pushes)

    def test_without_nearest_the_chase_fails_as_the_page_says(self, lesson):
        exec(lesson.cell_with("nearest=True)").replace("=True", "=False"), names := dict(lesson.names))
        with pytest.raises(TypeError):
            names["move_enemy"](chasing.HOMES[0], chasing.Chase().player, [])


def test_the_figures_rectangle_acts_as_pygames_does():
    rng, names = random.Random(0), ["x", "y", "left", "right", "top", "bottom", "centerx", "centery"]
    ours, theirs = ([kind(0, 0, 6, 4), kind(3, 3, 2, 8)] for kind in (like_pygame.Rect, pygame.FRect))
    for _ in range(500):
        which, name, value = rng.randrange(2), rng.choice(names), rng.randrange(20) / 2
        for rects in ours, theirs:
            setattr(rects[which], name, value)
        assert [getattr(ours[which], it) for it in names] == [getattr(theirs[which], it) for it in names]
        assert ours[0].colliderect(ours[1]) == theirs[0].colliderect(theirs[1])
