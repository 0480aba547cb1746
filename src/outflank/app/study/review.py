"""Reviews.

A request judges a few more moves and stores them, and the page asks until all are done. So a
review streams in, stops when the page stops asking, and carries on from there after any break.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypedDict

from outflank.app import session
from outflank.app.arguments import Board, Moves, Word
from outflank.app.lines import replay, transcript
from outflank.app.routes import Done, route
from outflank.app.visit import Priority, Visit
from outflank.coach import review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Habit, Motif
from outflank.coach.reasons.reason import Arrow
from outflank.coach.summary import Find, Summary, summarise
from outflank.engine import ENGINE_VERSION
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.play.exchange import for_export
from outflank.play.state import GameState, seats_of
from outflank.play.wording import Name, name_of
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.store.reviews import Losses, StoredReview

if TYPE_CHECKING:
    from outflank.facade import Engine

_BATCH_SECONDS = 0.2

MoveCount = Annotated[int, range(65)]


class JudgementView(TypedDict):
    """One judged move.

    `squares` and `arrows` go on the board after the move or, if `shown_before`, before it. The
    reason comes true after `point` discs of `line`. `black_chance` is for typical players.
    """

    move: str
    best: str
    loss: int
    exact: bool
    black_score: int
    black_chance: int
    reason: Message | None
    grade: str
    forced: bool
    decided: bool
    turning_point: Message | None
    motif: Motif | None
    habit: Habit | None
    squares: Sequence[Move]
    arrows: Sequence[Arrow]
    shown_before: bool
    line: str
    best_line: str
    point: int
    point_squares: Sequence[Move]


class FindView(TypedDict):
    """Praise for a move, to show on the board after it."""

    index: int
    side: Color
    text: Message
    motif: Motif | None
    squares: Sequence[Move]


class SummaryView(TypedDict):
    """A finished review. `moments` and `kept`, those among the player's puzzles, are indexes.

    `chances` are Black's after each move, in percent, between players of this game's strength.
    """

    lost: dict[Color, int]
    skill: dict[Color, int | None]
    accuracy: dict[Color, int | None]
    chances: list[int]
    moments: dict[str, list[int]]
    finds: list[FindView]
    kept: list[int]


class ReviewView(TypedDict):
    """Some more of a review.

    `imported` is the game's id if it came from a file, and so can be marked as the player's own.
    `engine` is the version that judged it; the first release recorded none.
    """

    names: dict[Color, Name]
    side: Color | None
    imported: str | None
    given: int
    times: Sequence[float | None]
    engine: int | None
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
        texts = [each.to_text() for each in judged]
        losses = _losses(judged[given:]) if summary else None
        concluded = summary.to_text() if summary else None
        visit.reviews.save(game, StoredReview(texts, version, concluded), losses)
    return {
        "names": {side: name_of(saved or GameState(game.start), side) for side in Color},
        "side": saved.color if saved else None,
        "imported": saved.id if saved and saved.origin == "file" else None,
        "given": given,
        "times": _move_times(saved) if saved else (),
        "engine": version,
        "outdated": version != ENGINE_VERSION,
        "judgements": list(map(_judgement_view, judged[known:])),
        "summary": _conclude(visit, saved, judged, summary) if summary else None,
    }


@route("DELETE", "/review")
def forget_review(visit: Visit, start: Board | None = None, moves: Moves = "") -> Done:
    """Delete a game's review, so that today's engine makes it again."""
    visit.reviews.delete(replay(start, moves))
    return {}


@route("POST", "/games/{game_id}/side")
def mark_own(visit: Visit, game_id: Word, side: Color | None = None) -> Done:
    """Say which side of an imported game the player was, if either.

    The game then feeds their trends and their puzzles, but not their results or rating.
    """
    if session.load(visit, game_id).origin != "file":
        raise OutflankError(Message("report.not_imported"))
    session.change(visit, game_id, lambda state: replace(state, seats=seats_of(side)))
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


def _losses(judged: list[Judgement]) -> Losses:
    def lost_by(side: Color) -> dict[str, int]:
        by_habit = {str(h): lost for h, lost in review.losses_by_habit(judged, side).items()}
        return by_habit | {"total": review.discs_lost(judged, side)}

    return {side: lost_by(side) for side in Color}


def _conclude(
    visit: Visit, saved: GameState | None, judged: list[Judgement], summary: Summary
) -> SummaryView:
    """Keep the player's own key moments as puzzles, and return the summary's view."""
    strength = summary.strength
    if saved and saved.color and saved.is_own:
        for each in (judged[index] for index in summary.moments_of(saved.color)):
            visit.puzzles.add_mistake(each.position, each.move, each.motif, visit.now())
    return {
        "lost": {side: review.discs_lost(judged[summary.given :], side) for side in Color},
        "skill": summary.skill,
        "accuracy": {side: form.overall.accuracy for side, form in summary.forms.items()},
        "chances": [round(100 * each.black_chance(strength)) for each in judged],
        "moments": {side or "both": summary.moments_of(side) for side in (*Color, None)},
        "finds": [_find_view(find, judged[find.index]) for find in summary.finds],
        "kept": [
            n for n, x in enumerate(judged) if x.reason and visit.puzzles.get(str(x.position))
        ],
    }


def _find_view(find: Find, judgement: Judgement) -> FindView:
    why = find.why
    return {
        "index": find.index,
        "side": find.side,
        "text": find.praise(judgement.move),
        "motif": why.motif if why else None,
        "squares": why.squares if why else (),
    }


def _judgement_view(judgement: Judgement) -> JudgementView:
    reason = judgement.reason
    plies = reason.plies if reason else 1
    return {
        "move": judgement.move,
        "best": judgement.best,
        "loss": judgement.loss,
        "exact": judgement.exact,
        "black_score": judgement.black_score,
        "black_chance": round(100 * judgement.black_chance()),
        "reason": judgement.explanation,
        "grade": judgement.grade,
        "forced": len(judgement.position.legal_moves) == 1,
        "decided": judgement.is_decided,
        "turning_point": judgement.turning_point,
        "motif": judgement.motif,
        "habit": reason.habit if reason else None,
        "squares": judgement.squares,
        "arrows": reason.arrows if reason else (),
        "shown_before": plies == 0,
        "line": transcript(judgement.line),
        "best_line": transcript(judgement.best_line),
        "point": len(transcript(judgement.line[:plies])) // 2,
        "point_squares": judgement.squares,
    }
