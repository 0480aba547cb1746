"""How a player is getting on with the puzzles and the lessons."""

import re
from typing import Any, NamedTuple

from outflank.coach.practice import Card
from outflank.messages import Message
from outflank.play.puzzle_rating import DEVIATIONS, HIGHEST
from outflank.play.rating import Rating
from outflank.rules.errors import OutflankError
from outflank.rules.move import PASS
from outflank.rules.position import Position
from outflank.store.database import Database, Statement
from outflank.store.game_rows import LATEST_TIME

_NAME = re.compile(r"[a-z_]{1,32}")
_CARDS = "SELECT position AS board, motif, played, streak, due FROM puzzles WHERE player = ?"
_MOST_MISTAKES = 1000  # A long record has tens of thousands, and practice needs only the next.


class Standing(NamedTuple):
    """How many puzzles are due, are to come back, and have been solved; and the next one's time."""

    due: int
    waiting: int
    solved: int
    next_due: float | None


class Progress:
    """One player's puzzles and lessons."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player

    def puzzle(self, position: Position) -> Card | None:
        """Return a puzzle, if the player has met it."""
        rows = self._database.query(f"{_CARDS} AND position = ?", (self._player, str(position)))
        return Card(**rows[0]) if rows else None

    def puzzles(self) -> list[Card]:
        """Return the shipped puzzles met, and the earliest own mistakes, in the order due."""
        sql = f"""
            {_CARDS} AND (played IS NULL OR rowid IN (
                SELECT rowid FROM puzzles WHERE player = ? AND played NOTNULL
                ORDER BY due, rowid LIMIT {_MOST_MISTAKES}
            )) ORDER BY due, rowid
        """
        return [Card(**row) for row in self._database.query(sql, (self._player,) * 2)]

    def standing(self, now: float) -> Standing:
        """Count the player's puzzles."""
        sql = """
            SELECT count(*) FILTER (WHERE due <= :now) AS due,
                count(*) FILTER (WHERE due > :now) AS waiting,
                count(*) FILTER (WHERE streak > 0 AND played IS NULL) AS solved,
                min(due) FILTER (WHERE due > :now) AS next_due
            FROM puzzles WHERE player = :player
        """
        return Standing(**self._database.query(sql, {"player": self._player, "now": now})[0])

    def add_mistake(
        self, position: Position, played: str, motif: str | None, now: float, missed: bool = False
    ) -> None:
        """Make a mistake a puzzle that is due at once. A known one starts over only if `missed`."""
        sql = """
            INSERT INTO puzzles VALUES (:player, :position, :played, :motif, 0, :now, :now)
            ON CONFLICT (player, position)
            DO UPDATE SET streak = 0, due = :now, updated = :now WHERE :missed
        """
        values = {"played": str(played), "motif": motif, "now": now, "missed": missed}
        self._database.write((sql, {"player": self._player, "position": str(position)} | values))

    def schedule(
        self,
        position: Position,
        motif: str | None,
        streak: int,
        due: float | None,
        now: float,
        rating: Rating | None = None,
    ) -> None:
        """Note when a puzzle is to come back, together with any new puzzle rating."""
        sql = """
            INSERT INTO puzzles VALUES (:player, :position, NULL, :motif, :streak, :due, :now)
            ON CONFLICT (player, position)
            DO UPDATE SET streak = :streak, due = :due, updated = :now
        """
        values = {"motif": motif, "streak": streak, "due": due, "now": now}
        writes: list[Statement] = [
            (sql, {"player": self._player, "position": str(position)} | values)
        ]
        if rating:
            sql = "INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?)"
            writes.append((sql, (self._player, rating.value, rating.deviation, now)))
        self._database.write(*writes)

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


def check_puzzle(row: dict[str, Any]) -> None:
    """Refuse an imported puzzle that could not be posed."""
    position = Position.parse(row["position"])
    moves = set(position.legal_moves) - {PASS}
    sound = (
        str(position) == row["position"]
        and moves
        and row["played"] in {None, *moves}
        and (row["motif"] is None or _NAME.fullmatch(row["motif"]))
        and 0 <= row["streak"] < 10_000
        and all(0 <= time < LATEST_TIME for time in (row["due"] or 0, row["updated"]))
    )
    if not sound:
        raise OutflankError(Message("data.not_a_puzzle"))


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
