"""Club rooms, each stored whole as JSON."""

import json

import cattrs

from outflank.messages import Message
from outflank.play.room import Room
from outflank.store.database import Database, Statement, StoreError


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
