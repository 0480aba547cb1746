"""What the engine and the coach see in one position: the values of its moves, and the overlays.

A request thinks for one turn and stores what it found, and the page asks for turn after turn. So
thinking stops when the page stops asking, and other players' work has its chance in between.
"""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from outflank.app.arguments import Board, Count
from outflank.app.lines import transcript
from outflank.app.routes import route
from outflank.app.visit import Priority, Visit
from outflank.coach import facts
from outflank.engine.findings import Findings
from outflank.engine.limit import Stop
from outflank.engine.pondering import Goal
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.stability import stable_discs
from outflank.store.findings import StoredFindings

if TYPE_CHECKING:
    from outflank.facade import Engine

# The turns that every position on the board gets, and each turn of Go deeper.
LOOK_SECONDS = (0.03, 0.15, 0.6, 2.0)
DEEP_SECONDS = 1.5
GUEST_TURNS = 80  # Then a guest must ask again, so that a forgotten tab does not think for ever.
_WORTH_KEEPING_SECONDS = 0.2
# With this few empty squares a proof is near, in a look and in Go deeper.
_PROOF_IN_A_LOOK, _PROOF_IN_REACH = 22, 28


class MoveValue(TypedDict):
    """A move's final margin for the mover, and the line that is expected."""

    move: Move
    score: int
    exact: bool
    line: str


class ValuesView(TypedDict):
    """Each legal move's value, best first. `depth` and `certainty`, in percent, are the best's.

    `more` says whether to ask for another turn, and `settled` whether every value is proven.
    """

    moves: list[MoveValue]
    depth: int
    to_the_end: bool
    certainty: int
    more: bool
    settled: bool


class Overlays(TypedDict):
    """What can be drawn over a position."""

    stable: dict[Move, Color]
    risky: dict[Move, Literal["X", "C"]]
    regions: Sequence[Sequence[Move]]
    mobility: dict[Color, int]
    replies: dict[Move, int]


class ChancesView(TypedDict):
    """The chance in percent that a person plays each move."""

    chances: dict[Move, int]


@route("POST", "/study/values")
def values(visit: Visit, board: Board, turn: Count = 0, deep: bool = False) -> ValuesView:
    """Value every move a little more surely: on all cores and with no end, if `deep`."""
    visit.check_may_be_helped()
    position = Position.parse(board)
    goal = Goal(proof_first=position.empties <= (_PROOF_IN_REACH if deep else _PROOF_IN_A_LOOK))
    if deep:
        found = think_further(visit, position, goal, turn > 0, DEEP_SECONDS)
        has_turns = has_more_turns(visit, turn)
    else:
        seconds = LOOK_SECONDS[min(turn, len(LOOK_SECONDS) - 1)]
        found = think_further(visit, position, goal, turn > 0, seconds, Priority.ANALYSIS)
        has_turns = turn + 1 < len(LOOK_SECONDS)
    settled = goal.is_met(found)
    return {
        "moves": [
            MoveValue(move=x.line[0], score=round(x.score), exact=x.exact, line=transcript(x.line))
            for x in map(found.analysis_of, found.values)
        ],
        "depth": found.iteration.depth,
        "to_the_end": found.iteration.depth == position.empties,
        "certainty": int(100 * found.iteration.certainty),
        "more": has_turns and not settled,
        "settled": settled,
    }


def has_more_turns(visit: Visit, turn: int) -> bool:
    """Whether deep thinking may go on after this turn, without being asked for again."""
    return visit.is_owner or turn + 1 < GUEST_TURNS


def think_further(
    visit: Visit,
    position: Position,
    goal: Goal,
    carry_on: bool,
    seconds: float,
    priority: Priority = Priority.DEEP,
) -> Findings:
    """Think for a turn from what is stored of a position, and store what took time to find."""
    store = StoredFindings(visit.database, visit.player)
    known = store.get(position)
    is_first_look = priority is Priority.ANALYSIS and not carry_on
    if goal.is_met(known) or (is_first_look and len(known.values) > 1):
        return known  # What is stored shows at once, with no wait for an engine.

    def work(engine: "Engine", stop: Stop) -> tuple[Findings, float]:
        began = time.monotonic()
        found = engine.deepen(known, goal, seconds, carry_on=carry_on, stop=stop)
        return found, time.monotonic() - began

    found, took = visit.think(priority, work)
    if priority is Priority.DEEP or known.values or took > _WORTH_KEEPING_SECONDS:
        store.add(found, visit.now())
    return found


@route("GET", "/study/overlays")
def overlays(_: Visit, board: Board) -> Overlays:
    """Return a position's stable discs, risky squares, regions and mobility."""
    position = Position.parse(board)
    return {
        "stable": stable_discs(position),
        "risky": {
            square: "X" if facts.is_x_square(square, corner) else "C"
            for square, corner in facts.risky_squares(position).items()
        },
        "regions": facts.regions(position),
        "mobility": {
            color: len(facts.placements(facts.with_turn(position, color))) for color in Color
        },
        "replies": {
            move: len(facts.placements(position.play(move))) for move in facts.placements(position)
        },
    }


@route("GET", "/study/chances")
def chances(
    visit: Visit, board: Board, rating: Annotated[int, range(4000)] | None = None
) -> ChancesView:
    """Return how likely each move is from a person of a rating, or else a tournament player."""
    position = Position.parse(board)
    if not facts.placements(position):
        return {"chances": {}}
    choices = visit.think(
        Priority.HINT, lambda engine, stop: engine.human_choices(position, stop=stop)
    )
    return {"chances": {move: round(100 * p) for move, p in choices.chances(rating).items()}}
