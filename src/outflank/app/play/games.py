"""Playing any game. A change names the revision that its sender saw, so it is made at most once."""

from dataclasses import replace

from outflank.app import clocks, referee, session
from outflank.app.arguments import Board, Count, Moves, Rules, Size, Word
from outflank.app.errors import OutOfDateError
from outflank.app.game_view import GameView, game_view
from outflank.app.lines import check_move
from outflank.app.people import GivenName, tidy_name
from outflank.app.routes import route
from outflank.app.session import Transition
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.state import GameState
from outflank.play.transitions import Setup, Venue
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError


@route("GET", "/games/current")
def current(visit: Visit) -> GameView:
    """Return the open game."""
    return game_view(visit, session.current(visit))


@route("POST", "/games")
def begin(
    visit: Visit,
    level: Word | None = "easy",
    color: Color = Color.BLACK,
    size: Size = 8,
    rules: Rules = "othello",
    balanced: bool = False,
    seed: Count | None = None,
    clock: Word | None = None,
    handicap: int = 0,
    start: Board | None = None,
    moves: Moves = "",
    origin: Venue = "here",
    name: GivenName = "",
) -> GameView:
    """Begin a game with the choices of a `Setup`. With no server, a live game is played by link."""
    setup = Setup(level, color, size, rules, balanced, seed, clock, handicap, start, moves, origin)
    return game_view(visit, session.begin(visit, setup, tidy_name(name)))


@route("POST", "/games/{game_id}/rematch")
def rematch(visit: Visit, game_id: Word, level: Word | None = None) -> GameView:
    """Begin another game like this one, against the same opponent unless `level` names another."""
    state = session.load(visit, game_id)
    setup = replace(transitions.setup_of(state), level=level or state.level)
    return game_view(visit, session.begin(visit, setup, state.tags.get(state.color or "", "")))


@route("GET", "/games/{game_id}", watched=True)
def view(visit: Visit, game_id: Word) -> GameView:
    """Return one of the player's games as it stands, or a live one to anybody who has its link."""
    return game_view(visit, session.load(visit, game_id))


@route("POST", "/games/{game_id}/open")
def reopen(visit: Visit, game_id: Word) -> GameView:
    """Put a past game on the board."""
    state = session.load(visit, game_id)
    if not state.is_refereed:
        session.store(visit, *visit.games.opening(state, visit.place))
    return game_view(visit, state)


@route("POST", "/games/{game_id}/move")
def move(visit: Visit, game_id: Word, revision: int, move: Word) -> GameView:
    """Make the player's move. Their clock is charged up to the moment that it arrived."""

    def place(state: GameState) -> GameState:
        transitions.check_can_move(state)
        seconds = clocks.spent(visit, state, until=visit.arrived)
        return transitions.place(state, check_move(state.position, move), seconds)

    with visit.app.timekeeper.move_waiting(game_id):
        return _act(visit, game_id, revision, place)


@route("POST", "/games/{game_id}/reply")
def reply(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Make the computer's move. In a live game the referee does so unasked."""
    state = session.load(visit, game_id, revision)
    if not state.computer_to_move or state.is_refereed:
        raise OutflankError(Message("game.not_computers_turn"))
    return game_view(visit, session.reply(visit, state))


@route("POST", "/games/{game_id}/undo")
def undo(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Take back the player's last move, with any reply that is stored but not yet seen."""

    def take_back(state: GameState) -> GameState:
        transitions.check_not_shared(state)
        if revision == state.revision:
            return transitions.branch(state, transitions.undo(state))
        if not _only_replies_since(state, revision):
            raise OutOfDateError
        # No copy is made: even if an unseen reply has ended the game, that result does not stand.
        return transitions.undo(state)

    return game_view(visit, session.change(visit, game_id, take_back))


@route("POST", "/games/{game_id}/redo")
def redo(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Restore the move last undone."""
    return _act(visit, game_id, revision, transitions.redo)


@route("POST", "/games/{game_id}/resign")
def resign(visit: Visit, game_id: Word, revision: int | None = None) -> GameView:
    """Give up the game. With no revision, do so whatever has been played meanwhile."""
    return _act(visit, game_id, revision, transitions.resign)


def _act(visit: Visit, game_id: str, revision: int | None, transition: Transition) -> GameView:
    def act(state: GameState) -> GameState:
        referee.check_seated(state)
        return transitions.branch(state, transition(state))

    return game_view(visit, session.change(visit, game_id, act, revision))


def _only_replies_since(state: GameState, revision: int) -> bool:
    changes = state.revision - revision
    if state.ending or state.can_redo or not 0 < changes < state.played - state.given:
        return False
    return all(state.seat(color).opponent for color in state.movers[-changes:])
