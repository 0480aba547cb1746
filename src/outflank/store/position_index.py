"""The archive's index: which games reached a position, what they played, and how they ended.

A row in SQLite for each position would be millions of rows. Instead a batch of games has one sorted
array for each number of empty squares, searched by bisection. An entry is 64 bits: a hash of the
position, the move, and the ending for Black. A position is entered as it lay in its game, and
looked up in all eight orientations, since games are added by the thousand and looked up one by one.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import compress
from typing import NamedTuple

from outflank.book.tally import LOSS, WIN, MoveTally, ending_for, tallies_of
from outflank.rules.bitboard import BOARD, flips, outflanking_squares
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.position import Position
from outflank.rules.result import Result, result_of_counts
from outflank.rules.symmetry import Symmetry

_HASH_MODULUS = 0x4F_1BBC_DCBF_A553  # a prime of 55 bits
_MOVE_BITS, _ENDING_BITS, _ID_BITS = 7, 2, 32
_HASH_SHIFT = _MOVE_BITS + _ENDING_BITS
_NO_MOVE = len(MOVES)  # the game stopped here
_START = Position.start()


class Traced(NamedTuple):
    """A game as the archive takes it. A step is a position's hash, and the move that was played.

    Attributes:
        heading: A game with the start, the names and the date. Its moves are not read.
        steps: One for each disc placed, and one for the last position.
        passes: The step of each pass, after the number of empty squares.
    """

    heading: Game
    transcript: str
    result: Result | None
    steps: list[int]
    passes: list[tuple[int, int]]


def trace(game: Game) -> Traced:
    """Return any game's steps."""
    traced = Traced(game, game.transcript, game.result or game.recorded_result, [], [])
    for position, move in zip(game.positions, game.moves, strict=False):
        step = _hash(position) << _MOVE_BITS | move.square
        if move is PASS:
            traced.passes.append((position.empties, step))
        else:
            traced.steps.append(step)
    traced.steps.append(_hash(game.position) << _MOVE_BITS | _NO_MOVE)
    return traced


def trace_quickly(heading: Game, squares: bytes) -> Traced | None:
    """Return what `trace` would for a whole, legal game from the usual start; else None.

    It makes no `Position` on the way, and so is about three times as quick.
    """
    if heading.start != _START or max(squares, default=PASS.square) >= PASS.square:
        return None
    (mover, opponent), kind = _START.bitboards, _kind(_START)
    steps, passes = list[int](), list[tuple[int, int]]()
    for square in squares:
        flipped, placed = flips(mover, opponent, square), 1 << square
        if not flipped:
            empty = BOARD[8] ^ mover ^ opponent
            if outflanking_squares(mover, opponent, empty):
                return None
            step = _hash_of(mover, opponent, kind) << _MOVE_BITS | PASS.square
            passes.append((empty.bit_count(), step))
            mover, opponent, kind = opponent, mover, kind ^ 1
            flipped = flips(mover, opponent, square)
        if not flipped or placed & (mover | opponent):
            return None
        steps.append(_hash_of(mover, opponent, kind) << _MOVE_BITS | square)
        mover, opponent, kind = opponent ^ flipped, mover | flipped | placed, kind ^ 1
    steps.append(_hash_of(mover, opponent, kind) << _MOVE_BITS | _NO_MOVE)
    end = Position(mover, opponent) if kind & 1 else Position(opponent, mover)
    if not end.is_over:
        return None
    transcript = "".join([MOVES[square] for square in squares])
    return Traced(heading, transcript, result_of_counts(*end.official_score), steps, passes)


def _hash(position: Position) -> int:
    black, white = position.bitboards
    sides = (black, white) if position.turn is Color.BLACK else (white, black)
    return _hash_of(*sides, _kind(position))


def _hash_of(mover: int, opponent: int, kind: int) -> int:
    return (mover << 70 | opponent << 6 | kind) % _HASH_MODULUS


def _kind(position: Position) -> int:
    """Return a number for the board and the rules, which is odd if Black is to move."""
    return (position.size + (position.rules == "reversi")) << 1 | (position.turn is Color.BLACK)


class Batch:
    """Some games on their way into the index."""

    def __init__(self) -> None:
        self._by_empties = [list[int]() for _ in range(65)]

    def add(self, game_id: int, game: Traced) -> None:
        """Enter each position of a game."""
        shift = _ENDING_BITS + _ID_BITS
        rest = ending_for(Color.BLACK, game.result) << _ID_BITS | game_id
        by_step = self._by_empties[game.heading.start.empties :: -1]
        for pairs, step in zip(by_step, game.steps, strict=False):
            pairs.append(step << shift | rest)
        for empties, step in game.passes:
            self._by_empties[empties].append(step << shift | rest)

    def arrays(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Yield each number of empty squares with its sorted entries, and their games' ids."""
        for empties, pairs in enumerate(self._by_empties):
            if pairs:
                pairs.sort()
                entries = array("Q", [pair >> _ID_BITS for pair in pairs])
                game_ids = array("I", [pair & (1 << _ID_BITS) - 1 for pair in pairs])
                yield empties, entries.tobytes(), game_ids.tobytes()


def without(entry_bytes: bytes, id_bytes: bytes, gone: Container[int]) -> tuple[bytes, bytes]:
    """Return a batch's two arrays without some games."""
    entries, ids = memoryview(entry_bytes).cast("Q"), memoryview(id_bytes).cast("I")
    kept = [game_id not in gone for game_id in ids]
    return array("Q", compress(entries, kept)).tobytes(), array("I", compress(ids, kept)).tobytes()


class Lookup:
    """The search for one position, through one batch after another."""

    def __init__(self, position: Position, allowed: Container[int] | None = None) -> None:
        """Look for a position, among the `allowed` games if they are given."""
        self._size, self._turn, self._allowed = position.size, position.turn, allowed
        self._ways_back = defaultdict[int, list[Symmetry]](list)
        for symmetry in Symmetry:
            image = _hash(position.transform(symmetry))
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

    def tallies(self) -> list[MoveTally]:
        """Return the moves of the games found, commonest first."""
        counts = defaultdict[Move, list[int]](lambda: [0] * (1 << _ENDING_BITS))
        for entry, games in self._entries.items():
            if move := self.move(entry):
                counts[move][entry % (1 << _ENDING_BITS)] += games
        if self._turn is Color.WHITE:
            for each in counts.values():
                each[WIN], each[LOSS] = each[LOSS], each[WIN]
        return tallies_of(counts)
