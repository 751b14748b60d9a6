"""What every notebook is held to. A lesson's test module subclasses `LessonTests` and adds its claims."""

import base64
import io
import re
from itertools import product

import matplotlib
import numpy as np
import pytest
from PIL import Image

from lessons_lib.contents import LESSONS
from lessons_lib.exercises.answers import plain
from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.checker import with_plain_answers
from lessons_lib.exercises.grading import grade, verdict
from lessons_lib.exercises.report import drawing
from lessons_lib.explorer import Choice, Paint, Pin, Point, Slider, Steps, Toggle
from lessons_lib.explorer.gestures import Hand
from lessons_lib.explorer.render import to_pixels
from tests.explorer.legibility import faults_at, unknown_characters
from tests.notebooks.lesson import NOTEBOOKS, lesson_named
from tests.notebooks.mutants import survivors
from tests.optional import slow

PINNED = f"matplotlib=={matplotlib.__version__}" in (NOTEBOOKS.parent / "constraints.txt").read_text()
FAR_CORNERS = list(product((-5000, 5000), repeat=2))


def extremes(figure, name):
    """The values at each end of a control. Handles are also put on one another."""
    control, start, panel = figure.controls[name], figure.defaults, figure.frame.panel
    hand = Hand(figure.controls)
    if isinstance(control, Point | Pin):
        for corner in FAR_CORNERS:
            hand.drag(values := dict(start), panel, name, corner)
            yield values
        for pixel in [(handle.x, handle.y) for handle in figure.frame.handles] + [panel.to_pixels((0, 0))]:
            hand.drag(values := dict(start), panel, name, pixel)
            yield values
    elif isinstance(control, Paint):
        for hand.brush in control.brushes:
            hand.paint(values := dict(start), panel, panel.place[:2], True)
            hand.paint(values, panel, panel.place[2:], False)
            yield values
    elif isinstance(control, Slider):
        yield from (start | {name: value} for value in (control.low, control.high))
    elif isinstance(control, Choice):
        yield from (start | {name: value} for value in control.options)
    else:
        yield from (
            start | {name: value} for value in {Toggle: (False, True), Steps: (0, 1, None)}[type(control)]
        )


def drive(figure):
    """Every control to both ends, all sliders at once, and every preset. An error is raised, not shown."""
    figure.reset()
    sliders = {name: control for name, control in figure.controls.items() if isinstance(control, Slider)}
    scenes = [figure.defaults, *figure.presets.values()]
    scenes += [
        figure.defaults | {name: getattr(it, end) for name, it in sliders.items()} for end in ("low", "high")
    ]
    scenes += [values for name in figure.controls for values in extremes(figure, name)]
    for values in (it for number, it in enumerate(scenes) if it not in scenes[:number]):
        figure.values = values
        assert figure.caption.strip(), values
        assert not re.search(r"\bnan\b", figure.caption), values
        assert not unknown_characters(figure.frame.sheet), "add them to tools/make_font.py"
        assert to_pixels(figure.frame.sheet, 0.25).min() < 255, "the picture is blank"
    figure.reset()


class NotebookTests:
    stem = ""

    @pytest.fixture
    def lesson(self):
        return lesson_named(self.stem)

    def test_every_control_goes_to_both_ends_and_through_every_preset(self, lesson):
        assert lesson.figures
        for figure in lesson.figures:
            drive(figure)

    def test_every_figure_can_be_read_at_any_width_in_both_themes(self, lesson):
        figures = list(lesson.explorers)
        for name in lesson.exercises:
            exercise = course_exercises()[name]
            if exercise.reward:
                figures.append(exercise.reward(with_plain_answers(lesson.solution(name))))
        faults = []
        for number, figure in enumerate(figures):
            figure.reset()
            faults += [
                (number, width, it) for width in (300, 390, 620, 800) for it in faults_at(figure, width)
            ]
        assert faults == []

    def test_presets_differ_from_one_another(self, lesson):
        for figure in lesson.figures:
            scenes = list(figure.presets.values())
            assert all(scenes.count(scene) == 1 for scene in scenes), figure.presets

    def test_the_presets_that_the_prose_names_exist(self, lesson):
        buttons = {name for figure in lesson.figures for name in figure.presets} | {
            "Reset",
            "Show my code's values",
        }
        named = set(re.findall(r"(?:[Pp]ress|[Ss]how) \*([^*]+)\*", lesson.prose))
        for line in re.findall(r"\*\*Presets to show:\*\*(.*)", lesson.prose):
            named |= set(re.findall(r"\*([^*]+)\*", line))
        assert named <= buttons

    def test_code_fits_beside_the_stage(self, lesson):
        code = [cell.source for cell in lesson.notebook.cells if cell.cell_type == "code"]
        code += re.findall(r"```python\n(.*?)```", lesson.prose, re.S)
        assert [line for source in code for line in source.splitlines() if len(line) > 72] == []

    def test_links_lead_somewhere(self, lesson):
        links = re.findall(r"\]\((?!https?:)([^)#]+)", lesson.prose)
        assert links, "End “What to remember” with a Back and Next line, as every lesson does."
        assert [link for link in links if not (NOTEBOOKS / link).exists()] == []

    def test_it_is_saved_with_its_pictures_and_no_widgets(self, lesson):
        kinds = [
            kind
            for cell in lesson.notebook.cells
            for out in cell.get("outputs", [])
            for kind in out.get("data", {})
        ]
        assert kinds.count("image/png") >= len(lesson.explorers)
        assert not [kind for kind in kinds if "widget" in kind]
        assert "widgets" not in lesson.notebook.metadata

    @pytest.mark.skipif(not PINNED, reason="another matplotlib may draw a little differently")
    def test_the_saved_pictures_are_what_the_figures_draw(self, lesson):
        """nbval reads only captions. If this fails, look at the change before you refresh."""
        saved = [
            _grey(Image.open(io.BytesIO(base64.b64decode(out.data["image/png"]))))
            for cell in lesson.notebook.cells
            for out in cell.get("outputs", [])
            if "image/png" in out.get("data", {})
        ]
        for number, still in enumerate(lesson.first_stills):
            drawn = _grey(Image.fromarray(to_pixels(still, 1.5)))
            changed = [(abs(drawn - old) > 40).sum() for old in saved if old.shape == drawn.shape]
            fewest = int(min(changed, default=drawn.size))
            assert fewest <= 4, f"Figure {number} differs from its saved picture. Find out why, then refresh."


