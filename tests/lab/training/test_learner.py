from dataclasses import replace

import numpy as np
import pytest

from outflank import Position
from outflank.engine import DATA
from outflank.kernels.learning import OUTPUT_DISCS
from outflank.kernels.network import FIRST_PATTERN_ROW
from outflank.kernels.tuning import DISC, INFINITE
from outflank.lab.training.learner import Learner
from outflank.lab.training.selfplay import Chunk, play_chunk
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import shipped_weights
from tests.native.test_weights import scores

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def samples():
    return play_chunk(Chunk(6, DATA / "weights-6.npz", "seed", 40, 2, 8, 50))


@pytest.fixture(scope="module")
def trained(samples):
    learner = learner_from(shipped_weights(6), samples)
    learner.fit(samples, 300, 1, lambda: None)
    return learner.weights(shipped_weights(6).error_fit)


def learner_from(weights, samples, shapes=None):
    learner = Learner(6, shapes or weights.shapes, np.random.default_rng(0))
    learner.start_from(weights, samples)
    return learner


def test_weights_score_as_before_after_passing_through_the_learner(trained, samples, tmp_path):
    old, path = trained, tmp_path / "weights.npz"
    new = learner_from(old, samples).weights(old.error_fit)
    assert scores(new, path) == pytest.approx(scores(old, path), abs=0.05)


def test_the_engine_scores_as_the_learner_does(trained, samples):
    searcher = NativeSearcher(1, 1, trained)
    searcher.set_game(Position.start(6))
    plain = samples[::2].copy()
    for sample in plain:
        position = Position(int(sample["mover"]), int(sample["opponent"]), size=6)
        sample["label"] = searcher.search(position, -INFINITE, INFINITE, 0, 0, ply=1).score
    plain = plain[abs(plain["label"]) < 35 * DISC]  # The engine keeps estimates below a wipe-out.
    learner = learner_from(trained, samples)
    # One at a time, since the learner mirrors every second sample of a batch.
    assert np.mean([learner.error(plain[n : n + 1]) for n in range(len(plain))]) < 0.15


def test_a_new_shape_and_new_channels_start_silent_and_then_learn(trained, samples):
    old, is_kept = trained, np.arange(32) < 16
    hidden = old.hidden * np.outer(is_kept, is_kept)
    narrow = replace(old, rows=old.rows * is_kept, hidden=hidden, output=old.output * is_kept)
    learner = learner_from(narrow, samples, ("a1 f1", *old.shapes[1:]))
    new_rows = slice(FIRST_PATTERN_ROW, FIRST_PATTERN_ROW + 9)
    before = learner.weights(old.error_fit)
    assert np.array_equal(before.rows[new_rows.stop :], narrow.rows[new_rows.start + 3**8 :])
    assert not before.rows[new_rows].any()
    assert not before.output[:, 16:].any()
    learner.fit(samples, 30, 1, lambda: None)
    after = learner.weights(old.error_fit)
    assert after.rows[new_rows].any()
    assert after.rows[new_rows.stop :, 16:].any()


@pytest.mark.parametrize("part", ["rows", "hidden", "hidden_bias", "output", "output_bias"])
def test_the_gradient_agrees_with_finite_differences(trained, samples, part):
    learner, random = learner_from(trained, samples), np.random.default_rng(0)
    weights = learner._rows if part == "rows" else learner._dense[part]
    saved_rows, saved, ratios = learner._rows.copy(), weights.copy(), []
    learner._transposed[:] = learner._dense["hidden"].swapaxes(1, 2).ravel()
    for index in random.choice(len(samples), 15):
        sample, rate = samples[index : index + 1], 0.01
        learner._gradient[:] = learner._row_uses[:] = 0
        learner._run(sample, rate)
        if part == "rows":
            gradient = (saved_rows - learner._rows) / rate
            gradient[:FIRST_PATTERN_ROW] *= 4  # The rows that all sides share take quarter steps.
        else:
            gradient = learner._gradient.view(learner._dense.dtype)[0][part]
        learner._rows[:] = saved_rows
        # Some of the gradient's own entries, so that the change stands well above rounding.
        step = 2e-4 * np.sign(gradient) * (random.random(gradient.shape, np.float32) < 0.7)
        if not step.any():  # Few hidden units are active for one sample.
            continue
        losses = []
        for sign in (1, -1):
            weights[...] = saved + sign * step
            error = learner.error(sample) / OUTPUT_DISCS
            losses.append(error**2 / 2 if error < 1 else error - 0.5)
        weights[...] = saved
        ratios.append((losses[0] - losses[1]) / (2 * np.sum(gradient * step)))
    assert np.quantile(ratios, [0.2, 0.8]) == pytest.approx([1, 1], abs=0.03)
