"""A project's game as a learner has built it so far, and the checklist that its figure shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from lessons_lib.exercises.wrong_calls import WrongCalls

State = Literal["passed", "wrong", "borrowed", "not written"]


@dataclass(frozen=True)
class Build:
    """`rules` has the names of the project's rules and steps. The rules call the learner's steps."""

    rules: Any
    states: Mapping[str, State]  # of each step, in order
    wrong_calls: WrongCalls

    def has(self, *steps: str) -> bool:
        """Whether these steps have code, right or wrong."""
        return all(self.states[step] != "not written" for step in steps)

    def steps_that_are(self, state: State) -> list[str]:
        return [step for step, its in self.states.items() if its == state]

    @property
    def summary(self) -> str:
        """Every figure of a project ends with this, so that no borrowed step is hidden."""
        words = [f"{len(self.steps_that_are('passed'))} of {len(self.states)} steps pass."]
        for state, heading in ("wrong", "Running, but not right yet"), ("borrowed", "Borrowed"):
            if steps := self.steps_that_are(state):  # type: ignore[arg-type]
                words.append(f"{heading}: {', '.join(steps)}.")
        return " ".join(words + [f"Next: {step}." for step in self.steps_that_are("not written")[:1]])
