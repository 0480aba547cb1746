from itertools import combinations
from random import Random

from outflank.match.elo import fit_ratings
from outflank.rules.tally import Tally


def test_a_leagues_intervals_cover_the_true_ratings_19_times_in_20():
    random, covered = Random(0), []
    truth = {"a": -300, "b": -100, "c": 0, "d": 150, "e": 250}
    for _ in range(100):
        results = {}
        for first, second in combinations(truth, 2):
            chance = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
            wins = sum(random.random() < chance for _ in range(20))
            results[first, second] = Tally(wins=wins, losses=20 - wins)
        found = fit_ratings(results, {})
        assert abs(sum(estimate.rating for estimate in found.values())) <= 3
        covered += [found[name].low <= truth[name] <= found[name].high for name in truth]
    assert 0.92 < sum(covered) / len(covered) < 0.98


def test_a_clean_sweep_is_bounded_closely_on_one_side_only():
    rating, low, high = fit_ratings({("new", "old"): Tally(wins=20)}, {"old": 1000})["new"]
    assert 1300 < low < rating < high
    assert high - rating > 2 * (rating - low)
