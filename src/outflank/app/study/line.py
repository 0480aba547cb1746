"""Replaying a line."""

from typing import TypedDict

from outflank.app.arguments import Board, Moves
from outflank.app.lines import Frame, frames_of, replay
from outflank.app.routes import route
from outflank.app.visit import Visit


class LineView(TypedDict):
    """The start of a line, and the board after each of its discs."""

    frames: list[Frame]


@route("POST", "/line")
def line(_: Visit, start: Board | None = None, moves: Moves = "") -> LineView:
    """Return a line's frames."""
    return {"frames": frames_of(replay(start, moves))}
