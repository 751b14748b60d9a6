"""Try a function on an exercise's cases, and find the simplest one that it gets wrong."""

import copy
import dis
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from random import Random
from typing import Any, Literal

from lessons_lib.exercises.answers import as_written, close, plain, shape_problem, shaped_like, written
from lessons_lib.exercises.borrowing import borrowed, stub_used_by
from lessons_lib.exercises.diagnosis import is_right, matching_mistake
from lessons_lib.exercises.exercise import Case, Exercise, Function
from lessons_lib.exercises.pasting import Unwritable, pasteable_call
from lessons_lib.exercises.shrinking import shrink, size
from lessons_lib.explorer.explaining import explain
from lessons_lib.explorer.watchdog import MOST_PRINTED, Outcome, TookTooLong, run_guarded

SECONDS_A_CASE = 2.0
SECONDS_IN_ALL = 6.0
SECONDS_TO_SHRINK = 1.0
RANDOM_HINT = (
    "Your function gets every small, named case right, but not this one. "
    "Work this one out on paper, then follow your code line by line until the two differ."
)
RANDOM_CASES_COMPARED = 60  # with each known mistake
BORROWED = "This is the course's answer, so that you can go on. Come back and write your own when you like."
NOT_ATTEMPTED = "Replace the `...` with your answer, and run this cell."
NEEDS_A_STUB = "It calls `{}`, which is still only `return ...`. Finish that one, then run this cell again."
RETURNS = ("RETURN_VALUE", "RETURN_CONST")
NEARLY = 1e-3
NEARLY_HINT = (
    "Very nearly! It is close, but not exact. Look for rounding, a tiny extra amount, or a search in steps."
)

Status = Literal["passed", "not attempted", "wrong", "error", "borrowed"]


@dataclass(frozen=True)
class RandomCase(Case):
    number: int = 0  # how many came before it


@dataclass(frozen=True)
class Result:
    """What `check` found. `message` is its diagnosis; the rest describes the failing case, if any."""

    exercise: str
    status: Status
    message: str
    case: Case | None = field(default=None, repr=False)
    yours: Any = field(default=None, repr=False)
    right: Any = field(default=None, repr=False)
    answered: bool = field(default=False, repr=False)
    printed: str = field(default="", repr=False)
    parameters: tuple[str, ...] = field(default=(), repr=False, compare=False)  # the names of the arguments
    needs_every_digit: bool = field(default=False, repr=False, compare=False)  # for its arguments to fail
    function: Any = field(default=None, repr=False, compare=False)
    call: str = field(default="", repr=False, compare=False)  # Python that repeats the failing call
    figure: Any = field(default=None, repr=False, compare=False)  # the one that `check` showed

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def _ipython_display_(self) -> None:
        """`check` has shown the result already."""


def grade(function: Function, exercise: Exercise) -> Result:
    result = verdict(function, exercise)
    if isinstance(result.case, RandomCase) and result.answered:
        result = _shrunk(result, result.case, function, exercise)
    if result.status == "wrong":
        result = _diagnosed(result, function, exercise)
    if result.case is None:
        return result
    return replace(
        result,
        parameters=_parameter_names(function, exercise),
        needs_every_digit=_passes_when_rounded(result.case, function, exercise),
        function=function,
        call=_call(result.case, function, exercise),
    )


def _passes_when_rounded(case: Case, function: Function, exercise: Exercise) -> bool:
    if (arguments := as_written(case.arguments)) is case.arguments:
        return False
    rounded, examples = replace(case, arguments=arguments), [exercise.right_for(it) for it in exercise.cases]
    outcome = _attempt(function, given := copy.deepcopy(arguments))
    with suppress(Exception):  # rounding may have broken a rule of the task
        return _judged(outcome, given, exercise, rounded, examples, function) is None
    return True


def _call(case: Case, function: Function, exercise: Exercise) -> str:
    name = getattr(function, "__name__", "")
    with suppress(Unwritable):
        return pasteable_call(name if name.isidentifier() else exercise.name, case.arguments)
    return ""


