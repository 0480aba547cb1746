"""The lines that a finder compares, and the candidates that it proposes."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from outflank.coach.facts import (
    Squares,
    corners,
    discs,
    is_wedge,
    moves_of,
    neighbours,
    placements,
    runs,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import Test
from outflank.coach.reasons.reason import Argument, Arrow, Claim, arrows_of
from outflank.coach.reasons.worth import Worth, worths
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

# With fewer empty squares than this, having many moves says little about who will win.
FEWEST_EMPTIES = 12
# Further down an estimated line than this, the same square is no longer the same move.
_WHILE_IT_KEEPS = 9
_SOON = 5  # moves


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

    @property
    def after(self) -> Position:
        """The board after the first move."""
        return self.positions[1]

    @property
    def flipped(self) -> Squares:
        """The discs that the first move flips."""
        return self.positions[0].flips(self.moves[0])

    @property
    def reply(self) -> Move | None:
        """The answer to the first move, unless that is a pass or the game is over."""
        return next((move for move in self.moves[1:2] if move is not PASS), None)

    def board(self, plies: int) -> Position:
        """Return the board after so many moves, or the last one."""
        return self.positions[min(plies, len(self))]

    def player_of(self, square: Move) -> Color | None:
        """Return the side that plays on a square, if either does."""
        return self.positions[self.moves.index(square)].turn if square in self.moves else None

    def plays(self, side: Color, square: Move, within: int = 128) -> bool:
        """Return whether a side plays on a square, among the first moves."""
        return square in self.moves[:within] and self.player_of(square) is side

    def plays_last(self, side: Color, region: Squares) -> bool:
        """Return whether a side makes the last move among some squares."""
        played = [move for move in self.moves if move in region]
        return bool(played) and self.player_of(played[-1]) is side

    def turns(self, side: Color, within: int) -> list[int]:
        """Return the indexes at which a side places a disc, among the first moves."""
        first = enumerate(self.moves[:within])
        return [at for at, move in first if move is not PASS and self.positions[at].turn is side]

    def corners_won(self, side: Color, by: int = 128) -> dict[Move, int]:
        """Return the corners that a side wins, each with the index from which it is theirs to take.

        The engine is in no hurry to take a corner that cannot be defended, so a line may end first.
        """
        return {corner: at for corner, at in self._corners_won[side].items() if at <= by}

    def arrows(self, at: int, over: Squares = ()) -> tuple[Arrow, ...]:
        """Return the arrow of one of the line's moves."""
        return arrows_of(self.positions[at], self.moves[at], over)

    def names(self, at: int) -> dict[str, Argument]:
        """Return the arguments that name a move of the opponent's, and say if it comes later."""
        reply = self.moves[at]
        when = "now" if at == 1 else "later"
        return {"reply": reply, "plays": Message(f"reason.plays.{when}", reply=reply)}

    @cached_property
    def _corners_won(self) -> dict[Color, dict[Move, int]]:
        every = corners(self.positions[0].size)
        return {
            side: {c: at for c in every if (at := self._wins(side, c)) is not None}
            for side in Color
        }

    def _wins(self, side: Color, corner: Move) -> int | None:
        if self.player_of(corner) is side.opponent:
            return None
        taken = corner in self.moves
        last = self.moves.index(corner) if taken else len(self)
        turns = [at for at in range(last + 1) if self.positions[at].turn is side]
        since = None
        for at in reversed(turns):
            if corner not in self.positions[at].legal_moves:
                break
            since = at
        return since if taken or since not in turns[-1:] else None


class Candidate(NamedTuple):
    """A true reason.

    Attributes:
        square: What it is about. With the motif, it tells one reason of a move from the others.
        clarity: How marked the difference is on the board, from 0 to 1.
        test: Its test of cause.
        shared_by: Whether another move's line has the same fault.
        wins_corner: Whether `square` is a corner that changes hands.
        aside: A third sentence, on the better move.
        harm: A third sentence, on the move played. No reason has both.
        odds: Its `plainness`. The last three are added once all finders have run.
    """

    motif: Motif
    square: Move
    fault: Claim
    remedy: Claim
    clarity: float
    test: Test
    shared_by: Callable[[Line], bool]
    wins_corner: bool = False
    aside: Claim | None = None
    harm: Claim | None = None
    odds: float = 0

    @property
    def ends_game(self) -> bool:
        """Whether it is about a sudden end, beside which nothing else matters."""
        return self.remedy.form in ("remedy.wipe_out", "remedy.survives")

    @property
    def claims(self) -> list[Claim]:
        """Its two or three sentences."""
        return [each for each in (self.fault, self.harm, self.remedy, self.aside) if each]


def claim(
    form: str,
    squares: Iterable[Move] = (),
    arrows: tuple[Arrow, ...] = (),
    plies: int = 1,
    /,
    **said: Argument,
) -> Claim:
    """Return a sentence of reason.toml, with its marks."""
    return Claim(form, said, plies, tuple(dict.fromkeys(squares)), arrows)


