from random import Random

import pytest

from outflank import Color
from outflank.match.record import GameSummary
from outflank.match.score import Score
from outflank.match.sprt import Sprt


@pytest.mark.slow
@pytest.mark.parametrize(("lead", "right"), [(0, "failed"), (100, "passed")])
def test_each_hypothesis_is_mistaken_about_once_in_twenty(lead, right):
    random, sprt, verdicts = Random(0), Sprt(0, 100), []
    chance, seconds = 1 / (1 + 10 ** (-lead / 400)), dict.fromkeys(Color, 0)
    for _ in range(500):
        score = Score()
        while sprt.verdict(score) == "undecided":
            score.add(
                Color.BLACK, GameSummary(2 if random.random() < chance else -2, seconds, None)
            )
        verdicts.append(sprt.verdict(score))
    assert 0.92 < verdicts.count(right) / 500 < 0.99
