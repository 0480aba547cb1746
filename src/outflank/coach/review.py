"""A whole game's judgements, and what they add up to."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from outflank.coach.judge import ESTIMATE, judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Habit
from outflank.engine.limit import Limit, Stop
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.engine.engine import Engine

KEY_MOMENTS = 3


def turns(game: Game) -> list[tuple[Position, Move]]:
    """Return each move that placed a disc, after the position in which it was played."""
    played = zip(game.positions, game.moves, strict=False)
    return [(position, move) for position, move in played if move is not PASS]


def review(
    engine: "Engine", game: Game, limit: Limit = ESTIMATE, stop: Stop | None = None
) -> list[Judgement]:
    """Judge every move of a game but the passes."""
    return [judge(engine, position, move, limit, stop) for position, move in turns(game)]


def restore(game: Game, stored: Sequence[str]) -> list[Judgement]:
    """Return a game's stored judgements, as far as they fit its moves."""
    judgements = []
    for (position, move), text in zip(turns(game), stored, strict=False):
        try:
            judgement = Judgement.from_text(position, text)
        except ValueError:
            break
        if judgement.move != move:
            break
        judgements.append(judgement)
    return judgements


def discs_lost(judgements: Sequence[Judgement], side: Color) -> int:
    """Return the sum of one side's losses."""
    return sum(each.loss for each in judgements if each.position.turn is side)


def losses_by_habit(judgements: Sequence[Judgement], side: Color) -> Counter[Habit]:
    """Return the discs that one side lost for want of each habit."""
    losses: Counter[Habit] = Counter()
    for each in judgements:
        if each.position.turn is side and each.reason and each.reason.habit:
            losses[each.reason.habit] += each.loss
    return losses


def key_moments(judgements: Sequence[Judgement], side: Color | None = None) -> list[int]:
    """Return the indexes of the moves that mattered most, of one side or both, worst first."""
    faults = [
        index
        for index, each in enumerate(judgements)
        if each.is_noticeable and side in (None, each.position.turn)
    ]
    return sorted(faults, key=lambda index: -judgements[index].chances_lost())[:KEY_MOMENTS]


def as_json(judgement: Judgement) -> dict[str, Any]:
    """Return a move as `outflank review --json` prints it."""
    return {
        "move": str(judgement.move),
        "best": str(judgement.best),
        "loss": judgement.loss,
        "exact": judgement.exact,
        "black_score": judgement.black_score,
        "reason": judgement.explanation and str(judgement.explanation),
        "motif": judgement.motif,
    }
