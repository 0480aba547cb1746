import json

import pytest

from outflank import Color, Result
from tests.formats.helpers import only, read, transcripts
from tests.rules.samples import BLACK_MUST_PASS


def quest(*entries, indent=None, **position):
    moves = [{"t": 900, "m": entry} if isinstance(entry, str) else entry for entry in entries]
    players = [{"name": "Ann {1"}, {"name": "Bob"}]
    game = {"players": players, "created": "2024-05-06T07:08:09.000Z"}
    return json.dumps(game | {"position": {"moves": moves, **position}}, indent=indent)


def test_players_date_and_moves():
    game = only(quest("F5", "d6"))
    assert (game.black, game.white, game.date) == ("Ann {1", "Bob", "2024-05-06")
    assert (game.transcript, game.recorded_result) == ("f5d6", None)


def test_opening_moves_go_first_and_a_dash_is_a_pass():
    game = only(quest("c1", "-", "e3", startPos=BLACK_MUST_PASS[:-2]))
    assert game.position.counts == (6, 7)


@pytest.mark.parametrize(
    ("last", "result"),
    [
        ({"s": "LOSE:RESIGN"}, Result(Color.BLACK, None, "resigned")),
        ({"s": "WIN:TIMEUP"}, Result(Color.WHITE, None, "timeout")),
        ({"t": 5}, None),
    ],
)
def test_a_last_entry_without_a_move_ends_the_game(last, result):
    game = only(quest("f5", last))
    assert (game.transcript, game.recorded_result) == ("f5", result)


@pytest.mark.parametrize(
    "layout", ["[{},{}]", "[\n{},\n{}\n]", "{}\n{}", 'Saved\n{{"games":[\n{},\n{}]}}']
)
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_several_games(layout, indent):
    text = layout.format(quest("f5", indent=indent), quest("e6", indent=indent))
    assert transcripts(text) == ["f5", "e6"]


def test_a_long_list_on_one_line():
    assert transcripts(f"[{','.join([quest('f5', note='} ' * 9000)] * 150)}]") == ["f5"] * 150


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (quest("f5", "f5"), "move 2: f5 is occupied"),
        (quest("f5", {"t": 5}, "d6"), "move 2: 'null' is not a move"),
        (quest("f5", size=10), "10x10"),
        (quest("f5")[:-9], "JSON is damaged"),
        (quest("f5")[:30], "JSON is damaged"),
        ('{"name": "not a game"}', "not an Othello Quest game"),
    ],
)
def test_a_bad_game_is_named_and_its_neighbours_go_through(bad, cause):
    games, [error] = read("\n".join([quest("f5"), bad, quest("e6")]))
    assert [game.transcript for game in games] == ["f5", "e6"]
    assert error.startswith("game 2")
    assert cause in error
