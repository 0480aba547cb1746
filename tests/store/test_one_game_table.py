"""What the release with schema 3 stored of games with friends opens whole."""

import shutil
from pathlib import Path

import pytest

from outflank.app.visit import Application
from outflank.store.database import Database
from tests.app.sessions import Clock, OneEngine
from tests.app.together.conftest import Browser
from tests.play.games import WIPEOUT

STORED = Path(__file__).parent / "fixtures" / "version-3-together.sqlite"
FINISHED, GOING = "5a288c09314da6df7837ac81cc968bbc", "6b0a7f33c222c30899a20bfca9e3ed7b"
INVITATION, ROOM = "c520f56c5e359df024ebed485a2108b5", "057afdb9f561deb1b8a7fc58f75d17eb"


@pytest.fixture
def browser(tmp_path):
    with Database(Path(shutil.copy(STORED, tmp_path))) as database:
        app = Application(database, OneEngine(), Clock(), (), later=lambda _, work: work())
        yield lambda name: Browser(app, name, name if name == "owner" else None)
        assert database.warnings == []


def test_live_games_keep_their_links_seats_and_offers(browser):
    ann, bob = browser("ann"), browser("bob")
    assert "You 13–0 Bob" in ann.sees(FINISHED)["result"]["detail"]
    going = ann.sees(GOING)
    assert (going["transcript"], going["clock"]["control"]) == ("f5d6", "5+3")
    assert ann.does(GOING, "answer", kind="draw", accept=True)["result"]["winner"] == "draw"
    kept = {(game.origin, game.transcript) for game in bob.kept()}
    assert kept == {("live", moves) for moves in ("", WIPEOUT, "f5d6")}
    joined = bob.does(INVITATION, "join")
    assert (joined["can_move"], joined["names"]["white"]) == (True, "Ann")


def test_a_room_keeps_its_results_and_its_game_against_the_computer(browser):
    cy = browser("cy")
    room = cy("GET /rooms/{room_id}", room_id=ROOM)
    assert [table["discs"] for table in room["event"]["rounds"][0]] == [64, None]
    (kept,) = browser("owner")("GET /tournaments")["events"]
    assert (kept["id"], kept["name"], kept["players"]) == (room["event"]["id"], "Club", 3)
    game = cy.sees(room["game"])
    assert (game["names"]["white"], len(game["transcript"]), game["can_move"]) == ("Easy", 4, True)


def test_games_by_link_go_on_and_a_game_wrongly_marked_damaged_is_back(browser):
    owner = browser("owner")
    kinds = [(game.origin, game.rated) for game in owner.kept()]
    assert kinds == [("here", True), ("here", False), ("link", False), ("link", False)]
    answer = {"game": "44cab2985bf9bc3d", "to": "black", "played": 2, "moves": "f5d6"}
    assert owner("POST /links", **answer)["can_move"]
    assert owner.sees("e784f078f405241e")["friend"]["link"] == (
        "game=e784f078f405241e&to=white&size=8&rules=othello&black=Di&resigned=black"
        "&played=1&moves=f5"
    )
