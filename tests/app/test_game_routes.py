import pytest

from outflank import Game, parse_games
from outflank.formats.writing import FORMATS
from outflank.hosts.server.thinking import EngineQueue
from outflank.opponents.levels import levels_for
from tests.hosts.server.servers import Client, ThreadServer
from tests.play.games import WIPEOUT, random_game


def test_each_legal_move_comes_with_its_flips(client):
    moves = client.read("games/current")["position"]["moves"]
    assert moves == {"d3": ["d4"], "c4": ["d4"], "f5": ["e5"], "e6": ["e5"]}


@pytest.mark.parametrize(
    ("move", "why"),
    [("d4", "occupied"), ("a1", "outflanks nothing"), ("i9", "off the board"), ("pass", "forced")],
)
def test_an_illegal_move_says_why(client, move, why):
    assert why in client.attempt(client.begin(), "move", move=move).json()["error"]


def test_a_move_sent_twice_is_made_once(client):
    game = client.begin(level=None)
    client.act(game, "move", move="f5")
    assert client.attempt(game, "move", move="f5").status_code == 409
    assert client.read("games/current")["transcript"] == "f5"


@pytest.mark.parametrize("rules", ["othello", "reversi"])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_level_on_offer_makes_a_move(client, size, rules):
    offered = client.read("status")["levels"][rules][str(size)]
    assert offered == list(levels_for(size, rules))
    # Master and Perfect take their time on the larger boards; the engine's own tests cover that.
    for level in offered if size == 4 else offered[:4]:
        game = client.act(client.begin(level=level, color="white", size=size, rules=rules), "reply")
        assert len(game["transcript"]) == 2


def test_perfect_is_refused_on_a_board_that_is_not_solved(client):
    assert "not 'perfect'" in client.post("games", json={"level": "perfect"}).json()["error"]


def test_easy_plays_before_the_engine_has_loaded():
    with ThreadServer(EngineQueue()) as server, Client(server.url) as client:
        assert len(client.act(client.begin("f5"), "reply")["transcript"]) == 4
        assert client.read("status")["engine"] == "starting"


def test_a_hint_is_legal_and_counts_as_help(client):
    game = client.begin()
    assert client.act(game, "hint")["move"] in game["position"]["moves"]
    client.act(game, "resign")
    assert client.read("games")["games"][0]["notes"] == ["with help"]


def test_past_games_come_a_page_at_a_time(client):
    ids = [client.begin("f5")["id"] for _ in range(23)]
    first = client.read("games")
    last = first["games"][-1]
    second = client.read("games", before_time=last["time"], before_id=last["id"])
    assert (first["more"], second["more"]) == (True, False)
    assert [game["id"] for game in first["games"] + second["games"]] == ids[::-1]


def test_an_unknown_setting_changes_nothing(client):
    assert client.post("settings", json={"sound": "off", "theme": "pink"}).status_code == 400
    assert client.read("settings")["sound"] == "on"


def open_file(client, content):
    (found,) = client.post("files", content=content).json()["games"]
    return client.post("files/open", json=found).json()


@pytest.mark.parametrize("format", FORMATS)
def test_a_download_opens_again(client, format):
    game = client.begin(WIPEOUT[:-2], level=None)
    download = client.get(f"games/{game['id']}/file", params={"format": format})
    assert download.headers["Content-Disposition"].endswith(f'{FORMATS[format].suffix}"')
    assert open_file(client, download.content)["position"] == game["position"]


@pytest.mark.parametrize("format", ["transcript", "ggf", "sgf", "pgn", "csv"])
def test_a_reversi_download_keeps_its_rules(client, format):
    moves = random_game(1, 6, "reversi").transcript[:20]
    game = client.begin(moves, level=None, size=6, rules="reversi")
    content = client.get(f"games/{game['id']}/file", params={"format": format}).content
    client.begin()
    assert open_file(client, content)["position"] == game["position"]


def test_a_resignation_is_in_the_download(client):
    game = client.act(client.begin("f5"), "resign")
    (read,) = parse_games(client.get(f"games/{game['id']}/file?format=sgf").content)
    assert (read.white, str(read.recorded_result)) == ("Outflank Easy", "W+R")


@pytest.mark.parametrize("moves", ["f5d6c3", "d3c5f6", "c4e3f6", "e6f4c3"])
def test_a_game_opens_in_any_orientation(client, moves):
    assert open_file(client, moves)["position"]["counts"] == {"black": 5, "white": 2}


def test_a_move_list_may_be_for_the_board_on_the_screen(client):
    client.begin(size=4)
    assert open_file(client, "b1a1")["position"]["board"] == str(
        Game.from_transcript("b1a1", 4).position
    )


def test_bad_games_are_named_and_the_good_ones_are_offered(client):
    read = client.post("files", content="f5d6\nf5f5\nd3c3\n").json()
    assert [game["moves"] for game in read["games"]] == ["f5d6", "d3c3"]
    assert "2, move 2" in read["errors"][0]


def test_reading_stops_at_the_limits(client):
    read = client.post("files", content="f5f5\n" * 500_000).json()
    assert read["errors"][-1] == "Reading stopped after 100 bad games."
    assert client.post("files", content="(;GM[2]" + "(" * 10**6).json()["errors"]


def test_the_page_hears_that_saving_fails_and_that_it_works_again(home, monkeypatch):
    monkeypatch.setattr("outflank.store.database._RETRY_SECONDS", 0)
    home.touch()  # A file stands where the folder should be.
    with ThreadServer(EngineQueue()) as server, Client(server.url) as client:
        client.begin("f5d6", level=None)
        assert "not being saved" in client.read("status")["warnings"][0]
        home.unlink()
        assert client.read("status")["warnings"] == []
        assert b"f5d6" in server.database.path.read_bytes()