class Comparison:
    """The line after the move played, beside the line after a better one."""

    def __init__(
        self, position: Position, line: Sequence[str], better_line: Sequence[str], exact: bool
    ) -> None:
        self.position, self.size = position, position.size
        self.played, self.better = Line(position, line), Line(position, better_line)
        self.move, self.better_move = self.played.moves[0], self.better.moves[0]
        self.after, self.after_better = self.played.after, self.better.after
        self.mover, self.opponent = position.turn, position.turn.opponent
        self.is_proven = exact and self.played.is_complete and self.better.is_complete
        self.reply = self.played.reply
        self.threats = moves_of(position, self.opponent)

    def opened_by(self, move: Move) -> Squares:
        """Return the squares that a move makes playable for the opponent."""
        replies = placements(self.position.play(move))
        return tuple(square for square in replies if square not in self.threats)

    @cached_property
    def corners_given(self) -> set[Move]:
        """The corners that the opponent can take at once after the move, but not the better one."""
        replies = set(self.after.legal_moves) - set(self.after_better.legal_moves)
        return replies.intersection(corners(self.size))

    @cached_property
    def is_corner_free(self) -> bool:
        """Whether the better move takes a corner, and no wedge beside it then costs another."""
        better, answer = self.better, self.better.reply
        is_wedged = (
            answer
            and answer in neighbours(self.better_move, self.size)
            and is_wedge(better.after, answer)
        )
        is_traded = is_wedged and better.corners_won(self.opponent, _SOON).keys() - self.threats
        return self.better_move in corners(self.size) and not is_traded

    @cached_property
    def merits(self) -> list[Worth]:
        """The good points that the better move has and the move has not, the plainest first."""
        shared = {each.kind for each in worths(self.position, self.move)}
        untrue = shared if self.is_corner_free else {*shared, "corner"}
        return [each for each in worths(self.position, self.better_move) if each.kind not in untrue]

    @property
    def merit(self) -> Worth | None:
        """The plainest of them."""
        return next(iter(self.merits), None)

    @property
    def is_still_there(self) -> bool:
        """Whether the better move leaves the move playable."""
        return self.move in moves_of(self.after_better, self.mover)

    @cached_property
    def can_wait(self) -> bool:
        """Whether the better line makes the move later, and the opponent never could till then."""
        within = 128 if self.is_proven else _WHILE_IT_KEEPS
        if not (self.is_still_there and self.better.plays(self.mover, self.move, within)):
            return False
        boards = self.better.positions[: self.better.moves.index(self.move)]
        return not any(self.move in moves_of(board, self.opponent) for board in boards)

    @cached_property
    def at_stake(self) -> set[Move]:
        """The discs that the mover ends the lines with only after the better move."""
        more, fewer = (discs(x.positions[-1], self.mover) for x in (self.better, self.played))
        return set(more) - set(fewer)

    def decided_by(self, squares: Iterable[Move]) -> Test:
        """Return the test of how much of a proven loss some squares make up at the end."""
        ends = (line.positions[-1].official_score[0] for line in (self.played, self.better))
        share = len(self.at_stake.intersection(squares)) / max(1, abs(next(ends) - next(ends)))
        return lambda _: min(1.0, share) if self.is_proven else 0

    def opener(self, reply: Move) -> Move | None:
        """Return a disc that the move flips, and without which the reply could not be played."""
        routes = [run[:-1] for run in runs(self.after, reply)]
        if any(self.move in run for run in routes):
            return None  # The new disc is outflanked, so it is no flip that opens the square.
        return next((x for x in self.played.flipped if all(x in run for run in routes)), None)

    def denial(self, reply: Move, blamed: Move | None = None) -> Claim | None:
        """Return how the better move keeps the opponent from a square, if it does."""
        if reply == self.better_move:
            return claim("remedy.first", [reply])
        if reply in self.after_better.legal_moves or self.better.plays(self.opponent, reply, 6):
            return None
        return self.block(reply, blamed) or claim("remedy.denied", [reply], reply=reply)

    def block(self, reply: Move, blamed: Move | None = None) -> Claim | None:
        """Return the disc by which the better move puts a square out of the opponent's reach.

        `blamed` is a disc that the fault has named, as flipped by the move.
        """
        better = self.better
        if reply in better.after.legal_moves or reply not in self.after.legal_moves:
            return None
        if reply in self.threats:
            ends = (run[-1] for run in runs(with_turn(self.position, self.opponent), reply))
            if disc := next((end for end in ends if end in better.flipped), None):
                arrows = better.arrows(0, (disc,))
                return claim("remedy.anchor", [disc, reply], arrows, reply=reply, disc=disc)
        elif blamed and blamed not in better.flipped:
            return claim("remedy.unflipped", [blamed, reply], reply=reply, disc=blamed)
        return None
