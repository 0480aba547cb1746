"""A review as the page shows it."""

from typing import TypedDict

from outflank.app.positions import PositionView, position_view
from outflank.coach import review
from outflank.coach.judgement import Judgement
from outflank.coach.moments import Moment, question, remarks
from outflank.coach.motifs import Motif
from outflank.coach.story import lesson_of, story
from outflank.coach.summary import Summary
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move


class JudgementView(TypedDict):
    """One judged move. Its `reason` recommends `better`."""

    move: Move
    best: Move
    better: Move
    loss: int
    exact: bool
    black_score: int
    reason: Message | None
    grade: str
    forced: bool
    turning_point: Message | None
    motif: Motif | None


class MomentView(TypedDict):
    """A key moment: the board before the move, what is asked there, and what else is said."""

    index: int
    side: Color
    position: PositionView
    last: Move | None
    move: Move
    question: Message
    remarks: list[Message]


class FindView(TypedDict):
    """Praise for a move."""

    index: int
    side: Color
    text: Message


class SummaryView(TypedDict):
    """A finished review. `moments` are in the order of play, and `lessons` are what to work on.

    `chances` are Black's after each move, in percent, between players of this game's strength.
    """

    lost: dict[Color, int]
    skill: dict[Color, int | None]
    chances: list[int]
    stories: dict[Color, Message]
    lessons: dict[Color, Motif | None]
    moments: list[MomentView]
    finds: list[FindView]


def summary_view(judged: list[Judgement], summary: Summary, player: Color | None) -> SummaryView:
    """Return a finished review's view, spoken to the player if they had a side."""
    lessons = {side: lesson_of(judged, summary.moments_of(side)) for side in Color}
    in_order = sorted(summary.moments, key=lambda moment: moment.index)
    return {
        "lost": {side: review.discs_lost(judged[summary.given :], side) for side in Color},
        "skill": summary.skill,
        "chances": [round(100 * each.black_chance(summary.strength)) for each in judged],
        "stories": {side: story(judged, summary.moments, side) for side in Color},
        "lessons": {side: each.motif if each else None for side, each in lessons.items()},
        "moments": [_moment_view(moment, judged, player) for moment in in_order],
        "finds": [
            {"index": x.index, "side": x.side, "text": x.praise(judged[x.index], player or x.side)}
            for x in summary.finds
        ],
    }


def _moment_view(moment: Moment, judged: list[Judgement], player: Color | None) -> MomentView:
    index, mistake = moment.index, judged[moment.index]
    return {
        "index": index,
        "side": moment.side,
        "position": position_view(mistake.position),
        "last": judged[index - 1].move if index else None,
        "move": mistake.move,
        "question": question(judged, index, player or moment.side),
        "remarks": remarks(moment, mistake),
    }


def judgement_view(judgement: Judgement, player: Color | None) -> JudgementView:
    """Return a judged move's view."""
    reason = judgement.reason
    return {
        "move": judgement.move,
        "best": judgement.best,
        "better": judgement.better,
        "loss": judgement.loss,
        "exact": judgement.exact,
        "black_score": judgement.black_score,
        "reason": reason.text(player or reason.mover) if reason else None,
        "grade": judgement.grade,
        "forced": len(judgement.position.legal_moves) == 1,
        "turning_point": judgement.turning_point,
        "motif": judgement.motif,
    }
