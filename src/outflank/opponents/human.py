"""The chance that a person plays each move: a model fitted to WTHOR, and beginners' habits."""

import math
from pathlib import Path
from random import Random
from typing import NamedTuple

from outflank.engine.searcher import Evaluation, Searcher
from outflank.kernels import human_layout as layout
from outflank.kernels.tuning import DISC
from outflank.opponents.ladder import AS_FITTED, Imitating, manner_at
from outflank.opponents.manner import Manner
from outflank.opponents.openings import as_people_open
from outflank.rules.bitboard import ray
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.position import Position

MODEL = Path(__file__).with_name("human.bin")

_DIAGONALS = tuple(
    sum(sum(ray(square, down, right)) for down in (-1, 1) for right in (-1, 1))
    for square in range(64)
)
_LONG = 3  # discs flipped


class _Traits(NamedTuple):
    logit: float
    logit_per_skill: float
    loss: float
    flips: int
    corner: bool
    edge: bool
    long_diagonal: bool


def weigh_moves(searcher: Searcher, position: Position, method: Imitating = AS_FITTED) -> bytes:
    """Return the records of `kernels/human.py` for a position of 8x8 Othello."""
    searcher.set_game(position, Evaluation.FROZEN)
    exact = position.empties <= method.exact_from
    return searcher.weigh_moves(position, MODEL, position.empties if exact else method.depth)


class Choices:
    """A position's moves as a person sees them. One search serves every manner."""

    def __init__(self, position: Position, records: bytes) -> None:
        self._position = position
        self._forced = {PASS: 1.0} if position.must_pass else {}
        self._traits = {
            MOVES[square]: _traits(square, *rest)
            for square, *rest in layout.RECORD.iter_unpack(records)
        }

    @property
    def losses(self) -> dict[Move, float]:
        """The discs that each move loses, by the model's own short search."""
        return {move: traits.loss for move, traits in self._traits.items()}

    def chances(self, rating: float | None = None) -> dict[Move, float]:
        """Return each legal move's chance at a rating; by default, a tournament player's."""
        return self.chances_for(Manner() if rating is None else manner_at(rating))

    def chances_for(self, manner: Manner) -> dict[Move, float]:
        """Return each legal move's chance, in the order of the squares."""
        if not self._traits:
            return dict(self._forced)
        logits = [_logit(manner, traits) for traits in self._traits.values()]
        highest = max(logits)
        weights = [math.exp(logit - highest) for logit in logits]
        total = sum(weights)
        return {move: weight / total for move, weight in zip(self._traits, weights, strict=True)}

    def draw(self, manner: Manner, random: Random) -> Move:
        """Pick a move by its chance, and in the opening by what people have played."""
        known = min(1, manner.fitted)
        chances = as_people_open(self._position, self.chances_for(manner), manner.skill, known)
        return random.choices(list(chances), list(chances.values()))[0]


def _traits(square: int, flipped: int, loss: int, logit: int, slope: int) -> _Traits:
    rims = (square // 8 in (0, 7)) + (square % 8 in (0, 7))
    flips = flipped.bit_count()
    return _Traits(
        logit=logit / 2**layout.OUTPUT_SHIFT,
        logit_per_skill=slope / 2**layout.OUTPUT_SHIFT,
        loss=loss / DISC,
        flips=flips,
        corner=rims == 2,
        edge=rims == 1,
        long_diagonal=flips >= _LONG and not flipped & ~_DIAGONALS[square],
    )


def _logit(manner: Manner, move: _Traits) -> float:
    return (
        manner.fitted * (move.logit + manner.skill * move.logit_per_skill)
        - manner.care * move.loss
        + manner.flips * move.flips
        + manner.corner * move.corner
        + manner.edge * move.edge
        + manner.long_diagonal * move.long_diagonal
    )
