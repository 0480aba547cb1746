"""One player's openings with one colour, set against the book and a repertoire to meet them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outflank.book.book import Book
from outflank.book.repertoire import Repertoire, standard_lines
from outflank.book.tally import LOSS, endings
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.orientation import orient
from outflank.rules.position import Position
from outflank.rules.tree import Node

_OPENING_MOVES = 24
_MOST_LINES = 5
_USUAL_SHARE = 0.1  # of their games
_FEWEST_LOSSES, _LEAST_SHARE_LOST = 2, 1 / 3
_POOR_MOVE = 2  # discs below the book's best


@dataclass
class Line:
    """A position that their games reached, by the first line that led to it.

    Attributes:
        endings: How many of those games they won, drew and lost, and how many have no result.
        after: The positions that came next.
    """

    moves: str
    position: Position
    before: "Line | None"
    endings: list[int] = field(default_factory=lambda: [0] * 4)
    after: dict[bytes, "Line"] = field(default_factory=dict)

    @property
    def games(self) -> int:
        """How many games reached it."""
        return sum(self.endings)

    @property
    def move(self) -> Move:
        """The last move."""
        return Move(self.moves[-2:])


class Preparation:
    """What a player does with a colour. Each method returns a few lines, the most telling first."""

    def __init__(self, games: Iterable[Game], color: Color) -> None:
        """Take their games from the usual start."""
        self.color, self.start = color, Line("", Position.start(), None)
        self._lines: dict[bytes, Line] = {}
        for game in games:
            self._add(game)

    def usual(self) -> list[Line]:
        """Return their commonest lines, each as far as several of their games go together."""
        several = max(min(2, self.start.games), _USUAL_SHARE * self.start.games)
        ends = (
            line
            for line in self._lines.values()
            if line.games >= several and all(each.games < several for each in line.after.values())
        )
        return _commonest(ends)

    def out_of_book(self) -> list[Line]:
        """Return the first moves of theirs that the book lacks, or values well below its best."""
        return _commonest(self._departures(self.start, set()))

    def weakest(self) -> list[Line]:
        """Return the lines in which their losses most exceed their usual share."""
        usual_share = self.start.endings[LOSS] / max(1, self.start.games)

        def excess(line: Line) -> float:
            return line.endings[LOSS] - usual_share * line.games

        found: list[Line] = []
        for line in sorted(self._lines.values(), key=lambda each: (-excess(each), len(each.moves))):
            is_new = not any(_overlap(line.moves, other.moves) for other in found)
            is_weak = line.endings[LOSS] >= max(_FEWEST_LOSSES, _LEAST_SHARE_LOST * line.games)
            if excess(line) > 0 and is_weak and is_new:
                found.append(line)
        return found[:_MOST_LINES]

    def unanswered(self, repertoire: Repertoire) -> list[Line]:
        """Return their moves that a repertoire leads to, but has no reply to."""
        return _commonest(
            line
            for line in self._lines.values()
            if line.position.turn is repertoire.color
            and not repertoire.moves(line.position)
            and line.before
            and (line.before is self.start or repertoire.known(line.before.position) is not None)
        )

    def _add(self, game: Game) -> None:
        ending, line = endings(game)[self.color], self.start
        line.endings[ending] += 1
        opening = Game.from_transcript(game.transcript[: 2 * _OPENING_MOVES])
        for moves, node in list(standard_lines(opening.root))[1:]:
            key = orient(node.position).key
            if key not in self._lines:
                self._lines[key] = _following(line, key, moves[-2:])
            line = line.after.setdefault(key, self._lines[key])
            line.endings[ending] += 1

    def _departures(self, line: Line, seen: set[bytes]) -> Iterator[Line]:
        known = Book().moves(line.position)
        sound = {
            orient(line.position.play(each.move)).key
            for each in known
            if each.score > known[0].score - _POOR_MOVE
        }
        for key, following in line.after.items() if known else ():
            if key not in seen:
                seen.add(key)
                if line.position.turn is self.color and key not in sound:
                    yield following
                else:
                    yield from self._departures(following, seen)


def _following(line: Line, key: bytes, move: str) -> Line:
    """Go on to a position. A game that came by another order of moves may lie another way round."""
    for each in sorted(line.position.legal_moves, key=lambda legal: legal != move):
        position = Node(line.position).add(each).position
        if orient(position).key == key:
            break
    return Line(line.moves + each, position, line)


def _commonest(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (-line.games, len(line.moves)))[:_MOST_LINES]


def _overlap(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)
