import sys
import time
from random import Random

import numpy as np
import pytest

from outflank import OPPONENTS, OutflankError, Position, play_match
from outflank.match.placement import Placement


def first_move(position):
    return position.legal_moves[0]


def test_a_bot_is_asked_only_when_it_has_a_move_and_its_games_come_back():
    asked = []

    def bot(position):
        asked.append(position)
        return np.int64(position.legal_moves[-1].square)

    result = play_match(bot, first_move, games=10)
    assert not any(position.must_pass or position.is_over for position in asked)
    winners = [game.position.winner for game in result.games]
    names = [getattr(game, side) for game, side in zip(result.games, winners, strict=True) if side]
    assert (result.wins, result.losses) == (names.count("bot"), names.count("first_move"))
    assert (result.score, result.forfeits) == ((result.wins + result.draws / 2) / 10, {})


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda position: "d4", "bot made an illegal move: d4 is occupied."),
        (lambda position: None, "bot answered 'None', which is not a move."),
        (lambda position: 99, "bot answered '99', which is not a move."),
        (lambda position: {}["a]\nb"], "bot raised KeyError("),
        (lambda position: sys.exit(), "bot raised SystemExit() at test_library.py, line"),
        (lambda position: Position.parse("?"), "at test_library.py, line"),
        (lambda: "d3", "bot raised TypeError("),
    ],
)
def test_a_faulty_bot_forfeits_with_the_reason(bot, reason):
    result = play_match(bot, "easy", games=2)
    assert (result.losses, len(result.games), sum(result.forfeits.values())) == (2, 2, 2)
    assert all(reason in given for given in result.forfeits)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"second": 3}, "a function or a name, not int"),
        ({"second": "easy", "games": 0}, "at least 2"),
        ({"second": lambda position: "a1", "workers": 2}, "cannot be sent"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(arguments, cause):
    with pytest.raises(OutflankError, match=cause):
        play_match(first_move, **arguments)


@pytest.mark.slow
def test_an_opponent_of_the_ladder_is_rated_near_its_own_rating():
    [easy] = (opponent for opponent in OPPONENTS if opponent.name == "easy")
    result = play_match("easy", rate=True, games=26)
    assert abs(result.rating - easy.rating) < 250
    assert result.rating_interval[0] < result.rating < result.rating_interval[1]
    assert len({game.white for game in result.games[::2]}) > 1


def test_a_function_that_is_late_forfeits():
    def slow(position):
        time.sleep(0.02)
        return position.legal_moves[0]

    result = play_match(slow, "easy", games=2, move_time=0.01)
    assert result.forfeits == {"slow did not answer within 0.01 s.": 2}


def test_a_notebook_shows_the_result_with_names_as_text():
    shown = play_match("easy:name=<b>", "easy", games=2)._repr_html_()
    assert "<caption>&lt;b&gt; against easy</caption>" in shown
    assert "95% interval" in shown


def test_the_rating_is_the_one_that_predicts_the_points():
    random, placement, truth = Random(0), Placement(), OPPONENTS[5].rating + 40
    for opponent in OPPONENTS[3:8] * 200:
        chance = 1 / (1 + 10 ** ((opponent.rating - truth) / 400))
        placement.add(opponent.name, random.random() < chance)
    _, low, high = placement.estimate()
    assert low <= truth <= high < low + 80
