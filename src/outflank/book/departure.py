"""Where a game left the book."""

from typing import NamedTuple

from outflank.book.book import Book
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move


class Departure(NamedTuple):
    """A move that was not among the known ones.

    Attributes:
        ply: Its index in the game's `moves`.
        known: The moves that were known there, best first; none if the knowledge had run out.
    """

    ply: int
    known: tuple[Move, ...]


def left_book(game: Game, book: Book) -> dict[Color, Departure]:
    """Return each side's first move outside the book, after the game's last position inside it.

    A game may stray and transpose back, and then only its last stay counts. A game that was never
    in the book has no departures.
    """
    known = [tuple(each.move for each in book.moves(position)) for position in game.positions]
    inside = [ply for ply, moves in enumerate(known) if moves]
    departures: dict[Color, Departure] = {}
    if inside:
        for ply, move in list(enumerate(game.moves))[inside[-1] :]:
            if move is not Move.PASS and move not in known[ply]:
                departures.setdefault(game.positions[ply].turn, Departure(ply, known[ply]))
    return departures
