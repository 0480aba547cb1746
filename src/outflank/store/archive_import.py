"""Adding one file's games to the archive, without those that it has already, and removing them."""

import sqlite3
import unicodedata
from collections.abc import Iterable
from hashlib import blake2b

from outflank.book.tally import year_of
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.position import Position
from outflank.store.position_index import Batch, Traced, without

# The index is written after this many games, which bounds an import's memory.
_GAMES_AT_ONCE = 10_000
_MOST_WORDS = 20
_START = Position.start()

Names = tuple[int, int, int]  # the ids of Black's, White's and the event's


def searchable(name: str) -> str:
    """Return a name in lower case and without accents or commas.

    >>> searchable("Ondřej, BRÜNN")
    'ondrej  brunn'
    """
    letters = unicodedata.normalize("NFKD", name.casefold().replace(",", " "))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(name: str) -> list[str]:
    """Return a name's words in a fixed order, since files put the family name first or last."""
    return sorted(searchable(name).split()[:_MOST_WORDS])


def remove_file(connection: sqlite3.Connection, name: str) -> int:
    """Delete the games that only this file has, and return how many they were."""
    execute = connection.execute
    (file,) = execute("SELECT id FROM files WHERE name = ?", (name,)).fetchone()
    its_own = f"SELECT game FROM holdings GROUP BY game HAVING count(*) = 1 AND file = {file}"
    years = dict(execute(f"SELECT id, year FROM games WHERE id IN ({its_own})"))
    execute(f"DELETE FROM games WHERE id IN ({its_own})")
    execute("DELETE FROM holdings WHERE file = ?", (file,))
    execute("DELETE FROM files WHERE id = ?", (file,))
    for year in set(years.values()):
        for (row,) in execute("SELECT rowid FROM positions WHERE year = ?", (year,)).fetchall():
            batch = execute("SELECT entries, game_ids FROM positions WHERE rowid = ?", (row,))
            entries, game_ids = batch.fetchone()
            left = without(entries, game_ids, years)
            execute("UPDATE positions SET entries = ?, game_ids = ? WHERE rowid = ?", (*left, row))
    execute("DELETE FROM positions WHERE length(entries) = 0")
    return len(years)


class Import:
    """One import, inside the caller's transaction.

    A game is known if an earlier file had the same moves, year and result, and neither player
    differs. The event is not compared, as each source spells it in its own way.
    Each stored game answers for only one of this file's, since players do repeat a game.
    """

    def __init__(self, connection: sqlite3.Connection, most_games: int | None, file: str) -> None:
        self._execute, self._most_games = connection.execute, most_games
        self._before = self._last = self._value("SELECT ifnull(max(id), 0) FROM games")
        self._room = most_games and most_games - self._value("SELECT count(*) FROM games")
        self._execute("INSERT OR IGNORE INTO files (name) VALUES (?)", (file,))
        self._file = self._value("SELECT id FROM files WHERE name = ?", file)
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
        known = self._match(digest, names)
        holding = self._file, known or self._last + 1
        self._execute("INSERT OR IGNORE INTO holdings VALUES (?, ?)", holding)
        if known:
            return
        if self._room is not None and self._last - self._before >= self._room:
            raise OutflankError(Message("archive.full", most=self._most_games))
        self._last += 1
        row = (self._last, digest, *names, game.date, *play)
        self._execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)
        if year not in self._batches:
            self._batches[year] = Batch()
        self._batches[year].add(self._last, traced)
        if (self._last - self._before) % _GAMES_AT_ONCE == 0:
            self._write_index()

    def _match(self, digest: bytes, names: Names) -> int | None:
        """Return the id of any stored game that this one repeats, and fill in its names."""
        if digest not in self._unmatched:
            query = "SELECT id, black, white, event FROM games WHERE digest = ? AND id <= ?"
            if not (rows := self._execute(query, (digest, self._before)).fetchall()):
                return None
            self._unmatched[digest] = rows
        for at, (game_id, *stored) in enumerate(self._unmatched[digest]):
            pairs = list(zip(stored, names, strict=True))
            if all(self._could_be_same(old, new) for old, new in pairs[:2]):
                del self._unmatched[digest][at]
                known = [new if old == self._blank else old for old, new in pairs]
                if known != stored:
                    update = "UPDATE games SET black = ?, white = ?, event = ? WHERE id = ?"
                    self._execute(update, (*known, game_id))
                return game_id
        return None

    def _could_be_same(self, one: int, other: int) -> bool:
        if one == other or self._blank in (one, other):
            return True
        first, second = self._execute("SELECT name FROM names WHERE id IN (?, ?)", (one, other))
        return words_of(*first) == words_of(*second)

    def _value(self, query: str, *arguments: str) -> int:
        return int(self._execute(query, arguments).fetchone()[0])

    def _name_id(self, name: str) -> int:
        if name not in self._name_ids:
            insert = "INSERT OR IGNORE INTO names (name, searchable) VALUES (?, ?)"
            self._execute(insert, (name, searchable(name)))
            self._name_ids[name] = self._value("SELECT id FROM names WHERE name = ?", name)
        return self._name_ids[name]

    def _write_index(self) -> None:
        for year, batch in self._batches.items():
            for empties, *arrays in batch.arrays():
                self._execute("INSERT INTO positions VALUES (?, ?, ?, ?)", (empties, year, *arrays))
        self._batches.clear()
