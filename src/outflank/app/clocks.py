"""A game's clocks at the time of a request."""

from typing import TypedDict

from outflank.app.visit import Visit
from outflank.play import clock
from outflank.play.state import GameState
from outflank.rules.color import Color


class ClockView(TypedDict):
    """The time control, such as "5+3", each side's seconds, and whose are running down."""

    control: str
    left: dict[Color, float]
    running: Color | None


def spent(visit: Visit, state: GameState) -> float:
    """Return how long the turn has lasted. A restart begins it again, and so charges nobody."""
    if state.computer_to_move:
        return 0.0  # It is charged for its thinking, not for waiting to be asked.
    return max(0.0, visit.now() - max(state.updated, visit.app.started))


def flagged(visit: Visit, state: GameState) -> GameState:
    """Return the same state, or the loss on time that it has come to."""
    return clock.after_waiting(state, spent(visit, state)) if state.clock else state


def clock_view(visit: Visit, state: GameState) -> ClockView | None:
    """Return a game's clocks, if it has them."""
    if state.clock is None:
        return None
    waited = spent(visit, state)
    return {
        "control": clock.notation(state.clock),
        "left": {color: round(clock.seconds_left(state, color, waited), 2) for color in Color},
        "running": clock.running(state),
    }