def verdict(function: Function, exercise: Exercise) -> Result:
    """What the failing case alone shows, with no search for its cause."""
    if getattr(function, "is_borrowed", False):
        return Result(exercise.name, "borrowed", BORROWED)
    if problem := _refusal(function, exercise):
        return Result(exercise.name, "error", problem)
    examples = [exercise.right_for(case) for case in exercise.cases]
    seconds = 0.0  # the learner's alone: the right answers may take longer to work out
    random_failures = []
    for number, case in enumerate(_all_cases(exercise)):
        given = copy.deepcopy(case.arguments)
        outcome = _attempt(function, given)
        seconds += outcome.seconds
        result = _judged(outcome, given, exercise, case, examples, function)
        if result is not None and (stub := stub_used_by(function)):
            return Result(exercise.name, "not attempted", NEEDS_A_STUB.format(stub))
        if result is not None and result.status == "not attempted" and number == 0:
            return Result(exercise.name, result.status, NOT_ATTEMPTED)
        if result is not None and (number < len(examples) or result.status != "wrong"):
            return result
        if result is not None:
            random_failures.append(result)
        if seconds > SECONDS_IN_ALL and not random_failures:
            slow = (
                f"Its first {number + 1} answers were right, but too slow to check the rest. Can it do less?"
            )
            return Result(exercise.name, "error", slow)
        if len(random_failures) >= 40 or seconds > SECONDS_IN_ALL:
            break
    if random_failures:
        return min(random_failures, key=lambda failure: size(failure.case and failure.case.arguments))
    extra = f" and {exercise.random_cases} random ones" if exercise.random_case else ""
    named = f"all {len(examples)} named cases" if len(examples) > 1 else "the named case"
    return _reviewed(Result(exercise.name, "passed", f"It gets {named}{extra} right."), function, exercise)


def named_cases_passed(function: Function, exercise: Exercise) -> int:
    """`verdict` stops at the first miss. This goes on, for a share of the points."""
    examples = [exercise.right_for(case) for case in exercise.cases]
    passed, seconds = 0, 0.0
    for case in [] if _refusal(function, exercise) else exercise.cases:
        outcome = _attempt(function, given := copy.deepcopy(case.arguments))
        passed += _judged(outcome, given, exercise, case, examples, function) is None
        if (seconds := seconds + outcome.seconds) > SECONDS_IN_ALL:
            break
    return passed


def _refusal(function: Function, exercise: Exercise) -> str:
    return _signature_problem(function, exercise) or borrowed(function, exercise)


def _reviewed(passed: Result, function: Function, exercise: Exercise) -> Result:
    if (measure := exercise.review) is None:
        return passed
    outcome = run_guarded(lambda: measure(function), SECONDS_IN_ALL)
    if outcome.error is not None:
        return Result(exercise.name, "error", explain(outcome.error))
    review = outcome.value
    if review.passed:
        return replace(passed, message=f"{passed.message} {review.message}")
    return Result(exercise.name, "wrong", review.message, review.case, review.yours, review.right, True)


def _all_cases(exercise: Exercise) -> Iterator[Case]:
    yield from exercise.cases
    if exercise.random_case:
        random = Random(exercise.name)
        for number in range(exercise.random_cases):
            yield RandomCase("a random case", exercise.random_case(random), RANDOM_HINT, number=number)


def _shrunk(result: Result, case: RandomCase, function: Function, exercise: Exercise) -> Result:
    """The simplest failure of the same kind that can be found in a moment."""
    examples, found = [exercise.right_for(it) for it in exercise.cases], [result]

    def fails(arguments: tuple[Any, ...]) -> bool:
        outcome = _attempt(function, given := copy.deepcopy(arguments))
        again = _judged(outcome, given, exercise, replace(case, arguments=arguments), examples, function)
        if again is None or (again.status, again.answered) != (result.status, result.answered):
            return False
        found.append(again)
        return True

    if make := exercise.random_case:
        run_guarded(lambda: shrink(make, exercise.name, case.number, fails), SECONDS_TO_SHRINK)
    return found[-1]


