"""The analysis board: replaying a line, and valuing every move in a position."""

from typing import Annotated, TypedDict

from outflank.app.arguments import Board, Moves
from outflank.app.lines import Frame, frames_of, replay, transcript
from outflank.app.routes import route
from outflank.app.visit import Priority, Visit
from outflank.coach.facts import placements
from outflank.engine.limit import Limit
from outflank.rules.move import Move
from outflank.rules.position import Position

# The page asks for each effort in turn. Between them, other players' work has its chance.
EFFORT_SECONDS = (0.02, 0.08, 0.25, 0.6, 1.5, 4.0)


class LineView(TypedDict):
    """The start of a line, and the board after each of its discs."""

    frames: list[Frame]


class MoveValue(TypedDict):
    """A move's final margin for the mover, and the line that is expected."""

    move: Move
    score: int
    exact: bool
    line: str


class ValuesView(TypedDict):
    """Each legal move's value, best first, and whether more effort would tell more."""

    moves: list[MoveValue]
    depth: int
    more: bool


@route("POST", "/line")
def line(_: Visit, start: Board | None = None, moves: Moves = "", facts: bool = False) -> LineView:
    """Return a line's frames, with what the overlays show if `facts` is true."""
    return {"frames": frames_of(replay(start, moves), facts)}


@route("POST", "/values")
def values(
    visit: Visit, board: Board, effort: Annotated[int, range(len(EFFORT_SECONDS))] = 0
) -> ValuesView:
    """Value every move in a position."""
    position = Position.parse(board)
    if not placements(position):
        return {"moves": [], "depth": 0, "more": False}
    limit = Limit(seconds=EFFORT_SECONDS[effort])
    found = visit.think(
        Priority.ANALYSIS, lambda engine, stop: engine.analyse_moves(position, limit, stop=stop)
    )
    moves = [
        MoveValue(move=x.line[0], score=round(x.score), exact=x.exact, line=transcript(x.line))
        for x in found
    ]
    more = effort + 1 < len(EFFORT_SECONDS) and not all(each.exact for each in found)
    return {"moves": moves, "depth": min(each.depth for each in found), "more": more}
