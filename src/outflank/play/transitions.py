"""What beginning, moving, undoing and resigning do to a game. Each returns a new state."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from outflank.engine.openings import balanced_opening, openings
from outflank.messages import Message
from outflank.opponents.levels import NAMES, check_level, is_bot
from outflank.play.clock import has_run_out, notation, parse_time_control
from outflank.play.handicap import handicap_of, with_corners
from outflank.play.state import ELSEWHERE, HERE, Ending, GameState, Offer, Proposal, seats_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game, game_from
from outflank.rules.move import Move
from outflank.rules.position import Position

Venue = Literal["here", "live", "link"]


@dataclass(frozen=True)
class Setup:
    """The choices that begin a game. With no level, the other side is a person.

    Attributes:
        clock: Minutes and an increment in seconds, such as "5+3".
        handicap: The corners that `color` begins with.
        start: A board to play on from, which then decides the size and the rules.
        moves: Moves to play on from, after `start` or the usual start.
    """

    level: str | None = "easy"
    color: Color = Color.BLACK
    size: int = 8
    rules: str = "othello"
    balanced: bool = False
    seed: int | None = None
    clock: str | None = None
    handicap: int = 0
    start: str | None = None
    moves: str = ""
    origin: Venue = "here"


def begin(setup: Setup, seed: int) -> GameState:
    """Return a new game. `seed` is used unless the setup has its own."""
    if setup.origin == "link":  # A link carries only the board's size, the rules and the moves.
        setup = Setup(None, setup.color, setup.size, setup.rules, origin="link")
    seed = seed if setup.seed is None else setup.seed
    line = _opening(setup, seed)
    if setup.level is not None and not is_bot(setup.level):
        check_level(setup.level, line.start)
    if line.position.is_over:
        raise OutflankError(Message("game.nothing_to_play"))
    against_computer = setup.level in NAMES and setup.origin == "here"
    shares_screen = setup.level is None and setup.origin == "here"
    given = len(line.transcript) // 2
    return GameState(
        line.start,
        origin=setup.origin,
        rated=against_computer and _is_usual(line.start) and not setup.moves,
        seats=seats_of(None if shares_screen else setup.color, setup.level),
        seed=seed,
        moves=line.transcript,
        given=given,
        played=given,
        clock=parse_time_control(setup.clock) if setup.clock else None,
    )


def setup_of(state: GameState) -> Setup:
    """Return the choices that begin another game like this one."""
    start, given = state.start, state.moves[: 2 * state.given]
    setup = Setup(
        state.level,
        state.color or Color.BLACK,
        start.size,
        start.rules,
        clock=state.clock and notation(state.clock),
        origin=state.origin if state.origin in ("live", "link") and not state.level else "here",
    )
    is_balanced = state.rated or (state.level not in NAMES and given in openings())
    if given and _is_usual(start) and is_balanced:
        return replace(setup, balanced=True)
    favoured = start.color_at("a1")
    if not given and favoured and state.color in (None, favoured) and handicap_of(start):
        return replace(setup, color=favoured, handicap=handicap_of(start))
    return replace(setup, start=None if _is_usual(start) else str(start), moves=given)


def place(state: GameState, move: str, seconds: float) -> GameState:
    """Make a move that took so long, or lose on time. It replaces any undone moves."""
    check_unfinished(state)
    if has_run_out(state, seconds):
        return time_out(state)
    move = Move(move)
    after = state.position.play(move)  # Raises, with the reason, if the move is not legal.
    offer_stands = state.offer == Offer("draw", state.position.turn) and not after.is_over
    times = (*(*state.times, *[0.0] * state.played)[: state.played], round(seconds, 1))
    return replace(
        state,
        moves=state.transcript + move,
        times=() if state.origin == "link" else times,  # A link carries none.
        played=state.played + 1,
        ending=None,
        offer=state.offer if offer_stands else None,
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
    return replace(cut_back(state, state.played), ending=ending)


def resign(state: GameState) -> GameState:
    """Give up the game. Between two people at one screen, the side to move resigns."""
    return end(state, Ending("resigned", state.color or state.position.turn))


def time_out(state: GameState) -> GameState:
    """End the game as a loss on time for the side to move."""
    return end(state, Ending("timeout", state.position.turn))


def cut_back(state: GameState, count: int) -> GameState:
    """Keep only the first moves, with nothing to redo."""
    moves, times = state.moves[: 2 * count], state.times[:count]
    return replace(state, moves=moves, times=times, played=count, ending=None, offer=None)


def proposals(state: GameState) -> list[Proposal]:
    """Return what the player may propose now in a live game. The computer accepts nothing."""
    if len(state.people) < len(Color) or state.color is None:
        return []
    if state.result:
        return [] if state.rematch or state.room else ["rematch"]
    return ["draw", "takeback"] if state.color in state.movers[state.given :] else ["draw"]


def take_back(state: GameState, color: Color) -> GameState:
    """Take back a side's last move for good, with any reply to it."""
    return cut_back(state, max(n for n, mover in enumerate(state.movers) if mover is color))


def branch(before: GameState, after: GameState) -> GameState:
    """Return a change as it is to be kept: if the game was closed, as a copy with no id yet.

    Stepping through a closed game is a replay. Playing new moves for both sides makes a game.
    """
    if after is before or not (before.is_closed or before.origin == "replay"):
        return after
    if before.is_closed:
        black, white = (HERE if seat == ELSEWHERE else seat for seat in after.seats)
        after = replace(
            after, id="", origin="replay", rated=False, seats=(black, white), clock=None
        )
    if after.level or (after.moves, after.ending) == (before.moves, before.ending):
        return after
    tags = {name: text for name, text in after.tags.items() if name != "result"}
    return replace(after, origin="here", tags=tags)


def can_move(state: GameState) -> bool:
    """Return whether the player may move now. In a closed game they may for either person."""
    if state.result or state.open_seat or state.computer_to_move:
        return False
    return state.is_closed or state.seat(state.position.turn).holder == "here"


def check_unfinished(state: GameState) -> None:
    """Raise if the game is over."""
    if state.result:
        raise OutflankError(Message("game.over"))


def check_can_move(state: GameState) -> None:
    """Raise, with the reason, unless the player may move now."""
    check_unfinished(state)
    if not can_move(state):
        why = "game.computers_turn" if state.computer_to_move else "together.not_your_turn"
        raise OutflankError(Message(why))


def check_not_shared(state: GameState) -> None:
    """Raise for a game with a friend on another device."""
    if state.is_shared:
        raise OutflankError(Message("game.with_a_friend"))


def _opening(setup: Setup, seed: int) -> Game:
    """Return the game as it stands before the players' first move."""
    if sum(map(bool, (setup.balanced, setup.handicap, setup.start or setup.moves))) > 1:
        raise OutflankError(Message("game.one_start"))
    start = Position.parse(setup.start) if setup.start else Position.start(setup.size, setup.rules)
    if setup.balanced and start != Position.start():
        raise OutflankError(Message("game.balanced_needs_8x8"))
    moves = balanced_opening(Random(seed)) if setup.balanced else setup.moves
    return game_from(with_corners(start, setup.color, setup.handicap), moves)


def _is_usual(start: Position) -> bool:
    return start == Position.start(start.size, start.rules)
