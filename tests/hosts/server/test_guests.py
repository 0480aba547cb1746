"""What one guest does costs the others neither their games nor their time."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosts.server.servers import ThreadServer, browser, wait_until
from tests.play.games import WIPEOUT
from tests.store.test_large_work import leave_room


@pytest.fixture
def shared(engines):
    with ThreadServer(engines, owner_key="key") as server:
        yield server


def export_of_many(client, moves, count):
    """Return an export that holds one game under many ids."""
    client.begin(moves, level=None)
    heading, *rows, _ = map(json.loads, client.get("data").text.splitlines())
    game = next(row for table, row in rows if table == "games")
    games = [["games", game | {"id": f"{number:016x}"}] for number in range(count)]
    return "\n".join(map(json.dumps, [heading, *games, {"rows": count}]))


def test_an_import_that_does_not_fit_is_refused_and_others_games_are_saved(shared, monkeypatch):
    monkeypatch.setattr("outflank.store.database._BATCH_SECONDS", 60)
    with browser(shared.url) as ann, browser(shared.url) as bob:
        export = export_of_many(ann, WIPEOUT, 1500)
        leave_room(shared.database, 200_000)
        refusal = ann.post("data", content=export)
        assert (refusal.status_code, "could not be stored" in refusal.text) == (503, True)
        assert len(ann.read("games")["games"]) == 1
        game = bob.begin("f5d6", level=None)
        assert bob.read("status")["warnings"] == []
    assert game["id"].encode() in shared.database.path.read_bytes()


def test_a_clock_is_not_charged_while_its_move_waits_for_the_database(shared):
    application, now = shared.application, [0.0]
    application.monotonic = lambda: now[0]
    with browser(shared.url) as ann, browser(shared.url) as bob, ThreadPoolExecutor() as pool:
        game = ann.begin(origin="live", clock="1+0")
        game = bob.act(game, "join")
        game = bob.act(ann.act(game, "move", move="f5"), "move", move="d6")
        now[0] += 5
        with shared.database._lock:
            move = pool.submit(ann.act, game, "move", move="c3")
            wait_until(lambda: application.timekeeper.has_move_waiting(game["id"]))
            now[0] += 120
        assert move.result()["clock"]["left"] == {"black": 55, "white": 60}
