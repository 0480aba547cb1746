"""Other people's games, indexed for the explorer, in a SQLite file apart from the record."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from outflank.book.tally import MoveTally
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.result import Result
from outflank.store.archive_import import Import, remove_file, words_of
from outflank.store.position_index import Lookup, Traced

FILE_NAME = "archive.sqlite"
LAST_YEAR = 9999

_SCHEMA = (
    "CREATE TABLE names (id INTEGER PRIMARY KEY, name TEXT UNIQUE, searchable TEXT)",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, digest BLOB, black INTEGER, white INTEGER, event INTEGER,
        date TEXT, year INTEGER, start TEXT, moves TEXT, winner TEXT, margin NUMERIC)""",
    *(f"CREATE INDEX by_{key} ON games ({key})" for key in ("digest", "black", "white", "event")),
    "CREATE INDEX by_year ON games (year)",
    "CREATE TABLE positions (empties INTEGER, year INTEGER, entries BLOB, game_ids BLOB)",
    "CREATE INDEX by_empties ON positions (empties, year)",
    "PRAGMA user_version = 1",
)
# Version 2 says which files each game came in. Those from version 1 are in a file named "".
_FILES = (
    "CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT UNIQUE)",
    "CREATE TABLE holdings (file INTEGER, game INTEGER, PRIMARY KEY (game, file)) WITHOUT ROWID",
    "INSERT INTO files VALUES (0, '')",
    "INSERT INTO holdings SELECT 0, id FROM games",
    "PRAGMA user_version = 2",
)
_GAME = """SELECT black.name, white.name, event.name, date, start, moves, winner, margin FROM games
    JOIN names AS black ON black.id = games.black JOIN names AS white ON white.id = games.white
    JOIN names AS event ON event.id = games.event WHERE games.id = ?"""


@dataclass(frozen=True)
class Filter:
    """Which games count. Each word of a name must occur in it, whatever its case and accents.

    A player's whole name means that player alone. `color` is the player's.
    """

    player: str = ""
    event: str = ""
    since: int = 0
    until: int = LAST_YEAR
    color: Color | None = None


class Reached(NamedTuple):
    """A game that reached a position, and its move there unless it stopped."""

    game: Game
    move: Move | None


class Explored(NamedTuple):
    """What the games did in a position. `games` is how many reached it; `listed` are some."""

    games: int
    moves: list[MoveTally]
    listed: list[Reached]


