"""Stored reviews, trends and reports."""

import json
from pathlib import Path

import pytest

from outflank import Position
from tests.hosts.server.coaching import careless_game, review_of

pytestmark = pytest.mark.slow

START_4X4 = str(Position.start(4))
WIPEOUT = "e6f4e3f6g5d6e7f5c5"
PERFECT, SLIP = "b1a1a2c1d4a3d1b4a4c4", "b1a1a2c1d4a4"
FIRST_RELEASE = Path(__file__).parents[1] / "store" / "fixtures" / "version-2.jsonl"


def post(client, path, **body):
    return client.post(path, json=body).raise_for_status().json()


def found_in(client, text):
    return client.post("files", content=text).raise_for_status().json()["games"]


def games_4x4(*games):
    return [
        {"start": START_4X4, "moves": moves, "tags": {"black": b, "white": w}, "details": ""}
        for b, w, moves in games
    ]


def test_a_review_of_the_first_release_opens_and_can_be_made_again(client):
    client.post("data", content=FIRST_RELEASE.read_bytes()).raise_for_status()
    old = review_of(client, None, WIPEOUT)
    assert old["outdated"]
    assert old["judgements"][7]["motif"] == "mobility"
    assert [moment["index"] for moment in old["summary"]["moments"]] == [7]
    client.delete("review", params={"moves": WIPEOUT}).raise_for_status()
    new = review_of(client, None, WIPEOUT)
    assert not new["outdated"]
    assert new["summary"]["chances"][-1] == 100


def test_the_given_moves_of_an_imported_xot_game_count_against_nobody(client):
    [game] = found_in(client, '[Variant "xot"]\n\n1. e6 f4 2. e3 f6 3. g5 d6 4. e7 f5 5. c5')
    post(client, "files/open", **game)
    review = review_of(client, None, WIPEOUT)
    assert review["given"] == 8
    assert (review["summary"]["moments"], review["summary"]["lost"]["white"]) == ([], 0)


def test_an_imported_game_joins_the_trends_once_it_is_marked_as_ones_own(client):
    game = post(client, "files/open", **games_4x4(("Ann", "Bo", SLIP))[0])
    assert review_of(client, START_4X4, SLIP)["imported"] == game["id"]
    assert client.read("trends", size=4)["games"] == []
    post(client, f"games/{game['id']}/side", side="white")
    review = review_of(client, START_4X4, SLIP)
    assert (review["side"], review["names"]["white"]) == ("white", "Bo")
    assert client.read("practice")["puzzle"]["played"] == "a4"
    assert [listed["opponent"] for listed in client.read("trends", size=4)["games"]] == ["Ann"]
    assert not any(level["losses"] for level in client.read("record", size=4)["levels"])
    game = client.read("games/current")
    assert client.act(game, "move", move=next(iter(game["position"]["moves"])))["id"] != game["id"]
    post(client, f"games/{game['id']}/side", side=None)
    assert (client.read("trends", size=4)["games"], client.read("practice")["due"]) == ([], 0)


def test_a_review_has_the_times_that_a_file_gave(client):
    [game] = found_in(client, "(;GM[Othello]BO[4 -----O*--*O----- *]B[b1//2.5]W[a1]B[a2//61];)")
    post(client, "files/open", **game)
    assert review_of(client, START_4X4, "b1a1a2")["times"] == [2.5, None, 61]


def test_a_game_played_here_cannot_change_sides(client):
    game = client.begin(level="easy", size=4)
    assert client.post(f"games/{game['id']}/side", json={"side": "white"}).status_code == 400


def test_a_report_grows_as_its_games_are_reviewed_and_a_player_can_claim_theirs(client):
    games = games_4x4(("Ann", "Bo", SLIP), ("Ann", "bo ", PERFECT), ("Cy", "Di", ""))
    empty = post(client, "report", games=games)
    assert empty == {"players": [], "left": [0, 1], "given": [0] * 3, "own": []}
    for game in games[:2]:
        review_of(client, START_4X4, game["moves"])
    ann, bo = post(client, "report", games=games)["players"]
    assert (ann["name"], ann["games"], ann["accuracy"], ann["habits"]) == ("Ann", 2, 100, [])
    assert [(point["game"], point["number"]) for point in bo["turning_points"]] == [(1, 6)]

    for _ in range(2):
        assert post(client, "report/own", games=games, name="Bo") == {"games": 2}
    trends = client.read("trends", size=4)
    assert [game["moves"] for game in trends["games"]] == [SLIP, PERFECT]
    before, lately = (
        trends[when]["levels"]["overall"]["accuracy"] for when in ("before", "lately")
    )
    assert before < lately == 100


def test_saying_who_one_is_in_a_report_can_be_changed_and_undone(client):
    games = games_4x4(("Ann", "Bo", SLIP), ("Cy", "Ann", PERFECT))

    def claim(name):
        post(client, "report/own", games=games, name=name)
        for game in games:
            review_of(client, START_4X4, game["moves"])
        mine = {x["moves"]: x["color"] for x in client.read("trends", size=4)["games"]}
        return post(client, "report", games=games)["own"], mine, client.read("practice")["due"]

    assert claim("Bo") == (["Bo"], {SLIP: "white"}, 1)
    assert claim("Cy") == (["Cy"], {PERFECT: "black"}, 0)
    assert claim("Ann")[:2] == (["Ann"], {SLIP: "black", PERFECT: "white"})
    post(client, "report/own", games=games)
    assert post(client, "report", games=games)["left"] == []
    assert claim(None) == ([], {}, 0)
    assert client.read("games")["games"] == []


@pytest.mark.server_only
def test_a_damaged_summary_is_made_again(client, server):
    game = careless_game(client, size=4)
    whole = review_of(client, START_4X4, game["transcript"])
    sound = json.loads(server.database.query("SELECT summary FROM reviews")[0]["summary"])
    far = [{"index": 99, "side": "black"}]
    changes = [{"scale": "0"}, {"forms": {}}, {"moments": far}, {"given": 1e400}, {"finds": 3}]
    for damaged in [[], *(sound | change for change in changes)]:
        server.database.write(("UPDATE reviews SET summary = ?", (json.dumps(damaged),)))
        assert client.read("trends", size=4)["games"][0]["played"] is None
        assert review_of(client, START_4X4, game["transcript"]) == whole
