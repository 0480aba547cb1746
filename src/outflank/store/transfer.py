"""All of a player's data as one file, to move to another device.

The file is JSON Lines: a heading with the schema version, `[table, row]` for each row, and from
version 3 a last line with the count of rows, so that a file cut at the end of a line is noticed.
"""

import io
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError, message_of
from outflank.store.database import Database
from outflank.store.game_rows import Row
from outflank.store.merge import Merged, merge
from outflank.store.migrations import VERSION, migrate
from outflank.store.statements import connect
from outflank.store.table_rows import (
    COLUMNS,
    Pause,
    check_types,
    has_right_types,
    is_sound,
    read_rows,
)
from outflank.store.tables import TABLES, Table

_FORMAT = "outflank-data"
_COUNTED_FROM = 3
_FORMER_TABLES = ("puzzles", "drills")  # Exports up to version 3 have them.
_LONGEST_LINE = 1 << 22


def export_data(database: Database, player: str, pause: Pause = lambda: None) -> bytes:
    """Return the file. A damaged row is left out with a warning, so that the rest imports."""
    lines = [json.dumps({"format": _FORMAT, "version": VERSION})]
    for table in TABLES:
        columns = database.query(COLUMNS, (table.name,))
        for _, row in read_rows(database, player, table.name, pause, table.exported):
            if has_right_types(row, columns) and is_sound(row, table):
                lines.append(json.dumps([table.name, row], separators=(",", ":")))
            else:
                database.note_damaged_row(player, (table.name, row[columns[0]["name"]]))
    return "\n".join([*lines, json.dumps({"rows": len(lines) - 1}), ""]).encode()


def has_rows(export: bytes) -> bool:
    """Return whether an export holds more than its first and last lines."""
    return export.count(b"\n") > 2


def import_data(
    database: Database, player: str, data: bytes, pause: Pause = lambda: None
) -> Merged:
    """Merge a file into a player's data. Nothing is written unless all of the file is sound."""
    with closing(connect(":memory:")) as scratch:
        _load(scratch, data, pause)
        migrate(scratch)
        rows = {table.name: list(_checked_rows(scratch, table, pause)) for table in TABLES}
    return merge(database, player, rows, pause)


def _load(scratch: sqlite3.Connection, data: bytes, pause: Pause) -> None:
    """Fill a new database at the file's own version. A row's id there is its line's number."""
    lines = _lines(data)
    version = _version_in(next(lines, (1, None))[1])
    migrate(scratch, version)
    names = [*(table.name for table in TABLES), *_FORMER_TABLES]
    tables = {name: scratch.execute(COLUMNS, (name,)).fetchall() for name in names}
    rows, whole = 0, version < _COUNTED_FROM
    for number, line in lines:
        pause()
        try:
            match line:
                case [str(name), dict(row)] if tables.get(name):
                    check_types(row, tables[name])
                    values = f"{number}, '', :{', :'.join(row)}"
                    sql = f"INSERT INTO {name} (rowid, player, {', '.join(row)}) VALUES ({values})"
                    scratch.execute(sql, row)
                    rows, whole = rows + 1, version < _COUNTED_FROM
                case {"rows": int(count)}:
                    whole = count == rows
                case _:
                    raise OutflankError(Message("data.not_a_row"))
        except (ValueError, sqlite3.IntegrityError) as error:
            raise _damaged(number, error) from None
    if not whole:
        raise ParseError(Message("data.cut_short"))


def _checked_rows(scratch: sqlite3.Connection, table: Table, pause: Pause) -> Iterator[Row]:
    for row in scratch.execute(f"SELECT rowid AS _line, * FROM {table.name} ORDER BY rowid"):
        pause()
        number, _ = row.pop("_line"), row.pop("player")
        try:
            table.check(row)
        except (ValueError, RecursionError) as error:
            raise _damaged(number, error) from None
        yield row


def _damaged(line: int, error: Exception) -> ParseError:
    return ParseError(Message("data.damaged_line", line=line, fault=message_of(error)))


def _lines(data: bytes) -> Iterator[tuple[int, object]]:
    """Yield each line's number and value; None for a line that is not JSON."""
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if not line.isspace():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                yield number, None


def _version_in(heading: object) -> int:
    match heading:
        case {"format": str(name), "version": int(version)} if name == _FORMAT and version > 0:
            if version > VERSION:
                raise ParseError(Message("data.newer_export"))
            return version
    raise ParseError(Message("data.not_an_export"))
