"""One position for everybody in a room."""

from dataclasses import replace

from outflank.app.arguments import Board, Moves, Word
from outflank.app.errors import OutOfDateError
from outflank.app.lines import check_move, replay
from outflank.app.routes import route
from outflank.app.together import room_keeping
from outflank.app.together.room_keeping import check_owner, own_member
from outflank.app.together.room_view import RoomView, room_view
from outflank.app.visit import Priority, Visit
from outflank.engine.limit import Limit
from outflank.messages import Message
from outflank.play.room import Room, RoomPuzzle
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position

_LIMIT = Limit(seconds=1.5)
_AS_GOOD = 1  # discs; an estimate cannot tell such moves apart


@route("POST", "/rooms/{room_id}/puzzle")
def send(visit: Visit, room_id: Word, start: Board | None = None, moves: Moves = "") -> RoomView:
    """Ask everybody for the best move in the position after some moves."""
    check_owner(visit)
    position = replay(start, moves).position
    if len(position.legal_moves) < 2:
        raise OutflankError(Message("room.puzzle.no_choice"))
    values = visit.think(
        Priority.HINT, lambda engine, stop: engine.analyse_moves(position, _LIMIT, stop=stop)
    )
    answers = (each.move for each in values if each.score >= values[0].score - _AS_GOOD)
    puzzle = RoomPuzzle(str(position), tuple(map(str, answers)))
    return room_view(
        visit, room_keeping.change(visit, room_id, lambda r: replace(r, puzzle=puzzle))
    )


@route("DELETE", "/rooms/{room_id}/puzzle")
def clear(visit: Visit, room_id: Word) -> RoomView:
    """Put the puzzle away."""
    check_owner(visit)
    return room_view(visit, room_keeping.change(visit, room_id, lambda r: replace(r, puzzle=None)))


@route("POST", "/rooms/{room_id}/try")
def try_move(visit: Visit, room_id: Word, board: Board, move: Word) -> RoomView:
    """Try a move. The same move again, or any after the right one, is not counted."""

    def note(room: Room) -> Room:
        number, puzzle = own_member(visit, room).number, room.puzzle
        if puzzle is None or puzzle.board != board:
            raise OutOfDateError
        attempt = (number, str(check_move(Position.parse(board), move)))
        if puzzle.solved_by(number) or attempt in puzzle.tries:
            return room
        return replace(room, puzzle=replace(puzzle, tries=(*puzzle.tries, attempt)))

    return room_view(visit, room_keeping.change(visit, room_id, note))
