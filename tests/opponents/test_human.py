from itertools import islice
from statistics import mean

import pytest

from outflank import OPPONENTS, Game, Limit, OutflankError, Position, Stop, Symmetry
from outflank.coach.skill import decision, estimate_rating
from outflank.lab.ladder.samples import HELD_OUT_YEARS, human_games, wthor_files
from outflank.opponents.human import MODEL
from tests.engine.minimax import random_position
from tests.play.games import BLACK_MUST_PASS, WIPEOUT


def test_the_model_is_under_a_megabyte():
    assert MODEL.stat().st_size < 1_000_000


@pytest.mark.parametrize("rating", [None, -1e9, 0, 777.7, 2000, 1e9])
def test_the_chances_cover_the_legal_moves_likeliest_first(engine, rating):
    for empties in (59, 40, 11, 4):
        position = random_position(empties, empties)
        chances = engine.predict(position, rating)
        assert sorted(chances) == sorted(position.legal_moves)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert sum(chances.values()) == pytest.approx(1)


def test_a_forced_pass_is_certain_and_a_finished_game_has_no_moves(engine):
    stuck = next(each for each in Game.from_transcript(BLACK_MUST_PASS).positions if each.must_pass)
    assert engine.predict(stuck) == {"pass": 1}
    assert engine.predict(Game.from_transcript(WIPEOUT).position) == {}


def test_the_chances_do_not_depend_on_earlier_searches(engine):
    for empties in (30, 10):
        position = random_position(3, empties)
        before = engine.predict(position)
        engine.analyse(position, Limit(depth=10))
        assert engine.predict(position) == before


def test_turning_the_board_turns_the_chances(engine):
    position = random_position(5, 36)
    chances = sorted(engine.predict(position).values())
    # The evaluation is the same under rotations, but not quite under reflections.
    for symmetry in (Symmetry.ROTATE_90, Symmetry.ROTATE_180, Symmetry.ROTATE_270):
        turned = engine.predict(position.transform(symmetry))
        assert sorted(turned.values()) == pytest.approx(chances, abs=0.02)


def test_tournament_players_avoid_the_parallel_opening_and_beginners_do_not(engine):
    position = Position.start().play("f5")
    assert engine.predict(position)["f4"] < 0.05
    assert engine.predict(position, OPPONENTS[0].rating)["f4"] > 0.2


def test_what_has_no_model_is_refused(engine):
    with pytest.raises(OutflankError, match="only 8x8 Othello"):
        engine.predict(Position.start(6))
    with pytest.raises(OutflankError, match="only 8x8 Othello"):
        engine.predict(Position.start(rules="reversi"))
    with pytest.raises(OutflankError, match="finite"):
        engine.predict(Position.start(), float("nan"))


def test_a_stopped_opponent_still_moves(engine):
    position, stop = random_position(1, 30), Stop()
    stop.set()
    assert engine.choose(position, OPPONENTS[-2].name, stop=stop) in position.legal_moves


@pytest.mark.slow
@pytest.mark.parametrize("rung", [3, 13, 17])
def test_an_opponents_choices_tell_its_rating(engine, rung):
    opponent, played = OPPONENTS[rung], []
    for seed in range(5):
        position = Position.start()
        while not position.is_over:
            move = engine.choose(position, opponent.name, seed=seed)
            played.append(decision(engine, position, move))
            position = position.play(move)
    assert estimate_rating(played) == pytest.approx(opponent.rating, abs=150)


@pytest.mark.slow
def test_the_model_names_the_moves_of_a_year_that_it_never_saw(engine, shared_data):
    games = islice(human_games(wthor_files(shared_data / "wthor")[HELD_OUT_YEARS[0]]), 0, 600, 20)
    turns = [
        (engine.predict(position), move)
        for game in games
        for position, move in zip(game.positions, game.moves, strict=False)
        if 10 < position.empties <= 40 and len(position.legal_moves) > 1
    ]
    hits = mean(next(iter(chances)) == move for chances, move in turns)
    assert hits > 0.56
    assert mean(max(chances.values()) for chances, _ in turns) == pytest.approx(hits, abs=0.05)
