"""A game with a friend, as one visitor sees it. It is small, since each move sends it anew."""

from typing import TypedDict

from outflank.app.clocks import ClockView, clock_view
from outflank.app.game_view import StepView, step_view
from outflank.app.positions import PositionView, position_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import shared, wording
from outflank.play.shared import Offer, Proposal, SharedGame
from outflank.play.state import GameState, Winner
from outflank.play.wording import Name
from outflank.rules.color import Color
from outflank.rules.move import PASS


class OutcomeView(TypedDict):
    """How a game ended."""

    winner: Winner
    headline: Message
    detail: Message


class FriendlyView(TypedDict):
    """A game's board and players. `color` is the visitor's seat, and `record_id` their copy."""

    record_id: str
    revision: int
    color: Color | None
    open_seat: Color | None
    names: dict[Color, Name]
    own_name: str
    start: str
    transcript: str
    last: StepView | None
    position: PositionView
    clock: ClockView | None
    notice: Message | None
    result: OutcomeView | None


class SharedView(FriendlyView):
    """A refereed game. `serial` orders its views; `decides` is for the owner of its room."""

    id: str
    serial: int
    away: list[Color]
    offer: Offer | None
    proposals: list[Proposal]
    computer_to_move: bool
    rematch: str | None
    room: str | None
    decides: bool


def friendly_view(visit: Visit, state: GameState, open_seat: Color | None = None) -> FriendlyView:
    """Return the view of a game from the seat that its state gives the visitor."""
    game = state.game
    placed = [step for step, move in enumerate(game.moves) if move is not PASS]
    result: OutcomeView | None = None
    if state.result:
        headline, detail = wording.headline(state), wording.result_detail(state)
        result = {"winner": state.result, "headline": headline, "detail": detail}
    return {
        "record_id": state.id,
        "revision": state.revision,
        "color": state.color,
        "open_seat": open_seat,
        "names": {color: wording.name_of(state, color) for color in Color},
        "own_name": state.tags.get(state.color or "", ""),
        "start": str(state.start),
        "transcript": state.transcript,
        "last": step_view(game.positions[placed[-1]], game.moves[placed[-1]]) if placed else None,
        "position": position_view(game.position, with_moves=state.color is game.position.turn),
        "clock": clock_view(visit, state),
        "notice": wording.pass_notice(state),
        "result": result,
    }


def shared_view(visit: Visit, game: SharedGame) -> SharedView:
    """Return the view of a refereed game."""
    color = game.color_of(visit.browser)
    here = visit.app.events.browsers(f"/shared/{game.id}") | {visit.browser}
    return {
        **friendly_view(visit, game.seen_from(color), game.open_seat),
        "id": game.id,
        "serial": game.revision,
        "away": [c for c in Color if (person := game.person(c)) and person.browser not in here],
        "offer": game.offer,
        "proposals": shared.proposals(game, color) if color else [],
        "computer_to_move": game.state.computer_to_move,
        "rematch": game.rematch,
        "room": game.room,
        "decides": bool(game.room) and visit.is_owner and not color,
    }
