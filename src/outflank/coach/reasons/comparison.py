"""The two lines that a finder compares, and the candidates that it proposes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from outflank.coach.facts import Squares, moves_of, placements
from outflank.coach.motifs import Habit as Habit
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import Test
from outflank.coach.reasons.reason import Arrow, Reason, arrows_of, reason_message
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position


class Candidate(NamedTuple):
    """A true reason, how plain it is to a beginner (from 0 to 1), and its test of cause."""

    reason: Reason
    clarity: float
    test: Test


class Line:
    """Moves played out from a position, passes included. `positions[n]` follows n of them."""

    def __init__(self, start: Position, moves: Sequence[str]) -> None:
        self.moves = tuple(map(Move, moves))
        self.positions = tuple(accumulate(self.moves, Position.play, initial=start))

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def is_complete(self) -> bool:
        """Whether the line runs to the end of the game."""
        return self.positions[-1].is_over

    def player_of(self, square: Move) -> Color | None:
        """Return the side that plays on a square, if either does."""
        return self.positions[self.moves.index(square)].turn if square in self.moves else None

    def plays(self, side: Color, square: Move, within: int = 64) -> int | None:
        """Return the index at which a side plays on a square, if it does so early enough."""
        found = square in self.moves[:within] and self.player_of(square) is side
        return self.moves.index(square) if found else None

    def unlike(self, side: Color, square: Move) -> float:
        """Return how much a move of the other line explains: little, if this soon has it too."""
        return 1.0 if self.plays(side, square, within=7) is None else 0.65

    def turns(self, side: Color, within: int) -> list[int]:
        """Return the indexes at which a side places a disc, among the first moves."""
        first = enumerate(self.moves[:within])
        return [at for at, move in first if move is not PASS and self.positions[at].turn is side]

    def wins(self, side: Color, corner: Move) -> int | None:
        """Return the index from which a side can take a corner at every turn, until it does.

        The engine is in no hurry to take a corner that cannot be defended, so a line may end first.
        """
        if self.player_of(corner) is side.opponent:
            return None
        taken = self.plays(side, corner)
        last = len(self) if taken is None else taken
        turns = [at for at in range(last + 1) if self.positions[at].turn is side]
        since = None
        for at in reversed(turns):
            if corner not in self.positions[at].legal_moves:
                break
            since = at
        return None if taken is None and since in turns[-1:] else since

    def arrows(self, at: int, over: Squares = ()) -> tuple[Arrow, ...]:
        """Return the arrow of one of the line's moves."""
        return arrows_of(self.positions[at], self.moves[at], over)


class Comparison:
    """The line after the move played, beside the line after the best move."""

    def __init__(
        self, position: Position, line: Sequence[str], best_line: Sequence[str], exact: bool
    ) -> None:
        self.position, self.size = position, position.size
        self.played, self.best = Line(position, line), Line(position, best_line)
        self.move, self.best_move = self.played.moves[0], self.best.moves[0]
        self.after, self.after_best = self.played.positions[1], self.best.positions[1]
        self.mover, self.opponent = position.turn, position.turn.opponent
        self.is_proven = exact and self.played.is_complete and self.best.is_complete
        self.reply = next((move for move in self.played.moves[1:2] if move is not PASS), None)
        self.threats = moves_of(position, self.opponent)

    def opened_by(self, move: Move) -> Squares:
        """Return the squares that a move makes playable for the opponent."""
        replies = placements(self.position.play(move))
        return tuple(square for square in replies if square not in self.threats)

    def fault(
        self,
        form: str,
        squares: Iterable[Move],
        arrows: tuple[Arrow, ...] = (),
        plies: int = 1,
        **arguments: Move | int,
    ) -> Reason:
        """Return what is wrong with the move played. A form is "<motif>.<name>" in reason.toml."""
        return self._reason(form, squares, arrows, plies, {"move": self.move, **arguments})

    def merit(
        self,
        form: str,
        squares: Iterable[Move],
        arrows: tuple[Arrow, ...] = (),
        **arguments: Move | int,
    ) -> Reason:
        """Return what the best move achieves. It does not name the move played."""
        return self._reason(form, squares, arrows, 0, {"best": self.best_move, **arguments})

    def _reason(
        self,
        form: str,
        squares: Iterable[Move],
        arrows: tuple[Arrow, ...],
        plies: int,
        arguments: dict[str, Move | int],
    ) -> Reason:
        motif = None if form.startswith("hard") else Motif(form.partition(".")[0])
        text = reason_message(form, self.mover, arguments)
        return Reason(motif, text, tuple(dict.fromkeys(squares)), arrows, plies)
