"""What an exercise is: a right answer, small cases that each catch one mistake, and a way to draw them."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from random import Random
from typing import Any

from lessons_lib.exercises.answers import close, plain, written
from lessons_lib.explorer import Explorer

Function = Callable[..., Any]


@dataclass(frozen=True)
class Case:
    """`hint` is said for any wrong answer, so it says what is true of the case and what to look at.

    `slips` names the cause of one wrong answer. If it could have other causes, use `Exercise.mistakes`.
    `right` is the right answer, for an exercise that is made by `Exercise.without_answer`.
    """

    name: str
    arguments: tuple[Any, ...]
    hint: str = ""
    slips: Mapping[Any, str] = field(default_factory=dict)
    right: Any = ...

    def __post_init__(self) -> None:
        if not isinstance(self.arguments, tuple):
            raise ValueError(f"The arguments of case {self.name!r} must be a tuple, such as (3,) or (3, 4)")


@dataclass(frozen=True)
class Review:
    """What a function's work is worth, beyond its answers. If it fails on a `case`, that one is drawn."""

    passed: bool
    message: str
    case: Case | None = None
    yours: Any = None
    right: Any = None


@dataclass(frozen=True)
class Exercise:
    """`answer` is a right function. A learner's answers must have the shapes that it gives for `cases`.

    - `returns`: those shapes in words, such as "a pair (x, y)"
    - `without`: the functions that an answer may not call, because they would do its work
    - `without_library`: as `without`, but the learner may give these names to functions of their own
    - `mistakes`: wrong functions, each with a sentence for a learner whose answers are all the same as its
    - `random_case`: given a seeded `random.Random`, makes a tuple of arguments
    - `agrees`: `agrees(yours, right, *arguments)`, where more than one answer is right
    - `draw`: `draw(pen, yours, right, *arguments)` shows a failing case
    - `reward`: given the learner's function once it passes, makes an explorer that it drives
    - `review`: given the function once every answer is right, measures its work and has the last word
    - `points`: what it is worth when it is marked
    """

    name: str
    answer: Function
    cases: Sequence[Case]
    _: KW_ONLY
    returns: str = "an answer shaped like the right one"
    without: Sequence[str] = ()
    without_library: Sequence[str] = ()
    random_case: Callable[[Random], tuple[Any, ...]] | None = None
    random_cases: int = 200
    agrees: Callable[..., bool] | None = None
    draw: Callable[..., object] | None = None
    reward: Callable[[Function], Explorer] | None = None
    mistakes: Mapping[Function, str] = field(default_factory=dict)
    review: Callable[[Function], Review] | None = None
    points: float = 1

    def __post_init__(self) -> None:
        if not self.cases:
            raise ValueError(f"Exercise {self.name!r} needs at least one Case")
        for option, names in ("without", self.without), ("without_library", self.without_library):
            if isinstance(names, str):
                raise ValueError(f"{option} must be a list of names, such as [{names!r}]")
        if not (isinstance(self.points, int | float) and 0 <= self.points < math.inf):
            raise ValueError(f"points must be a number, 0 or more, not {self.points!r}")
        if not self.has_answer and (open_cases := [it.name for it in self.cases if it.right is ...]):
            raise ValueError(f"Case {open_cases[0]!r} needs right=, since its exercise has no right function")
        if not self.has_answer and self.random_case:
            raise ValueError("random_case needs the right function, so give it to with_answer")

    @classmethod
    def of(cls, answer: Function, cases: Sequence[Case], **options: Any) -> "Exercise":
        """An exercise that has the name of its right function."""
        return cls(answer.__name__, answer, cases, **options)

    @classmethod
    def without_answer(cls, name: str, cases: Sequence[Case], **options: Any) -> "Exercise":
        """An exercise that students may read: each case states its `right` answer."""
        return cls(name, _kept_back, cases, **options)

    def with_answer(self, answer: Function, hidden: Sequence[Case] = (), **options: Any) -> "Exercise":
        """The same exercise for marking, with the right function and cases that students never had."""
        whole = replace(self, answer=answer, cases=[*self.cases, *hidden], **options)
        for case in whole.cases:
            found = plain(whole.right_for(case))
            if case.right is ... or close(found, case.right):
                continue
            if not (whole.agrees and whole.agrees(found, case.right, *case.arguments)):
                said = f"Case {case.name!r} has right={written(case.right)}"
                raise ValueError(f"{said}, but the right function returns {written(found)}")
        return whole

    @property
    def barred(self) -> set[str]:
        return {*self.without, *self.without_library}

    @property
    def has_answer(self) -> bool:
        return self.answer is not _kept_back

    def right_for(self, case: Case) -> Any:
        return self.answer(*copy.deepcopy(case.arguments)) if self.has_answer else case.right


def _kept_back(*arguments: Any) -> Any:
    raise ValueError("This exercise has no right function: its teacher keeps that")
