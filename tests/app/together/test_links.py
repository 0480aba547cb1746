import re
from urllib.parse import parse_qsl

import pytest

from tests.play.games import BLACK_MUST_PASS, WIPEOUT


def receive(device, link, **more):
    return device("POST /links/receive", **dict(parse_qsl(link)) | more)


def move(device, game, square):
    key = {"game_id": game["record_id"], "revision": game["revision"]}
    return device("POST /links/{game_id}/move", **key, move=square)


@pytest.fixture
def devices(browser):
    return browser("ann"), browser("bob")


def exchange(devices, moves):
    """Play a game by link, and return the links that were sent."""
    game, turn, links = devices[0]("POST /links", name="Ann & <Co>"), 0, []
    for square in re.findall("..", moves):
        game = move(devices[turn], game, square)
        if game["link"]:
            links.append(game["link"])
            turn = 1 - turn
            game = receive(devices[turn], links[-1], join_as="Bob")
    return links


@pytest.mark.parametrize("moves", [WIPEOUT, BLACK_MUST_PASS + "f6"])
def test_each_device_keeps_one_game(devices, moves):
    exchange(devices, moves)
    for device, color in zip(devices, ("black", "white"), strict=True):
        (kept,) = device.past()
        assert (kept["transcript"], kept["color"]) == (moves, color)
        assert kept["tags"] == {"black": "Ann & <Co>", "white": "Bob"}


def test_a_new_game_is_only_shown_until_it_is_joined(devices):
    ann, bob = devices
    link = ann("POST /links", color="white")["link"]
    assert receive(bob, link)["open_seat"] == "black"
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
    for action in ("hint", "undo", "move"):
        with refused("still going"):
            ann(f"POST /games/{{game_id}}/{action}", **key, move="c3")
    link = ann("POST /links/{game_id}/resign", **key)["link"]
    assert receive(bob, link)["result"]["headline"] == "You win"
