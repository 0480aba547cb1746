"""On the small boards: the proven outcome of a game, and the move at which it was let go."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from outflank.engine.limit import Limit, Stop
from outflank.engine.perfect import known_outcome
from outflank.messages import Message
from outflank.play.state import GameState
from outflank.play.wording import is_you, name_of
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

PROOF_SECONDS = 10
WIN, DRAW, LOSS = 1, 0, -1
_VALUES = {"win": WIN, "draw": DRAW, "loss": LOSS}
_NAMES = {value: name for name, value in _VALUES.items()}


@dataclass(frozen=True)
class Proof:
    """What is proven. `played` counts the discs placed before the one that let it go."""

    text: Message
    played: int | None = None
    better: Move | None = None


class _TooDeepError(Exception):
    """The time ran out before the proof."""


class _Prover:
    def __init__(self, engine: "Engine", stop: Stop | None, seconds: float) -> None:
        self._engine, self._stop = engine, stop
        self._deadline = time.monotonic() + seconds

    def value(self, position: Position, side: Color) -> int:
        """Return WIN, DRAW or LOSS for a side, with perfect play from here."""
        left = self._deadline - time.monotonic()
        outcome = known_outcome(position)
        if outcome is None and left > 0:
            limit = Limit(seconds=left)
            outcome = self._engine.solve(
                position, limit, outcome_only=True, stop=self._stop
            ).outcome
        if outcome is None:
            raise _TooDeepError
        return _VALUES[outcome] if side is position.turn else -_VALUES[outcome]

    def move_keeping(self, position: Position, value: int) -> Move | None:
        """Return a move that keeps the mover's value, if there is time to find one."""
        try:
            kept = (
                m
                for m in position.legal_moves
                if self.value(position.play(m), position.turn) == value
            )
            return next(kept)
        except _TooDeepError:
            return None


def prove(
    state: GameState, engine: "Engine", stop: Stop | None = None, seconds: float = PROOF_SECONDS
) -> Proof:
    """Return the outcome with perfect play or, once the game is over, where it was let go."""
    prover = _Prover(engine, stop, seconds)
    return _look_back(state, prover) if state.result else _look_ahead(state, prover)


def _look_ahead(state: GameState, prover: _Prover) -> Proof:
    try:
        value = prover.value(state.position, Color.BLACK)
    except _TooDeepError:
        return Proof(Message("game.proof.too_deep"))
    if value == DRAW:
        return Proof(Message("game.proof.draw"))
    return Proof(_about(state, Color.BLACK if value == WIN else Color.WHITE, "wins"))


def _look_back(state: GameState, prover: _Prover) -> Proof:
    """Find the last move that made a side's outcome worse.

    Nothing that the other side does can do that, so it is the last move before which the outcome
    was still better than the result. Going backwards also takes the cheap proofs first.
    """
    game, winner = state.game, state.result
    result, side = (LOSS, winner.opponent) if isinstance(winner, Color) else (DRAW, state.color)
    number = state.played
    try:
        if state.declared and side and (value := prover.value(game.position, side)) > result:
            how = "resigned" if state.declared.cause == "resigned" else "ended"
            return Proof(_about(state, side, f"{how}_{_NAMES[value]}"))
        for step, move in reversed(list(enumerate(game.moves))):
            before = game.positions[step]
            if move is PASS:
                continue
            if (
                side in (None, before.turn)
                and (value := prover.value(before, before.turn)) > result
            ):
                text = _about(
                    state, before.turn, f"let_{_NAMES[value]}_go", number=number, move=move
                )
                if better := prover.move_keeping(before, value):
                    text += Message("game.proof.kept_by", move=better)
                return Proof(text, number - 1, better)
            number -= 1
    except _TooDeepError:
        if number == state.played:
            return Proof(Message("game.proof.too_deep"))
        return Proof(Message("game.proof.nothing_since", number=number))
    if side is None:
        return Proof(Message("game.proof.neither_had_win"))
    return Proof(_about(state, side, "never_had_win" if result == DRAW else "never_had_draw"))


def _about(state: GameState, side: Color, what: str, **arguments: object) -> Message:
    who = "you" if is_you(state, side) else "other"
    return Message(f"game.proof.{what}.{who}", name=name_of(state, side), **arguments)
