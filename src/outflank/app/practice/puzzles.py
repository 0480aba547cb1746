"""Puzzles and retries."""

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, TypedDict

from outflank.app.arguments import Board, Count, Word
from outflank.app.attempts import AttemptView, attempt_view
from outflank.app.lines import check_move, replay
from outflank.app.puzzles import PuzzleView, puzzle_view, solving_rating
from outflank.app.routes import Done, route
from outflank.app.visit import Priority, Visit
from outflank.coach import retry, review
from outflank.coach.judge import judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.practice import Wanted, queue
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, Grade, shipped_puzzles
from outflank.coach.schedule import Card
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.play import puzzle_rating
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine


class PuzzleStanding(TypedDict):
    """How many puzzles are due, waiting and solved, and the player's puzzle rating."""

    due: int
    waiting: int
    next_due_in: float | None
    solved: int
    rating: int | None


class PracticeView(PuzzleStanding):
    """The next puzzle, if any is left."""

    puzzle: PuzzleView | None


class Tried(PuzzleStanding):
    """In how many seconds a puzzle comes back, if it does."""

    due_in: float | None


@route("POST", "/attempt")
def try_move(
    visit: Visit, board: Board, move: Word | None = None, to_win: bool = False
) -> AttemptView:
    """Judge a try or, with no move, give the answer. An endgame goes on with perfect defence.

    With `to_win`, any move that keeps a proven win is right. One of the player's own mistakes has
    the idea and the answer that its review gave.
    """
    position = Position.parse(board)
    tried = None if move is None else check_move(position, move)
    puzzle, card = shipped_puzzles().get(str(position)), visit.puzzles.get(str(position))
    played = card.played if card and not to_win else None
    mistake = _judgement(visit, position, Move(played)) if played else None

    def check(engine: "Engine", stop: Stop) -> retry.Attempt:
        if mistake:
            return retry.retry(engine, mistake, tried, position.turn, stop)
        if to_win and not puzzle:
            return retry.attempt_to_win(engine, position, tried, stop)
        return retry.attempt(engine, position, tried, stop, puzzle and puzzle.motif)

    is_answer = puzzle and tried in (None, puzzle.answer) and not (card and card.played)
    found = retry.answer(puzzle) if puzzle and is_answer else visit.think(Priority.HINT, check)
    endgame = to_win or position.empties <= PLAY_OUT_EMPTIES
    return attempt_view(position, found, position.turn, endgame)


@route("GET", "/practice")
def next_puzzle(
    visit: Visit,
    motif: Motif | None = None,
    grade: Grade | None = None,
    endgames: bool = False,
    skip: Count = 0,
) -> PracticeView:
    """Return the next puzzle, after skipping some. `endgames` have 11 to 16 empty squares."""
    met, level = visit.puzzles.met(motif), solving_rating(visit).value
    cards = list(islice(queue(met, visit.now(), level, Wanted(motif, grade, endgames)), skip + 1))
    return {**_standing(visit), "puzzle": puzzle_view(cards[skip % len(cards)]) if cards else None}


@route("POST", "/practice")
def note_try(visit: Visit, board: Board, solved: bool) -> Tried:
    """Note how a puzzle went, and return in how many seconds it comes back, if it does.

    Only the first try at a shipped puzzle is rated.
    """
    position, now = Position.parse(board), visit.now()
    card, rated = visit.puzzles.get(str(position)), []
    if card is None:
        puzzle = shipped_puzzles().get(str(position))
        if puzzle is None:
            raise OutflankError(Message("app.not_a_puzzle"))
        card = Card(puzzle.board, puzzle.motif)
        rating = puzzle_rating.after(solving_rating(visit), puzzle.rating, solved)
        rated = [visit.progress.rating_change(rating, now)]
    card = card.after(solved, now)
    visit.puzzles.save(card, now, *rated)
    return {**_standing(visit), "due_in": None if card.due is None else card.due - now}


@route("POST", "/practice/mistakes")
def keep_mistake(visit: Visit, board: Board, move: Word, missed: bool = False) -> Done:
    """Add a mistake from any review to the player's puzzles. `missed` is for a failed retry."""
    position = Position.parse(board)
    played = check_move(position, move)
    reason = _judgement(visit, position, played).reason
    if reason is None:
        raise OutflankError(Message("app.not_a_mistake", move=played))
    visit.puzzles.add_mistake(position, played, reason.motif, visit.now(), missed)
    return {}


def _judgement(visit: Visit, position: Position, move: Move) -> Judgement:
    """Return what a move's review says of it, which Study may have deepened; else judge it."""
    for start, moves in visit.reviews.games_that_may_have(position, move):
        with suppress(OutflankError):  # An imported review's moves may not be legal.
            game = replay(start, moves)
            for each in review.restore(game, visit.reviews.get(game).judgements):
                if each.position == position:
                    return each
    return visit.think(Priority.HINT, lambda engine, stop: judge(engine, position, move, stop=stop))


def _standing(visit: Visit) -> PuzzleStanding:
    now, rating = visit.now(), visit.progress.rating()
    standing = visit.puzzles.standing(now)
    return {
        "due": standing.due,
        "waiting": standing.waiting,
        "next_due_in": standing.next_due and standing.next_due - now,
        "solved": standing.solved,
        "rating": round(rating.value) if rating else None,
    }
