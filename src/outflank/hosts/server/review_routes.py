"""Reviews, and the trends that they add up to.

A request judges a few more moves and stores them, and the page asks until all are done. So a
review streams in, stops when the page stops asking, and carries on from there after any break.
"""

import json
import time
from asyncio import to_thread
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank.coach import review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.practice import worth_practising
from outflank.coach.reasons.comparison import Habit
from outflank.engine.limit import Stop
from outflank.hosts.server.context import Visit, Visitor
from outflank.hosts.server.lines import GameSoFar, transcript
from outflank.hosts.server.positions import Json
from outflank.hosts.server.thinking import Priority
from outflank.play.wording import name_of
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.games import PLAYED, SavedGame
from outflank.store.progress import Progress
from outflank.store.reviews import Losses, Reviews

if TYPE_CHECKING:
    from outflank.engine.engine import Engine

router = APIRouter()

_BATCH_SECONDS = 0.2
_TREND_GAMES = 50


class ReviewWanted(GameSoFar):
    """A game, and how many of its moves' judgements the page has already."""

    known: int = Field(0, ge=0, le=64)


@router.post("/review")
async def review_further(visit: Visitor, wanted: ReviewWanted) -> Json:
    """Return the judgements that follow those known, and the summary once there are no more."""
    game, reviews = wanted.game(), Reviews(visit.database, visit.player)
    judged = await to_thread(lambda: review.restore(game, reviews.judgements(game)))
    turns = review.turns(game)
    saved = await to_thread(reviews.saved_game, game)
    # The moves of an opening that came with the game are nobody's fault.
    given = saved.given if saved else 0
    if len(judged) <= wanted.known and len(judged) < len(turns):
        judged += await visit.think(Priority.REVIEW, partial(_judge_some, turns[len(judged) :]))
        losses = await to_thread(_losses, judged[given:]) if len(judged) == len(turns) else None
        await to_thread(reviews.save, game, [each.to_text() for each in judged], losses)
    complete = len(judged) == len(turns)
    return {
        "names": {side: name_of(saved, side) if saved else side.title() for side in Color},
        "side": saved.color if saved else None,
        "given": given,
        "judgements": await to_thread(list, map(_judgement_json, judged[wanted.known :])),
        "summary": await to_thread(_conclude, visit, saved, judged) if complete else None,
    }


@router.get("/trends")
def trends(visit: Visitor, size: int = 8, rules: Literal["othello", "reversi"] = "othello") -> Json:
    """Return the discs lost in the latest games against the computer, oldest first, and why."""
    Position.start(size, rules)  # Raises for a size that does not exist.
    games, by_habit = [], Counter[str]()
    for row in Reviews(visit.database, visit.player).recent_games(size, rules, _TREND_GAMES):
        losses = json.loads(row["losses"])[row["color"]] if row["losses"] else {}
        by_habit.update(losses)
        shown = {name: row[name] for name in ("start", "moves", "color", "level")}
        games.append(shown | {"time": row["updated"], "lost": losses.get("total")})
    habits = sorted(Habit, key=lambda habit: -by_habit[habit])
    return {"games": games[::-1], "habits": [{"habit": h, "lost": by_habit[h]} for h in habits]}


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


def _conclude(visit: Visit, saved: SavedGame | None, judged: list[Judgement]) -> Json:
    """Keep the player's own worst moves as puzzles, and return the review's summary."""
    progress, given = Progress(visit.database, visit.player), saved.given if saved else 0
    chosen = judged[given:]
    if saved and saved.color and saved.kind == PLAYED:
        for each in worth_practising(chosen, saved.color):
            habit = each.reason.habit if each.reason else None
            progress.add_mistake(each.position, each.move, habit, time.time())
    return {
        "lost": {side: review.discs_lost(chosen, side) for side in Color},
        "moments": {
            side or "both": [given + index for index in review.key_moments(chosen, side)]
            for side in (*Color, None)
        },
        "kept": [n for n, x in enumerate(judged) if x.reason and progress.puzzle(x.position)],
    }


def _judgement_json(judgement: Judgement) -> Json:
    reason = judgement.reason
    return review.as_json(judgement) | {
        "grade": judgement.grade,
        "forced": len(judgement.position.legal_moves) == 1,
        "turning_point": judgement.turning_point,
        "habit": reason and reason.habit,
        "squares": judgement.squares,
        "line": transcript(judgement.line),
        "best_line": transcript(judgement.best_line),
        # Where in the line the reason comes true, and the squares to light there.
        "point": len(transcript(judgement.line[: reason.plies])) // 2 if reason else 1,
        "point_squares": reason.squares if reason else [],
    }
