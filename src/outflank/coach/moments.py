"""The few mistakes of a game that are worth learning from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from outflank.coach.facts import diagonal
from outflank.coach.judgement import BLUNDER, Judgement
from outflank.coach.motifs import Motif
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move

KEY_MOMENTS = 3  # for each side
# With a smaller loss, in discs on 8x8, several moves would have done about as well.
_SMALLEST_LOSS = 4
# An estimate must be this large to be blamed for the result, unless its reason is clear.
_SURE_LOSS = 12
# A lead decides the game if it is this many discs, and one more for every four empty squares.
_DECIDED = 11
# An estimate this near to level does not say who is ahead.
LEVEL = 4


@dataclass(frozen=True)
class Moment:
    """A mistake that mattered.

    Attributes:
        index: Its place among the game's moves.
        repeats: The places of the same mistake, made again. They make it a habit.
        lost_the_game: Whether its side was never level again.
    """

    index: int
    side: Color
    repeats: list[int] = field(default_factory=list)
    lost_the_game: bool = False


def key_moments(
    judgements: Sequence[Judgement], given: int = 0, rating: int | None = None
) -> list[Moment]:
    """Return the move that lost the game, and then both sides' key moments, costliest first.

    Any other must have a clear reason, and come while the game was still in doubt. A side that
    did not win, and would have none, gets its first blunder that has one.
    """
    lost = losing_move(judgements, given)

    def worth(index: int) -> tuple[bool, float]:
        each = judgements[index]
        return index == lost, each.cost(rating) ** 0.5 * each.strength**4

    alike: dict[object, list[int]] = {}
    own = range(given, len(judgements))
    teaching = [n for n in own if n == lost or _teaches(judgements[n])]
    behind = side_behind(judgements[-1]) if judgements else None
    for side in {behind} if behind else Color:
        if all(judgements[n].position.turn is not side for n in teaching):
            blunders = [n for n in own if _is_explained_blunder(judgements[n], side)]
            teaching += blunders[:1]
    for index in sorted(teaching, key=worth, reverse=True):
        reason = judgements[index].reason
        kind = reason and (reason.mover, reason.motif, reason.is_chance)
        alike.setdefault(kind, []).append(index)
    every = [
        Moment(first, judgements[first].position.turn, sorted(rest), first == lost)
        for first, *rest in alike.values()
    ]
    chosen = (each for side in Color for each in [x for x in every if x.side is side][:KEY_MOMENTS])
    return sorted(chosen, key=lambda x: (not x.lost_the_game, -judgements[x.index].cost(rating)))


def losing_move(judgements: Sequence[Judgement], given: int = 0) -> int | None:
    """Return the index of the move after which the loser was never level again.

    There is none if the game slid away in steps too small to blame.
    """
    if not (loser := side_behind(judgements[-1]) if judgements else None):
        return None
    own = [n for n in range(given, len(judgements)) if judgements[n].position.turn is loser]
    level = [n for n in own if judgements[n].score + judgements[n].loss >= 0]
    if not level:
        return None
    each = judgements[level[-1]]
    is_sure = each.exact or each.loss >= _SURE_LOSS or _teaches(each)
    return level[-1] if is_sure and side_behind(each) is loser else None


def side_behind(judgement: Judgement) -> Color | None:
    """Return the side that is losing after a move, unless the game is about level."""
    if abs(judgement.score) < (1 if judgement.exact else LEVEL):
        return None
    return Color.WHITE if judgement.black_score > 0 else Color.BLACK


def question(judgements: Sequence[Judgement], index: int, reader: Color | None) -> Message:
    """Return what to ask on the board before a mistake. A chance comes with where to look."""
    each = judgements[index]
    reason, side, size = each.reason, each.position.turn, each.position.size
    said = {"move": each.move, "opponent": Message(f"common.{side.opponent}")}
    if reader is not side:
        return Message("coach.ask.theirs", side=Message(f"common.{side}"), move=each.move)
    if reason and reason.is_chance:
        corner = reason.remedy.said.get("corner", reason.better)
        last = judgements[index - 1] if index else None
        after_x_square = (
            last
            and last.position.turn is not side
            and reason.remedy.form in ("remedy.cut", "remedy.corner")
            and isinstance(corner, Move)
            and last.move == diagonal(corner, size)[0]
        )
        if after_x_square:
            return Message("coach.ask.x_square", **said)
        if reason.motif in (Motif.CORNERS, Motif.DIAGONAL, Motif.WEDGE, Motif.ATTACKED_EDGE):
            return Message("coach.ask.chance", **said)
    return Message("coach.ask.better", **said)


def remarks(moment: Moment, judgement: Judgement) -> list[Message]:
    """Return what else is said of a moment: what it did to the result, and if it is a habit."""
    lost = Message("coach.lost_the_game", move=judgement.move)
    result = lost if moment.lost_the_game else judgement.turning_point
    numbers = [index + 1 for index in moment.repeats]
    habit = Message("coach.habit", numbers=numbers, count=len(numbers)) if numbers else None
    return [each for each in (result, habit) if each]


def _is_explained_blunder(judgement: Judgement, side: Color) -> bool:
    position = judgement.position
    is_blunder = judgement.loss >= BLUNDER * position.size**2 / 64
    return position.turn is side and is_blunder and judgement.is_clear


def _teaches(judgement: Judgement) -> bool:
    """Return whether a mistake is costly and clear, in a game that was not yet decided."""
    position, squares = judgement.position, judgement.position.size**2
    decided = _DECIDED + position.empties / 4
    in_doubt = judgement.score < decided and judgement.score + judgement.loss > -decided
    return in_doubt and judgement.loss >= _SMALLEST_LOSS * squares / 64 and judgement.is_clear
