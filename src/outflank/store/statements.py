"""Connections, running statements on one, and what SQLite's errors mean."""

import sqlite3
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import methodcaller
from pathlib import Path
from typing import Any, NamedTuple

Arguments = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Arguments]

_LOCK_SECONDS = 5.0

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


def connect(target: Path | str, uri: bool = False) -> sqlite3.Connection:
    """Return a connection that gives rows as dictionaries, and reads damaged text."""
    connection = sqlite3.connect(
        target, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=uri
    )
    connection.row_factory = _as_dictionary
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    return connection


def _as_dictionary(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> dict[str, Any]:
    return {column[0]: value for column, value in zip(cursor.description, row, strict=True)}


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
