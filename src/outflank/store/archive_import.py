"""Adding one file's games to the archive, without those that it has already."""

import sqlite3
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

from outflank.book.tally import year_of
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position
from outflank.store.position_index import Batch, Traced

# The index is written after this many games, which bounds an import's memory.
_GAMES_AT_ONCE = 10_000
_START = Position.start()

Names = tuple[int, int, int]  # the ids of Black's, White's and the event's


def searchable(name: str) -> str:
    """Return a name in lower case and without accents or commas.

    >>> searchable("Ondřej, BRÜNN")
    'ondrej  brunn'
    """
    letters = unicodedata.normalize("NFKD", name.casefold().replace(",", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Import:
    """One import, inside the caller's transaction.

    A game is known if an earlier file had the same moves, year and result, and no name differs.
    Each stored game answers for only one of this file's, since players do repeat a game.
    """

    def __init__(self, connection: sqlite3.Connection, most_games: int | None) -> None:
        self._execute, self._most_games = connection.execute, most_games
        self._before = self._last = self._execute("SELECT max(id) FROM games").fetchone()[0] or 0
        self._name_ids = dict[str, int]()
        self._blank = self._name_id("")
        self._unmatched = dict[bytes, list[tuple[int, ...]]]()
        self._batches = dict[int, Batch]()  # by year

    def run(self, games: Iterable[Traced]) -> tuple[int, int]:
        """Add the games, and return how many were new and how many were known."""
        read = 0
        for game in games:
            self._add(game)
            read += 1
        self._write_index()
        new = self._last - self._before
        return new, read - new

    def _add(self, traced: Traced) -> None:
        game, result = traced.heading, traced.result
        year = year_of(game)
        winner, margin = (result.winner or "", result.margin) if result else (None, None)
        start = "" if game.start == _START else str(game.start)
        play = (year, start, traced.transcript, winner and str(winner), margin)
        digest = blake2b(repr(play).encode(), digest_size=12).digest()
        names = self._name_id(game.black), self._name_id(game.white), self._name_id(game.event)
        if self._match(digest, names):
            return
        if self._most_games is not None and self._last >= self._most_games:
            raise OutflankError(Message("archive.full", most=self._most_games))
        self._last += 1
        row = (self._last, digest, *names, game.date, *play)
        self._execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
        if year not in self._batches:
            self._batches[year] = Batch()
        self._batches[year].add(self._last, traced)
        if (self._last - self._before) % _GAMES_AT_ONCE == 0:
            self._write_index()

    def _match(self, digest: bytes, names: Names) -> bool:
        """Find the stored game that this one repeats, and give it any names that it lacked."""
        if digest not in self._unmatched:
            query = "SELECT id, black, white, event FROM games WHERE digest = ? AND id <= ?"
            if not (rows := self._execute(query, (digest, self._before)).fetchall()):
                return False
            self._unmatched[digest] = rows
        for at, (game_id, *stored) in enumerate(self._unmatched[digest]):
            pairs = list(zip(stored, names, strict=True))
            if all(old == new or self._blank in (old, new) for old, new in pairs):
                del self._unmatched[digest][at]
                known = [new if old == self._blank else old for old, new in pairs]
                if known != stored:
                    update = "UPDATE games SET black = ?, white = ?, event = ? WHERE id = ?"
                    self._execute(update, (*known, game_id))
                return True
        return False

    def _name_id(self, name: str) -> int:
        if name not in self._name_ids:
            insert = "INSERT OR IGNORE INTO names (name, searchable) VALUES (?, ?)"
            self._execute(insert, (name, searchable(name)))
            rows = self._execute("SELECT id FROM names WHERE name = ?", (name,))
            self._name_ids[name] = rows.fetchone()[0]
        return self._name_ids[name]

    def _write_index(self) -> None:
        for year, batch in self._batches.items():
            for empties, *arrays in batch.arrays():
                self._execute("INSERT INTO positions VALUES (?, ?, ?, ?)", (empties, year, *arrays))
        self._batches.clear()
