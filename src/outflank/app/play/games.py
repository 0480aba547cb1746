"""Playing a game. A change names the revision that its sender saw, so it is made at most once."""

from dataclasses import replace

from outflank.app import clocks, session
from outflank.app.arguments import Board, Count, Moves, Rules, Size, Word
from outflank.app.game_view import GameView, game_view
from outflank.app.lines import check_move, replay
from outflank.app.play import computer
from outflank.app.routes import route
from outflank.app.visit import Visit
from outflank.messages import Message
from outflank.play import transitions
from outflank.play.clock import parse_time_control
from outflank.play.state import GameState
from outflank.play.transitions import Setup
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position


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
) -> GameView:
    """Begin a game, or play on from the position that `moves` reach from `start`.

    `clock` is minutes and an increment in seconds, such as "5+3". `handicap` is the corners that
    `color` begins with.
    """
    control = parse_time_control(clock) if clock else None
    line = replay(start or str(Position.start(size, rules)), moves) if start or moves else None
    setup = Setup(level, color, size, rules, balanced, seed, control, handicap, line)
    return game_view(visit, session.begin(visit, setup))


@route("POST", "/games/{game_id}/rematch")
def rematch(visit: Visit, game_id: Word, level: Word | None = None) -> GameView:
    """Begin another game like this one, against the same opponent unless `level` names another."""
    setup = transitions.setup_of(session.load(visit, game_id))
    return game_view(visit, session.begin(visit, replace(setup, level=level or setup.level)))


@route("GET", "/games/{game_id}/view")
def view(visit: Visit, game_id: Word) -> GameView:
    """Return a game as it stands, which is how a loss on time is seen."""
    return game_view(visit, session.load(visit, game_id))


@route("POST", "/games/{game_id}/open")
def reopen(visit: Visit, game_id: Word) -> GameView:
    """Put a past game on the board."""
    state = session.load(visit, game_id)
    visit.games.open(state, visit.place)
    return game_view(visit, state)


@route("POST", "/games/{game_id}/move")
def move(visit: Visit, game_id: Word, revision: int, move: Word) -> GameView:
    """Make a person's move."""
    state = session.load(visit, game_id, revision)
    transitions.check_persons_turn(state)
    move = check_move(state.position, move)
    return _save(visit, state, transitions.place(state, move, clocks.spent(visit, state)))


@route("POST", "/games/{game_id}/reply")
def reply(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Make the computer's move. One that comes after an undo is dropped, as out of date."""
    state = session.load(visit, game_id, revision)
    if not state.computer_to_move:
        raise OutflankError(Message("game.not_computers_turn"))
    return _save(visit, state, computer.reply(visit, state))


@route("POST", "/games/{game_id}/undo")
def undo(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Take back the player's last move, with any reply that is stored but not yet seen."""
    state = session.load(visit, game_id)
    if revision == state.revision:
        return _save(visit, state, transitions.undo(state))
    if not _only_replies_since(state, revision):
        raise session.OutOfDateError
    # An unseen reply may have ended the game, but that result does not stand.
    return game_view(visit, session.overwrite(visit, transitions.undo(state)))


@route("POST", "/games/{game_id}/redo")
def redo(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Restore the move last undone."""
    state = session.load(visit, game_id, revision)
    return _save(visit, state, transitions.redo(state))


@route("POST", "/games/{game_id}/resign")
def resign(visit: Visit, game_id: Word, revision: int) -> GameView:
    """Give up the game."""
    state = session.load(visit, game_id, revision)
    return _save(visit, state, transitions.resign(state))


def _save(visit: Visit, before: GameState, after: GameState) -> GameView:
    return game_view(visit, session.save(visit, before, after))


def _only_replies_since(state: GameState, revision: int) -> bool:
    changes = state.revision - revision
    if state.ending or state.can_redo or not 0 < changes < state.played - state.given:
        return False
    return all(state.seat(color).opponent for color in state.movers[-changes:])
