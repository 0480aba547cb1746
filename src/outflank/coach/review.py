"""A whole game's judgements, and what they add up to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from outflank.coach.judge import ESTIMATE, judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Habit
from outflank.engine.limit import Limit, Stop
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

KEY_MOMENTS = 3
# With a smaller estimated loss, several moves would have done about as well.
_SMALLEST_ESTIMATED_LOSS = 4
_SHARE_OF_A_LEAD = 0.25
_SAME_MOTIF_AGAIN = 0.7
_XOT_MOVES = 8


def turns(game: Game) -> list[tuple[Position, Move]]:
    """Return each move that placed a disc, after the position in which it was played."""
    played = zip(game.positions, game.moves, strict=False)
    return [(position, move) for position, move in played if move is not PASS]


def given_moves(game: Game) -> int:
    """Return how many moves of a game from a file were not its players' own: eight, in XOT."""
    is_xot = any(re.search(r"\bxot\b", text, re.I) for text in (game.event, *game.tags.values()))
    return _XOT_MOVES if is_xot and game.start == Position.start() else 0


def judge_game(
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


def key_moments(
    judgements: Mapping[int, Judgement],
    rating: int | None = None,
    seen: Mapping[int, float] | None = None,
) -> list[int]:
    """Return the keys of up to three of one side's mistakes to learn from, costliest first.

    A mistake is preferred for its cost, for a clear reason, and for the chance (`seen`) that a
    player like this one finds the better move. Only the costliest is shown without a clear reason,
    and one better move is not shown twice.
    """
    worth = {
        index: each.cost(rating) ** 0.5 * _clarity(each) * (0.7 + 0.3 * (seen or {}).get(index, 1))
        for index, each in judgements.items()
        if _matters(each)
    }
    costliest = max(worth, key=lambda index: judgements[index].cost(rating), default=None)
    worth = {n: value for n, value in worth.items() if n == costliest or judgements[n].is_clear}
    chosen: list[int] = []
    while worth and len(chosen) < KEY_MOMENTS:
        chosen.append(max(worth, key=worth.__getitem__))
        last = judgements[chosen[-1]]
        worth = {
            index: value * (_SAME_MOTIF_AGAIN if judgements[index].motif is last.motif else 1)
            for index, value in worth.items()
            if (judgements[index].best, judgements[index].motif) != (last.best, last.motif)
        }
    return sorted(chosen, key=lambda index: -judgements[index].cost(rating))


def _matters(judgement: Judgement) -> bool:
    """Return whether a loss stands out, from the search's noise and from a lead that it leaves."""
    lead = max(0, judgement.score, -judgement.score - judgement.loss)
    least = (1 if judgement.exact else _SMALLEST_ESTIMATED_LOSS) + _SHARE_OF_A_LEAD * lead
    return judgement.loss >= least and not judgement.is_decided


def _clarity(judgement: Judgement) -> float:
    strength = judgement.reason.strength if judgement.reason else 0
    return (0.15 + strength / 100) ** 3
