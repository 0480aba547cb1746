"""Where a game left the book, or a repertoire."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from outflank.book.book import Book
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position


class Departure(NamedTuple):
    """A move that was not among the known ones.

    Attributes:
        number: Its number in the game, passes not counted.
        known: The moves that were known there, best first; none if the knowledge had run out.
    """

    number: int
    color: Color
    move: Move
    known: Sequence[Move]


def departures(
    game: Game, known_in: Callable[[Position], Sequence[Move] | None]
) -> list[Departure]:
    """Return each side's first unknown move from the game's last known position on, in order.

    A game may stray and transpose back, and then only its last stay counts. `known_in` gives a
    position's known moves, or None if the position itself is unknown.
    """
    turns = zip(game.positions, game.moves, strict=False)
    placed = [(before.turn, move, known_in(before)) for before, move in turns if move is not PASS]
    inside = [at for at, (*_, known) in enumerate(placed) if known is not None]
    first: dict[Color, Departure] = {}
    if inside and known_in(game.position) is None:
        for number, (color, move, known) in enumerate(placed[inside[-1] :], inside[-1] + 1):
            if move not in (known or ()):
                first.setdefault(color, Departure(number, color, move, known or ()))
    return list(first.values())


def left_book(game: Game) -> list[tuple[Departure, Message]]:
    """Return where each side left the book, with a sentence that says so."""
    found = departures(game, lambda position: [x.move for x in Book().moves(position)] or None)
    return [(each, _sentence(each)) for each in found]


def _sentence(left: Departure) -> Message:
    id = "book.left" if left.known else "book.beyond"
    side = Message(f"common.{left.color}")
    return Message(id, side=side, number=left.number, move=left.move, known=left.known[:2])
