"""All of a player's data as one file, to move to another device.

The file is JSON Lines: a heading with the schema version, `[table, row]` for each row, and from
version 3 a last line with the count of rows, so that a file cut at the end of a line is noticed.
"""

import io
import json
import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from outflank.messages import Message
from outflank.rules.errors import OutflankError, ParseError, message_of
from outflank.store.database import Database, Statement, connect
from outflank.store.game_rows import Row
from outflank.store.migrations import VERSION, migrate
from outflank.store.tables import TABLES, Table

LARGEST_NUMBER = 2**53 - 1  # What JavaScript holds exactly.
_FORMAT = "outflank-data"
_COUNTED_FROM = 3
_FORMER_TABLES = ("puzzles", "drills")  # Exports up to version 3 have them.
_LONGEST_LINE = 1 << 22
_COLUMNS = "SELECT * FROM pragma_table_info(?) WHERE name != 'player'"


def export_data(database: Database, player: str) -> bytes:
    """Return the file. A damaged row is left out with a warning, so that the rest imports."""
    lines = [json.dumps({"format": _FORMAT, "version": VERSION})]
    for table in TABLES:
        columns = database.query(_COLUMNS, (table.name,))
        names = ", ".join(column["name"] for column in columns)
        sql = f"SELECT {names} FROM {table.name} WHERE player = ? AND {table.exported}"
        for row in database.query(sql, (player,)):
            try:
                _check_types(row, columns)
                table.check(row)
            except (ValueError, RecursionError):
                database.note_damaged_row(player, (table.name, row[columns[0]["name"]]))
            else:
                lines.append(json.dumps([table.name, row], separators=(",", ":")))
    return "\n".join([*lines, json.dumps({"rows": len(lines) - 1}), ""]).encode()


def import_data(database: Database, player: str, data: bytes) -> int:
    """Add a file's rows to a player's, all or none, and return how many were new or newer."""
    with closing(connect(":memory:")) as scratch:
        _load(scratch, data)
        migrate(scratch)
        statements = [each for table in TABLES for each in _merging(scratch, table, player)]
    return sum(database.write(*statements))


def _load(scratch: sqlite3.Connection, data: bytes) -> None:
    """Fill a new database at the file's own version. A row's id there is its line's number."""
    lines = _lines(data)
    version = _version_in(next(lines, (1, None))[1])
    migrate(scratch, version)
    names = [*(table.name for table in TABLES), *_FORMER_TABLES]
    tables = {name: scratch.execute(_COLUMNS, (name,)).fetchall() for name in names}
    rows, whole = 0, version < _COUNTED_FROM
    for number, line in lines:
        try:
            match line:
                case [str(name), dict(row)] if tables.get(name):
                    _check_types(row, tables[name])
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


def _merging(scratch: sqlite3.Connection, table: Table, player: str) -> Iterator[Statement]:
    columns = scratch.execute(_COLUMNS, (table.name,)).fetchall()
    names = [column["name"] for column in columns]
    key = ["player", *(column["name"] for column in columns if column["pk"])]
    upsert = (
        f"INSERT INTO {table.name} (player, {', '.join(names)}) "
        f"VALUES (:player, :{', :'.join(names)}) ON CONFLICT ({', '.join(key)}) "
        f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in names)} "
        f"WHERE {table.replace_when}"
    )
    for row in scratch.execute(f"SELECT rowid AS _line, {', '.join(names)} FROM {table.name}"):
        number = row.pop("_line")
        try:
            table.check(row)
        except (ValueError, RecursionError) as error:
            raise _damaged(number, error) from None
        yield upsert, row | {"player": player}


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


def _check_types(row: Row, columns: list[Row]) -> None:
    """SQLite would store a value of any type in any column."""
    if row.keys() != {column["name"] for column in columns}:
        raise OutflankError(Message("data.wrong_columns"))
    for column in columns:
        if not _fits(row[column["name"]], column):
            raise OutflankError(Message("data.wrong_kind", column=column["name"]))


def _fits(value: object, column: Row) -> bool:
    match value, column["type"]:
        case None, _:
            return not column["notnull"]
        case int(number), "INTEGER" | "REAL":
            return abs(number) <= LARGEST_NUMBER
        case float(real), "REAL":
            return math.isfinite(real)
        case str(text), "TEXT":
            return text.encode(errors="ignore").decode() == text  # No lone surrogates.
    return False
