"""A player's puzzle rating, and the lessons that they have finished."""

import re
from typing import Any

from outflank.messages import Message
from outflank.play.puzzle_rating import DEVIATIONS, HIGHEST
from outflank.play.rating import Rating
from outflank.rules.errors import OutflankError
from outflank.store.database import Repository, Statement
from outflank.store.game_rows import LATEST_TIME

_NAME = re.compile(r"[a-z_]{1,32}")


class Progress(Repository):
    """One player's progress."""

    def rating_change(self, rating: Rating, now: float) -> Statement:
        """Return the statement that stores a new puzzle rating."""
        sql = "REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?)"
        return sql, (self._player, rating.value, rating.deviation, now)

    def rating(self) -> Rating | None:
        """Return the puzzle rating, once the player has tried a rated puzzle."""
        sql = "SELECT value, deviation FROM puzzle_ratings WHERE player = ?"
        rows = self._database.query(sql, (self._player,))
        return Rating(**rows[0]) if rows and _is_rating(rows[0]) else None

    def lessons_done(self) -> set[str]:
        """Return the names of the lessons that the player has finished."""
        rows = self._database.query("SELECT lesson FROM lessons WHERE player = ?", (self._player,))
        return {row["lesson"] for row in rows}

    def finish_lesson(self, lesson: str) -> None:
        """Note that a lesson is finished."""
        sql = "INSERT OR IGNORE INTO lessons VALUES (?, ?)"
        self._database.write((sql, (self._player, lesson)))


def check_puzzle_rating(row: dict[str, Any]) -> None:
    """Refuse an imported puzzle rating that no run of puzzles could give."""
    if not (_is_rating(row) and 0 <= row["updated"] < LATEST_TIME):
        raise OutflankError(Message("practice.not_a_rating"))


def _is_rating(row: dict[str, Any]) -> bool:
    value, deviation = row["value"], row["deviation"]
    numbers = isinstance(value, int | float) and isinstance(deviation, int | float)
    return numbers and 0 <= value <= HIGHEST and DEVIATIONS[0] <= deviation <= DEVIATIONS[1]


def check_lesson(row: dict[str, Any]) -> None:
    """Refuse an imported row that does not name a lesson."""
    if not _NAME.fullmatch(row["lesson"]):
        raise OutflankError(Message("data.not_a_lesson"))
