"""A game: a start, the moves played from it, and what is known about it."""

from collections.abc import Iterable, Mapping
from typing import Any

from outflank.messages import Message
from outflank.rules.drawing import draw_svg, draw_text
from outflank.rules.errors import OutflankError, message_of, reword
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.opening_names import last_opening
from outflank.rules.position import Position
from outflank.rules.result import Result, result_of_counts
from outflank.rules.symmetry import Symmetry
from outflank.rules.transcript import split_moves


class Game:
    """A sequence of legal moves. A game makes forced passes by itself.

    Two games are equal when their starts, moves and attributes are, comments and times aside.

    >>> game = Game.from_transcript("f5d6")
    >>> game.play("c3")
    >>> game.transcript, game.position.counts
    ('f5d6c3', (5, 2))

    Attributes:
        black: Black's name, or "".
        white: White's name, or "".
        event: The tournament or occasion, or "".
        date: As much as is known of "2021-03-11". A date that could mean two days stays as typed.
        recorded_result: What the game's file says, which need not agree with `result`.
        tags: Any other details, under their PGN names, such as "BlackElo" and "TimeControl".
        variations: Other lines of play, each a whole game from the same start.
        move_scores: The final margins of moves from `start`, for the side to move, as in OBF.
        move_times: The seconds that moves took, where known, by their index in `moves`.
        comments: Text by the number of discs placed: 0 is before the first move, 1 is after it.
    """

    def __init__(
        self,
        start: Position | None = None,
        *,
        black: str = "",
        white: str = "",
        event: str = "",
        date: str = "",
        recorded_result: Result | None = None,
    ) -> None:
        """Begin at `start`, or at the standard 8x8 start."""
        self.black, self.white, self.event, self.date = black, white, event, date
        self.recorded_result = recorded_result
        self.tags: dict[str, str] = {}
        self.variations: list[Game] = []
        self.move_scores: dict[Move, int] = {}
        self.move_times: dict[int, float] = {}
        self.comments: dict[int, str] = {}
        self._positions = [Position.start() if start is None else start]
        self._moves: list[Move] = []
        self._unstated_pass = False
        if self.start.must_pass:
            self._pass()

    @classmethod
    def from_transcript(cls, transcript: str, size: int = 8, rules: str = "othello") -> "Game":
        """Replay a move list, with its passes written or left out."""
        game = cls(Position.start(size, rules))
        game.extend(transcript)
        return game

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def position(self) -> Position:
        """The position now."""
        return self._positions[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, passes included."""
        return tuple(self._moves)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each of `moves`, and then the position now."""
        return tuple(self._positions)

    @property
    def transcript(self) -> str:
        """The moves in lower case, passes left out."""
        return "".join([move for move in self._moves if move is not PASS])

    @property
    def result(self) -> Result | None:
        """The result on the board, with the empty squares to the winner; None until it is over.

        >>> print(Game.from_transcript("e6f4e3f6g5d6e7f5c5").result)
        B+64
        """
        return result_of_counts(*self.position.official_score) if self.position.is_over else None

    @property
    def opening(self) -> str | None:
        """The English name of the last named position that the game passed through, if any.

        >>> Game.from_transcript("c4e3f6e6f5c5").opening
        'Tiger'
        """
        opening = last_opening(self._positions)
        return opening.english if opening else None

    def play(self, move: str) -> None:
        """Play a move. Stating the pass that the game has just made is allowed, once."""
        if type(move) is not Move:
            move = Move(move)
        if move is PASS and self._unstated_pass:
            self._unstated_pass = False
            return
        after = self._positions[-1].play(move)
        self._positions.append(after)
        self._moves.append(move)
        self._unstated_pass = False
        if after.must_pass:
            self._pass()

    def extend(self, transcript: str) -> None:
        """Play a move list. An error names the move at fault and leaves the game as it was."""
        length, unstated_pass = len(self._moves), self._unstated_pass
        try:
            for name in split_moves(transcript):
                self.play(name)
        except OutflankError as error:
            name_the_move(error, self)
            del self._moves[length:], self._positions[length + 1 :]
            self._unstated_pass = unstated_pass
            raise

    def undo(self) -> Move:
        """Take back the last disc placed, with any pass after it, and return that move."""
        if not self.transcript:
            raise OutflankError(Message("rules.nothing_to_undo"))
        move = PASS
        while move is PASS:
            move = self._moves.pop()
            self._positions.pop()
            self.move_times.pop(len(self._moves), None)
        self.comments.pop(len(self.transcript) // 2 + 1, None)
        self._unstated_pass = PASS in self._moves[-1:]
        return move

    def copy(self) -> "Game":
        """Return an equal game that can be changed without changing this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._positions, twin._moves = self._positions.copy(), self._moves.copy()
        twin.tags, twin.move_scores = self.tags.copy(), self.move_scores.copy()
        twin.move_times, twin.comments = self.move_times.copy(), self.comments.copy()
        twin.variations = [variation.copy() for variation in self.variations]
        return twin

    def transform(self, symmetry: Symmetry) -> "Game":
        """Return the game turned or mirrored, start and all.

        >>> Game.from_transcript("c4e3").transform(Symmetry.ROTATE_180).transcript
        'f5d6'
        """
        image, size = self.copy(), self.start.size
        image._positions = [position.transform(symmetry) for position in self._positions]
        image._moves = [symmetry.move(move, size) for move in self._moves]
        image.move_scores = {symmetry.move(m, size): n for m, n in self.move_scores.items()}
        image.variations = [variation.transform(symmetry) for variation in self.variations]
        return image

    def draw(self) -> str:
        """Return the position now as a text diagram, with the last move in brackets."""
        return draw_text(self.position, self._last_placed())

    def svg(
        self, values: Mapping[str, float] | None = None, arrows: Iterable[tuple[str, str]] = ()
    ) -> str:
        """Return the position now as `Position.svg` draws it, with the last move marked."""
        return draw_svg(self.position, self._last_placed(), values, arrows)

    __copy__ = copy
    _repr_svg_ = svg

    def _pass(self) -> None:
        self._positions.append(self._positions[-1].play(PASS))
        self._moves.append(PASS)
        self._unstated_pass = True

    def _last_placed(self) -> Move | None:
        return next((move for move in reversed(self._moves) if move is not PASS), None)

    def _attributes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        same_play = (self.start, self._moves) == (other.start, other._moves)
        aside = {"comments": None, "move_times": None}
        return same_play and self._attributes() | aside == other._attributes() | aside

    __hash__ = None  # type: ignore[assignment]

    def __getstate__(self) -> tuple[Position, bytes, bool, dict[str, Any]]:
        # A byte for each move: the positions would take twenty times the room.
        squares = bytes(move.square for move in self._moves)
        return self.start, squares, self._unstated_pass, self._attributes()

    def __setstate__(self, state: tuple[Position, bytes, bool, dict[str, Any]]) -> None:
        start, squares, unstated_pass, attributes = state
        Game.__init__(self, start)
        for square in squares:
            self.play(MOVES[square])
        self._unstated_pass = unstated_pass
        vars(self).update(attributes)

    def __repr__(self) -> str:
        origin = "" if self.start == Position.start() else f" from {self.start}"
        return f"<Game {self.transcript or 'with no moves'}{origin}>"


def name_the_move(error: OutflankError, game: Game) -> None:
    """Put the number of the game's next move, passes not counted, in front of an error."""
    number = len(game.transcript) // 2 + 1
    reword(error, Message("rules.at_move", number=number, fault=message_of(error)))
