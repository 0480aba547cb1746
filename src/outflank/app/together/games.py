"""Playing a shared game. The server is the referee: nobody acts for another seat."""

from collections.abc import Callable
from dataclasses import replace

from outflank.app import clocks
from outflank.app.arguments import Word
from outflank.app.lines import check_move
from outflank.app.play import computer
from outflank.app.routes import ForbiddenError, route
from outflank.app.session import OutOfDateError
from outflank.app.together import referee
from outflank.app.together.view import SharedView, shared_view
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import shared, transitions
from outflank.play.handicap import handicap_of
from outflank.play.shared import Offer, Proposal, SharedGame
from outflank.play.state import Ending
from outflank.play.transitions import Setup
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError


@route("GET", "/shared/{game_id}", watched=True)
def view(visit: Visit, game_id: Word) -> SharedView:
    """Return a game to anybody who has its link."""
    return shared_view(visit, referee.load(visit, game_id))


@route("POST", "/shared/{game_id}/move")
def move(visit: Visit, game_id: Word, revision: int, move: Word) -> SharedView:
    """Make the visitor's move."""

    def place(game: SharedGame, color: Color) -> SharedGame:
        state = game.state
        if state.revision != revision:
            raise OutOfDateError
        transitions.check_unfinished(state)
        if state.position.turn is not color:
            raise ForbiddenError(Message("together.not_your_turn"))
        after = transitions.place(
            state, check_move(state.position, move), clocks.spent(visit, state)
        )
        return shared.advance(game, after, visit.now())

    return _from_own_seat(visit, game_id, place)


@route("POST", "/shared/{game_id}/reply")
def reply(visit: Visit, game_id: Word) -> SharedView:
    """Make the move of a computer that stands in for a player, if it is to move."""
    seen = referee.load(visit, game_id)
    after = computer.reply(visit, seen.state) if seen.state.computer_to_move else None

    def place(game: SharedGame, _: Color) -> SharedGame:
        unchanged = game.state.revision == seen.state.revision
        return shared.advance(game, after, visit.now()) if after and unchanged else game

    return _from_own_seat(visit, game_id, place)


@route("POST", "/shared/{game_id}/resign")
def resign(visit: Visit, game_id: Word) -> SharedView:
    """Give up the game."""

    def end(game: SharedGame, color: Color) -> SharedGame:
        ended = transitions.end(game.state, Ending("resigned", color))
        return shared.advance(game, ended, visit.now())

    return _from_own_seat(visit, game_id, end)


@route("POST", "/shared/{game_id}/offer")
def offer(visit: Visit, game_id: Word, kind: Proposal, revision: int) -> SharedView:
    """Propose a draw, taking a move back, or a rematch. If the other side has too, it is agreed."""
    begun: list[SharedGame] = []

    def propose(game: SharedGame, color: Color) -> SharedGame:
        if game.state.revision != revision or kind not in shared.proposals(game, color):
            raise OutOfDateError
        if kind != "takeback" and game.offer == Offer(kind, color.opponent):
            return _agree(visit, game, begun)
        return replace(game, offer=Offer(kind, color))

    return _from_own_seat(visit, game_id, propose, begun)


@route("POST", "/shared/{game_id}/answer")
def answer(visit: Visit, game_id: Word, kind: Proposal, accept: bool) -> SharedView:
    """Accept or decline the other side's offer. To decline one's own withdraws it."""
    begun: list[SharedGame] = []

    def settle(game: SharedGame, color: Color) -> SharedGame:
        if not game.offer or game.offer.kind != kind:
            raise OutOfDateError
        if accept and game.offer.by is color:
            raise ForbiddenError(Message("together.own_offer"))
        return _agree(visit, game, begun) if accept else replace(game, offer=None)

    return _from_own_seat(visit, game_id, settle, begun)


def _agree(visit: Visit, game: SharedGame, begun: list[SharedGame]) -> SharedGame:
    assert game.offer is not None
    if game.offer.kind != "rematch":
        return shared.agree(game, game.offer, visit.now())
    referee.check_capacity(visit)
    state, start = game.state, game.state.start
    favoured = (start.color_at("a1") or Color.BLACK).opponent  # Any corners follow their owner.
    setup = Setup(None, favoured, start.size, start.rules, state.given > 0, None, state.clock)
    rematch = referee.new_game(visit, replace(setup, handicap=handicap_of(start)))
    for color in Color:
        if person := game.person(color):
            rematch = shared.sit(rematch, color.opponent, person, state.tags.get(color, ""))
    begun.append(rematch)
    return replace(game, offer=None, rematch=rematch.id)


def _from_own_seat(
    visit: Visit,
    game_id: str,
    transition: Callable[[SharedGame, Color], SharedGame],
    begun: list[SharedGame] | None = None,
) -> SharedView:
    def act(game: SharedGame) -> SharedGame:
        if (color := game.color_of(visit.browser)) is None:
            raise ForbiddenError(Message("together.only_watching"))
        if game.open_seat:
            raise OutflankError(Message("together.nobody_yet"))
        return transition(game, color)

    return shared_view(visit, referee.change(visit, game_id, act, () if begun is None else begun))
