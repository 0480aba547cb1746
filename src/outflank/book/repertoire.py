"""The opening lines that a player means to play with one colour."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from random import Random

from outflank.book.book import Book
from outflank.book.tally import MoveTally
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.opening_names import Opening
from outflank.rules.orientation import orient
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.rules.tree import Node

FIRST_MOVE = "f5"  # All four are alike, and lines are kept as players write them.

# A named opening is taken with this many further moves, and the replies that have this share.
_MOVES_AFTER_A_NAME = 6
_MAIN_SHARE, _MOST_REPLIES, _FEWEST_GAMES = 0.15, 3, 10


class Repertoire:
    """A tree of lines, whose positions are found in any orientation and through transpositions.

    Attributes:
        questions: By its key, a line to each position in which the player has a move to remember.
    """

    def __init__(self, color: Color, lines: Iterable[tuple[str, str]]) -> None:
        """Take transcripts in the order of the variations, each with its last move's comment."""
        self.color, self.root = color, Node(Position.start())
        self.questions: dict[bytes, str] = {}
        self._moves = defaultdict[bytes, dict[Move, bytes]](dict)  # with the keys that they lead to
        self._comments: dict[bytes, str] = {}  # has every position
        self._nodes = {"": (self.root, orient(self.root.position))}
        for line, comment in lines:
            try:
                self._add(line)
            except OutflankError:  # A damaged line must not cost the player the others.
                continue
            node, orientation = self._nodes[line]
            node.comment = comment
            self._comments[orientation.key] = comment or self._comments.get(orientation.key, "")

    def _add(self, line: str) -> None:
        if line not in self._nodes:
            self._add(line[:-2])
            parent, before = self._nodes[line[:-2]]
            node = parent.add(line[-2:])
            _, after = self._nodes[line] = node, orient(node.position)
            self._moves[before.key][before.to_key(line[-2:])] = after.key
            if parent.position.turn is self.color and parent is not self.root:
                self.questions.setdefault(before.key, line[:-2])

    def moves(self, position: Position, *, distinct: bool = False) -> list[Move]:
        """Return the moves that are prepared here; with `distinct`, one of any that are alike."""
        orientation = orient(position)
        alike = map(orientation.from_key, self._moves.get(orientation.key, ()))
        return [move for moves in alike for move in moves[: 1 if distinct else None]]

    def known(self, position: Position) -> list[Move] | None:
        """Return the prepared moves, or None if no line reaches the position."""
        return self.moves(position) if orient(position).key in self._comments else None

    def comment(self, position: Position) -> str:
        """Return what the player wrote about the move that leads here."""
        return self._comments.get(orient(position).key, "")

    def reply(
        self,
        position: Position,
        due: Container[bytes],
        random: Random,
        habits: Iterable[MoveTally] = (),
    ) -> Move | None:
        """Pick a prepared move as often as an opponent with these habits plays it.

        Failing that, pick as often as people do, but head for a position that is due.
        """
        orientation = orient(position)
        prepared = self._moves.get(orientation.key)
        if not prepared:
            return None
        weights = {orientation.to_key(each.move): each.games for each in habits}
        if not (moves := [move for move in prepared if move in weights]):
            moves = self._towards(due, orientation.key) or list(prepared)
            weights = {orientation.to_key(x.move): x.games + 1 for x in Book().moves(position)}
        (chosen,) = random.choices(moves, [weights.get(move, 1) for move in moves])
        return random.choice(orientation.from_key(chosen))

    def could_miss(self, position: Position, due: Container[bytes]) -> bool:
        """Return whether some of the moves prepared here lead to what is due, and others do not."""
        key = orient(position).key
        return 0 < len(self._towards(due, key)) < len(self._moves.get(key, ()))

    def _towards(self, due: Container[bytes], start: bytes) -> list[Move]:
        @cache
        def leads_to_due(key: bytes) -> bool:
            return key in due or any(map(leads_to_due, self._moves.get(key, {}).values()))

        return [move for move, key in self._moves.get(start, {}).items() if leads_to_due(key)]

    def main_lines(self, opening: Opening) -> Node:
        """Return a named opening with people's main replies, and a sound, usual answer to each."""
        root = Node(Position.start())
        node = root.add_line("".join(opening.moves))
        self._grow(node, _MOVES_AFTER_A_NAME + (node.position.turn is self.color))
        return root

    def _grow(self, node: Node, length: int) -> None:
        known = Book().moves(node.position, distinct=True)
        total = sum(each.games for each in known)
        if not length or total < _FEWEST_GAMES:
            return
        usual = [each for each in known if each.games >= _MAIN_SHARE * total]
        if node.position.turn is self.color:
            moves = self.moves(node.position, distinct=True) or [each.move for each in usual]
            moves = moves[:1]
        else:
            moves = [each.move for each in sorted(usual, key=lambda x: -x.games)[:_MOST_REPLIES]]
        for move in moves:
            self._grow(node.add(move), length - 1)


def standard_lines(root: Node) -> Iterator[tuple[str, Node]]:
    """Yield a tree's nodes, each with the moves to it, turned so that the first is f5."""
    turns = [each for each in Symmetry if root.position.transform(each) == Position.start()]
    if not turns:
        raise OutflankError(Message("repertoire.usual_start"))
    yield "", root
    for child in root.children:
        first = child.move or FIRST_MOVE
        turn = next(each for each in turns if each.move(first) == FIRST_MOVE)
        for line, node in child.copy(turn).walk():
            yield FIRST_MOVE + line, node
