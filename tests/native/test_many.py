import numpy as np
import pytest

from outflank import Boards, Limit, OutflankError, Position, Stop
from outflank.kernels.layout import EPOCHS
from outflank.rules.move import MOVES
from tests.engine.minimax import minimax, random_position

MIDDLE = [random_position(seed, 20 + seed) for seed in range(30)]


@pytest.mark.parametrize("limit", [Limit(depth=1), Limit(depth=2), Limit(nodes=2000)])
def test_a_batch_gets_the_scores_of_single_searches(engine, limit):
    found = engine.analyse_many(Boards.from_positions(MIDDLE), limit)
    for position, move, score in zip(MIDDLE, found.moves, found.scores, strict=True):
        engine.clear()
        assert score == pytest.approx(engine.analyse(position, limit).score, abs=0.006)
        assert MOVES[move] in position.legal_moves
    assert not found.exact.any()


@pytest.mark.parametrize("limit", [Limit(depth=6), Limit()])
def test_endgames_are_exact_through_passes_and_finished_games(engine, limit):
    ends = [random_position(seed, seed % 7, 6) for seed in range(100)]
    assert any(position.must_pass for position in ends)
    found = engine.analyse_many(iter(ends), limit)
    assert found.scores.tolist() == list(map(minimax, ends))
    assert found.exact.all()
    for position, move, score in zip(ends, found.moves, found.scores, strict=True):
        assert move == 64 if position.is_over else minimax(position.play(MOVES[move])) == -score


def test_reversi_keeps_its_centre_and_its_supply(engine):
    position, seen = Position.start(4, "reversi"), []
    while not position.is_over:
        seen.append(position)
        position = position.play(position.legal_moves[0])
    found = engine.analyse_many(seen, Limit(depth=8))
    for position, move, score in zip(seen, found.moves, found.scores, strict=True):
        assert MOVES[move] in position.legal_moves
        assert position.empties > 8 or score == minimax(position)


def test_no_position_sways_another_even_as_the_epochs_run_out(engine):
    forwards = engine.analyse_many(MIDDLE, Limit(depth=6))
    engine._searcher._epoch = EPOCHS - 5
    backwards = engine.analyse_many(MIDDLE[::-1], Limit(depth=6))
    assert forwards.scores.tolist() == backwards.scores[::-1].tolist()
    assert forwards.moves.tolist() == backwards.moves[::-1].tolist()


def test_its_moves_step_a_batch_and_beat_random_play(engine):
    boards = Boards(20, seed=0)
    while not boards.finished.all():
        ours = engine.analyse_many(boards, Limit(depth=2)).moves
        boards.step(np.where(boards.turn, boards.random_actions(), ours))
    assert (boards.margins > 0).all()


def test_a_stop_leaves_an_answer_for_every_position(engine):
    stop = Stop()
    stop.set()
    stopped = engine.analyse_many(MIDDLE, Limit(depth=9), stop=stop)
    assert stopped.scores.tolist() == engine.analyse_many(MIDDLE, Limit(depth=1)).scores.tolist()


def test_an_empty_batch_is_fine_and_a_mixed_one_is_not(engine):
    assert engine.analyse_many([], Limit(depth=2)).moves.shape == (0,)
    with pytest.raises(OutflankError, match="one size"):
        engine.analyse_many([Position.start(), Position.start(6)], Limit(depth=2))
