"""A player's reviews, finished or part-way, so that no move is judged twice."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.store.database import Repository

_OWN_GAMES = """
    games.player = :player AND color IS NOT NULL
    AND (origin = 'file' OR (rated OR origin IN ('live', 'link')) AND result IS NOT NULL)
"""
_THIS_REVIEW = "player = :player AND start = :start AND moves = :moves"
_TRANSCRIPT = "substr(games.moves, 1, 2 * played)"


class StoredReview(NamedTuple):
    """Each move judged so far, the version of the engine that did it, and any summary."""

    judgements: list[object]
    engine: int | None = None
    summary: str | None = None


class RecentGame(NamedTuple):
    """A game of the player's own, with its review's summary if it has one."""

    id: str
    start: str
    moves: str
    color: Color
    level: str | None
    opponent: str | None
    updated: float
    summary: str | None


class Reviews(Repository):
    """One player's reviews. A review belongs to a start and its moves, not to one saved game."""

    def get(self, game: Game) -> StoredReview:
        """Return a game's review, which is empty if it has none."""
        sql = f"SELECT judgements, engine, summary FROM reviews WHERE {_THIS_REVIEW}"
        for row in self._database.query(sql, self._key(game)):
            return StoredReview(_judgements(row["judgements"]), row["engine"], row["summary"])
        return StoredReview([])

    def games_that_may_have(self, position: Position, move: str) -> list[tuple[str, str]]:
        """Return the start and moves of reviewed games, the latest review first.

        They are those that filled just the position's squares, and then played the move.
        """
        sql = """
            SELECT rowid, start, moves FROM reviews WHERE player = ?
            AND instr(moves, ?) = 2 * (length(start) - length(replace(start, '-', '')) - ?) + 1
        """
        rows = self._database.query(sql, (self._player, str(move), position.empties))
        return [
            (row["start"], row["moves"])
            for row in sorted(rows, key=lambda row: -row["rowid"])
            if all(map(position.color_at, re.findall("..", row["moves"].partition(move)[0])))
        ]

    def save(self, game: Game, review: StoredReview) -> None:
        """Store a review."""
        sql = """
            INSERT OR REPLACE INTO reviews
            VALUES (:player, :start, :moves, :judgements, :engine, :summary)
        """
        lines = (json.dumps(each, separators=(",", ":")) for each in review.judgements)
        values = review._asdict() | {"judgements": "\n".join(lines)}
        self._database.write((sql, values | self._key(game)))

    def delete(self, game: Game) -> None:
        """Delete a game's review."""
        self._database.write((f"DELETE FROM reviews WHERE {_THIS_REVIEW}", self._key(game)))

    def recent_games(self, size: int, rules: str, limit: int) -> list[RecentGame]:
        """Return the latest games that the player finished here, or has marked as their own."""
        sql = f"""
            SELECT id, games.start, {_TRANSCRIPT} AS moves, color, level, updated, summary, tags
            FROM games LEFT JOIN reviews ON reviews.player = games.player
                AND reviews.start = games.start AND reviews.moves = {_TRANSCRIPT}
            WHERE {_OWN_GAMES} AND size = :size AND rules = :rules AND played > given + 1
            ORDER BY updated DESC LIMIT :limit
        """
        values = {"player": self._player, "size": size, "rules": rules, "limit": limit}
        rows = self._database.query(sql, values)
        return [
            RecentGame(opponent=_opponent(row.pop("tags"), row["color"]), **row) for row in rows
        ]

    def _key(self, game: Game) -> dict[str, str]:
        return {"player": self._player, "start": str(game.start), "moves": game.transcript}


def _opponent(tags: str, color: str) -> str | None:
    with suppress(ValueError, TypeError, LookupError):  # It has no name, or the row is damaged.
        return str(json.loads(tags)[Color(color).opponent])
    return None


def check_review(row: dict[str, Any]) -> None:
    """Refuse an imported row of the wrong shape. Its lines are replayed when it is opened."""
    if not re.fullmatch(r"([a-h][1-8]){0,64}", row["moves"]) or len(row["start"]) >= 100:
        raise OutflankError(Message("data.not_a_review"))


def worth(row: dict[str, Any]) -> tuple[int, ...]:
    """Rank two reviews of one game: a whole one, the newer engine's, the longer, the deeper."""
    judged, proven = len(row["judgements"].splitlines()), row["judgements"].count('"exact":true')
    return 2 * judged >= len(row["moves"]), row["engine"] or 0, judged, proven, bool(row["summary"])


def _judgements(text: str) -> list[object]:
    """Read one JSON object from each line, as far as they are sound."""
    judgements = []
    with suppress(ValueError, RecursionError):
        for line in text.splitlines():
            judgements.append(json.loads(line))
    return judgements
