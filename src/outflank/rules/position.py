"""A position: the discs, the side to move and the rules in force."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from outflank.messages import Message
from outflank.rules import bitboard
from outflank.rules.bitboard import BOARD, CENTRE, SIZES
from outflank.rules.board_string import Supply, read_board, write_board
from outflank.rules.color import Color
from outflank.rules.drawing import draw_svg, draw_text
from outflank.rules.errors import IllegalMoveError, IllegalReason, OutflankError, ParseError
from outflank.rules.move import PASS, Move, as_move, moves_in
from outflank.rules.stability import stable_discs
from outflank.rules.symmetry import Symmetry, transform_bits

RULES = ("othello", "reversi")
_BLACK, _WHITE = Color.BLACK, Color.WHITE


class Position:
    """An immutable, hashable position. Make one with `start` or `parse`.

    >>> position = Position.start().play("f5")
    >>> print(position.turn, *position.legal_moves)
    white f4 d6 f6
    """

    # Discs and supply are held from the mover's side, which is how every rule reads them.
    __slots__ = ("_mover", "_opponent", "_placements", "_size", "_supply", "_turn")

    def __init__(
        self,
        black: int,
        white: int,
        turn: Color = Color.BLACK,
        size: int = 8,
        supply: Supply | None = None,
    ) -> None:
        """Build from bitboards. A `supply` of discs in hand selects the Reversi rules."""
        turn = Color(turn)
        _check_set_up(black, white, size, supply)
        self._mover, self._opponent = (black, white) if turn is _BLACK else (white, black)
        self._supply = supply if supply is None or turn is _BLACK else (supply[1], supply[0])
        self._turn = turn
        self._size = size
        self._placements: int | None = None

    @classmethod
    def start(cls, size: int = 8, rules: str = "othello") -> "Position":
        """Return the starting position. Under `rules="reversi"` the board is empty."""
        _check_size(size)
        if rules not in RULES:
            raise OutflankError(Message("rules.bad_rules", text=repr(rules)))
        if rules == "reversi":
            return cls(0, 0, _BLACK, size, (size * size // 2, size * size // 2))
        top_left = 1 << 9 * (size // 2 - 1)
        return cls(top_left << 1 | top_left << 8, top_left | top_left << 9, _BLACK, size)

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read 16, 36 or 64 cells and the side to move, as `str` writes them.

        >>> Position.parse("-----OX--XO----- X") == Position.start(4)
        True
        """
        return cls(*read_board(text))

    @property
    def size(self) -> int:
        """The length of the board's side: 4, 6 or 8."""
        return self._size

    @property
    def rules(self) -> str:
        """Either "othello" or "reversi"."""
        return "othello" if self._supply is None else "reversi"

    @property
    def turn(self) -> Color:
        """The side to move."""
        return self._turn

    @property
    def bitboards(self) -> tuple[int, int]:
        """Black's and White's discs, with bit `move.square` set for each."""
        if self._turn is _BLACK:
            return self._mover, self._opponent
        return self._opponent, self._mover

    @property
    def supply(self) -> Supply | None:
        """Black's and White's discs in hand under the Reversi rules; None in Othello."""
        if self._supply is None or self._turn is _BLACK:
            return self._supply
        return self._supply[1], self._supply[0]

    @property
    def counts(self) -> tuple[int, int]:
        """Black's and White's discs on the board."""
        black, white = self.bitboards
        return black.bit_count(), white.bit_count()

    @property
    def empties(self) -> int:
        """The number of empty squares."""
        return self._size**2 - (self._mover | self._opponent).bit_count()

    @property
    def official_score(self) -> tuple[int, int]:
        """The counts with the empty squares given to the leader, or shared when level."""
        black, white = self.counts
        if black == white:
            return black + self.empties // 2, white + self.empties // 2
        return (black + self.empties, white) if black > white else (black, white + self.empties)

    @property
    def winner(self) -> Color | None:
        """The side that has won; None in a draw and while the game goes on."""
        black, white = self.counts
        if black == white or not self.is_over:
            return None
        return _BLACK if black > white else _WHITE

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move: only the pass when it is forced, and none once the game is over."""
        return moves_in(self._open_squares()) or ((PASS,) if self.must_pass else ())

    @property
    def must_pass(self) -> bool:
        """Whether the side to move is stuck while the other side is not."""
        empty = BOARD[self._size] ^ self._mover ^ self._opponent
        if self._supply is None and bitboard.has_short_line(self._mover, self._opponent, empty):
            return False  # Replaying a game asks this at every move, and seldom needs more.
        return not self._open_squares() and bool(self._after(0, 0)._open_squares())

    @property
    def is_over(self) -> bool:
        """Whether neither side can move."""
        return not self._open_squares() and not self._after(0, 0)._open_squares()

    @property
    def stable(self) -> tuple[Move, ...]:
        """The discs that are proven never to flip. A few others may be safe too."""
        return tuple(sorted(stable_discs(self), key=lambda disc: disc.square))

    def color_at(self, square: str) -> Color | None:
        """Return the colour of the disc on a square, or None."""
        bit = 1 << Move(square).square
        black, white = self.bitboards
        return _BLACK if bit & black else _WHITE if bit & white else None

    def flips(self, move: str | SupportsIndex) -> tuple[Move, ...]:
        """Return the discs that a legal move turns over."""
        return moves_in(self._opponent & self.play(move)._opponent)

    def play(self, move: str | SupportsIndex) -> "Position":
        """Return the position after a move or an action number, or raise `IllegalMoveError`."""
        if type(move) is not Move:
            move = as_move(move)
        placed = 1 << move._square
        if move is PASS:
            if self.must_pass:
                return self._after(0, 0)
        elif self._placements is None and self._supply is None:
            # One move can be checked without finding all the others.
            is_empty = placed & (BOARD[self._size] ^ self._mover ^ self._opponent)
            if is_empty and (flipped := bitboard.flips(self._mover, self._opponent, move._square)):
                return self._after(placed, flipped)
        elif placed & self._open_squares():
            return self._after(placed, bitboard.flips(self._mover, self._opponent, move._square))
        raise self._refusal(move)

    def transform(self, symmetry: Symmetry) -> "Position":
        """Return the position turned or mirrored."""
        black, white = (transform_bits(bits, symmetry, self._size) for bits in self.bitboards)
        return Position(black, white, self._turn, self._size, self.supply)

    def canonical(self) -> "Position":
        """Return the one image that all eight symmetric positions share.

        >>> start = Position.start()
        >>> len({start.play(move).canonical() for move in start.legal_moves})
        1
        """
        return min(map(self.transform, Symmetry), key=lambda image: image.bitboards)

    def draw(self) -> str:
        """Return a text diagram, with X for Black and O for White."""
        return draw_text(self)

    def svg(
        self,
        values: Mapping[str, float] | None = None,
        arrows: Iterable[tuple[str, str]] = (),
        *,
        marks: Mapping[str, str] | None = None,
        monochrome: bool = False,
    ) -> str:
        """Return an SVG picture, which is also how a notebook shows a position.

        Args:
            values: Numbers by square, such as chances or scores. Each is written on its square,
                which is shaded by its size: amber above zero, blue below.
            arrows: Pairs of squares, each from the first to the second. One square twice is a ring.
            marks: Short text by square, such as "A".
            monochrome: Black and white, for print.

        >>> "0.75" in Position.start().svg({"f5": 0.75, "d3": 0.25}, [("f5", "d5")])
        True
        """
        return draw_svg(self, None, values, arrows, marks, monochrome)

    _repr_svg_ = svg

    def _open_squares(self) -> int:
        """Return the squares on which the mover may place a disc."""
        if self._placements is None:
            empty = BOARD[self._size] ^ self._mover ^ self._opponent
            if self._supply is not None and self._supply[0] == 0:
                self._placements = 0
            elif self._supply is not None and empty & CENTRE[self._size]:
                self._placements = empty & CENTRE[self._size]
            else:
                self._placements = bitboard.outflanking_squares(self._mover, self._opponent, empty)
        return self._placements

    def _after(self, placed: int, flipped: int) -> "Position":
        # Skips __init__, whose checks a legal move cannot fail.
        after = object.__new__(Position)
        after._mover = self._opponent ^ flipped
        after._opponent = self._mover | flipped | placed
        after._turn = _WHITE if self._turn is _BLACK else _BLACK
        after._size = self._size
        after._supply = self._supply and (self._supply[1], self._supply[0] - bool(placed))
        after._placements = None
        return after

    def _refusal(self, move: Move) -> IllegalMoveError:
        bit, discs = 1 << move.square, self._mover | self._opponent
        if self.is_over:
            return IllegalMoveError(
                Message("illegal.game_over", move=move), IllegalReason.GAME_OVER
            )
        if move is PASS:
            reason = IllegalReason.MOVE_EXISTS
        elif not bit & BOARD[self._size]:
            reason = IllegalReason.OFF_BOARD
        elif bit & discs:
            reason = IllegalReason.OCCUPIED
        elif self._supply is not None and self._supply[0] == 0:
            reason = IllegalReason.OUT_OF_DISCS
        elif self._supply is not None and CENTRE[self._size] & ~discs:
            reason = IllegalReason.OUTSIDE_CENTRE
        else:
            reason = IllegalReason.OUTFLANKS_NOTHING
        side = Message(f"common.{self._turn}")
        fault = Message(f"illegal.{reason}", move=move, side=side)
        instead = "illegal.must_pass" if self.must_pass else "illegal.can_play"
        message = Message(instead, fault=fault, side=side, moves=sorted(self.legal_moves))
        return IllegalMoveError(message, reason)

    def _key(self) -> tuple[int, int, Color, int, Supply | None]:
        return (*self.bitboards, self._turn, self._size, self.supply)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type["Position"], tuple[object, ...]]:
        return Position, self._key()

    def __str__(self) -> str:
        return write_board(*self._key())

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


def _check_size(size: int) -> None:
    if size not in SIZES:
        raise OutflankError(Message("rules.bad_size", text=repr(size)))


def _check_set_up(black: int, white: int, size: int, supply: Supply | None) -> None:
    _check_size(size)
    discs = black | white
    if black & white or discs & ~BOARD[size]:
        raise ParseError(Message("rules.bad_discs"))
    if supply is None:
        return
    empties = size * size - discs.bit_count()
    if min(supply) < 0 or max(supply) > size * size // 2 or sum(supply) != empties:
        hands = {"most": size * size // 2, "black": supply[0], "white": supply[1]}
        raise ParseError(Message("rules.bad_supply", empties=empties, **hands))
    if CENTRE[size] & ~discs and discs & ~CENTRE[size]:
        raise ParseError(Message("rules.centre_first"))
