import json
import sqlite3

import pytest

from outflank.store.events import check_event
from outflank.store.named_tournaments import name_tournaments


def migrated(names, removed, rounds, system="swiss", length=2):
    """Store a room as schema 3 did, migrate it, and let Black win every game 40-24."""
    members = [
        {"number": number, "name": name, "removed": number in removed}
        for number, name in enumerate(names, 1)
    ]
    stored = [
        {"meetings": [{"black": b, "white": w, "game": f"{b}-{w}"} for b, w in games], "byes": byes}
        for games, byes in rounds
    ]
    old = {"system": system, "length": length, "stand_in": None, "rounds": stored}
    terms = {"id": "0", "name": "Club", "size": 8, "rules": "othello", "puzzle": {"board": "b"}}
    room = json.dumps(terms | {"members": members, "tournament": old})
    connection = sqlite3.connect(":memory:")
    connection.row_factory = sqlite3.Row
    connection.execute("CREATE TABLE rooms (id, room)")
    connection.execute("CREATE TABLE shared_games (id, room, black_discs, updated)")
    games = [(each["game"],) for played in stored for each in played["meetings"]]
    connection.executemany("INSERT INTO shared_games VALUES (?, '0', 40, 1e9)", games)
    connection.executemany("INSERT INTO rooms VALUES (?, ?)", enumerate([room, "{", "[]", None]))
    name_tournaments(connection)
    (text,) = connection.execute("SELECT room FROM rooms").fetchone()
    (row,) = connection.execute("SELECT * FROM events")
    connection.close()
    assert (json.loads(text)["event"], json.loads(text)["puzzles"]) == (row["id"], [{"board": "b"}])
    return check_event(dict(row)).tournament


@pytest.mark.parametrize("removed", [[], [1]])
def test_final_standings_outlast_a_removal_and_a_later_arrival(removed):
    event = migrated(["A", "B", "C", "Late"], removed, [([(1, 2)], [3]), ([(1, 3)], [2])])
    rows = [(row.name, row.points, row.tiebreak) for row in event.standings]
    assert rows == [("A", 2, 80 + 12), ("B", 1, 56 + 18), ("C", 1, 56 + 18)]
    assert event.is_over


@pytest.mark.parametrize(("system", "length"), [("swiss", 3), ("round_robin", 0)])
def test_one_who_left_keeps_a_row_apart_from_their_namesake(system, length):
    event = migrated(["A", "B", "C", "D", "a"], [1], [([(1, 2), (3, 4)], [])], system, length)
    assert (event.withdrawn, len(event.standings)) == (["A (1)"], 5)
    assert {name for pair in event.pair() for name in pair} == {"B", "C", "D", "a"}
