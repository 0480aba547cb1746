"""What a player has deleted, so that importing an earlier export does not bring it back.

A row that can be deleted has a path. A deletion covers each row of its table whose path begins with
its own, unless the row has changed since. A game's can thus cover its other copies.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.store.database import Database, Statement
from outflank.store.game_rows import LATEST_TIME, Row

_TICK = 0.001


class Deletions:
    """Deletions, arranged for finding the ones that cover a path."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._times: dict[tuple[str, str], float] = {}
        self._lengths = defaultdict[str, set[int]](set)
        for row in rows:
            self.add(row["source"], row["path"], row["updated"])

    def add(self, table: str, path: str, time: float) -> None:
        """Note a deletion."""
        self._times[table, path] = max(time, self._times.get((table, path), time))
        self._lengths[table].add(len(path))

    def cover(self, table: str, path: str, updated: float) -> bool:
        """Return whether a row was deleted after its last change."""
        times = (self._times.get((table, path[:length])) for length in self._lengths[table])
        return any(time is not None and time >= updated for time in times)


def deleting(player: str, table: str, path: str, now: float) -> Statement:
    """Return the statement that notes a deletion."""
    sql = """
        INSERT INTO deletions VALUES (?, ?, ?, ?)
        ON CONFLICT (player, source, path) DO UPDATE SET updated = max(updated, excluded.updated)
    """
    return sql, (player, table, path, now)


def undeleting(player: str, table: str, path: str) -> Statement:
    """Return the statement that takes a deletion back."""
    sql = "DELETE FROM deletions WHERE player = ? AND source = ? AND path = ?"
    return sql, (player, table, path)


def next_time(database: Database, player: str, table: str, now: float) -> float:
    """Return `now`, or a time after the table's last change if some device's clock was ahead."""
    sql = f"""
        SELECT max(updated) AS last FROM (
            SELECT updated FROM {table} WHERE player = :player
            UNION ALL SELECT updated FROM deletions WHERE player = :player AND source = :table
        ) WHERE typeof(updated) = 'real' AND updated < {LATEST_TIME - 1}
    """
    (row,) = database.query(sql, {"player": player, "table": table})
    return now if row["last"] is None else max(now, float(row["last"]) + _TICK)


def digest(*parts: object) -> str:
    """Return 16 hexadecimal digits that stand for some text, so that none deleted is kept."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:16]


def check_deletion(row: Row) -> None:
    """Refuse an imported row that is not a deletion."""
    if not (0 < len(row["path"]) < 256 and 0 <= row["updated"] < LATEST_TIME):
        raise OutflankError(Message("data.not_a_row"))
