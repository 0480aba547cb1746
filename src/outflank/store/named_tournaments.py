"""Schema 4: a room's tournament becomes one of the owner's events, with its players by name."""

import hashlib
import json
import sqlite3
import time
import unicodedata
from contextlib import suppress
from datetime import date
from typing import Any

_COMPUTER = 0, " computer"  # as it was, and as it is

_EVENTS = """
    CREATE TABLE events (
        player TEXT NOT NULL,
        id TEXT NOT NULL,
        event TEXT NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (player, id)
    )
"""


def name_tournaments(connection: sqlite3.Connection) -> None:
    """Rewrite each room. It runs while the rooms' games still have a table of their own."""
    connection.execute(_EVENTS)
    for row in connection.execute("SELECT id, room FROM rooms").fetchall():
        with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError):
            room = json.loads(row["room"])
            room["puzzles"] = [puzzle] if (puzzle := room.pop("puzzle", None)) else []
            if room["tournament"]:
                _tell_apart(room["members"])
                room["event"] = _store_event(connection, room)
            del room["tournament"]
            sql = "UPDATE rooms SET room = ? WHERE id = ?"
            connection.execute(sql, (json.dumps(room), row["id"]))


def _store_event(connection: sqlite3.Connection, room: dict[str, Any]) -> str:
    sql = "SELECT id, black_discs, updated FROM shared_games WHERE room = ?"
    games = {row["id"]: row for row in connection.execute(sql, (room["id"],))}
    tournament, times = _tournament(room), []
    for meeting in (meeting for meetings in tournament["meetings"] for meeting in meetings):
        if game := games.get(meeting.get("game")):
            meeting["discs"] = game["black_discs"]
            times.append(game["updated"])
    day = date.fromtimestamp(min(times, default=time.time())).isoformat()
    event = {"name": room["name"], "day": day, "tournament": tournament, "rules": room["rules"]}
    id = hashlib.sha256(room["id"].encode()).hexdigest()[:16]  # An export must not hold the link.
    row = id, json.dumps(event | {"on_screens": True}), max(times, default=0.0)
    connection.execute("INSERT OR IGNORE INTO events VALUES ('owner', ?, ?, ?)", row)
    return id


def _tell_apart(members: list[dict[str, Any]]) -> None:
    """Number a member who was removed, if somebody has taken their name since."""
    taken = set()
    for member in reversed(members):
        while (plain := unicodedata.normalize("NFC", member["name"]).casefold()) in taken:
            member["name"] += f" ({member['number']})"
        taken.add(plain)


def _tournament(room: dict[str, Any]) -> dict[str, Any]:
    old = room["tournament"]
    names = dict([_COMPUTER, *((each["number"], each["name"]) for each in room["members"])])
    rounds = [
        [m | {"black": names[m["black"]], "white": names[m["white"]]} for m in each["meetings"]]
        + [{"black": names[number], "white": None} for number in each["byes"]]
        for each in old["rounds"]
    ]
    tables = [{each["black"], each["white"]} for games in rounds for each in games]
    seated = set().union(*tables)
    removed = {each["name"] for each in room["members"] if each["removed"]}
    players = [each["name"] for each in room["members"] if each["name"] not in removed - seated]

    def played_to_the_end(name: str) -> bool:
        if old["system"] == "swiss":
            in_last = any(name in (each["black"], each["white"]) for each in rounds[-1])
            return in_last and len(rounds) >= old["length"]
        return all({name, other} in tables for other in seated - removed - {None})

    return {
        "players": players,
        "system": old["system"],
        "rounds": old["length"] or None,
        "size": room["size"],
        "stand_in": old["stand_in"],
        "meetings": rounds,
        "withdrawn": [name for name in players if name in removed and not played_to_the_end(name)],
    }
