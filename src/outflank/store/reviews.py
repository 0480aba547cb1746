"""A player's reviews, finished or part-way, so that no move is judged twice."""

import json
import re
from typing import Any, NamedTuple

from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.store.database import Database

# Discs lost by each side: under "total", and under the name of each habit.
Losses = dict[Color, dict[str, int]]

_MOST_DISCS_LOST = 64 * 128
_AGAINST_COMPUTER = (
    "games.player = :player AND kind = 'played' AND color IS NOT NULL AND result IS NOT NULL"
)
_TRANSCRIPT = "substr(games.moves, 1, 2 * played)"


class RecentGame(NamedTuple):
    """A finished game against the computer. `losses` are the player's; None if unreviewed."""

    start: str
    moves: str
    color: Color
    level: str
    updated: float
    losses: dict[str, int] | None


class Reviews:
    """One player's reviews. A review belongs to a start and its moves, not to one saved game."""

    def __init__(self, database: Database, player: str) -> None:
        self._database, self._player = database, player

    def judgements(self, game: Game) -> list[str]:
        """Return the stored text of each move judged so far."""
        sql = (
            "SELECT judgements FROM reviews "
            "WHERE player = :player AND start = :start AND moves = :moves"
        )
        rows = self._database.query(sql, self._key(game))
        return rows[0]["judgements"].splitlines() if rows else []

    def save(self, game: Game, judgements: list[str], losses: Losses | None) -> None:
        """Store the moves judged so far, and the losses once they all are."""
        sql = "INSERT OR REPLACE INTO reviews VALUES (:player, :start, :moves, :losses, :judged)"
        values = {"judged": "\n".join(judgements), "losses": losses and json.dumps(losses)}
        self._database.write((sql, self._key(game) | values))

    def recent_games(self, size: int, rules: str, limit: int) -> list[RecentGame]:
        """Return the latest finished games against the computer."""
        sql = f"""
            SELECT games.start, {_TRANSCRIPT} AS moves, color, level, updated, losses
            FROM games LEFT JOIN reviews ON reviews.player = games.player
                AND reviews.start = games.start AND reviews.moves = {_TRANSCRIPT}
            WHERE {_AGAINST_COMPUTER} AND size = :size AND rules = :rules AND played > given + 1
            ORDER BY updated DESC LIMIT :limit
        """
        values = {"player": self._player, "size": size, "rules": rules, "limit": limit}
        return [
            RecentGame(
                **row | {"losses": row["losses"] and json.loads(row["losses"])[row["color"]]}
            )
            for row in self._database.query(sql, values)
        ]

    def _key(self, game: Game) -> dict[str, str]:
        return {"player": self._player, "start": str(game.start), "moves": game.transcript}


def check_review(row: dict[str, Any]) -> None:
    """Refuse an imported row of the wrong shape. Its lines are replayed when it is opened."""
    sound = re.fullmatch(r"([a-h][1-8]){0,64}", row["moves"]) and len(row["start"]) < 100
    complete = 2 * len(row["judgements"].splitlines()) >= len(row["moves"])
    losses = row["losses"] and json.loads(row["losses"])
    if not sound or not (_are_losses(losses) if complete else losses is None):
        raise OutflankError(Message("data.not_a_review"))


def _are_losses(value: object) -> bool:
    return (
        isinstance(value, dict)
        and value.keys() == set(Color)
        and all(
            isinstance(side, dict)
            and "total" in side
            and all(type(lost) is int and 0 <= lost <= _MOST_DISCS_LOST for lost in side.values())
            for side in value.values()
        )
    )