def _grey(picture):
    return np.asarray(picture.convert("L").reduce(3), dtype=int)


class LessonTests(NotebookTests):
    # For each exercise: (text in its solution, a plausible wrong version, words of the right diagnosis).
    mistakes = {}
    # For each exercise: a mutant that passes, as the test prints it, and why no input can tell it apart.
    equivalent = {}
    exercise_count = 3

    def test_it_has_exercises_hints_solutions_and_notes_all_folded(self, lesson):
        counts = [len(lesson.tagged(tag)) for tag in ("exercise", "hint", "solution", "teacher")]
        assert counts == [self.exercise_count] * 3 + [1]
        for source in lesson.tagged("hint") + lesson.tagged("solution") + lesson.tagged("teacher"):
            assert re.fullmatch(r"<details><summary>[^<]+</summary>\n\n.*</details>", source, re.S)

    def test_it_checks_the_reader_on_its_own_question(self, lesson):
        asked = [it.lesson for it in lesson.explorers if it not in lesson.figures]
        assert asked == [self.stem] * LESSONS[self.stem].has_questions

    def test_each_prediction_has_a_folded_answer(self, lesson):
        assert lesson.prose.count("**Predict:**") == lesson.prose.count("<summary>The answer</summary>")

    def test_stubs_are_not_attempted_and_bug_hunts_draw_their_failure(self, lesson):
        for name, source in zip(lesson.exercises, lesson.tagged("exercise"), strict=True):
            exercise = course_exercises()[name]
            result = grade(lesson[name], exercise)
            assert result.status == ("not attempted" if "return ..." in source else "wrong"), result
            if result.status == "wrong":
                assert "with your answer" in drawing(result, exercise).caption

    def test_solutions_pass_and_drive_their_figures(self, lesson):
        for name in lesson.exercises:
            exercise, solution = course_exercises()[name], lesson.solution(name)
            result = grade(solution, exercise)
            assert result.passed, (result, result.case, result.yours, result.right)
            if exercise.reward:
                drive(exercise.reward(with_plain_answers(solution)))

    def test_plausible_mistakes_get_the_right_diagnosis_and_a_drawing(self, lesson):
        for name in lesson.exercises:
            exercise = course_exercises()[name]
            assert len(self.mistakes[name]) >= 2, name
            for old, new, diagnosis in self.mistakes[name]:
                result = grade(lesson.solution(name, old, new), exercise)
                assert result.status == "wrong", (name, new, result)
                assert diagnosis in result.message, (name, new)
                assert "with your answer" in drawing(result, exercise).caption, (name, new)

    def test_each_known_mistake_is_rejected_and_told_from_the_others(self, lesson):
        for exercise in map(course_exercises().get, lesson.exercises):
            for mistake, sentence in exercise.mistakes.items():
                assert grade(mistake, exercise).message == sentence

    def test_no_cause_is_named_from_one_yes_no_or_none(self, lesson):
        for exercise in map(course_exercises().get, lesson.exercises):
            for case in exercise.cases:
                assert not [slip for slip in case.slips if slip is None or isinstance(slip, bool)], case

    @slow
    def test_every_small_slip_in_a_solution_is_caught(self, lesson):
        passing = {name: survivors(lesson, name) for name in lesson.exercises}
        assert passing == {name: set(self.equivalent.get(name, {})) for name in lesson.exercises}
        assert all(reason for reasons in self.equivalent.values() for reason in reasons.values())

    def test_a_constant_answer_is_rejected(self, lesson):
        for exercise in map(course_exercises().get, lesson.exercises):
            for case in exercise.cases:
                constant = plain(exercise.answer(*case.arguments))
                assert not verdict(lambda *_, constant=constant: constant, exercise).passed, case
