"""Running statements on a connection, and what SQLite's errors mean."""

import sqlite3
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

Arguments = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Arguments]

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
UNWRITABLE = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
)


class Undoable(NamedTuple):
    """The statements that make a change, and those that take it back."""

    do: Sequence[Statement]
    undo: Sequence[Statement]


def transact(connection: sqlite3.Connection, statements: Iterable[Statement]) -> list[int]:
    """Run statements, all or none, and return how many rows each changed."""
    with connection:
        # Taking the write lock at once lets SQLite wait its turn; upgrading a read lock cannot.
        connection.execute("BEGIN IMMEDIATE")
        return [connection.execute(sql, arguments).rowcount for sql, arguments in statements]


def take_for(seconds: float, groups: deque[Sequence[Statement]]) -> Iterator[Statement]:
    """Take and yield whole groups, at least one, until the time is up."""
    deadline = time.monotonic() + seconds
    yield from groups.popleft()
    while groups and time.monotonic() < deadline:
        yield from groups.popleft()


def size_of(statements: Sequence[Statement]) -> int:
    """Return about how many bytes some statements store."""
    rows = (given.values() if isinstance(given, Mapping) else given for _, given in statements)
    return sum(len(value) if isinstance(value, str | bytes) else 8 for row in rows for value in row)


def code_of(error: BaseException | None) -> int:
    """Return the primary result code, which is the low byte of an extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
