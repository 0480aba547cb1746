"""The archive's index: which games reached a position, what they played, and how they ended.

A row in SQLite for each position would be millions of rows. Instead a batch of games has one sorted
array for each number of empty squares, searched by bisection. An entry is 64 bits: a hash of the
position, the move, and the ending for the mover. A position is entered as it lay in its game, and
looked up in all eight orientations, since games are added by the thousand and looked up one by one.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import compress

from outflank.book.tally import Tally, endings
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import MOVES, Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

_HASH_MODULUS = 0x4F_1BBC_DCBF_A553  # a prime of 55 bits
_ENDING_BITS = 2
_HASH_SHIFT = 7 + _ENDING_BITS
_NO_MOVE = len(MOVES)  # the game stopped here


def _hash(position: Position, kind: int) -> int:
    black, white = position.bitboards
    return (black << 70 | white << 6 | kind << 1 | (position.turn is Color.BLACK)) % _HASH_MODULUS


def _kind(position: Position) -> int:
    """Return a number for the board and the rules."""
    return position.size + (position.rules == "reversi")


class Batch:
    """Some games on their way into the index."""

    def __init__(self) -> None:
        self._by_empties = defaultdict[int, list[int]](list)

    def add(self, game_id: int, game: Game) -> None:
        """Enter each position of a game."""
        kind, ending, empties = _kind(game.start), endings(game), game.start.empties
        squares = [*(move.square for move in game.moves), _NO_MOVE]
        for position, square in zip(game.positions, squares, strict=True):
            entry = _hash(position, kind) << _HASH_SHIFT | square << _ENDING_BITS
            self._by_empties[empties].append((entry | ending[position.turn]) << 32 | game_id)
            empties -= square < 64

    def arrays(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Yield each number of empty squares with its sorted entries, and their games' ids."""
        for empties, pairs in self._by_empties.items():
            pairs.sort()
            entries = array("Q", [pair >> 32 for pair in pairs])
            game_ids = array("I", [pair & 0xFFFFFFFF for pair in pairs])
            yield empties, entries.tobytes(), game_ids.tobytes()


class Lookup:
    """The search for one position, through one batch after another."""

    def __init__(self, position: Position, allowed: Container[int] | None = None) -> None:
        """Look for a position, among the `allowed` games if they are given."""
        self._size, self._allowed = position.size, allowed
        self._ways_back = defaultdict[int, list[Symmetry]](list)
        for symmetry in Symmetry:
            image = _hash(position.transform(symmetry), _kind(position))
            self._ways_back[image].append(symmetry.inverse)
        self._entries = Counter[int]()

    @property
    def games(self) -> int:
        """How many games have been found."""
        return self._entries.total()

    def search(self, entry_bytes: bytes, id_bytes: bytes) -> Iterator[tuple[int, int]]:
        """Count a batch's games that reached the position, and return their ids and entries."""
        all_entries, all_ids = memoryview(entry_bytes).cast("Q"), memoryview(id_bytes).cast("I")
        entries: list[int] = []
        ids: list[int] = []
        for image in self._ways_back:
            first = bisect_left(all_entries, image << _HASH_SHIFT)
            found = slice(first, bisect_left(all_entries, image + 1 << _HASH_SHIFT, first))
            entries += all_entries[found].tolist()
            ids += all_ids[found].tolist()
        if self._allowed is not None:
            kept = list(map(self._allowed.__contains__, ids))
            entries, ids = list(compress(entries, kept)), list(compress(ids, kept))
        self._entries.update(entries)
        return zip(ids, entries, strict=True)

    def move(self, entry: int) -> Move | None:
        """Return an entry's move as it lies in the position; of moves alike, the customary one."""
        image, played = divmod(entry, 1 << _HASH_SHIFT)
        if (square := played >> _ENDING_BITS) == _NO_MOVE:
            return None
        return max(back.move(MOVES[square], self._size) for back in self._ways_back[image])

    def tallies(self) -> list[Tally]:
        """Return the moves of the games found, commonest first."""
        counts = defaultdict[Move, list[int]](lambda: [0] * (1 << _ENDING_BITS))
        for entry, games in self._entries.items():
            if move := self.move(entry):
                counts[move][entry % (1 << _ENDING_BITS)] += games
        tallies = [Tally.of(move, counts[move]) for move in sorted(counts)]
        return sorted(tallies, key=lambda tally: -tally.games)
