"""The analysis board: replaying a line, and valuing every move in a position."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from outflank.coach.facts import placements
from outflank.engine.limit import Limit
from outflank.hosts.server.context import Visitor
from outflank.hosts.server.lines import Board, GameSoFar, frames_json, transcript
from outflank.hosts.server.positions import Json
from outflank.hosts.server.thinking import Priority
from outflank.rules.position import Position

router = APIRouter()

# The page asks for each effort in turn. Between them, other players' work has its chance.
EFFORT_SECONDS = (0.02, 0.08, 0.25, 0.6, 1.5, 4.0)


class LineWanted(GameSoFar):
    """A line, and whether each frame should carry what the overlays show."""

    facts: bool = False


class ValuesWanted(BaseModel):
    """A position, and how hard to look at it."""

    board: Board
    effort: int = Field(0, ge=0, lt=len(EFFORT_SECONDS))


@router.post("/line")
def line(_: Visitor, wanted: LineWanted) -> Json:
    """Return the frames of a line."""
    return {"frames": frames_json(wanted.game(), wanted.facts)}


@router.post("/values")
async def values(visit: Visitor, wanted: ValuesWanted) -> Json:
    """Return each legal move's final margin for the mover, best first, and if more effort helps."""
    position = Position.parse(wanted.board)
    if not placements(position):
        return {"moves": [], "depth": 0, "more": False}
    limit = Limit(seconds=EFFORT_SECONDS[wanted.effort])
    found = await visit.think(
        Priority.REVIEW, lambda engine, stop: engine.analyse_moves(position, limit, stop=stop)
    )
    moves = [
        {"move": x.move, "score": round(x.score), "exact": x.exact, "line": transcript(x.line)}
        for x in found
    ]
    more = wanted.effort + 1 < len(EFFORT_SECONDS) and not all(each.exact for each in found)
    return {"moves": moves, "depth": min(each.depth for each in found), "more": more}
