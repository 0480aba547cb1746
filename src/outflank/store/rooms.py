"""Club rooms, each stored whole as JSON."""

import json
from collections.abc import Iterable
from typing import Literal, get_args

import cattrs

from outflank.messages import Message
from outflank.play.room import Room
from outflank.store import deletions
from outflank.store.database import Database, Statement, StoreError
from outflank.store.game_rows import REFEREE

WhyGone = Literal["closed", "unpaired"]
_REMEMBERED_SECONDS = 30 * 24 * 3600


def read_rooms(database: Database, room_id: str | None = None) -> list[Room]:
    """Return the room with an id, or all rooms, latest first."""
    sql = "SELECT room FROM rooms WHERE id = coalesce(?, id) ORDER BY rowid DESC"
    rows = database.query(sql, (room_id,))
    try:
        return [cattrs.structure(json.loads(row["room"]), Room) for row in rows]
    except (ValueError, cattrs.BaseValidationError):
        raise StoreError(Message("room.damaged")) from None


def saving(room: Room) -> Statement:
    """Return the statement that stores a new room, or the revision after the stored one."""
    # After another process's change the revision becomes NULL, which the column refuses.
    sql = """
        INSERT INTO rooms (id, revision, room) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET
            room = excluded.room,
            revision = CASE revision WHEN excluded.revision - 1 THEN excluded.revision END
    """
    return sql, (room.id, room.revision, json.dumps(cattrs.unstructure(room)))


def deleting(room: Room) -> Statement:
    """Return the statement that deletes a room."""
    return "DELETE FROM rooms WHERE id = ?", (room.id,)


def noting_gone(ids: Iterable[str], why: WhyGone, now: float) -> list[Statement]:
    """Return the statements that remember, for a month, why a room or its games were deleted."""
    forget = "DELETE FROM deletions WHERE player = ? AND updated < ?"
    noted = (deletions.deleting(REFEREE, why, each, now) for each in ids)
    return [(forget, (REFEREE, now - _REMEMBERED_SECONDS)), *noted]


def why_gone(database: Database, id: str) -> Message | None:
    """Return what became of a room or a room's game, if that is known."""
    sql = "SELECT source FROM deletions WHERE player = ? AND source IN (?, ?) AND path = ?"
    rows = database.query(sql, (REFEREE, *get_args(WhyGone), id))
    return Message(f"room.{rows[0]['source']}") if rows else None
