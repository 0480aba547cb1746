"""Clocks. They are worked out from a game's move times, so there is nothing more to store."""

import re

from outflank.messages import Message
from outflank.play.state import Ending, GameState, TimeControl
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


def has_started(state: GameState) -> bool:
    """Return whether the turn is timed. Each side's first move is free, so nobody loses unaware."""
    if state.clock is None or state.result:
        return False
    return state.position.turn in state.movers[state.given :]


def running(state: GameState) -> Color | None:
    """Return whose clock runs down as time passes.

    Only a person's does. The computer is charged for its thinking when it moves, and not for
    waiting to be asked.
    """
    waits_for_person = has_started(state) and not state.computer_to_move and not state.is_closed
    return state.position.turn if waits_for_person else None


def seconds_left(state: GameState, color: Color, spent: float = 0.0) -> float:
    """Return a side's time, when the present turn has lasted `spent` seconds."""
    assert state.clock is not None
    if state.declared == Ending("timeout", color):
        return 0.0
    timed = list(zip(state.movers, state.times, strict=False))[state.given :]
    charged = [seconds for mover, seconds in timed if mover is color][1:]
    left = state.clock.seconds + state.clock.increment * len(charged) - sum(charged)
    is_timed = has_started(state) and state.position.turn is color
    return max(0.0, left - spent if is_timed else left)


def has_run_out(state: GameState, spent: float) -> bool:
    """Return whether the side to move has no time left, when its turn has lasted so long."""
    return has_started(state) and not seconds_left(state, state.position.turn, spent)
