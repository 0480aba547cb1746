"""What beginning, moving, undoing and resigning do to a game. Each returns a new state."""

from dataclasses import dataclass, replace
from random import Random

from outflank.engine.openings import balanced_opening, openings
from outflank.messages import Message
from outflank.opponents.levels import check_level
from outflank.play.handicap import with_corners
from outflank.play.state import Ending, GameState, TimeControl, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position


@dataclass(frozen=True)
class Setup:
    """The choices that begin a game. With no level, two people share the screen.

    `handicap` is the corners that `color` begins with. `line` is a game to play on from, and
    then decides the size and the rules.
    """

    level: str | None = "easy"
    color: Color = Color.BLACK
    size: int = 8
    rules: str = "othello"
    balanced: bool = False
    seed: int | None = None
    clock: TimeControl | None = None
    handicap: int = 0
    line: Game | None = None


def begin(setup: Setup, player: str, seed: int) -> GameState:
    """Return a new game. `seed` is used unless the setup has its own."""
    if sum(map(bool, (setup.balanced, setup.handicap, setup.line is not None))) > 1:
        raise OutflankError(Message("game.one_start"))
    line = setup.line
    if line is None:
        start = Position.start(setup.size, setup.rules)
        line = Game(with_corners(start, setup.color, setup.handicap))
    start, given = line.start, line.transcript
    if setup.level is not None:
        check_level(setup.level, start)
    if line.position.is_over:
        raise OutflankError(Message("game.nothing_to_play"))
    is_usual = not given and start == Position.start(start.size, start.rules)
    seed = seed if setup.seed is None else setup.seed
    if setup.balanced:
        if start != Position.start():
            raise OutflankError(Message("game.balanced_needs_8x8"))
        given = balanced_opening(Random(seed))
    return GameState(
        start,
        kind="played" if is_usual else "casual",
        seats=seats_of(player, setup.color if setup.level else None, setup.level),
        seed=seed,
        moves=given,
        given=len(given) // 2,
        played=len(given) // 2,
        clock=setup.clock,
    )


def is_balanced(state: GameState) -> bool:
    """Return whether a game began with a balanced opening, and not from a position of choice."""
    given = state.moves[: 2 * state.given]
    return bool(given) and (state.kind == "played" or given in openings())


def setup_of(state: GameState) -> Setup:
    """Return the choices that begin another game like this one."""
    start, color = state.start, state.color or Color.BLACK
    setup = Setup(state.level, color, start.size, start.rules, clock=state.clock)
    if is_balanced(state) and state.kind != "casual":
        return replace(setup, balanced=True)
    return replace(setup, line=state.at(state.given).game)


def place(state: GameState, move: str, seconds: float) -> GameState:
    """Make a move for the side to move, which took so long. It replaces any undone moves."""
    check_unfinished(state)
    move = Move(move)
    state.position.play(move)  # Raises, with the reason, if the move is not legal.
    earlier = (*state.times, *[0.0] * state.played)[: state.played]
    return replace(
        state,
        moves=state.transcript + move,
        times=(*earlier, round(max(seconds, 0.0), 1)),
        played=state.played + 1,
        ending=None,
    )


def can_undo(state: GameState) -> bool:
    """Return whether there is a resignation, or a move of the player's, to take back."""
    return undo(state) is not state


def undo(state: GameState) -> GameState:
    """Take back the player's resignation, or go back to before their last move."""
    # A file's ending belongs to its last move, and comes back with Redo.
    if state.declared and state.declared.cause == "resigned" and "result" not in state.tags:
        return replace(state, ending=None)
    movers = state.movers
    own = [n for n in range(state.given, state.played) if not state.seat(movers[n]).opponent]
    return replace(state, played=own[-1], helped=True) if own else state


def redo(state: GameState) -> GameState:
    """Restore the move last undone, with the computer's replies to it."""
    if not state.can_redo:
        return state
    ahead = replace(state, played=state.played + 1)
    return redo(ahead) if ahead.computer_to_move else ahead


def end(state: GameState, ending: Ending) -> GameState:
    """End the game where it stands."""
    check_unfinished(state)
    return replace(state, moves=state.transcript, times=state.times[: state.played], ending=ending)


def resign(state: GameState) -> GameState:
    """Give up the game. Between two people at one screen, the side to move resigns."""
    return end(state, Ending("resigned", state.color or state.position.turn))


def check_unfinished(state: GameState) -> None:
    """Raise if the game is over."""
    if state.result:
        raise OutflankError(Message("game.over"))


def check_persons_turn(state: GameState) -> None:
    """Raise unless a person is to move."""
    check_unfinished(state)
    if state.computer_to_move:
        raise OutflankError(Message("game.computers_turn"))
