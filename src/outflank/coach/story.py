"""How a game went for one side, in two sentences, and one thing to check next time."""

from collections.abc import Sequence

from outflank.coach.judgement import Judgement
from outflank.coach.moments import Moment, side_behind
from outflank.messages import Message
from outflank.rules.color import Color

_CLEAR_LEAD = 8  # discs
_NAMED = 2  # mistakes


def story(judgements: Sequence[Judgement], moments: Sequence[Moment], side: Color) -> Message:
    """Return a side's story, from a game's judgements and both sides' key moments."""
    if not judgements:
        return Message("story.no_moves")
    own, behind = [each for each in moments if each.side is side], side_behind(judgements[-1])
    turn, course = _course(judgements, moments, side)
    if not own:
        has_won = judgements[-1].position.play(judgements[-1].move).winner is side
        nothing = Message("story.nothing.behind" if behind is side else "story.nothing.ahead")
        return course + nothing + Message("story.next.won" if has_won else "story.next.look")
    named = sorted(each.index for each in own[:_NAMED])
    costs = dict(zip(("first", "second"), (_cost(judgements, n) for n in named), strict=False))
    when = "then" if behind is side and named[0] >= turn else "on_the_way"
    mistakes = Message(f"story.{when}.{'pair' if len(named) > 1 else 'single'}", **costs)
    return course + mistakes + _check(judgements, own)


def lesson_of(judgements: Sequence[Judgement], own: Sequence[Moment]) -> Judgement | None:
    """Return the mistake to work on: a side's worst habit, or else its first key moment."""
    with_idea = [each for each in own if judgements[each.index].motif]
    worst = max(with_idea, key=lambda each: len(each.repeats), default=None)
    return judgements[worst.index] if worst else None


def _course(
    judgements: Sequence[Judgement], moments: Sequence[Moment], side: Color
) -> tuple[int, Message]:
    """Return the index at which the game turned for the last time, and how it stood until then."""
    last = judgements[-1]
    if not (loser := side_behind(last)):
        return 0, Message("story.drawn" if last.position.play(last.move).is_over else "story.open")
    lost = next((each.index for each in moments if each.lost_the_game), None)
    not_behind = (n for n, each in enumerate(judgements) if side_behind(each) is not loser)
    turn = max(not_behind, default=-1) + 1 if lost is None else lost
    each = judgements[turn]
    said = {"number": turn + 1, "move": each.move, "opponent": Message(f"common.{side.opponent}")}
    if lost is None:
        return turn, Message("story.slid" if side is loser else "story.pulled_ahead", **said)
    if side is not loser:
        return turn, Message("story.took_over", **said)
    if each.score + each.loss >= (1 if each.exact else _CLEAR_LEAD):
        return turn, Message("story.winning", **said)
    was_level = all(abs(earlier.score) <= _CLEAR_LEAD for earlier in judgements[:turn])
    return turn, Message("story.level" if was_level else "story.swung", **said)


def _cost(judgements: Sequence[Judgement], index: int) -> Message:
    """Name a corner only if the game went on to lose it: the opponent may have erred too."""
    judgement = judgements[index]
    reason, said = judgement.reason, {"move": judgement.move, "count": judgement.loss}
    if reason and (corner := reason.corner):
        takers = [each.position.turn for each in judgements[index:] if each.move == corner]
        if reason.is_chance and judgement.position.turn not in takers:
            return Message("story.missed_corner", corner=corner, **said)
        if judgement.position.turn.opponent in takers:
            return Message("story.cost_corner", corner=corner, **said)
    return Message("story.cost_discs" if judgement.exact else "story.cost_about", **said)


def _check(judgements: Sequence[Judgement], own: Sequence[Moment]) -> Message:
    lesson = lesson_of(judgements, own)
    if not (lesson and lesson.reason):
        return Message("story.next.look")
    is_corner_missed = lesson.reason.is_chance and lesson.reason.corner
    question = Message(f"story.check.{'chance' if is_corner_missed else lesson.motif}")
    return Message("story.next.ask", question=question)
