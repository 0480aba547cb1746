from random import Random

import pytest

from outflank import Color, Game, IllegalMoveError, Limit, OutflankError, Position
from outflank.engine.openings import balanced_opening, openings
from outflank.engine.searcher import Evaluation
from tests.engine.minimax import random_position
from tests.rules.samples import WIPEOUT


def play(engine, black, white, seed, start=None):
    game = Game(start)
    while not game.position.is_over:
        level = black if game.position.turn is Color.BLACK else white
        game.play(engine.choose(game.position, level, seed=seed))
    return game


def test_easy_flips_the_most_and_breaks_ties_at_random(engine):
    for seed in range(20):
        position = random_position(seed, 30)
        most = max(len(position.flips(move)) for move in position.legal_moves)
        assert len(position.flips(engine.choose(position, "easy"))) == most
    assert len({engine.choose(Position.start(), "easy", seed=seed) for seed in range(40)}) == 4


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "share"),
    [("medium", "easy", 60, 0.9), ("hard", "medium", 20, 0.8), ("expert", "hard", 12, 0.75)],
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(engine, stronger, weaker, games, share):
    wins = 0
    for seed in range(games // 2):
        wins += play(engine, stronger, weaker, seed).position.winner is Color.BLACK
        wins += play(engine, weaker, stronger, seed).position.winner is Color.WHITE
    assert wins >= share * games


def test_games_vary_and_a_seed_repeats_them(engine):
    games = [play(engine, "medium", "hard", seed).position.canonical() for seed in (1, 2, 3, 1)]
    assert len(set(games)) == 3
    assert games[0] == games[-1]


def test_hard_is_exact_from_fourteen_empty_squares(engine):
    for seed in range(8):
        position = random_position(seed, 14)
        after = position.play(engine.choose(position, "hard"))
        assert -engine.solve(after).score == engine.solve(position).score


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("rules", ["othello", "reversi"])
def test_the_levels_play_every_game_to_its_end(engine, size, rules):
    start = Position.start(size, rules)
    assert play(engine, "medium", "hard", 0, start).position.is_over
    assert play(engine, "expert", "easy", 0, start).position.is_over
    assert engine.choose(start, "master") in start.legal_moves


def test_a_level_that_cannot_play_is_refused(engine):
    with pytest.raises(OutflankError, match="levels for 8x8 Othello"):
        engine.choose(Position.start(), "perfect")
    with pytest.raises(IllegalMoveError, match="over"):
        engine.choose(Game.from_transcript(WIPEOUT).position, "hard")


def test_the_openings_are_distinct_eight_move_lines_and_about_even(engine):
    reached = {Game.from_transcript(opening).position.canonical() for opening in openings()}
    assert len(reached) == len(openings()) >= 1000
    assert {position.empties for position in reached} == {52}
    random = Random(0)
    for _ in range(10):
        position = Game.from_transcript(balanced_opening(random)).position
        assert abs(engine.analyse(position, Limit(depth=10)).score) < 3.5


@pytest.mark.parametrize("empties", [9, 25, 45])
def test_the_contenders_are_the_moves_that_score_near_the_best(engine, empties):
    limit = Limit(depth=3 if empties > 9 else 9)
    for seed in range(10):
        position = random_position(seed, empties)
        with engine._task(position, limit, None, Evaluation.STRATEGIC, fresh=True) as task:
            scores = {
                result.move: result.score for result in task.each_move(position.legal_moves, None)
            }
        with engine._task(position, limit, None, Evaluation.STRATEGIC, fresh=True) as task:
            contenders = task.contenders(3)
        near = {move: score for move, score in scores.items() if score > max(scores.values()) - 3}
        assert contenders == pytest.approx(near, abs=0.01)
