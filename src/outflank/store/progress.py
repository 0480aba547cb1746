"""How a player is getting on with the puzzles and the lessons."""

import re
from typing import Any

from outflank.coach.practice import Card
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import PASS
from outflank.rules.position import Position
from outflank.store.database import Database
from outflank.store.game_rows import LATEST_TIME

_NAME = re.compile(r"[a-z_]{1,32}")
_CARDS = "SELECT position AS board, habit, played, streak, due FROM puzzles WHERE player = ?"


class Progress:
    """One player's puzzles and lessons."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player

    def puzzle(self, position: Position) -> Card | None:
        """Return a puzzle, if the player has met it."""
        rows = self._database.query(f"{_CARDS} AND position = ?", (self._player, str(position)))
        return Card(**rows[0]) if rows else None

    def puzzles(self) -> list[Card]:
        """Return every puzzle that the player has met, in the order in which they are due."""
        rows = self._database.query(f"{_CARDS} ORDER BY due, rowid", (self._player,))
        return [Card(**row) for row in rows]

    def add_mistake(self, position: Position, played: str, habit: str | None, now: float) -> None:
        """Make a mistake a puzzle that is due at once, unless it is one already."""
        sql = "INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, 0, ?, ?)"
        self._database.write((sql, (self._player, str(position), str(played), habit, now, now)))

    def schedule(
        self, position: Position, habit: str | None, streak: int, due: float | None, now: float
    ) -> None:
        """Note when a puzzle is to come back."""
        sql = """
            INSERT INTO puzzles VALUES (:player, :position, NULL, :habit, :streak, :due, :now)
            ON CONFLICT (player, position)
            DO UPDATE SET streak = :streak, due = :due, updated = :now
        """
        values = {"habit": habit, "streak": streak, "due": due, "now": now}
        self._database.write((sql, {"player": self._player, "position": str(position)} | values))

    def lessons_done(self) -> set[str]:
        """Return the names of the lessons that the player has finished."""
        rows = self._database.query("SELECT lesson FROM lessons WHERE player = ?", (self._player,))
        return {row["lesson"] for row in rows}

    def finish_lesson(self, lesson: str) -> None:
        """Note that a lesson is finished."""
        sql = "INSERT OR IGNORE INTO lessons VALUES (?, ?)"
        self._database.write((sql, (self._player, lesson)))


def check_puzzle(row: dict[str, Any]) -> None:
    """Refuse an imported puzzle that could not be posed."""
    position = Position.parse(row["position"])
    moves = set(position.legal_moves) - {PASS}
    sound = (
        str(position) == row["position"]
        and moves
        and row["played"] in {None, *moves}
        and (row["habit"] is None or _NAME.fullmatch(row["habit"]))
        and 0 <= row["streak"] < 10_000
        and all(0 <= time < LATEST_TIME for time in (row["due"] or 0, row["updated"]))
    )
    if not sound:
        raise OutflankError(Message("data.not_a_puzzle"))


def check_lesson(row: dict[str, Any]) -> None:
    """Refuse an imported row that does not name a lesson."""
    if not _NAME.fullmatch(row["lesson"]):
        raise OutflankError(Message("data.not_a_lesson"))
