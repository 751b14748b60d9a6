"""What each lesson's file here tests: the usual ways to write its answers, and its printed solutions.

The mistakes in tests/notebooks are slips in our own solutions. These are other algorithms altogether.
"""

import textwrap
from random import Random

import pytest

from lessons_lib.exercises.catalogue import course_exercises
from lessons_lib.exercises.grading import grade
from lessons_lib.exercises.sources import define
from tests.notebooks.lesson import lesson_named


class AnswerTests:
    stem = ""
    # For each exercise: sources that define its function, as a learner might type them in the lesson.
    right = {}
    # For each exercise: such a source, and some words of the diagnosis that it should get.
    wrong = {}
    # For each exercise: `holds(solution, random)`, which tries the printed solution on one random input,
    # and asserts what the task says, by an exact method that shares no code with the exercise.
    oracles = {}
    trials = 100

    @pytest.fixture
    def lesson(self):
        return lesson_named(self.stem)

    def graded(self, lesson, name, source):
        define(textwrap.dedent(source), f"<an answer to {name}>", names := lesson.names_for_trying())
        return grade(names[name], course_exercises()[name])

    def test_every_exercise_is_covered(self, lesson):
        assert list(self.right) == list(self.wrong) == list(self.oracles) == lesson.exercises
        assert all([*self.right.values(), *self.wrong.values()])

    def test_usual_right_answers_pass(self, lesson):
        for name, sources in self.right.items():
            for source in sources:
                assert (result := self.graded(lesson, name, source)).passed, (source, result)

    def test_usual_wrong_answers_are_diagnosed(self, lesson):
        for name, answers in self.wrong.items():
            for source, words in answers:
                result = self.graded(lesson, name, source)
                assert result.status == "wrong" and words in result.message, (source, result)

    def test_printed_solutions_do_what_their_tasks_say(self, lesson):
        for name, holds in self.oracles.items():
            solution = lesson.solution(name)
            for seed in range(self.trials):
                holds(solution, Random(f"{name} {seed}"))
