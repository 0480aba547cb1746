"""The SQLite file, and what happens when it cannot be read or written.

The file uses SQLite's rollback journal with full syncing. A write that has returned survives a
killed process or a power cut, several processes can share the file, and unlike a write-ahead
log it can be read in a read-only folder and works in a home folder on a network.

When a write fails for want of space or permission, work goes on in a copy in memory. The writes
are kept, and go to the file as soon as it takes them again.
"""

import itertools
import sqlite3
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.store.migrations import VERSION, has_its_schema, migrate, version_of

Arguments = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Arguments]
_Write = tuple[Sequence[Statement], Future[list[int]]]

_SYNCHRONOUS = "EXTRA"  # With FULL, a power cut can undo the last commit.
_LOCK_SECONDS = 5.0
_RETRY_SECONDS = 2.0
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class StoreError(OutflankError):
    """The player's data cannot be used just now."""


class Database:
    """All players' data. Any thread may call it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._waiting: deque[_Write] = deque()
        self._damage: Message | None = None
        self._damaged_rows: defaultdict[str, set[object]] = defaultdict(set)
        self._fault: str | None = None  # why the file cannot be written
        self._unsaved: list[Statement] = []
        self._next_retry = 0.0
        with self._explaining():
            self._connection = self._open()

    @property
    def warnings(self) -> list[Message]:
        """What the owner should know about the state of the file."""
        fault = self._fault and Message("data.not_saving", path=str(self.path), cause=self._fault)
        return [warning for warning in (self._damage, fault) if warning]

    @property
    def is_saving(self) -> bool:
        """Whether writes are reaching the file."""
        return self._fault is None

    def note_damaged_row(self, player: str, key: object) -> None:
        """Remember that one of a player's rows had to be passed over."""
        self._damaged_rows[player].add(key)

    def damaged_rows(self, player: str) -> int:
        """Return how many of a player's rows have been passed over since the file was opened."""
        return len(self._damaged_rows.get(player, ()))

    def query(self, sql: str, arguments: Arguments = ()) -> list[dict[str, Any]]:
        """Return the rows of a SELECT."""
        with self._lock, self._explaining():
            return self._connection.execute(sql, arguments).fetchall()

    def write(self, *statements: Statement) -> list[int]:
        """Run statements, all or none, and return how many rows each changed."""
        result: Future[list[int]] = Future()
        self._waiting.append((statements, result))
        with self._lock:
            if not result.done():
                self._write_together([self._waiting.popleft() for _ in range(len(self._waiting))])
        return result.result()

    def retry_saving(self) -> None:
        """Offer the file any unsaved writes, unless that was tried a moment ago."""
        with self._lock:
            if self._unsaved and time.monotonic() >= self._next_retry:
                self._catch_up()

    def close(self) -> None:
        """Try once more to save anything unsaved, and let go of the file. Raise if that fails."""
        with self._lock:
            if self._unsaved:
                self._catch_up()
            self._connection.close()
            if self._unsaved:
                raise StoreError(Message("data.not_saved", path=str(self.path), cause=self._fault))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write_together(self, writes: list[_Write]) -> None:
        """Commit every waiting write at once, since a disk may manage only a few dozen a second."""
        try:
            with self._explaining():
                changed = iter(self._commit([each for some, _ in writes for each in some]))
        except BaseException as error:
            if len(writes) > 1 and not isinstance(error, StoreError):
                for write in writes:  # One is at fault, and it alone should fail.
                    self._write_together([write])
            else:
                for _, result in writes:
                    result.set_exception(error)
        else:
            for statements, result in writes:
                result.set_result([next(changed) for _ in statements])

    def _commit(self, statements: list[Statement]) -> list[int]:
        self.retry_saving()
        if not self._fault:
            try:
                return _transact(self._connection, statements)
            except sqlite3.Error as error:
                if _code(error) not in _UNWRITABLE:
                    raise
                failed, self._connection = self._connection, self._copy_in_memory(error)
                failed.close()
        changed = _transact(self._connection, statements)
        self._unsaved.extend(statements)
        return changed

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if _code(error) in _DAMAGED:
                advice = Message("data.advice.damaged")
            elif _code(error) == sqlite3.SQLITE_BUSY:
                advice = Message("data.advice.locked")
            elif _code(error) in _UNWRITABLE:
                advice = Message("data.advice.unwritable")
            else:
                raise
            message = Message("data.unusable", path=str(self.path), cause=str(error), advice=advice)
            raise StoreError(message) from error

    def _open(self) -> sqlite3.Connection:
        try:
            try:
                return self._open_file()
            except sqlite3.Error as error:
                if _code(error) not in _DAMAGED:
                    raise
            self._set_aside()
            return self._open_file()
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and _code(error) not in _UNWRITABLE:
                raise
            return self._copy_in_memory(error)

    def _open_file(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = connect(self.path)
        try:
            self._check(connection)
            connection.rollback()
            connection.execute(f"PRAGMA synchronous = {_SYNCHRONOUS}")
            connection.execute("PRAGMA fullfsync = ON")  # A plain sync on macOS stops at the cache.
            migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check(self, connection: sqlite3.Connection) -> None:
        """Raise for a newer or damaged file. The read lock is kept, for the caller to end."""
        connection.execute("BEGIN")
        if (version := version_of(connection)) > VERSION:
            raise StoreError(
                Message("data.newer_database", path=str(self.path), version=version, known=VERSION)
            )
        if not _is_sound(connection):
            damage = sqlite3.DatabaseError("the file is damaged")
            damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise damage

    def _set_aside(self) -> None:
        names = (self.path.with_stem(f"{self.path.stem}-damaged-{n}") for n in itertools.count(1))
        kept = next(name for name in names if not name.exists())
        self._damage = Message("data.damaged_in_place", path=str(self.path))
        self.path.rename(kept)
        self._damage = Message("data.damaged_and_kept", path=str(kept))

    def _copy_in_memory(self, error: Exception) -> sqlite3.Connection:
        memory = connect(":memory:")
        read_only = f"{self.path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(connect(read_only, uri=True)) as file:
            self._check(file)  # This gives up on a locked file; a backup would wait for ever.
            file.backup(memory)
        migrate(memory)
        self._fault = getattr(error, "strerror", None) or str(error)
        self._next_retry = time.monotonic() + _RETRY_SECONDS
        return memory

    def _catch_up(self) -> None:
        self._next_retry = time.monotonic() + _RETRY_SECONDS
        try:
            file = self._open_file()
        except (OSError, sqlite3.Error, StoreError):
            return
        try:
            _transact(file, self._unsaved)
        except sqlite3.Error:
            file.close()
            return
        self._connection.close()
        self._connection, self._fault, self._unsaved = file, None, []


def connect(target: Path | str, uri: bool = False) -> sqlite3.Connection:
    """Return a connection that gives rows as dictionaries, and reads damaged text."""
    connection = sqlite3.connect(
        target, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=uri
    )
    connection.row_factory = _as_dictionary
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def _as_dictionary(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> dict[str, Any]:
    return {column[0]: value for column, value in zip(cursor.description, row, strict=True)}


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        pages = connection.execute("PRAGMA quick_check(1)").fetchone()["quick_check"]
        return pages == "ok" and has_its_schema(connection)
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        return False


def _transact(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[int]:
    with connection:
        # Taking the write lock at once lets SQLite wait its turn; upgrading a read lock cannot.
        connection.execute("BEGIN IMMEDIATE")
        return [connection.execute(sql, arguments).rowcount for sql, arguments in statements]


def _code(error: sqlite3.Error) -> int:
    """Return the primary result code, which is the low byte of an extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
