"""Which figure a lesson's words are about. The slides and the site both ask here.

An italic name belongs to the nearest figure that has a preset or a control of exactly that name.
A figure in a later section gets it only if no other has that name.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Block:
    """A piece of a lesson: some words, or a figure."""

    is_heading: bool = False
    italics: Sequence[str] = ()
    controls: frozenset[str] | None = None  # the names on it, if it is a figure


@dataclass(frozen=True)
class Pairing:
    """Figures are given by their place among the blocks."""

    names: dict[str, int]  # the figure of each italic name that has one
    figure: int | None
    is_in_section: bool  # whether that figure is shown or named under the same heading


def pair(blocks: Sequence[Block]) -> list[Pairing]:
    sections = list(accumulate(int(it.is_heading) for it in blocks))
    figures = [place for place, it in enumerate(blocks) if it.controls is not None]

    def nearest_first(here: int) -> list[int]:
        def distance(there: int) -> tuple[bool, int, bool]:
            """Its own section comes first, then the fewest figures in between, and then the one above."""
            between = sum(min(here, there) < it < max(here, there) for it in figures)
            return sections[there] != sections[here], between - (there == here), there > here

        return sorted(figures, key=distance)

    def named_at(here: int) -> dict[str, int]:
        seen_first = sorted(nearest_first(here), key=lambda there: sections[there] > sections[here])
        owners = [(name, it) for name in blocks[here].italics for it in seen_first]
        return {name: it for name, it in reversed(owners) if name in (blocks[it].controls or ())}

    named = [named_at(place) for place in range(len(blocks))]

    def paired(here: int) -> Pairing:
        """The figure that it names most, or one that its section shows or names, or else the nearest."""
        votes = Counter(named[here][name] for name in blocks[here].italics if name in named[here])
        section = [place for place, number in enumerate(sections) if number == sections[here]]
        section.sort(key=lambda place: abs(place - here))
        close = [it for it, _ in votes.most_common()] + [it for it in nearest_first(here) if it in section]
        close += [figure for place in section for figure in named[place].values()]
        return Pairing(named[here], next(iter(close + nearest_first(here)), None), bool(close))

    return [paired(place) for place in range(len(blocks))]


def names_on(outline: str) -> frozenset[str]:
    """The words on a figure's presets and controls, from the outline that is saved with its picture."""
    try:
        parts = json.loads(outline)
    except ValueError:  # the notebook was edited by hand
        return frozenset()
    names = {preset["name"] for preset in parts.get("presets", [])}
    names |= {name for it in parts.get("inputs", []) for name in [it["label"], *it.get("options", [])]}
    names |= set(parts.get("listing", {}).get("buttons", {}).values())
    return frozenset(names | {"Reset"} if parts.get("resets") else names)
