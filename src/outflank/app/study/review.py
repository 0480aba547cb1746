"""Reviews.

A request judges a few more moves and stores them, and the page asks until all are done. So a
review streams in, stops when the page stops asking, and carries on from there after any break.
"""

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypedDict

from outflank.app.arguments import Board, Moves, Word
from outflank.app.attempts import AttemptView, attempt_view
from outflank.app.lines import check_move, replay
from outflank.app.routes import Done, route
from outflank.app.study.review_view import JudgementView, SummaryView, judgement_view, summary_view
from outflank.app.visit import Priority, Visit
from outflank.coach import review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.retry import retry
from outflank.coach.summary import COACH_VERSION, Summary, summarise
from outflank.engine import ENGINE_VERSION
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.play.exchange import for_export
from outflank.play.state import GameState
from outflank.play.wording import Name, name_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.reviews import StoredReview

if TYPE_CHECKING:
    from outflank.facade import Engine

_BATCH_SECONDS = 0.2

MoveCount = Annotated[int, range(65)]


class ReviewView(TypedDict):
    """Some more of a review.

    `imported` is the game's id if it came from a file, and so can be marked as the player's own.
    """

    names: dict[Color, Name]
    side: Color | None
    imported: str | None
    given: int
    times: Sequence[float | None]
    outdated: bool
    judgements: list[JudgementView]
    summary: SummaryView | None


@route("POST", "/review")
def review_further(
    visit: Visit,
    start: Board | None = None,
    moves: Moves = "",
    known: MoveCount = 0,
    game_id: Word | None = None,
    given: MoveCount = 0,
) -> ReviewView:
    """Return the judgements that follow those `known`, and the summary once there are no more.

    `game_id` says whose game it is, where several saved games have the same moves. `given` is
    how many moves came with the game as its opening, for one that is not saved.
    """
    game = replay(start, moves)
    saved, turns = _saved_game(visit, game, game_id), review.turns(game)
    if saved:
        given = max(given, saved.given, review.given_moves(for_export(saved)))
    given = min(given, len(turns))
    stored = visit.reviews.get(game)
    judged, version = review.restore(game, stored.judgements), stored.engine
    summary = Summary.from_text(stored.summary, len(turns)) if len(judged) == len(turns) else None
    if len(judged) < len(turns) and version != ENGINE_VERSION:
        judged, version = [], ENGINE_VERSION  # Two engines' values cannot share one graph.
    if summary and summary.given != given:
        summary = None
    if not summary and len(judged) <= known:
        work = partial(_work_on, turns, judged, given)
        judged, summary = visit.think(Priority.REVIEW, work)
        data: list[object] = [each.to_data() for each in judged]
        concluded = summary.to_text() if summary else None
        visit.reviews.save(game, StoredReview(data, version, concluded))
    side = saved.color if saved else None
    if summary and saved and saved.is_own:  # The player's key moments become their puzzles.
        for each in (judged[moment.index] for moment in summary.moments_of(side)):
            visit.puzzles.add_mistake(each.position, each.move, each.motif, visit.now())
    return {
        "names": {each: name_of(saved or GameState(game.start), each) for each in Color},
        "side": side,
        "imported": saved.id if saved and saved.origin == "file" else None,
        "given": given,
        "times": _move_times(saved) if saved else (),
        "outdated": version != ENGINE_VERSION or bool(summary and summary.coach != COACH_VERSION),
        "judgements": [judgement_view(each, side) for each in judged[known:]],
        "summary": summary_view(judged, summary, side) if summary else None,
    }


@route("POST", "/review/retry")
def retry_mistake(
    visit: Visit,
    index: MoveCount,
    start: Board | None = None,
    moves: Moves = "",
    move: Word | None = None,
    side: Color | None = None,
) -> AttemptView:
    """Judge a try at bettering a reviewed move or, with no move, give the answer.

    `side` is the player's, if any. A mistake that is missed again joins their practice.
    """
    game = replay(start, moves)
    judged = review.restore(game, visit.reviews.get(game).judgements)
    if index >= len(judged) or not judged[index].reason:
        raise OutflankError(Message("review.not_a_mistake"))
    mistake, position = judged[index], judged[index].position
    tried, reader = None if move is None else check_move(position, move), side or position.turn
    found = visit.think(
        Priority.HINT, lambda engine, stop: retry(engine, mistake, tried, reader, stop)
    )
    if tried is None or found.verdict == "wrong":
        visit.puzzles.add_mistake(position, mistake.move, mistake.motif, visit.now(), missed=True)
    return attempt_view(position, found, reader)


@route("DELETE", "/review")
def forget_review(visit: Visit, start: Board | None = None, moves: Moves = "") -> Done:
    """Delete a game's review, so that today's engine makes it again."""
    visit.reviews.delete(replay(start, moves))
    return {}


def _saved_game(visit: Visit, game: Game, game_id: str | None) -> GameState | None:
    saved = visit.games.get(game_id) if game_id else None
    if saved and (saved.start, saved.transcript) == (game.start, game.transcript):
        return saved
    return visit.games.with_moves(str(game.start), game.transcript)


def _move_times(saved: GameState) -> list[float | None]:
    """Return the seconds that each disc took, where known: as timed here, or as a file said."""
    if any(saved.times):
        return [seconds or None for seconds in saved.times[: saved.played]]
    game = for_export(saved)
    return [node.seconds for node in game.nodes[1:]]


def _work_on(
    turns: list[tuple[Position, Move]],
    done: list[Judgement],
    given: int,
    engine: "Engine",
    stop: Stop,
) -> tuple[list[Judgement], Summary | None]:
    judged, deadline = list(done), time.monotonic() + _BATCH_SECONDS
    for position, move in turns[len(done) :]:
        judged.append(judge(engine, position, move, stop=stop))
        if time.monotonic() > deadline:
            break
    return judged, summarise(engine, judged, given, stop) if len(judged) == len(turns) else None
