from dataclasses import replace

import numpy as np
import pytest

from outflank import Engine, Limit, ParseError, Symmetry
from outflank.engine import DATA
from outflank.kernels.tuning import INFINITE
from outflank.native.patterns import row_starts
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import Weights, shipped_weights
from tests.engine.minimax import random_position


def test_the_shipped_weights_are_small():
    assert max(path.stat().st_size for path in DATA.glob("*.npz")) < 5_000_000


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


def scores(weights, path):
    weights.save(path)
    with Engine(table_mb=1, weights=path) as engine:
        positions = [random_position(seed, 20, 6) for seed in range(20)]
        return engine.analyse_many(positions, Limit(depth=1)).scores.tolist()


@pytest.mark.slow
def test_a_file_states_its_own_shapes_and_width(tmp_path):
    old, path = shipped_weights(6), tmp_path / "weights.npz"
    # The first two shapes change places, and so do their rows.
    first, second, third = row_starts(old.shapes)[:3]
    order = np.r_[:first, second:third, first:second, third : len(old.rows)]
    shapes = (old.shapes[1], old.shapes[0], *old.shapes[2:])
    assert scores(replace(old, shapes=shapes, rows=old.rows[order]), path) == scores(old, path)

    narrow = {name: getattr(old, name)[:, :16] for name in ("rows", "hidden_bias", "output")}
    is_kept = np.arange(32) < 16
    silenced = replace(old, rows=old.rows * is_kept, output=old.output * is_kept)
    narrowed = replace(old, hidden=old.hidden[:, :16, :16], **narrow)
    assert scores(narrowed, path) == scores(silenced, path)


@pytest.mark.slow
def test_a_file_that_is_not_weights_is_refused(tmp_path):
    path, good = tmp_path / "weights.npz", shipped_weights(6)
    with pytest.raises(ParseError, match=r"weights\.npz"):
        Engine(weights=path)
    for write, fault in [
        (lambda: path.write_text("hello"), "cannot be read"),
        (lambda: np.savez(path, version=3, size=6), "version 3"),
        (lambda: np.savez(path, version=2, size=6), "does not hold"),
        (lambda: replace(good, shapes=("h8", *good.shapes[1:])).save(path), "does not hold"),
        (lambda: replace(good, shapes=good.shapes[::-1]).save(path), "does not hold"),
        (lambda: replace(good, rows=np.zeros((1, 64), np.int8)).save(path), "of 64 channels"),
        (lambda: np.savez(path, version=np.array([{}])), "cannot be read"),
        (lambda: replace(good, rows=good.rows[:-1]).save(path), "does not hold"),
    ]:
        write()
        with pytest.raises(ParseError, match=fault):
            Weights.load(path)
