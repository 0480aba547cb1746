"""The part of schema version 4 that puts every game in one table."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

# Version 3 did not tell a game by link from a live one. A link could carry only this much.
_BY_LINK = """
    color NOTNULL AND level IS NULL AND clock IS NULL AND times = '' AND given = 0
    AND ifnull(ending, 'resigned') = 'resigned' AND NOT instr(tags, '"event": ')
"""


def _move_shared_games(connection: sqlite3.Connection) -> None:
    for shared in connection.execute("SELECT * FROM shared_games ORDER BY rowid").fetchall():
        with suppress(ValueError, TypeError, KeyError, sqlite3.IntegrityError):
            game = json.loads(shared["game"])
            seated = zip(("black", "white"), game["people"], strict=True)
            people = {color: person for color, person in seated if person}
            offer = game["offer"] and game["offer"] | {"fate": "open"}
            live = {"people": people, "offer": offer, "rematch": game["rematch"]}
            row = {name: game["state"][name] for name in _KEPT} | {
                "player": "referee",
                "id": shared["id"],
                "origin": "live",
                "room": shared["room"],
                "black_browser": shared["black"],
                "white_browser": shared["white"],
                "live": json.dumps(live),
            }
            sql = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            connection.execute(sql, row)


_KEPT = (
    *("size", "rules", "start", "level", "seed", "tags", "details", "moves", "times", "given"),
    *("played", "clock", "helped", "ending", "loser", "result", "black_discs", "white_discs"),
    *("revision", "updated"),
)

ONE_GAME_TABLE: tuple[str | Callable[[sqlite3.Connection], None], ...] = (
    "ALTER TABLE games RENAME COLUMN kind TO origin",
    "ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0",
    # Only the games that the server referees have these.
    *(
        f"ALTER TABLE games ADD COLUMN {column} TEXT"
        for column in ("room", "black_browser", "white_browser", "live")
    ),
    # Version 3 marked a game as damaged on any error in reading it, so each gets another chance.
    "UPDATE games SET origin = replace(origin, 'damaged ', '') WHERE origin LIKE 'damaged %'",
    f"""
    UPDATE games SET rated = origin = 'played' AND level NOTNULL, origin = CASE
        WHEN origin IN ('played', 'casual') THEN 'here'
        WHEN origin = 'imported' THEN 'file'
        WHEN origin = 'friend' AND {_BY_LINK} THEN 'link'
        WHEN origin = 'friend' THEN 'live'
        ELSE origin END
    """,
    _move_shared_games,
    "DROP TABLE shared_games",
    "CREATE INDEX games_by_room ON games (player, room)",
    "CREATE INDEX games_unfinished ON games (player, result) WHERE result IS NULL",
)
