import json
from itertools import pairwise

import pytest

from outflank import OPPONENTS
from outflank.lab.ladder import round_robin
from outflank.lab.ladder.round_robin import Bout, play, rate, schedule


def test_ratings_follow_elos_odds():
    three_in_four = [2] * 3000 + [-2] * 1000
    ratings = rate(
        ["low", "easy", "high"], {("low", "easy"): [0] * 1000, ("easy", "high"): three_in_four}
    )
    assert ratings == {"low": 500, "easy": 500, "high": 691}


def test_a_clean_sweep_has_a_finite_rating():
    # With the added draw, that is 10.5 points in 11: odds of 21 to 1.
    assert rate(["easy", "high"], {("easy", "high"): [64] * 10})["high"] == 500 + 529


def test_neighbours_play_a_thousand_games_but_for_the_slowest_three():
    games = dict.fromkeys(pairwise(opponent.name for opponent in OPPONENTS), 0)
    for bout in schedule():
        if bout[:2] in games:
            games[bout[:2]] += bout.end - bout.first
    assert list(games.values())[:-3] == [1000] * (len(OPPONENTS) - 4)
    assert min(games.values()) > 0


@pytest.mark.slow
def test_an_interrupted_round_robin_plays_only_what_it_lacks(tmp_path, monkeypatch):
    weakest = OPPONENTS[0].name
    bouts, log = [Bout(weakest, "medium", 0, 2), Bout(weakest, "medium", 2, 4)], tmp_path / "log"
    whole = play(bouts, log, lambda: None, workers=1)
    assert min(whole[weakest, "medium"]) > 0
    log.write_text(log.read_text()[:-3])
    replayed, play_bout = [], round_robin.play_bout
    monkeypatch.setattr(round_robin, "play_bout", lambda b: replayed.append(b) or play_bout(b))
    assert play(bouts, log, lambda: None, workers=1) == whole
    assert replayed == bouts[1:]
    assert json.loads(log.read_text().splitlines()[-1])[1] == whole[weakest, "medium"][2:]
