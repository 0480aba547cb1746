"""A game: a start, the moves played from it, and what is known about it."""

from collections.abc import Iterable, Mapping, MutableMapping
from functools import wraps
from typing import Any, SupportsIndex

from outflank.messages import Message
from outflank.rules.bitboard import flips
from outflank.rules.drawing import draw_svg, draw_text
from outflank.rules.errors import OutflankError, message_of, reword
from outflank.rules.move import MOVES, PASS, Move, as_move
from outflank.rules.opening_names import last_opening
from outflank.rules.position import Position
from outflank.rules.result import Result, result_of_counts
from outflank.rules.symmetry import Symmetry
from outflank.rules.transcript import split_moves
from outflank.rules.tree import Annotations, Node


class Game:
    """A sequence of legal moves: the main line of a tree of `Node`s.

    A game makes forced passes by itself. Two games are equal when their starts, moves, variations
    and attributes are, whatever is said of single moves.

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
        move_scores: The final margins of moves from `start`, for the side to move, as in OBF.
    """

    _is_variation = False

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
        self.move_scores: dict[Move, int] = {}
        self._nodes = [Node(Position.start() if start is None else start)]
        self._pass_was_stated = False

    @classmethod
    def from_transcript(cls, transcript: str, size: int = 8, rules: str = "othello") -> "Game":
        """Replay a move list, with its passes written or left out."""
        game = cls(Position.start(size, rules))
        game.extend(transcript)
        return game

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self.root.before_pass or self.root.position

    @property
    def position(self) -> Position:
        """The position now."""
        return self._nodes[-1].position

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, passes included."""
        moves = []
        for node in self._nodes:
            if node.move:
                moves.append(node.move)
            if node.before_pass:
                moves.append(PASS)
        return tuple(moves)

    @property
    def positions(self) -> tuple[Position, ...]:
        """The position before each of `moves`, and then the position now."""
        positions = []
        for node in self._nodes:
            if node.before_pass:
                positions.append(node.before_pass)
            positions.append(node.position)
        return tuple(positions)

    @property
    def transcript(self) -> str:
        """The moves in lower case, passes left out."""
        return "".join([node.move or "" for node in self._nodes])

    @property
    def root(self) -> Node:
        """The start, from which the main line and every variation grow."""
        return self._nodes[0]

    @property
    def last(self) -> Node:
        """The end of the main line. Any children that it has are variations."""
        return self._nodes[-1]

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The main line: the root, and then a node for each disc placed."""
        return tuple(self._nodes)

    @property
    def comments(self) -> MutableMapping[int, str]:
        """Text by the number of discs placed: 0 is before the first move, 1 is after it."""
        return Annotations({at: (node, "comment") for at, node in enumerate(self._nodes)})

    @comments.setter
    def comments(self, comments: Mapping[int, str]) -> None:
        _refill(self.comments, comments)

    @property
    def move_times(self) -> MutableMapping[int, float]:
        """The seconds that moves took, where known, by their index in `moves`."""
        places = [
            (node, name)
            for node in self._nodes
            for name, was_played in (("seconds", node.move), ("pass_seconds", node.before_pass))
            if was_played
        ]
        return Annotations(dict(enumerate(places)))

    @move_times.setter
    def move_times(self, times: Mapping[int, float]) -> None:
        _refill(self.move_times, times)

    @property
    def variations(self) -> list["Game"]:
        """A copy of each other line, as a whole game. Change or assign the list to change them."""
        return _Variations(self, map(self._line_alone, self._other_lines()))

    @variations.setter
    def variations(self, games: Iterable["Game"]) -> None:
        games = list(games)
        if any(game.start != self.start for game in games):
            raise OutflankError(Message("rules.variation_start"))
        for node in self._nodes:
            node.children = () if node is self.last else node.children[:1]
        for game in games:
            self.root.merge(game.root)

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
        opening = last_opening(self.positions)
        return opening.english if opening else None

    def play(self, move: str | SupportsIndex) -> None:
        """Play a move. Stating the pass that the game has just made is allowed, once."""
        if type(move) is not Move:
            move = as_move(move)
        last = self._nodes[-1]
        if move is PASS and last.before_pass and not self._pass_was_stated:
            self._pass_was_stated = True
            return
        if last.children:
            node = last.add(move)
            if not self._is_variation:
                last.promote(node)
        else:
            node = Node(last.position.play(move), move)
            last.children = (node,)
        self._nodes.append(node)
        self._pass_was_stated = False

    def extend(self, transcript: str) -> None:
        """Play a move list. An error names the move at fault and leaves the game as it was."""
        length, pass_was_stated = len(self._nodes), self._pass_was_stated
        beyond = tuple(child.copy() for child in self.last.children)
        try:
            for name in split_moves(transcript):
                self.play(name)
        except OutflankError as error:
            name_the_move(error, self)
            del self._nodes[length:]
            self.last.children, self._pass_was_stated = beyond, pass_was_stated
            raise

    def undo(self) -> Move:
        """Take back the last disc placed, with any pass after it, and return that move."""
        node = self.last
        if not node.move:
            raise OutflankError(Message("rules.nothing_to_undo"))
        self._nodes.pop()
        if not node.children:  # Otherwise variations go through it.
            self.last.remove(node)
        self._pass_was_stated = False
        return node.move

    def copy(self) -> "Game":
        """Return an equal game that can be changed without changing this one."""
        return self._with_tree(self.root.copy())

    def transform(self, symmetry: Symmetry) -> "Game":
        """Return the game turned or mirrored, start and all.

        >>> Game.from_transcript("c4e3").transform(Symmetry.ROTATE_180).transcript
        'f5d6'
        """
        image, size = self._with_tree(self.root.copy(symmetry)), self.start.size
        image.move_scores = {symmetry.move(m, size): n for m, n in self.move_scores.items()}
        return image

    def draw(self) -> str:
        """Return the position now as a text diagram, with the last move in brackets."""
        return draw_text(self.position, self.last.move)

    def svg(
        self,
        values: Mapping[str, float] | None = None,
        arrows: Iterable[tuple[str, str]] = (),
        *,
        marks: Mapping[str, str] | None = None,
        monochrome: bool = False,
        numbers: bool = False,
    ) -> str:
        """Return the position now as `Position.svg` draws it, with the last move marked.

        With `numbers` it is the usual diagram of a game: each disc as it was placed, numbered.
        """
        played = list(zip(self.positions, self.moves, strict=False)) if numbers else []
        return draw_svg(self.position, self.last.move, values, arrows, marks, monochrome, played)

    __copy__ = copy
    _repr_svg_ = svg

    def _with_tree(self, root: Node) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.tags, twin.move_scores = self.tags.copy(), self.move_scores.copy()
        twin._nodes = [root]
        for _ in self._nodes[1:]:
            twin._nodes.append(twin._nodes[-1].children[0])
        return twin

    def _other_lines(self) -> list[str]:
        tips = (line for line, node in self.root.walk() if not node.children)
        main = self.transcript
        return [line for line in tips if line != main]

    def _line_alone(self, transcript: str) -> "Game":
        alone, node = game_from(self.start, transcript), self.root
        for twin in alone._nodes:
            node = node.child(twin.move) or node
            vars(twin).update(node.annotations())
        return alone

    def _attributes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        ours, theirs = (
            (game.start, game.transcript, game._other_lines(), game._attributes())
            for game in (self, other)
        )
        return ours == theirs

    __hash__ = None  # type: ignore[assignment]

    def __getstate__(self) -> tuple[Any, ...]:
        # Moves alone: the positions would take twenty times the room.
        lines = {
            line: said
            for line, node in self.root.walk()
            if (said := node.annotations()) or not node.children
        }
        return self.start, self.transcript, lines, self._pass_was_stated, self._attributes()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, transcript, lines, pass_was_stated, attributes = state
        Game.__init__(self, start)
        self.extend(transcript)
        for line, said in lines.items():
            vars(self.root.add_line(line)).update(said)
        vars(self).update(attributes, _pass_was_stated=pass_was_stated)

    def __repr__(self) -> str:
        origin = "" if self.start == Position.start() else f" from {self.start}"
        return f"<Game {self.transcript or 'with no moves'}{origin}>"


