"""A game's clocks at the time of a request.

A turn is timed from when it is put before the player, by a move or by opening the game, for as
long as the program runs. So a restart of the server, or leaving the terminal, charges nobody. On
the site every reload is a restart, so the page keeps the count and hands it back.
"""

from typing import TypedDict

from outflank.app.timekeeper import Turn
from outflank.app.visit import Visit
from outflank.play import clock
from outflank.play.state import GameState
from outflank.rules.color import Color


class ClockView(TypedDict):
    """The time control, such as "5+3", each side's seconds, and whose are running down.

    `started` is false while the side to move still has its free first move.
    """

    control: str
    left: dict[Color, float]
    running: Color | None
    started: bool


def begin_turn(visit: Visit, state: GameState) -> None:
    """Start timing the present turn, unless it is being timed."""
    if not state.result:
        visit.app.timekeeper.begin(_turn(visit, state), visit.app.monotonic())


def timed_turns(visit: Visit) -> dict[str, float]:
    """Return how long each running clock's turn has lasted, by its game's id and revision."""
    return {
        f"{state.id} {state.revision}": spent(visit, state)
        for state in visit.games.on_the_clock()
        if clock.running(state) and visit.app.timekeeper.began(_turn(visit, state)) is not None
    }


def resume_turns(visit: Visit, turns: dict[str, float]) -> None:
    """Go on timing the turns that `timed_turns` gave in another run of the program."""
    for turn, seconds in turns.items():
        game_id, revision = turn.split()
        began = visit.app.monotonic() - seconds
        visit.app.timekeeper.begin((visit.player, game_id, int(revision)), began)


def spent(visit: Visit, state: GameState, until: float | None = None) -> float:
    """Return how long the turn has lasted by a moment on the monotonic clock, or by now."""
    app = visit.app
    if (began := app.timekeeper.began(_turn(visit, state))) is None:
        return 0.0
    return max(0.0, (app.monotonic() if until is None else until) - began)


def is_overdue(visit: Visit, state: GameState) -> bool:
    """Return whether a running clock has run out, with no move on its way in."""
    is_running = clock.running(state) and not visit.app.timekeeper.has_move_waiting(state.id)
    return bool(is_running) and clock.has_run_out(state, spent(visit, state))


def clock_view(visit: Visit, state: GameState) -> ClockView | None:
    """Return a game's clocks, if it has them."""
    if state.clock is None:
        return None
    running = clock.running(state)
    waited = spent(visit, state) if running else 0.0
    return {
        "control": clock.notation(state.clock),
        "left": {color: round(clock.seconds_left(state, color, waited), 2) for color in Color},
        "running": running,
        "started": bool(state.result) or clock.has_started(state),
    }


def _turn(visit: Visit, state: GameState) -> Turn:
    return visit.shelf_of(state).holder, state.id, state.revision
