from dataclasses import replace

import numpy as np
import pytest

from outflank import Engine, Limit, ParseError, Symmetry
from outflank.engine import DATA
from outflank.kernels.tuning import INFINITE
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import Weights, shipped_weights
from tests.engine.minimax import random_position


def test_the_shipped_weights_are_small():
    assert sum(path.stat().st_size for path in DATA.glob("*.npz")) < 8_000_000


@pytest.mark.parametrize("size", [6, 8])
def test_updating_for_a_move_equals_evaluating_afresh_from_any_side(size):
    searcher = NativeSearcher(1, table_mb=1)

    def value(position, depth):
        searcher.set_game(position)
        return searcher.search(position, -INFINITE, INFINITE, depth, 0, ply=1).score

    for seed in range(60):
        position = random_position(seed, 12 + seed % 18, size)
        if position.legal_moves and not position.must_pass:
            afresh = max(-value(position.play(move), 0) for move in position.legal_moves)
            assert value(position, 1) == afresh
            assert value(position.transform(Symmetry.ROTATE_90), 1) == afresh


@pytest.mark.parametrize("size", [6, 8])
def test_estimates_follow_exact_scores(engine, size):
    positions = [random_position(seed, 13, size) for seed in range(60)]
    estimates = [engine.analyse(position, Limit(depth=1)).score for position in positions]
    exact = [engine.solve(position).score for position in positions]
    assert np.corrcoef(estimates, exact)[0, 1] > 0.93


def test_a_file_that_is_not_weights_is_refused(tmp_path):
    path, good = tmp_path / "weights.npz", shipped_weights(6)
    with pytest.raises(ParseError, match=r"weights\.npz"):
        Engine(weights=path)
    for write, fault in [
        (lambda: path.write_text("hello"), "cannot be read"),
        (lambda: np.savez(path, version=2, size=6), "version 2"),
        (lambda: np.savez(path, version=np.array([{}])), "cannot be read"),
        (lambda: replace(good, rows=good.rows[:-1]).save(path), "does not hold"),
    ]:
        write()
        with pytest.raises(ParseError, match=fault):
            Weights.load(path)
