"""A game in progress, as the play screen and the terminal show it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypedDict

from outflank.app.clocks import ClockView, clock_view
from outflank.app.ladder import RatingChange, after_game
from outflank.app.positions import PositionView, position_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions, wording
from outflank.play.handicap import handicap_of
from outflank.play.state import GameState, Kind, Winner
from outflank.play.wording import Name
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.opening_names import opening_at
from outflank.rules.position import Position


class StepView(TypedDict):
    """A move or a pass, and the position after it."""

    move: Move
    color: Color
    flips: Sequence[Move]
    after: PositionView
    opening: Message | None  # the name of that position


class ResultView(TypedDict):
    """How a game ended, and what comes of it.

    `next_level` is a stronger level that the win has earned. `next_opponent` is the one to offer
    beside a rematch: on the ladder it goes by the rating, and elsewhere it is `next_level`.
    """

    winner: Winner
    headline: Message
    detail: Message
    counted: bool
    next_level: str | None
    next_opponent: str | None
    rating: RatingChange | None


class GameView(TypedDict):
    """All that is shown of a game."""

    id: str
    revision: int
    kind: Kind
    level: str | None
    color: Color | None
    balanced: bool
    handicap: int
    names: dict[Color, Name]
    start: PositionView
    steps: list[StepView]
    transcript: str
    position: PositionView
    computer_to_move: bool
    can_undo: bool
    can_redo: bool
    clock: ClockView | None
    notice: Message | None
    result: ResultView | None


def game_view(visit: Visit, state: GameState) -> GameView:
    """Return a game's view."""
    game = state.game
    return {
        "id": state.id,
        "revision": state.revision,
        "kind": state.kind,
        "level": state.level,
        "color": state.color,
        "balanced": transitions.is_balanced(state),
        "handicap": handicap_of(state.start),
        "names": {color: wording.name_of(state, color) for color in Color},
        "start": position_view(game.start, with_moves=False),
        "steps": list(map(step_view, game.positions, game.moves)),
        "transcript": state.transcript,
        "position": position_view(game.position),
        "computer_to_move": state.computer_to_move,
        "can_undo": transitions.can_undo(state),
        "can_redo": state.can_redo,
        "clock": clock_view(visit, state),
        "notice": wording.pass_notice(state),
        "result": _result_view(visit, state),
    }


@lru_cache(4096)  # Every answer repeats the game so far; this holds a classroom's games.
def step_view(before: Position, move: Move) -> StepView:
    """Return the view of a move or a pass."""
    after = before.play(move)
    return {
        "move": move,
        "color": before.turn,
        "flips": [] if move is PASS else before.flips(move),
        "after": position_view(after, with_moves=False),
        "opening": named.label if (named := opening_at(after)) else None,
    }


def _result_view(visit: Visit, state: GameState) -> ResultView | None:
    if state.result is None:
        return None
    next_level = None
    if state.counts_in_record and state.level and state.result == state.color:
        record = visit.games.record(state.start.size, state.start.rules)
        next_level = record.step_up_from(state.level)
    rating, next_opponent = after_game(visit, state)
    return {
        "winner": state.result,
        "headline": wording.headline(state),
        "detail": wording.result_detail(state),
        "counted": state.counts_in_record,
        "next_level": next_level,
        "next_opponent": next_opponent if rating else next_level,
        "rating": rating,
    }
