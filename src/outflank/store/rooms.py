"""Club rooms, each stored whole as JSON."""

import json

import cattrs

from outflank.messages import Message
from outflank.play.room import Room
from outflank.store.database import Database, Statement, StoreError
from outflank.store.shared_games import upsert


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
    text = json.dumps(cattrs.unstructure(room))
    return upsert("rooms", {"id": room.id, "revision": room.revision, "room": text})


def deleting(room: Room) -> Statement:
    """Return the statement that deletes a room."""
    return "DELETE FROM rooms WHERE id = ?", (room.id,)