def _attempt(function: Function, given: tuple[Any, ...]) -> Outcome:
    return run_guarded(lambda: plain(function(*given)), SECONDS_A_CASE)


def _judged(
    outcome: Outcome,
    given: tuple[Any, ...],
    exercise: Exercise,
    case: Case,
    examples: list[Any],
    function: Function,
) -> Result | None:
    """None if the function got this case right. `given` is its arguments, as it left them."""
    right = exercise.right_for(case)
    yours = outcome.value
    failed = Result(exercise.name, "error", "", case, yours, right, outcome.error is None, outcome.printed)
    if isinstance(outcome.error, TookTooLong) and len(outcome.printed) > MOST_PRINTED:
        return replace(failed, message="It printed without end. " + explain(outcome.error))
    if outcome.error is not None:
        return replace(failed, message=explain(outcome.error))
    if yours is Ellipsis:
        return replace(failed, status="not attempted", message="It still ends in `return ...` for this case.")
    for place, (before, after) in enumerate(zip(case.arguments, given, strict=True)):
        changeable = isinstance(before, list | dict | set) or hasattr(before, "shape")
        if changeable and plain(before) != plain(after):
            name = _parameter_names(function, exercise)[place]
            kept = "Whoever called it still needs that. Work on a copy, or build a new value."
            return replace(failed, message=f"It changed its argument `{name}` to {written(after)}. {kept}")
    if not any(shaped_like(yours, example) for example in [right, *examples]):
        return replace(failed, message=shape_problem(yours, exercise.returns))
    if isinstance(right, set | frozenset) and close(yours, right) and len(yours) > len(right):
        twice = next(item for item in yours if sum(close(item, other) for other in yours) > 1)
        return replace(failed, status="wrong", message=f"Nearly: it lists {written(twice)} more than once.")
    if is_right(exercise, case, yours, right):
        return None
    slips = (sentence for slip, sentence in case.slips.items() if close(yours, slip))
    hint = NEARLY_HINT if isinstance(yours, float) and close(yours, right, NEARLY) else case.hint
    return replace(failed, status="wrong", message=next(slips, hint))


def _diagnosed(result: Result, function: Function, exercise: Exercise) -> Result:
    """Some causes show only across several cases: a missing `return`, or one of the known mistakes."""
    cases = [*islice(_all_cases(exercise), len(exercise.cases) + RANDOM_CASES_COMPARED), result.case]
    if result.yours is None and _never_returns_a_value(function):
        always = "It returned None, as it has no `return` with a value. Is a `return` missing?"
        return replace(result, message=f"{result.message} {always}".strip())
    cause = matching_mistake(function, exercise, [case for case in cases if case])
    return replace(result, message=cause or result.message)


def _never_returns_a_value(function: Function) -> bool:
    if (code := getattr(inspect.unwrap(function), "__code__", None)) is None:
        return False
    steps = [(it.opname, it.argval) for it in dis.get_instructions(code)]
    returned = [
        now if now[0] == "RETURN_CONST" else before for before, now in pairwise(steps) if now[0] in RETURNS
    ]
    return all(name.endswith("_CONST") and value is None for name, value in returned)


def _parameter_names(function: Function, exercise: Exercise) -> tuple[str, ...]:
    """As the right function has them or, where a teacher keeps that back, as the learner's does."""
    names: list[str] = []
    with suppress(ValueError, TypeError):  # a built-in
        parameters = inspect.signature(exercise.answer if exercise.has_answer else function).parameters
        names = [name for name, it in parameters.items() if it.kind <= it.POSITIONAL_OR_KEYWORD]
    count = max(len(case.arguments) for case in exercise.cases)
    return *names, *(f"argument {number + 1}" for number in range(len(names), count))


def _signature_problem(function: Function, exercise: Exercise) -> str:
    arguments = exercise.cases[0].arguments
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        if not exercise.has_answer:
            return f"It must take as many arguments as the stub did, which is {len(arguments)}."
        names = ", ".join(_parameter_names(function, exercise)[: len(arguments)])
        return f"It must take the same arguments as the stub did: {exercise.name}({names})."
    except ValueError:
        pass
    return ""
