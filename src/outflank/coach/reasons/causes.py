"""Tests of cause. Each takes a motif away, and returns the share of the loss that goes with it."""

from collections.abc import Callable, Iterable
from functools import cached_property, reduce
from statistics import fmean, median
from typing import TYPE_CHECKING

from outflank.coach.facts import with_turn
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

# A mistake needs a dozen of these searches, so they look less far than its judgement did.
_DEPTH = 10
_EXACT_EMPTIES = 18
_NEAR_THE_END = 20  # empty squares
_LITTLE = 0.3  # of the loss
_NODES = 2_000_000
# An idea that is worth this many discs is the point of a position, however bad the move played.
_DECISIVE_LEAD, _GREAT_LOSS = 16, 22


class Causes:
    """Asks the engine what would have come of a mistake if one thing had been different."""

    def __init__(
        self,
        engine: "Engine",
        position: Position,
        move: Move,
        better: Move,
        loss: float,
        stop: Stop | None = None,
    ) -> None:
        self._engine, self._stop = engine, stop
        self.position, self._move, self._better_move = position, move, better
        self._played, self._better = position.play(move), position.play(better)
        self.judged_loss, self.is_exact = loss, position.empties <= _EXACT_EMPTIES
        self._known: dict[Position, Analysis] = {}

    def without_corner(self, corner: Move, denied: Color) -> float:
        """Put a corner out of one side's reach after both moves, by giving it to the other."""
        played, better = (
            board if board.color_at(corner) else _recolored(board, [corner], denied.opponent)
            for board in (self._played, self._better)
        )
        return self._share(self._loss - (self._value(better) - self._value(played)))

    def without_flips(self, discs: Iterable[Move]) -> float:
        """Turn back some of the discs that the move flipped."""
        board = _recolored(self._played, discs, self._played.turn)
        return self._share(self._value(board) - self._value(self._played))

    def without_replies(self, *banned: Move) -> float:
        """Forbid the opponent some replies to the move."""
        others = [move for move in self._played.legal_moves if move not in banned]
        boards = map(self._played.play, others)
        value = min(map(self._value, boards), default=None)
        if value is None:
            value = self._value(with_turn(self._played, self.position.turn))
        return self._share(value - self._value(self._played))

    def without_moves(self, has_motif: Callable[[Move], bool]) -> float:
        """Forbid the mover the better move, and every other that has the same motif.

        Someone who misses the idea finds a fair move, not always the next best. So what is left
        is worth the mean of its better half.
        """
        others = (move for move in self.position.legal_moves if move != self._better_move)
        moves = (move for move in others if not has_motif(move))
        values = sorted(
            self._value(self.position.play(m)) for m in dict.fromkeys([self._move, *moves])
        )
        left = fmean(values[len(values) // 2 :])
        lead = self._loss - (left - self._value(self._played))
        return min(1.0, max(0.0, lead / min(self._loss, _DECISIVE_LEAD)))

    def without_fault(self, has_fault: Callable[[Move], bool]) -> float:
        """Forbid the mover every move with a fault, and let it play an ordinary one instead."""
        moves = (move for move in self.position.legal_moves if not has_fault(move))
        values = [self._value(self.position.play(move)) for move in moves]
        return self._share(median(values) - self._value(self._played)) if values else 0

    def with_pass(self, board: Position) -> float:
        """Let the mover pass on a board further down the line, where it is short of moves."""
        passed = with_turn(board, board.turn.opponent)
        return self._share(self._value(passed) - self._value(board))

    def lines_within(self, slack: float, replies: Iterable[Move]) -> list[tuple[Move, ...]]:
        """Return the move's line with each of some replies that is nearly as good as the best."""
        boards = {reply: self._played.play(reply) for reply in replies}
        most = self._value(self._played) + slack
        good = (reply for reply, board in boards.items() if self._value(board) <= most)
        return [(self._move, reply, *self._analysis(boards[reply]).line) for reply in good]

    def worth(self, discs: float) -> float:
        """Return the share of the whole loss that so many discs make up."""
        return min(1.0, discs / self._loss)

    def is_matched(self, has_merit: Callable[[Move], bool]) -> bool:
        """Return whether another move has the better one's merit, and loses much the same."""
        return any(has_merit(line[0]) and saved < _LITTLE for line, saved in self.others.items())

    @cached_property
    def others(self) -> dict[tuple[Move, ...], float]:
        """Each other move's line, to the end if it is near, and how much of the loss it saves."""
        position, lines = self.position, {}
        for move in sorted(set(position.legal_moves) - {self._move, self._better_move}):
            line: tuple[Move, ...] = (move,)
            board = position.play(move)
            saved = self.worth(self._value(board) - self._value(self._played))
            while not board.is_over and (len(line) == 1 or position.empties <= _NEAR_THE_END):
                more = self._analysis(board).line
                line, board = line + more, reduce(Position.play, more, board)
            lines[line] = saved
        return lines

    @cached_property
    def share_seen(self) -> float:
        """How much of the judged loss these searches see."""
        return (self._value(self._better) - self._value(self._played)) / self.judged_loss

    @property
    def _loss(self) -> float:
        """The loss as these searches see it, unless they see too little of it to tell."""
        return max(self.share_seen, 0.5) * self.judged_loss

    def _share(self, discs: float) -> float:
        return min(1.0, max(0.0, discs / min(self._loss, _GREAT_LOSS)))

    def _value(self, board: Position) -> float:
        """Return the final margin for the side that made the mistake."""
        score = self._analysis(board).score
        return score if board.turn is self.position.turn else -score

    def _analysis(self, board: Position) -> Analysis:
        if board not in self._known:
            # A board further down the line is searched to the same horizon.
            depth = _DEPTH - (self._played.empties - board.empties)
            limit = Limit(depth=max(1, board.empties if self.is_exact else depth), nodes=_NODES)
            self._known[board] = self._engine.analyse(board, limit, stop=self._stop)
        return self._known[board]


Test = Callable[[Causes], float]


def corner_denied(corner: Move, side: Color) -> Test:
    """Return the test that keeps a side out of a corner."""
    return lambda causes: causes.without_corner(corner, side)


def reply_denied(*replies: Move) -> Test:
    """Return the test that forbids the opponent some replies."""
    return lambda causes: causes.without_replies(*replies)


def flips_denied(discs: Iterable[Move]) -> Test:
    """Return the test that turns some flipped discs back."""
    return lambda causes: causes.without_flips(discs)


def moves_denied(has_motif: Callable[[Move], bool] = lambda _: False) -> Test:
    """Return the test that forbids the mover the better move, and every other with its motif."""
    return lambda causes: causes.without_moves(has_motif)


def fault_avoided(has_fault: Callable[[Move], bool]) -> Test:
    """Return the test that forbids the mover every move with a fault."""
    return lambda causes: causes.without_fault(has_fault)


def either(*tests: Test) -> Test:
    """Return the test that passes as well as the best of several."""
    return lambda causes: max(test(causes) for test in tests)


def at_most(discs: float, test: Test) -> Test:
    """Return a test for a motif that is never worth more than so many discs."""
    return lambda causes: min(test(causes), causes.worth(discs))


def unless_matched(has_merit: Callable[[Move], bool], test: Test) -> Test:
    """Return a test that half fails if a move that is no better has the merit too."""
    return lambda causes: test(causes) * (0.5 if causes.is_matched(has_merit) else 1)


def _recolored(position: Position, squares: Iterable[Move], color: Color) -> Position:
    """Return the position with a side's discs on some squares, whatever stood there."""
    bits = sum(1 << square.square for square in set(squares))
    black, white = position.bitboards
    supply = position.supply
    # In Reversi a new disc comes from a hand: the fuller one, so that neither goes below none.
    if supply and bits & ~(black | white):
        supply = (supply[0] - 1, supply[1]) if supply[0] > supply[1] else (supply[0], supply[1] - 1)
    black, white = (
        (black | bits, white & ~bits) if color is Color.BLACK else (black & ~bits, white | bits)
    )
    return Position(black, white, position.turn, position.size, supply)
