"""A set of puzzles for everybody in a room."""

import random
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, TypedDict

from outflank.app.arguments import Board, Moves, Word
from outflank.app.lines import check_move, replay
from outflank.app.positions import PositionView, position_view
from outflank.app.routes import route
from outflank.app.together import keeping
from outflank.app.together.keeping import changing_room, check_owner, own_member
from outflank.app.visit import Priority, Visit
from outflank.coach import retry
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import Grade, shipped_puzzles
from outflank.engine.limit import Limit
from outflank.messages import Message
from outflank.play.room import Room, RoomPuzzle
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

MOST_PUZZLES = 9  # So many fill a sheet of paper.

_LIMIT = Limit(seconds=1.5)
_AS_GOOD = 1  # discs; an estimate cannot tell such moves apart


class SetPuzzle(TypedDict):
    """A puzzle and the visitor's tries. It has its answers for the owner, and once it is solved."""

    position: PositionView
    tried: list[str]
    solved: bool
    answers: list[str]
    why: Message | None


class Solver(TypedDict):
    """How many tries a member has had at each puzzle, and whether they have solved it."""

    name: str
    tries: list[int]
    solved: list[bool]


class PuzzlesView(TypedDict):
    """A room's puzzles. Only the owner has `solvers`."""

    serial: int
    name: str
    owner: bool
    puzzles: list[SetPuzzle]
    solvers: list[Solver]


@route("POST", "/rooms/{room_id}/puzzles")
def send_set(
    visit: Visit,
    room_id: Word,
    count: Annotated[int, range(1, MOST_PUZZLES + 1)],
    motif: Motif | None = None,
    grade: Grade | None = None,
) -> PuzzlesView:
    """Send some of the shipped puzzles, easiest first, or as many as there are of that kind."""
    check_owner(visit)
    shipped = shipped_puzzles().values()
    fitting = [p for p in shipped if motif in (None, p.motif) and grade in (None, p.grade)]
    if not fitting:
        raise OutflankError(Message("room.puzzle.none_fit"))
    chosen = sorted(random.sample(fitting, min(count, len(fitting))), key=lambda p: p.rating)
    return _send(visit, room_id, *(RoomPuzzle(p.board, (str(p.answer),)) for p in chosen))


@route("POST", "/rooms/{room_id}/puzzle")
def send_own(
    visit: Visit, room_id: Word, start: Board | None = None, moves: Moves = ""
) -> PuzzlesView:
    """Ask everybody for the best move in the position after some moves."""
    check_owner(visit)
    position = replay(start, moves).position
    if len(position.legal_moves) < 2:
        raise OutflankError(Message("room.puzzle.no_choice"))
    values = visit.think(
        Priority.HINT, lambda engine, stop: engine.analyse_moves(position, _LIMIT, stop=stop)
    )
    answers = (each.move for each in values if each.score >= values[0].score - _AS_GOOD)
    return _send(visit, room_id, RoomPuzzle(str(position), tuple(map(str, answers))))


@route("DELETE", "/rooms/{room_id}/puzzles")
def clear(visit: Visit, room_id: Word) -> PuzzlesView:
    """Put the puzzles away."""
    check_owner(visit)
    return _send(visit, room_id)


@route("GET", "/rooms/{room_id}/puzzles", watched=True)
def view(visit: Visit, room_id: Word) -> PuzzlesView:
    """Return a room's puzzles to its owner or a member."""
    return _view(visit, keeping.room_of(visit, room_id).room)


@route("POST", "/rooms/{room_id}/try")
def try_move(visit: Visit, room_id: Word, board: Board, move: Word) -> PuzzlesView:
    """Try a move. The same move again, or any after the right one, is not counted."""
    with changing_room(visit, room_id) as club:
        number, puzzles = own_member(visit, club.room).number, club.room.puzzles
        if not (puzzle := next((each for each in puzzles if each.board == board), None)):
            raise OutflankError(Message("room.puzzle.put_away"))
        attempt = (number, str(check_move(Position.parse(board), move)))
        if not (puzzle.solved_by(number) or attempt in puzzle.tries):
            tried = replace(puzzle, tries=(*puzzle.tries, attempt))
            changed = tuple(tried if each is puzzle else each for each in puzzles)
            club.room = replace(club.room, puzzles=changed)
    return _view(visit, club.room)


def _send(visit: Visit, room_id: str, *puzzles: RoomPuzzle) -> PuzzlesView:
    with changing_room(visit, room_id) as club:
        club.room = replace(club.room, puzzles=puzzles)
    return _view(visit, club.room)


def _view(visit: Visit, room: Room) -> PuzzlesView:
    owner = visit.is_owner
    you = 0 if owner else own_member(visit, room).number

    def seen(puzzle: RoomPuzzle) -> SetPuzzle:
        is_known = owner or puzzle.solved_by(you)
        return {
            "position": position_view(Position.parse(puzzle.board)),
            "tried": puzzle.tries_of(you),
            "solved": puzzle.solved_by(you),
            "answers": list(puzzle.answers) if is_known else [],
            "why": _why(puzzle.board, puzzle.answers) if is_known else None,
        }

    solvers: list[Solver] = [
        {
            "name": member.name,
            "tries": [len(puzzle.tries_of(member.number)) for puzzle in room.puzzles],
            "solved": [puzzle.solved_by(member.number) for puzzle in room.puzzles],
        }
        for member in (room.active if owner else [])
        if member != room.member_with(visit.browser)  # An owner who plays too has the answers.
    ]
    return {
        "serial": room.revision,
        "name": room.name,
        "owner": owner,
        "puzzles": list(map(seen, room.puzzles)),
        "solvers": solvers,
    }


@lru_cache(256)  # Each try shows every member their set again.
def _why(board: str, answers: tuple[str, ...]) -> Message:
    shipped = shipped_puzzles().get(board)
    if shipped and answers == (shipped.answer,):
        return retry.answer(shipped).text
    return Message("room.puzzle.best", moves=list(answers))
