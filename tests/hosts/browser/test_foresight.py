import json

import pytest

from outflank.hosts.browser.host import Host

GAME = "ab" * 8


@pytest.fixture
def ask(tmp_path):
    host = Host(str(tmp_path / "record.sqlite"), None, lambda _: False)

    def answer(method, target, **body):
        return json.loads(host.attempt(method, target, json.dumps(body).encode(), "en").answer[1])

    yield answer
    host.close()


def hand_over(ask, moves):
    ask("POST", "/foreseen", game_id=GAME, revision=0, moves=moves, seconds=[1] * (len(moves) // 2))
    game = ask("GET", "/games/current")
    return game["id"], game["transcript"], game["revision"]


def test_moves_that_come_twice_are_played_once_and_never_over_others(ask):
    assert hand_over(ask, "f5d6") == (GAME, "f5d6", 2)
    assert hand_over(ask, "f5d6c3d3") == (GAME, "f5d6c3d3", 4)
    assert hand_over(ask, "f5") == (GAME, "f5d6c3d3", 4)
    assert hand_over(ask, "f5f6e6f4e3") == (GAME, "f5d6c3d3", 4)


def test_what_is_foreseen_is_what_then_happens_and_is_stored_on_top_of_the_game(ask):
    hand_over(ask, "f5d6")
    steps = ask("GET", "/foreseen")["steps"]["en"]
    reply = steps["c3"]["reply"]
    ask("POST", f"/games/{GAME}/move", revision=2, move="c3")
    game = ask("POST", f"/games/{GAME}/reply", revision=3)
    assert (game["last"], game["position"]) == (reply, steps["c3" + reply]["position"])

    move = min(game["position"]["moves"])
    ask("POST", "/foreseen", game_id=GAME, revision=4, moves=move, seconds=[1])
    assert ask("GET", "/games/current")["transcript"] == f"f5d6c3{reply}{move}"


def test_an_untouched_board_does_not_replace_another_tabs_game(ask):
    other = ask("POST", "/games", size=6)["id"]
    assert hand_over(ask, "")[0] == other
