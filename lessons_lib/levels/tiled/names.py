"""What the name of a layer, an object or a class stands for."""

import re
from functools import lru_cache

from lessons_lib.levels.level import COIN, ENEMY, GOAL, MUD, ONE_WAY, SLOPE_DOWN, SLOPE_UP, SOLID, START

MARKS = {COIN: "coin", ENEMY: "enemy", GOAL: "goal", START: "start"}
MAYBE_SOLID, SLOPE, MAYBE_A_MARK = "ground", "slope", "mark"  # names that do not say enough
NOUNS = {
    SOLID: "solid collision collider collidable obstacle blocking blocked",
    MAYBE_SOLID: "wall ground platform terrain block",
    START: "start spawn player hero",
    GOAL: "goal exit finish flag end",
    COIN: "coin",
    ENEMY: "enemy enemie monster",
    MUD: "mud",
    SLOPE: "slope ramp",
}
MEANINGS = {noun: meaning for meaning, nouns in NOUNS.items() for noun in nouns.split()}
# Words lose their last s, so "pos" is "po".
FILLERS = {"layer", "tile", "object", "point", "position", "po", "location", "map", "mask"}
SCENERY = {"no", "non", "not", "background", "bg", "back", "decor", "decoration"}
SCENERY |= {"above", "below", "behind", "over", "under"}


@lru_cache(1024)
def meaning_of(name: str, *, of_a_layer: bool = False) -> str | None:
    """'GoldCoin2' is a coin, 'enemy spawn' is an enemy, and 'enemy path' is nothing."""
    words = _words(name)
    if not words or is_scenery(name):
        return None
    if "oneway" in "".join(words):
        return ONE_WAY
    *before, meaning = map(MEANINGS.get, words)
    if SLOPE in (*before, meaning):
        return SLOPE_UP if "up" in words else SLOPE_DOWN if "down" in words else SLOPE
    if meaning not in (START, GOAL):
        return meaning
    if meaning == START and (owners := [it for it in before if it in (COIN, ENEMY)]):
        return owners[0]
    # An object 'red flag' is a flag. But 'bat spawn' is not the player's, and a layer may be named
    # for where it is drawn, as in 'top of player'.
    if not of_a_layer and words[-1] not in ("start", "spawn", "end"):
        return meaning
    is_whole = all(MEANINGS.get(word) in (START, GOAL) or word in ("level", "game") for word in words)
    return meaning if is_whole else MAYBE_A_MARK


def is_scenery(name: str) -> bool:
    return not SCENERY.isdisjoint(_words(name))


def _words(name: str) -> list[str]:
    words = (
        word.lower().removesuffix("s") for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:200])
    )
    return [word for word in words if word not in FILLERS]
