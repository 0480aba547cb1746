from contextlib import ExitStack

import pytest

from outflank.messages import Message
from outflank.play.transitions import Setup
from outflank.store.players import OWNER
from tests.app.sessions import Session, play_out
from tests.hosts.server.servers import Client, ThreadServer
from tests.play.games import WIPEOUT


@pytest.fixture
def shared(engines):
    with ThreadServer(engines, owner_key="the-key", shared_as=["family-pc"]) as server:
        play_out(Session(server.database, OWNER, "page"), Setup(), WIPEOUT)
        yield server


@pytest.fixture
def visit(shared):
    with ExitStack() as stack:

        def open_browser(query=""):
            client = stack.enter_context(Client(shared.url))
            client.get(shared.url + query)
            return client

        yield open_browser


def test_each_browser_gets_an_unguessable_cookie(shared):
    with Client(shared.url) as client:
        assert client.get("games").status_code == 401
        cookie = client.get(shared.url).headers["Set-Cookie"]
        token = client.cookies["outflank"]
        client.begin("f5")
    assert len(token) >= 43
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert token.encode() not in shared.database.path.read_bytes()


def test_a_guest_neither_sees_nor_changes_anothers_games(visit):
    ann, bob = visit(), visit()
    game = ann.begin("f5d6", level=None)
    ann.post("settings", json={"theme": "dark"})
    assert bob.read("games")["games"] == []
    assert bob.read("settings")["theme"] == "auto"
    assert b"f5d6" not in bob.get("data").content
    for action in ("open", "move", "reply", "undo", "redo", "resign", "hint", "proof"):
        assert bob.attempt(game, action, move="c3").status_code in (404, 409)
    assert bob.get(f"games/{game['id']}/file?format=ggf").status_code == 404
    bob.delete("record")
    assert ann.read("games/current") == game


def test_the_owners_record_opens_only_with_the_key(visit):
    for query, wins in (("", 0), ("?key=wrong", 0), ("?key=é", 0), ("?key=the-key", 1)):
        assert sum(level["wins"] for level in visit(query).read("record")["levels"]) == wins


def test_the_owners_browser_is_known_after_a_restart(visit, engines):
    cookies = visit("?key=the-key").cookies
    with ThreadServer(engines, owner_key="new", shared_as=["pc"]) as again, Client(again.url) as c:
        c.cookies = cookies
        assert c.read("record")["levels"][0]["wins"] == 1


@pytest.mark.parametrize(("carry", "games"), [(True, 2), (False, 1)])
@pytest.mark.slow
def test_a_guest_who_follows_the_owners_link_is_offered_their_games(visit, shared, carry, games):
    browser = visit()
    browser.begin("f5d6", level=None)
    assert browser.read("status")["guest"]
    for _ in range(2):
        browser.get(f"{shared.url}?key=the-key")
    assert [browser.read("status")[name] for name in ("guest", "guest_games")] == [False, 1]
    browser.post("guest-games", json={"carry": carry})
    assert (len(browser.read("games")["games"]), browser.read("status")["guest_games"]) == (
        games,
        0,
    )


def test_two_servers_on_one_computer_both_know_their_owner(shared, engines, monkeypatch, tmp_path):
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path / "second"))
    with ThreadServer(engines, owner_key="other") as second, Client(shared.url) as client:
        client.get(f"{second.url}?key=the-key")
        guests_game = client.post(f"{second.url}api/games").json()["id"]
        client.get(f"{shared.url}?key=the-key")
        assert client.get(f"{second.url}api/games/current").json()["id"] == guests_game
        for _ in range(2):
            client.get(f"{second.url}?key=other")
        for url in (shared.url, second.url):
            client.get(url)
            assert not client.get(f"{url}api/status").json()["guest"]
        assert len(client.cookies) == 3


def test_a_shared_server_answers_to_its_own_name_only(visit):
    guest = visit()
    assert guest.get("status", headers={"Host": "Family-PC:8064"}).status_code == 200
    assert guest.get("status", headers={"Host": "elsewhere.test"}).status_code == 403


def test_only_a_guests_import_has_a_limit(visit, monkeypatch):
    owner = visit("?key=the-key")
    export = owner.get("data").content + b"\n" * 100_000
    monkeypatch.setattr("outflank.hosts.server.app.LARGEST_FROM_A_GUEST", len(export) - 1)
    assert visit().post("data", content=export).status_code == 413
    assert owner.post("data", content=export).json()["sentences"] == [
        str(Message("data.merged.nothing"))
    ]
