"""The opponents of 8x8 Othello, weakest first. ladder.toml says how each plays."""

import json
import math
import tomllib
from bisect import bisect
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from outflank.engine.searcher import Evaluation
from outflank.kernels.human_layout import FITTED_DEPTH, FITTED_EXACT_FROM
from outflank.messages import Message
from outflank.opponents.manner import Manner
from outflank.rules.errors import OutflankError, quote

RATINGS = Path(__file__).with_name("ratings.json")


class Searching(NamedTuple):
    """Plays the best move of a search to a fixed depth."""

    evaluation: Evaluation
    depth: int
    exact_from: int  # empty squares
    noise: float  # the most discs that chance adds to an estimate, so that games vary


class Imitating(NamedTuple):
    """Draws a move from the model of human moves, which reads a search to a fixed depth."""

    manner: Manner
    depth: int = FITTED_DEPTH
    exact_from: int = FITTED_EXACT_FROM


AS_FITTED = Imitating(Manner())


@dataclass(frozen=True)
class Opponent:
    """A rung of the ladder.

    Attributes:
        name: What `Engine.choose` and the commands call it.
        rating: Its strength on Outflank's own Elo scale, from a round robin.
    """

    name: str
    rating: int
    method: Searching | Imitating | None = field(repr=False)  # Easy and Master have their own code

    @property
    def title(self) -> Message:
        """Its name as a person reads it."""
        return Message(f"game.level.{self.name}")

    @property
    def style(self) -> Message:
        """A line on how it plays."""
        return Message(f"opponents.style.{self.name}")


def _method(entry: dict[str, Any]) -> Searching | Imitating | None:
    if "manner" in entry:
        entry = entry | {"manner": Manner(**entry["manner"])}
        return Imitating(**entry)
    if "evaluation" in entry:
        entry = entry | {"evaluation": Evaluation[entry["evaluation"].upper()]}
        return Searching(**entry)
    return None


_LADDER = tomllib.loads(Path(__file__).with_name("ladder.toml").read_text("utf-8"))
_RATINGS = json.loads(RATINGS.read_text("utf-8"))["ratings"]

LADDER_VERSION: int = _LADDER["version"]
OPPONENTS = tuple(
    Opponent(name, _RATINGS[name], _method(entry)) for name, entry in _LADDER["opponents"].items()
)
OPPONENTS_BY_NAME = {opponent.name: opponent for opponent in OPPONENTS}
DEEP = next(
    method
    for method in (opponent.method for opponent in OPPONENTS)
    if isinstance(method, Imitating) and method.depth > FITTED_DEPTH
)
_MANNERS = [
    (opponent.rating, opponent.method.manner)
    for opponent in OPPONENTS
    if isinstance(opponent.method, Imitating)
]


def find_opponent(name: str) -> Opponent:
    """Return the opponent of this name, or raise an error that offers the nearest names."""
    if name in OPPONENTS_BY_NAME:
        return OPPONENTS_BY_NAME[name]
    if nearest := get_close_matches(str(name).lower(), OPPONENTS_BY_NAME, n=3, cutoff=0.5):
        raise OutflankError(Message("opponents.near", name=quote(str(name)), nearest=nearest))
    names = list(OPPONENTS_BY_NAME)
    raise OutflankError(Message("opponents.unknown", name=quote(str(name)), names=names))


def nearest_opponent(rating: float) -> Opponent:
    """Return the opponent that gives a player of this rating the most even game."""
    return min(OPPONENTS, key=lambda opponent: abs(opponent.rating - rating))


@lru_cache(maxsize=256)
def manner_at(rating: float) -> Manner:
    """Return how a person of this rating chooses: between the two nearest human-like opponents."""
    if not math.isfinite(rating):
        raise OutflankError(Message("opponents.bad_rating", rating=rating))
    above = min(max(bisect(_MANNERS, rating, key=lambda rung: rung[0]), 1), len(_MANNERS) - 1)
    (low, weaker), (high, stronger) = _MANNERS[above - 1 : above + 1]
    return weaker.towards(stronger, min(max((rating - low) / (high - low), 0), 1))
