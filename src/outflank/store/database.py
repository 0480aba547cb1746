"""The SQLite file, and what happens when it cannot be read or written.

The file uses SQLite's rollback journal with full syncing. A write that has returned survives a
killed process or a power cut, several processes can share the file, and unlike a write-ahead
log it can be read in a read-only folder and works in a home folder on a network.

When a write fails for want of space or permission, work goes on in a copy in memory. The writes
are kept, and go to the file as soon as it takes them again. A large write is refused
instead: it may be the only one that does not fit, and all later ones would have to wait behind it.
"""

import itertools
import secrets
import shutil
import sqlite3
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Self

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.store.migrations import VERSION, has_its_schema, migrate, version_of
from outflank.store.statements import (
    DAMAGED,
    UNWRITABLE,
    Arguments,
    Undoable,
    code_of,
    connect,
    size_of,
    take_for,
    transact,
)
from outflank.store.statements import Statement as Statement

_Write = tuple[Sequence[Statement], Future[list[int]]]

_SYNCHRONOUS = "EXTRA"  # With FULL, a power cut can undo the last commit.
_RETRY_SECONDS = 2.0
_BATCH_SECONDS = 0.05  # The longest that a move waits for `write_many`.
_ROWS_AT_ONCE = 1000
_LARGE_WRITE = 1 << 16  # bytes


class StoreError(OutflankError):
    """The player's data cannot be used just now."""


class Database:
    """All players' data. Any thread may call it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writer = secrets.token_hex(8)  # Tells its changes from those made to any other copy.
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
        """Return the rows of a SELECT, each by its columns' names."""
        names, rows = self.table(sql, arguments)
        return [dict(zip(names, row)) for row in rows]  # noqa: B905

    def table(self, sql: str, arguments: Arguments = ()) -> tuple[list[str], list[tuple[Any, ...]]]:
        """Return a SELECT's names and rows. If they are thousands, others may write meanwhile."""
        with self._lock, self._explaining():
            connection = self._connection
            cursor = connection.cursor()
            cursor.row_factory = None  # Naming the columns once, and not for each row, is quicker.
            names = [column[0] for column in cursor.execute(sql, arguments).description or ()]
            rows = part = cursor.fetchmany(_ROWS_AT_ONCE)
        while len(part) == _ROWS_AT_ONCE:
            time.sleep(0)  # Or this thread would take the lock again before another wakes.
            with self._lock, self._explaining():
                if connection is not self._connection:  # The disk has filled, or has room again.
                    return self.table(sql, arguments)
                rows += (part := cursor.fetchmany(_ROWS_AT_ONCE))
        return names, rows

    def write(self, *statements: Statement) -> list[int]:
        """Run statements, all or none, and return how many rows each changed."""
        result: Future[list[int]] = Future()
        self._waiting.append((statements, result))
        with self._lock:
            if not result.done():
                self._write_together([self._waiting.popleft() for _ in range(len(self._waiting))])
        return result.result()

    def write_many(
        self, changes: Sequence[Undoable], pause: Callable[[], None] = lambda: None
    ) -> int:
        """Make changes, each all or none, and return how many rows they changed.

        They are committed in batches, with a call of `pause` before each, so that others can write
        in between. None is made unless the disk has room for all. If it fills meanwhile, those
        that were made are undone.
        """
        size = 0
        for change in changes:
            pause()
            size += size_of(change.do)
        if not changes:
            return 0
        waiting, changed = deque(change.do for change in changes), 0
        with self._reserving_room(size) as reserve:
            while waiting:
                pause()
                made = len(changes) - len(waiting)
                with self._lock, self._explaining():
                    try:
                        changed += sum(transact(self._file(), take_for(_BATCH_SECONDS, waiting)))
                    except (sqlite3.Error, StoreError) as error:
                        if isinstance(error, sqlite3.Error) and code_of(error) not in UNWRITABLE:
                            raise
                        reserve.close()
                        cause = self._fault or str(error)
                        is_undone = self._undo(changes[:made])
                        refusal = "data.not_stored" if is_undone else "data.partly_stored"
                        raise StoreError(Message(refusal, cause=cause)) from error
        return changed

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
            if len(writes) > 1 and code_of(error.__cause__) != sqlite3.SQLITE_BUSY:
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
                return transact(self._connection, statements)
            except sqlite3.Error as error:
                if code_of(error) not in UNWRITABLE:
                    raise
                _refuse_if_large(statements, str(error))
                failed, self._connection = self._connection, self._copy_in_memory(error)
                failed.close()
        _refuse_if_large(statements, self._fault)
        changed = transact(self._connection, statements)
        self._unsaved.extend(statements)
        return changed

    def _file(self) -> sqlite3.Connection:
        """Return the connection, provided that it is not to the copy in memory."""
        self.retry_saving()
        if self._fault:
            raise StoreError(Message("data.not_stored", cause=self._fault))
        return self._connection

    @contextmanager
    def _reserving_room(self, size: int) -> Iterator[ExitStack]:
        """Refuse what would not fit. Hold some room for undoing it, until the stack is closed."""
        with ExitStack() as reserve:
            with suppress(OSError):  # If the folder is missing or full, the write itself says so.
                # Indexes and the journal take room too, and some must be left for people's moves.
                if shutil.disk_usage(self.path.parent).free < 2 * (size + _LARGE_WRITE):
                    raise StoreError(Message("data.not_stored", cause=Message("data.no_room")))
                spare = reserve.enter_context(TemporaryFile(buffering=0, dir=self.path.parent))
                spare.write(secrets.token_bytes(_LARGE_WRITE))  # Zeros might be compressed.
            yield reserve

    def _undo(self, changes: Sequence[Undoable]) -> bool:
        """Undo changes, in parts small enough for the journal to fit. Say if all were undone."""
        statements = [each for change in reversed(changes) for each in change.undo]
        try:
            if self._fault:
                self._unsaved += statements
            if statements:
                transact(self._connection, statements)
        except sqlite3.Error:
            half = len(changes) // 2
            return half > 0 and self._undo(changes[half:]) and self._undo(changes[:half])
        return True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if code_of(error) in DAMAGED:
                advice = Message("data.advice.damaged")
            elif code_of(error) == sqlite3.SQLITE_BUSY:
                advice = Message("data.advice.locked")
            elif code_of(error) in UNWRITABLE:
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
                if code_of(error) not in DAMAGED:
                    raise
            self._set_aside()
            return self._open_file()
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and code_of(error) not in UNWRITABLE:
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
            transact(file, self._unsaved)
        except sqlite3.Error:
            file.close()
            return
        self._connection.close()
        self._connection, self._fault, self._unsaved = file, None, []


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        pages = connection.execute("PRAGMA quick_check(1)").fetchone()["quick_check"]
        return pages == "ok" and has_its_schema(connection)
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        return False


def _refuse_if_large(statements: Sequence[Statement], cause: str | None) -> None:
    if size_of(statements) > _LARGE_WRITE:
        raise StoreError(Message("data.not_stored", cause=cause))


class Repository:
    """One player's rows of some kind."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player
