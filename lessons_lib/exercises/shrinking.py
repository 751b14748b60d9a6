"""Make a failing random case small and round enough to work on paper.

The arguments themselves are never edited, since that could break a rule of the task, such as "the boxes
start apart". The random numbers that made them are edited instead, and the case is made again.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from lessons_lib.exercises.answers import plain, written

MOST_TRIES = 1500
GUESSES = 6  # for each number, in each pass

Arguments = tuple[Any, ...]
MakeCase = Callable[[Random], Arguments]


class _Replay(Random):
    """Gives these numbers, each from 0 to 1, and then those of its seed. `used` lists all that it gave."""

    def __init__(self, seed: str, numbers: Sequence[float] = ()) -> None:
        super().__init__(seed)
        self._waiting, self.used = iter(numbers), list[float]()

    def random(self) -> float:
        self.used.append(next(self._waiting, super().random()))
        return self.used[-1]

    def getrandbits(self, bits: int, /) -> int:
        self.used.append(next(self._waiting, super().getrandbits(bits) / 2**bits))
        return int(self.used[-1] * 2**bits)


def shrink(make: MakeCase, seed: str, number: int, fails: Callable[[Arguments], bool]) -> None:
    """Start from the case that `seed` makes after `number` others, and offer `fails` ever simpler ones."""
    first = _Replay(seed)
    for _ in range(number + 1):
        first.used = []
        best = size(make(first))
    numbers = first.used

    def edits() -> Iterator[list[float]]:
        guesser = Random(seed)
        while numbers:
            place = 0
            while place < len(numbers):
                guesses = [guesser.random() for _ in range(GUESSES if len(numbers) < 40 else 0)]
                for new in [], [0.0], [numbers[place] / 2], *([it] for it in guesses):
                    yield [*numbers[:place], *new, *numbers[place + 1 :]]
                place += 1

    for edit in islice(edits(), MOST_TRIES):
        arguments = make(replay := _Replay(seed, edit))
        if size(arguments) < best and fails(arguments):
            best, numbers = size(arguments), replay.used


def size(value: Any) -> float:
    """How much there is to take in: short lists of small, round numbers come first."""
    value = plain(value)
    if isinstance(value, int | float):
        digits = written(abs(value), exact=True)
        return len(digits) + len(digits.rstrip("05")) + min(abs(value), 1000) / 100
    if isinstance(value, tuple | frozenset | dict):
        return 1 + sum(map(size, value))
    text = value if isinstance(value, str) else getattr(value, "text", "")
    return 2 * len(text) - text.count(".")