class _Variations(list[Game]):
    """A list that hands every change of itself on to its game's tree."""

    def __init__(self, game: Game, lines: Iterable[Game]) -> None:
        super().__init__(lines)
        self._game = game

    @staticmethod
    def _handed_on(change: Any) -> Any:
        @wraps(change)
        def method(self: "_Variations", *arguments: Any, **options: Any) -> Any:
            result = change(self, *arguments, **options)
            self._game.variations = self
            return result

        return method

    append, extend, insert, remove, pop, clear = map(
        _handed_on, (list.append, list.extend, list.insert, list.remove, list.pop, list.clear)
    )
    sort, reverse, __setitem__, __delitem__ = map(
        _handed_on, (list.sort, list.reverse, list.__setitem__, list.__delitem__)
    )


def _refill(annotations: MutableMapping[int, Any], values: Mapping[int, Any]) -> None:
    values = dict(values)  # They may be these very annotations.
    annotations.clear()
    annotations.update(values)


def game_from(start: Position, transcript: str) -> Game:
    """Return the game of some moves from a position."""
    game = Game(start)
    game.extend(transcript)
    return game


def game_of(root: Node) -> Game:
    """Return the game that follows a tree's first children to the end. It shares the tree."""
    game = Game(root.position)
    game._nodes = [root]
    while game.last.children:
        game._nodes.append(game.last.children[0])
    return game


def play_squares(game: Game, squares: bytes) -> None:
    """Play 8x8 Othello moves by their numbers, as far as they are legal, for replaying archives.

    It is quicker than `Game.play`, since a move that flips discs shows that no pass came before it.
    """
    nodes, last = game._nodes, game.last
    position, flipped = last.position, 0
    for square, following in zip(squares, [*squares[1:], 64], strict=False):
        if not (flipped := flipped or _flips_at(position, square)):
            return
        position = position._after(1 << square, flipped)
        flipped = _flips_at(position, following)
        last.children = (node := Node(position, MOVES[square], not flipped),)
        nodes.append(last := node)
        position = node.position


def _flips_at(position: Position, square: int) -> int:
    mover, opponent = position._mover, position._opponent
    return 0 if square > 63 or (mover | opponent) >> square & 1 else flips(mover, opponent, square)


def follow(game: Game, transcript: str) -> None:
    """Make some moves from the start a game's main line. The one that it had stays in the tree."""
    game.root.add_line(transcript)  # An error must leave the main line as it is.
    del game._nodes[1:]
    for name in split_moves(transcript):
        game.play(name)


def fork(line: Game, back: int = 0) -> Game:
    """Return a game that adds variations to the same tree, from `back` discs before the end."""
    twin = Game(line.start)
    twin._nodes, twin._is_variation = line._nodes[: max(len(line._nodes) - back, 1)], True
    return twin


def name_the_move(error: OutflankError, game: Game) -> None:
    """Put the number of the game's next move, passes not counted, in front of an error."""
    number = len(game.nodes)
    reword(error, Message("rules.at_move", number=number, fault=message_of(error)))
