from itertools import pairwise
from random import Random

import pytest

from outflank import OPPONENTS
from outflank.play.rating import (
    PLACEMENT_GAMES,
    RatedGame,
    Rating,
    expected_score,
    next_opponent,
    rating_history,
    suggested_opponent,
)

WEEK = 7 * 24 * 3600


def simulate(strength, games, random):
    """Play suggested games by Elo's odds, with margins as wide as those of the round robin."""
    played, suggested = [], suggested_opponent(None)
    for _ in range(games):
        # A logistic spread around the lead in log-odds wins exactly as often as Elo says.
        luck = (draw := random.random()) / (1 - draw)
        odds = 10 ** ((strength - suggested.rating) / 400) * luck
        margin = round(64 * (odds**0.45 - 1) / (odds**0.45 + 1))
        played.append(RatedGame(suggested.name, (margin > 0) + (margin == 0) / 2, margin, 0))
        suggested = suggested_opponent(rating_history(played)[-1])
    return played, suggested


def test_glickmans_worked_example():
    games = [(1400, 30, 1), (1550, 100, 0), (1700, 300, 0)]
    value, deviation, volatility = Rating(1500, 200, 0.06).after_period(games)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert volatility == pytest.approx(0.059996, abs=1e-6)


def test_two_hundred_points_are_about_three_games_in_four():
    assert expected_score(1200, 1000) == pytest.approx(0.7597, abs=1e-4)


def test_a_rating_grows_less_certain_without_games_but_only_so_far():
    rating = Rating(1000, 60)
    assert rating.after_idling(52 * WEEK) == pytest.approx((1000, 96.2, 0.06), abs=0.1)
    assert rating.after_idling(10**6 * WEEK).deviation == 350
    assert rating.after_idling(-WEEK) == rating  # The device's clock was put back.


def test_no_win_costs_points_and_no_loss_gains_any():
    random = Random(0)
    games = [
        RatedGame(random.choice(OPPONENTS).name, margin > 0, random.choice([margin, None]), 0)
        for margin in random.choices([-64, -20, -2, 2, 20, 64], k=3 * PLACEMENT_GAMES)
    ]
    values = [rating.value for rating in rating_history(games)]
    for game, before, after in zip(games[1:], values, values[1:], strict=False):
        assert after >= before if game.score else after <= before


@pytest.mark.slow
def test_ten_games_match_a_player_anywhere_to_within_one_rung():
    random = Random(0)
    misses = [
        abs(OPPONENTS.index(simulate(player.rating, 10, random)[1]) - rung)
        for rung, player in enumerate(OPPONENTS)
        for _ in range(5)
    ]
    assert sum(miss <= 1 for miss in misses) >= 0.9 * len(misses)


def test_a_rating_never_falls_below_zero():
    history = rating_history([RatedGame(OPPONENTS[0].name, 0, -30, 0)] * 100)
    assert min(rating.value for rating in history) == 0


def test_one_rout_of_easy_does_not_send_a_beginner_beyond_medium():
    (rating,) = rating_history([RatedGame("easy", 1, 64, 0)])
    names = [opponent.name for opponent in OPPONENTS]
    assert (
        names.index("easy") < OPPONENTS.index(suggested_opponent(rating)) <= names.index("medium")
    )


def test_the_next_opponent_is_stronger_after_a_win_and_never_after_a_loss():
    below, last, above = OPPONENTS[4:7]
    won, lost = RatedGame(last.name, 1, 2, 0), RatedGame(last.name, 0, -2, 0)
    assert next_opponent(Rating(below.rating), won) is above
    assert next_opponent(Rating(below.rating), lost) is below
    assert next_opponent(Rating(above.rating), lost) is None
    assert next_opponent(Rating(last.rating), won._replace(opponent="master")) is None


def test_a_long_history_is_right_after_any_of_its_games_is_deleted():
    games = [RatedGame("otter", n % 3 / 2, None, 86_400.0 * n) for n in range(700)]
    for kept in (games, games[:-1], games[:300] + games[301:], games[1:]):
        rating = rating_history(kept[:10])[-1]
        for before, game in pairwise(kept[9:]):
            rating = rating.after_idling(game.time - before.time)
            rating = rating.after(OPPONENTS[6].rating, game.score)
        assert rating_history(kept)[-1] == rating
