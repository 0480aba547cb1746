"""What a player did on each day, by their own device's calendar."""

import re
from contextlib import suppress
from datetime import date

from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.store.database import Repository
from outflank.store.game_rows import Row

# A step of the day's set goes by its card's position. Anything else goes by a word.
_ITEM = re.compile(r"[a-z]{1,16}|[0-9a-f]{34}|[-XO]{16,64} [XO].{0,16}")
_IS_STEP = "length(item) > 16"


class Days(Repository):
    """One player's days."""

    def active(self) -> list[date]:
        """Return the days on which anything was done, in order."""
        sql = "SELECT DISTINCT day FROM days WHERE player = ? ORDER BY day"
        rows = self._database.query(sql, (self._player,))
        return [day for row in rows if (day := _day_of(row))]

    def steps(self, day: date) -> dict[str, bool]:
        """Return the steps taken in a day's set, in order, and whether each was solved."""
        return self._items(day, _IS_STEP)

    def others(self, day: date) -> dict[str, bool]:
        """Return what else was done on a day."""
        return self._items(day, f"NOT {_IS_STEP}")

    def last_with_steps(self, count: int) -> str | None:
        """Return the latest day on which so many steps were taken."""
        sql = f"""
            SELECT day FROM days WHERE player = ? AND {_IS_STEP}
            GROUP BY day HAVING count(*) >= ? ORDER BY day DESC LIMIT 1
        """
        rows = self._database.query(sql, (self._player, count))
        return str(rows[0]["day"]) if rows else None

    def note(self, day: date, item: str, solved: bool) -> None:
        """Note that something was done. Only the first time on a day counts."""
        row: Row = {"player": self._player, "day": str(day), "item": item, "solved": int(solved)}
        check_day(row)
        self._database.write(
            ("INSERT OR IGNORE INTO days VALUES (:player, :day, :item, :solved)", row)
        )

    def _items(self, day: date, condition: str) -> dict[str, bool]:
        sql = f"SELECT * FROM days WHERE player = ? AND day = ? AND {condition} ORDER BY rowid"
        rows = self._database.query(sql, (self._player, str(day)))
        return {str(row["item"]): bool(row["solved"]) for row in rows}


def check_day(row: Row) -> None:
    """Refuse a row that is not something done on a day."""
    if not (_day_of(row) and _ITEM.fullmatch(row["item"]) and row["solved"] in (0, 1)):
        raise OutflankError(Message("data.not_a_row"))


def _day_of(row: Row) -> date | None:
    with suppress(ValueError, TypeError):
        day = date.fromisoformat(row["day"])
        return day if str(day) == row["day"] else None
    return None
