from random import Random
from statistics import median

import pytest

from outflank.play import puzzle_rating
from outflank.play.rating import Rating, expected_score


@pytest.mark.parametrize("truth", [300, 1200, 2200])
def test_forty_puzzles_find_a_players_level(truth):
    errors = []
    for seed in range(15):
        random, rating = Random(seed), puzzle_rating.first(None)
        for _ in range(40):
            puzzle = round(rating.value)
            solved = random.random() < expected_score(truth, puzzle)
            rating = puzzle_rating.after(rating, puzzle, solved)
        errors.append(abs(rating.value - truth))
    assert median(errors) < 150


def test_a_rating_in_games_is_the_start_and_no_run_of_misses_goes_below_zero():
    rating = puzzle_rating.first(Rating(900, 60))
    assert rating.value == 900
    for _ in range(100):
        rating = puzzle_rating.after(rating, 0, solved=False)
    assert rating.value == 0
