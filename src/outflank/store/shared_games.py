"""The games that the server referees. They are nobody's data until they go into a record."""

import json
import sqlite3
from typing import Any, NamedTuple

import cattrs

from outflank.messages import Message
from outflank.play.shared import Offer, Person, SharedGame
from outflank.play.tournament import black_discs
from outflank.store.database import Database, Statement, StoreError
from outflank.store.game_rows import Row, from_row, to_row

ANYONE = "anyone"  # In a shared game's own state, a seat names no record.
# Another process's change makes the revision NULL, which the column refuses.
_NEXT_REVISION = "CASE revision WHEN excluded.revision - 1 THEN excluded.revision END"


class Fixture(NamedTuple):
    """What a room needs of one of its games: the browsers that play, and any result."""

    id: str
    black: str | None
    white: str | None
    black_discs: int | None


class SharedGames:
    """All shared games."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, game_id: str) -> SharedGame | None:
        """Return a game by its id."""
        return next(iter(self._where("id = ?", game_id)), None)

    def unfinished_of(self, browser: str | None) -> list[SharedGame]:
        """Return a browser's invitations and unfinished games, latest first."""
        mine = "black_discs IS NULL AND ? IN (black, white) ORDER BY updated DESC"
        return self._where(mine, browser)

    def in_room(self, room: str, unfinished: bool = False) -> list[SharedGame]:
        """Return a room's games, in the order in which they began."""
        return self._where(
            "room = ? AND (black_discs IS NULL OR NOT ?) ORDER BY rowid", room, unfinished
        )

    def fixtures(self, room: str) -> list[Fixture]:
        """Return the outline of a room's games, which is quicker than reading them."""
        sql = f"SELECT {', '.join(Fixture._fields)} FROM shared_games WHERE room = ? ORDER BY rowid"
        return [Fixture(**row) for row in self._database.query(sql, (room,))]

    def count_unfinished(self) -> int:
        """Return how many games and invitations are open."""
        sql = "SELECT count(*) AS n FROM shared_games WHERE black_discs IS NULL"
        return int(self._database.query(sql)[0]["n"])

    def untouched_since(self, invitations: float, games: float) -> list[SharedGame]:
        """Return those outside rooms that have not changed since the time for their kind."""
        since = "CASE WHEN black IS NULL OR white IS NULL THEN ? ELSE ? END"
        return self._where(f"room IS NULL AND updated < {since} LIMIT 200", invitations, games)

    def _where(self, condition: str, *arguments: object) -> list[SharedGame]:
        rows = self._database.query(f"SELECT * FROM shared_games WHERE {condition}", arguments)
        try:
            return list(map(_from_row, rows))
        except (ValueError, TypeError, KeyError, cattrs.BaseValidationError):
            raise StoreError(Message("data.damaged_game")) from None


def saving(game: SharedGame) -> Statement:
    """Return the statement that stores a new game, or the revision after the stored one."""
    black, white = (person and person.browser for person in game.people)
    rest = {
        name: cattrs.unstructure(getattr(game, name)) for name in ("people", "offer", "rematch")
    }
    row = {
        "id": game.id,
        "room": game.room,
        "black": black,
        "white": white,
        "black_discs": black_discs(game.state),
        "updated": game.state.updated,
        "revision": game.revision,
        "game": json.dumps({"state": to_row(game.state), **rest}),
    }
    return upsert("shared_games", row)


def deleting(game: SharedGame) -> Statement:
    """Return the statement that deletes a game."""
    return "DELETE FROM shared_games WHERE id = ?", (game.id,)


def upsert(table: str, row: Row) -> Statement:
    """Return a statement that fails unless the row is new, or follows the stored revision."""
    changes = (f"{name} = excluded.{name}" for name in row if name not in ("id", "revision"))
    sql = f"""
        INSERT INTO {table} ({", ".join(row)}) VALUES (:{", :".join(row)})
        ON CONFLICT (id) DO UPDATE SET {", ".join(changes)}, revision = {_NEXT_REVISION}
    """
    return sql, row


def write_in_turn(database: Database, *statements: Statement) -> bool:
    """Run statements, all or none. Return False if an `upsert` among them came too late."""
    try:
        database.write(*statements)
    except sqlite3.IntegrityError:
        return False
    return True


def _from_row(row: Row) -> SharedGame:
    kept: dict[str, Any] = json.loads(row["game"])
    black, white = (each and Person(**each) for each in kept["people"])
    offer = kept["offer"] and cattrs.structure(kept["offer"], Offer)
    state = from_row(kept["state"], ANYONE)
    return SharedGame(
        row["id"], state, (black, white), offer, kept["rematch"], row["room"], row["revision"]
    )
