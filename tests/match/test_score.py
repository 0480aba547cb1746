import math
from random import Random

import pytest

from outflank import Color
from outflank.match.elo import elo
from outflank.match.record import GameSummary
from outflank.match.score import Score


def score_of(margins):
    """The first player has Black, then White, and thinks for 1 s to its opponent's 3."""
    score = Score()
    for number, margin in enumerate(margins):
        color = Color.WHITE if number % 2 else Color.BLACK
        seconds = {color: 1, color.opponent: 3}
        score.add(color, GameSummary(-margin if number % 2 else margin, seconds, None))
    return score


def test_a_draw_is_half_a_point_and_a_forfeit_leaves_the_margin_alone():
    score = score_of([10, 0, -4])
    score.add(Color.WHITE, GameSummary(-64, dict.fromkeys(Color, 0), "B crashed."))
    assert (score.tally.wins, score.tally.draws, score.tally.losses, score.share) == (
        2,
        1,
        1,
        0.625,
    )
    assert (score.mean_margin, score.seconds, score.forfeits) == (2, [3, 9], {"B crashed.": 1})


def test_elo_follows_the_logistic_scale():
    assert [elo(0), elo(0.5), elo(10 / 11), elo(1)] == pytest.approx([-math.inf, 0, 400, math.inf])


def test_a_clean_sweep_has_wilsons_lower_bound():
    assert score_of([2] * 20).interval == pytest.approx((0.7225, 1), abs=1e-4)


@pytest.mark.parametrize("opening_bias", [0, 2])
def test_the_interval_covers_the_true_score_19_times_in_20(opening_bias):
    random, covered = Random(0), 0
    true_score = (1 + math.erf(0.5 / math.sqrt(2 * (1 + opening_bias**2)))) / 2
    for _ in range(400):
        biases = (random.gauss(0, opening_bias) for _ in range(50))
        margins = [random.gauss(0.5 + side * bias) for bias in biases for side in (1, -1)]
        low, high = score_of(margins).interval
        covered += low < true_score < high
    assert 0.92 < covered / 400 < 0.98
