"""Clocks. They are worked out from a game's move times, so there is nothing more to store.

Each side's first move is free, so that nobody loses before they have come to the board.
"""

import re

from outflank.messages import Message
from outflank.play.state import Ending, GameState, TimeControl
from outflank.play.transitions import end
from outflank.rules.color import Color
from outflank.rules.errors import ParseError, quote

MOST_MINUTES = 180
MOST_INCREMENT = 180

_NOTATION = re.compile(r"\s*(\d{1,3}(?:\.\d{1,3})?)\s*(?:\+\s*(\d{1,3})\s*)?")


def parse_time_control(text: str) -> TimeControl:
    """Read minutes for each side and, after a plus sign, the seconds that each move earns."""
    if found := _NOTATION.fullmatch(text):
        control = TimeControl(round(60 * float(found[1])), int(found[2] or 0))
        if 0 < control.seconds <= 60 * MOST_MINUTES and control.increment <= MOST_INCREMENT:
            return control
    raise ParseError(Message("clock.bad", text=quote(text), most=MOST_MINUTES))


def notation(control: TimeControl) -> str:
    """Return what `parse_time_control` reads, such as "5+3"."""
    return f"{round(control.seconds / 60, 3):g}+{control.increment}"


def running(state: GameState) -> Color | None:
    """Return whose clock is running."""
    if state.clock is None or state.result:
        return None
    turn = state.position.turn
    return turn if turn in state.movers[state.given :] else None


def seconds_left(state: GameState, color: Color, spent: float = 0.0) -> float:
    """Return a side's time, when the present turn has lasted `spent` seconds."""
    assert state.clock is not None
    if state.declared == Ending("timeout", color):
        return 0.0
    timed = list(zip(state.movers, state.times, strict=False))[state.given :]
    charged = [seconds for mover, seconds in timed if mover is color][1:]
    left = state.clock.seconds + state.clock.increment * len(charged) - sum(charged)
    return max(0.0, left - spent if running(state) is color else left)


def after_waiting(state: GameState, spent: float) -> GameState:
    """Return the game when its turn has lasted so long: the same, or lost on time."""
    color = running(state)
    if color and not seconds_left(state, color, spent):
        return end(state, Ending("timeout", color))
    return state
