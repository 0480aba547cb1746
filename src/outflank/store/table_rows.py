"""A player's rows in any of their tables, read without holding up other requests."""

import math
from collections.abc import Callable, Iterator

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.store.database import Database
from outflank.store.game_rows import Row
from outflank.store.tables import Table

Pause = Callable[[], None]

LARGEST_NUMBER = 2**53 - 1  # What JavaScript holds exactly.
COLUMNS = "SELECT * FROM pragma_table_info(?) WHERE name != 'player'"
_ROWS_A_QUERY = 500


def read_rows(
    database: Database, player: str, table: str, pause: Pause, condition: str = "1"
) -> Iterator[tuple[int, Row]]:
    """Yield each row's id, and its columns other than `player`."""
    sql = f"""
        SELECT rowid AS _id, * FROM {table} WHERE rowid > ? AND +player = ? AND {condition}
        ORDER BY rowid LIMIT {_ROWS_A_QUERY}
    """
    last = 0
    while rows := database.query(sql, (last, player)):
        for row in rows:
            pause()
            del row["player"]
            last = row.pop("_id")
            yield last, row


def is_sound(row: Row, table: Table) -> bool:
    """Return whether the program could have written a row whose values have the right types."""
    try:
        table.check(row)
    except (ValueError, RecursionError):
        return False
    return True


def has_right_types(row: Row, columns: list[Row]) -> bool:
    """Return whether each value has its column's type. SQLite would store any."""
    return all(_fits(row[column["name"]], column) for column in columns)


def check_types(row: Row, columns: list[Row]) -> None:
    """Raise unless a row has just these columns, each with a value of its type."""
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
