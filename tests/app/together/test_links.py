import re
from urllib.parse import parse_qsl

import pytest

from tests.play.games import BLACK_MUST_PASS, WIPEOUT


def receive(device, link, **more):
    return device("POST /links", **dict(parse_qsl(link)) | more)


def move(device, game, square):
    return device.does(game["id"], "move", revision=game["revision"], move=square)


@pytest.fixture
def devices(browser):
    return browser("ann"), browser("bob")


def exchange(devices, moves):
    """Play a game by link, and return the links that were sent."""
    game, turn, links = devices[0]("POST /games", origin="link", name="Ann & <Co>"), 0, []
    for square in re.findall("..", moves):
        game = move(devices[turn], game, square)
        if game["friend"]["link"]:
            links.append(game["friend"]["link"])
            turn = 1 - turn
            game = receive(devices[turn], links[-1], join_as="Bob")
    return links


@pytest.mark.parametrize("moves", [WIPEOUT, BLACK_MUST_PASS + "f6"])
def test_each_device_keeps_one_game(devices, moves):
    exchange(devices, moves)
    for device, color in zip(devices, ("black", "white"), strict=True):
        (kept,) = device.past()
        assert (kept["transcript"], kept["color"]) == (moves, color)
        assert kept["title"] == "Ann & <Co> – Bob"


def test_a_new_game_is_only_shown_until_it_is_joined(devices):
    ann, bob = devices
    link = ann("POST /games", origin="link", color="white")["friend"]["link"]
    assert receive(bob, link)["friend"]["open_seat"] == "black"
    assert bob.past() == []


def test_an_old_link_or_ones_own_changes_nothing(devices):
    links = exchange(devices, "f5d6c3")
    for device in devices:
        assert {receive(device, link)["transcript"] for link in links} == {"f5d6c3"}


def test_a_link_cut_anywhere_is_never_a_shorter_game(devices, browser, refused):
    link = exchange(devices, "f5d6c3")[-1]
    for length in range(len(link)):
        with refused("cut short|422"):
            receive(browser("cy"), link[:length], join_as="")


def test_a_link_cannot_move_or_resign_for_its_receiver(devices, refused):
    link = exchange(devices, "f5d6c3")[-1]
    bob = devices[1]
    with refused("makes a move for you"):
        receive(bob, link, moves="f5d6c3d3c4", played="5")
    with refused("does not follow"):
        receive(bob, link, moves="f5f6e6", played="3")
    assert receive(bob, link, resigned="white")["result"] is None


def test_a_resignation_travels_and_the_game_has_no_help_before_it(devices, refused):
    ann, bob = devices
    exchange(devices, "f5d6")
    key = {"game_id": ann.past()[0]["id"], "revision": 2}
    for action in ("hint", "undo"):
        with refused("still going"):
            ann(f"POST /games/{{game_id}}/{action}", **key, move="c3")
    link = ann("POST /games/{game_id}/resign", **key)["friend"]["link"]
    assert receive(bob, link)["result"]["headline"] == "You win"


def test_with_no_server_an_invitation_is_a_game_by_link(app, devices):
    app.network = None
    game = devices[0]("POST /games", origin="live", clock="5+0", handicap=2)
    assert (game["origin"], game["clock"], game["position"]["counts"]["black"]) == ("link", None, 2)


def test_giving_a_name_does_not_make_a_move_out_of_date(devices):
    ann = devices[0]
    game = ann("POST /games", origin="link")
    ann.does(game["id"], "join", name="Ann")
    assert "black=Ann" in move(ann, game, "f5")["friend"]["link"]


def test_a_game_from_the_record_has_its_last_link_and_says_whose_turn_it_is(devices):
    ann, bob = devices
    last = exchange(devices, WIPEOUT)[-1]
    assert ann.sees(ann.past()[0]["id"])["friend"]["link"] == last
    exchange(devices, "f5")
    assert [each.past()[0]["notes"] for each in devices] == [["White to move"], ["Your turn"]]
    assert [game["to_move"] for game in bob("GET /together")["games"]] == [True]


@pytest.mark.parametrize(
    ("moves", "unseen", "loser"),
    [("f5d6", "", "black"), ("f5d6c3", "", "white"), ("f5d6", "c3", "white")],
)
def test_both_resign_unaware_and_the_records_agree(devices, moves, unseen, loser):
    exchange(devices, moves)
    game = devices[0].past()[0]["id"]
    if unseen:
        devices[0].does(game, "move", move=unseen)
    links = [each.does(game, "resign")["friend"]["link"] for each in devices]
    for device, link in [*zip(devices, reversed(links), strict=True)] * 2:
        receive(device, link)
    kept = {(state.moves, state.ending) for each in devices for state in each.kept()}
    assert kept == {(moves, ("resigned", loser))}


def test_a_resignation_stands_against_a_last_move_made_unaware(devices):
    ann, bob = devices
    exchange(devices, WIPEOUT[:-2])
    game = ann.past()[0]["id"]
    resigned = bob.does(game, "resign")["friend"]["link"]
    receive(bob, ann.does(game, "move", move=WIPEOUT[-2:])["friend"]["link"])
    receive(ann, resigned)
    assert {each.past()[0]["summary"] for each in devices} == {"Bob resigned"}
