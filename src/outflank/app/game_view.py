"""A game as the page and the terminal show it, whoever sits on each side."""

from typing import TypedDict

from outflank.app.clocks import ClockView, clock_view
from outflank.app.ladder import RatingChange, after_game
from outflank.app.lines import Frame, played_frames
from outflank.app.positions import PositionView, position_view
from outflank.app.referee import RECORD_ID_LENGTH
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import clock, transitions, wording
from outflank.play.by_link import link_of
from outflank.play.result import result_of
from outflank.play.state import GameState, Offer, Origin, Proposal, Winner
from outflank.play.transitions import Setup
from outflank.play.wording import Name
from outflank.rules.color import Color


class ResultView(TypedDict):
    """How a game ended, and what comes of it. `next_opponent` is one to offer beside a rematch."""

    winner: Winner
    headline: Message
    detail: Message
    next_opponent: str | None
    rating: RatingChange | None


class FriendView(TypedDict):
    """What a game with a friend on another device has besides.

    Attributes:
        away: The sides whose players have no page open on it.
        decides: Whether the visitor may end it, as the owner of its room.
        link: In a game by link, the query to send, if the friend has something to hear.
    """

    open_seat: Color | None
    own_name: str
    away: list[Color]
    offer: Offer | None
    proposals: list[Proposal]
    rematch: str | None
    room: str | None
    decides: bool
    link: str | None


class BoardView(TypedDict):
    """A game at a glance. `color` is the visitor's side, and `last` the last square played."""

    id: str
    revision: int
    color: Color | None
    names: dict[Color, Name]
    position: PositionView
    last: str | None
    clock: ClockView | None
    result: ResultView | None


class GameView(BoardView):
    """All that is shown of a game.

    Attributes:
        record_id: Its id in the player's record, where a live game goes when it ends.
        setup: The choices that begin another game like it.
        notice: That a side has just had to pass.
        guide: What to know before the first move.
        leaving: What to know before turning to another game.
    """

    record_id: str
    origin: Origin
    rated: bool
    level: str | None
    setup: Setup
    frames: list[Frame]
    transcript: str
    computer_to_move: bool
    can_move: bool
    can_undo: bool
    can_redo: bool
    notice: Message | None
    guide: Message | None
    leaving: Message | None
    friend: FriendView | None


def board_view(visit: Visit, state: GameState) -> BoardView:
    """Return a game at a glance."""
    return {
        "id": state.id,
        "revision": state.revision,
        "color": state.color,
        "names": {color: wording.name_of(state, color) for color in Color},
        "position": position_view(state.position),
        "last": state.transcript[-2:] or None,
        "clock": clock_view(visit, state),
        "result": _result_view(visit, state),
    }


def game_view(visit: Visit, state: GameState) -> GameView:
    """Return a game's view."""
    is_charged = clock.running(state) and transitions.can_move(state)
    has_friend = state.is_refereed or state.origin == "link"
    return {
        **board_view(visit, state),
        "record_id": state.id[:RECORD_ID_LENGTH],
        "origin": state.origin,
        "rated": state.rated,
        "level": state.level,
        "setup": transitions.setup_of(state),
        "frames": played_frames(state.start, state.transcript),
        "transcript": state.transcript,
        "computer_to_move": state.computer_to_move,
        "can_move": transitions.can_move(state),
        "can_undo": transitions.can_undo(state) and not has_friend,
        "can_redo": state.can_redo,
        "notice": wording.pass_notice(state),
        "guide": wording.guide(state),
        "leaving": Message("game.clock_runs_on") if is_charged else None,
        "friend": _friend_view(visit, state) if has_friend else None,
    }


def _friend_view(visit: Visit, state: GameState) -> FriendView:
    here = visit.app.events.browsers(f"/games/{state.id}") | {visit.browser}
    return {
        "open_seat": state.open_seat,
        "own_name": state.tags.get(state.color or "", ""),
        "away": [color for color, person in state.people.items() if person.browser not in here],
        "offer": state.offer,
        "proposals": transitions.proposals(state),
        "rematch": state.rematch,
        "room": state.room,
        "decides": bool(state.room) and visit.is_owner and not state.color,
        "link": link_of(state),
    }


def _result_view(visit: Visit, state: GameState) -> ResultView | None:
    if state.result is None:
        return None
    _, headline, _, detail = result_of(state)
    rating, next_opponent = after_game(visit, state)
    if state.origin == "replay" and state.level:
        detail += Message("game.first_result_stands")
    if state.rated and state.helped and state.result == state.color:
        detail += Message("game.won_with_help")
    return {
        "winner": state.result,
        "headline": headline,
        "detail": detail,
        "next_opponent": next_opponent,
        "rating": rating,
    }
