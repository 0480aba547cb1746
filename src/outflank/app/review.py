"""Reviews, and the trends that they add up to.

A request judges a few more moves and stores them, and the page asks until all are done. So a
review streams in, stops when the page stops asking, and carries on from there after any break.
"""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypedDict

from outflank.app.arguments import Board, Moves, Rules, Size, Word
from outflank.app.lines import replay, transcript
from outflank.app.routes import route
from outflank.app.visit import Priority, Visit
from outflank.coach import review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.practice import worth_practising
from outflank.coach.reasons.comparison import Habit
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.play.state import GameState
from outflank.play.wording import Name, name_of
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.progress import Progress
from outflank.store.reviews import Losses, Reviews

if TYPE_CHECKING:
    from outflank.engine.engine import Engine

_BATCH_SECONDS = 0.2
_TREND_GAMES = 50


class JudgementView(TypedDict):
    """One judged move. The reason comes true after `point` discs of `line`, at `point_squares`."""

    move: str
    best: str
    loss: int
    exact: bool
    black_score: int
    reason: Message | str | None
    grade: str | None
    forced: bool
    turning_point: Message | str | None
    habit: Habit | None
    squares: Sequence[Move]
    line: str
    best_line: str
    point: int
    point_squares: Sequence[Move]


class SummaryView(TypedDict):
    """Each side's discs lost, the indexes of the key moments, and those kept as puzzles."""

    lost: dict[Color, int]
    moments: dict[str, list[int]]
    kept: list[int]


class ReviewView(TypedDict):
    """Some more of a review."""

    names: dict[Color, Name]
    side: Color | None
    given: int
    judgements: list[JudgementView]
    summary: SummaryView | None


class TrendGame(TypedDict):
    """A game against the computer. `lost` is None until it is reviewed."""

    start: str
    moves: str
    color: Color
    level: str
    time: float
    lost: int | None


class HabitLoss(TypedDict):
    """The discs lost for want of a habit."""

    habit: Habit
    lost: int


class TrendsView(TypedDict):
    """The latest games, oldest first, and the habits, costliest first."""

    games: list[TrendGame]
    habits: list[HabitLoss]


@route("POST", "/review")
def review_further(
    visit: Visit,
    start: Board | None = None,
    moves: Moves = "",
    known: Annotated[int, range(65)] = 0,
    game_id: Word | None = None,
) -> ReviewView:
    """Return the judgements that follow those `known`, and the summary once there are no more.

    `game_id` says whose game it is, where several saved games have the same moves.
    """
    game, reviews = replay(start, moves), Reviews(visit.database, visit.player)
    judged = review.restore(game, reviews.judgements(game))
    turns = review.turns(game)
    saved = visit.games.get(game_id) if game_id else None
    if not saved or (saved.start, saved.transcript) != (game.start, game.transcript):
        saved = visit.games.with_moves(str(game.start), game.transcript)
    # The moves of an opening that came with the game are nobody's fault.
    given = saved.given if saved else 0
    if len(judged) <= known and len(judged) < len(turns):
        judged += visit.think(Priority.REVIEW, partial(_judge_some, turns[len(judged) :]))
        losses = _losses(judged[given:]) if len(judged) == len(turns) else None
        reviews.save(game, [each.to_text() for each in judged], losses)
    return {
        "names": {side: name_of(saved or GameState(game.start), side) for side in Color},
        "side": saved.color if saved else None,
        "given": given,
        "judgements": list(map(_judgement_view, judged[known:])),
        "summary": _conclude(visit, saved, judged) if len(judged) == len(turns) else None,
    }


@route("GET", "/trends")
def trends(visit: Visit, size: Size = 8, rules: Rules = "othello") -> TrendsView:
    """Return the discs lost in the latest games against the computer, and why."""
    games: list[TrendGame] = []
    by_habit = Counter[str]()
    recent = Reviews(visit.database, visit.player).recent_games(size, rules, _TREND_GAMES)
    for start, moves, color, level, updated, losses in reversed(recent):
        by_habit.update(losses)
        lost = losses["total"] if losses else None
        games.append(
            TrendGame(start=start, moves=moves, color=color, level=level, time=updated, lost=lost)
        )
    habits = sorted(Habit, key=lambda habit: -by_habit[habit])
    return {"games": games, "habits": [{"habit": h, "lost": by_habit[h]} for h in habits]}


def _judge_some(
    turns: list[tuple[Position, Move]], engine: "Engine", stop: Stop
) -> list[Judgement]:
    judged, deadline = [], time.monotonic() + _BATCH_SECONDS
    for position, move in turns:
        judged.append(judge(engine, position, move, stop=stop))
        if time.monotonic() > deadline:
            break
    return judged


def _losses(judged: list[Judgement]) -> Losses:
    def lost_by(side: Color) -> dict[str, int]:
        by_habit = {str(h): lost for h, lost in review.losses_by_habit(judged, side).items()}
        return by_habit | {"total": review.discs_lost(judged, side)}

    return {side: lost_by(side) for side in Color}


def _conclude(visit: Visit, saved: GameState | None, judged: list[Judgement]) -> SummaryView:
    """Keep the player's own worst moves as puzzles, and return the review's summary."""
    progress, given = Progress(visit.database, visit.player), saved.given if saved else 0
    chosen = judged[given:]
    if saved and saved.color and saved.kind in ("played", "friend"):
        for each in worth_practising(chosen, saved.color):
            habit = each.reason.habit if each.reason else None
            progress.add_mistake(each.position, each.move, habit, visit.now())
    return {
        "lost": {side: review.discs_lost(chosen, side) for side in Color},
        "moments": {
            side or "both": [given + index for index in review.key_moments(chosen, side)]
            for side in (*Color, None)
        },
        "kept": [n for n, x in enumerate(judged) if x.reason and progress.puzzle(x.position)],
    }


def _judgement_view(judgement: Judgement) -> JudgementView:
    reason = judgement.reason
    return {
        "move": judgement.move,
        "best": judgement.best,
        "loss": judgement.loss,
        "exact": judgement.exact,
        "black_score": judgement.black_score,
        "reason": judgement.explanation,
        "grade": judgement.grade,
        "forced": len(judgement.position.legal_moves) == 1,
        "turning_point": judgement.turning_point,
        "habit": reason.habit if reason else None,
        "squares": judgement.squares,
        "line": transcript(judgement.line),
        "best_line": transcript(judgement.best_line),
        "point": len(transcript(judgement.line[: reason.plies])) // 2 if reason else 1,
        "point_squares": reason.squares if reason else [],
    }