class Archive:
    """An archive. Each call opens the file for itself, so any thread or process may use it."""

    def __init__(self, record: Path, most_games: int | None = None) -> None:
        """Use the archive that lies beside the database of a record."""
        self.path, self._most_games = record.with_name(FILE_NAME), most_games

    def add(self, games: Iterable[Traced], file: str = "") -> tuple[int, int]:
        """Add a file's games, all or none. Return how many were new, and how many were not."""
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._open(writing=True) as connection:
            return Import(connection, self._most_games, file).run(games)

    def remove(self, file: str) -> int:
        """Take out a file's games, except those that another file has too. Return how many."""
        if file not in self.files():
            raise OutflankError(Message("archive.no_such_file", file=file))
        with self._open(writing=True) as connection:
            return remove_file(connection, file)

    def files(self) -> dict[str, int]:
        """Return the name of each file that was added, with its number of games."""
        query = """SELECT name, games FROM files
            JOIN (SELECT file, count(*) AS games FROM holdings GROUP BY file) ON file = id
            ORDER BY name"""
        with self._open() as connection:
            if _version(connection) == 1:
                query = "SELECT '', count(*) FROM games GROUP BY 1"
            return dict(connection.execute(query))

    def players(self, text: str) -> list[tuple[str, int]]:
        """Return the names that could be meant, each with its number of games, likeliest first."""
        words = words_of(text)
        with self._open() as connection:
            found = [(name, games) for _, name, games in _players(connection, words) if games]

        def likelihood(player: tuple[str, int]) -> tuple[bool, bool, int]:
            own = words_of(player[0])
            begun = all(any(each.startswith(word) for each in own) for word in words)
            return own == words, begun, player[1]

        return sorted(found, key=likelihood, reverse=True)

    def clear(self) -> None:
        """Delete the archive."""
        for suffix in ("-wal", "-shm", ""):  # An import that was killed leaves its log.
            self.path.with_name(FILE_NAME + suffix).unlink(missing_ok=True)

    def count(self) -> int:
        """Return how many games the archive holds."""
        with self._open() as connection:
            return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])

    def explore(self, position: Position, only: Filter, listed: range = range(0)) -> Explored:
        """Count the games that reached a position, and list these of them, the latest first."""
        # An undated game has the year 0, and any bound on the years leaves it out.
        since = only.since or (1 if only.until < LAST_YEAR else 0)
        with self._open() as connection:
            lookup = Lookup(position, _named(connection, only))
            batches = connection.execute(
                "SELECT entries, game_ids FROM positions WHERE empties = ? AND year BETWEEN ? AND ?"
                " ORDER BY year DESC, rowid DESC",
                (position.empties, since, only.until),
            )
            latest: list[tuple[int, int]] = []
            for batch in batches:
                found = lookup.search(*batch)
                if len(latest) < listed.stop:
                    latest += sorted(found, reverse=True)
            games = [
                Reached(_game(connection, game_id), lookup.move(entry))
                for game_id, entry in latest[listed.start : listed.stop]
            ]
            return Explored(lookup.games, lookup.tallies(), games)

    @contextmanager
    def _open(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """Give a connection in a transaction, which is committed only if the block ends well."""
        place = self.path if writing or self.path.exists() else ":memory:"
        try:
            with ExitStack() as stack:
                connection = stack.enter_context(_connect(place))
                if writing and sys.platform != "emscripten":  # A browser has no other readers.
                    stack.enter_context(_write_ahead(connection))
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                    if not writing:  # The first import may be under way, and holding the lock.
                        connection = stack.enter_context(_connect(":memory:"))
                    for statement in _SCHEMA:
                        connection.execute(statement)
                if _version(connection) not in (1, 2):
                    raise OutflankError(Message("archive.other_version", file=str(self.path)))
                for statement in _FILES if writing and _version(connection) == 1 else ():
                    connection.execute(statement)
                yield connection
                connection.commit()
        except sqlite3.DatabaseError as error:
            raise OutflankError(self._explain(error)) from None

    def _explain(self, error: sqlite3.DatabaseError) -> Message:
        match error.sqlite_errorcode & 0xFF:
            case sqlite3.SQLITE_BUSY:
                return Message("archive.busy")
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return Message("archive.damaged", file=str(self.path))
        return Message("archive.unusable", file=str(self.path), fault=str(error))


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _connect(place: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(place, isolation_level=None))


@contextmanager
def _write_ahead(connection: sqlite3.Connection) -> Iterator[None]:
    """Write through a log, which holds up no reader.

    At rest the file does without one, so that it can be copied alone, or read in a read-only
    folder. If a reader has it open just then, it keeps the log until the next import.
    """
    connection.execute("PRAGMA journal_mode = WAL")
    try:
        yield
    finally:
        with suppress(sqlite3.OperationalError):
            connection.rollback()
            connection.execute("PRAGMA journal_mode = DELETE")


def _named(connection: sqlite3.Connection, only: Filter) -> set[int] | None:
    """Return the ids of the games of a player or an event, or None if neither is asked for."""
    conditions, event = [], words_of(only.event)
    if player := words_of(only.player):
        found = {id: name for id, name, games in _players(connection, player) if games}
        whole = [id for id, name in found.items() if words_of(name) == player]
        ids = ", ".join(map(str, whole or found))
        sides = [only.color] if only.color else Color
        conditions.append(" OR ".join(f"{side} IN ({ids})" for side in sides))
    if event:
        conditions.append(f"event IN (SELECT id FROM names WHERE {_has_each(event)})")
    if not conditions:
        return None
    rows = connection.execute(f"SELECT id FROM games WHERE ({') AND ('.join(conditions)})", event)
    return {game_id for (game_id,) in rows}


def _players(connection: sqlite3.Connection, words: list[str]) -> list[tuple[int, str, int]]:
    """Return the id, the name and the number of games of each name that has all of these words."""
    games = " + ".join(f"(SELECT count(*) FROM games WHERE {side} = names.id)" for side in Color)
    query = f"SELECT id, name, {games} FROM names WHERE {_has_each(words)}"
    return connection.execute(query, words).fetchall() if words else []


def _has_each(words: list[str]) -> str:
    return " AND ".join(["instr(searchable, ?)"] * len(words))


def _game(connection: sqlite3.Connection, game_id: int) -> Game:
    row = connection.execute(_GAME, (game_id,)).fetchone()
    black, white, event, date, start, moves, winner, margin = row
    game = Game(Position.parse(start) if start else None, black=black, white=white, event=event)
    game.date = date
    if winner is not None:
        game.recorded_result = Result(Color(winner) if winner else None, margin)
    game.extend(moves)
    return game
