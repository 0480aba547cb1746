"""Schema 4: a room's tournament holds its own players, by name, in place of member numbers."""

import json
import sqlite3
import unicodedata
from contextlib import suppress
from typing import Any

_COMPUTER = 0, " computer"  # as it was, and as it is


def name_tournaments(connection: sqlite3.Connection) -> None:
    """Rewrite each room that has a tournament. Its results go on being read from its games."""
    for row in connection.execute("SELECT id, room FROM rooms").fetchall():
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            if (room := json.loads(row["room"]))["tournament"]:
                _tell_apart(room["members"])
                room["tournament"] = _tournament(room)
                sql = "UPDATE rooms SET room = ? WHERE id = ?"
                connection.execute(sql, (json.dumps(room), row["id"]))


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
