import numpy as np
import pytest

from outflank import Engine, Limit, OutflankError, Position
from outflank.engine import DATA
from outflank.kernels.tuning import DISC
from outflank.lab.training import recipe
from outflank.lab.training.selfplay import Chunk, play_chunk
from tests.engine.minimax import minimax, random_position


def test_self_play_repeats_and_labels_endgames_exactly():
    chunk = Chunk(6, DATA / "weights-6.npz", "seed", games=30, depth=2, exact_from=8, td_lambda=50)
    samples = play_chunk(chunk)
    assert samples.tobytes() == play_chunk(chunk).tobytes()
    labelled = [(Position(mover, other, size=6), label) for mover, other, label in samples.tolist()]
    endgames = [(position, label) for position, label in labelled if position.empties <= 7]
    assert len(endgames) > 60
    assert all(label == DISC * minimax(position) for position, label in endgames)


def test_human_like_games_repeat_and_start_past_the_first_moves():
    chunk = Chunk(8, DATA / "weights-8.npz", "seed", 3, 1, 5, 50, human_share=1)
    samples = play_chunk(chunk)
    assert samples.tobytes() == play_chunk(chunk).tobytes()
    assert np.bitwise_count(samples["mover"] | samples["opponent"]).min() >= 8


@pytest.mark.slow
def test_training_goes_on_from_weights_alone_and_keeps_their_skill(tmp_path, monkeypatch):
    generation = recipe.Generation(300, 2, 8, 40, 1, 1, rate=0.3)
    monkeypatch.setattr(recipe, "CONTINUATIONS", {6: (generation,)})
    monkeypatch.setattr(recipe, "_CALIBRATION_SAMPLES", 20)
    [fit] = recipe.Training(tmp_path, 6, start=DATA / "weights-6.npz").run(1, None)
    assert fit.error < 1.02 * fit.error_before < 4
    assert recipe.Training(tmp_path, 6, start=fit.weights).weights().parent != fit.weights.parent
    with pytest.raises(OutflankError, match="give --size 6"):
        recipe.Training(tmp_path, 8, start=fit.weights)


@pytest.mark.slow
def test_training_learns_and_resumes(tmp_path, monkeypatch):
    generations = (recipe.Generation(4000, 2, 8, 90, 3, 1), recipe.Generation(2000, 2, 8, 80, 2, 2))
    monkeypatch.setattr(recipe, "RECIPES", {6: generations})
    monkeypatch.setattr(recipe, "_CALIBRATION_SAMPLES", 300)
    training = recipe.Training(tmp_path, 6)
    assert next(training.run(1, None))[0].name == "weights-1.npz"
    assert [path.name for path, *_ in training.run(1, None)] == ["weights-2.npz"]
    assert list(training.run(1, None)) == []

    positions = [random_position(seed, 10, 6) for seed in range(60)]
    with Engine(table_mb=1, weights=training.weights()) as engine:
        estimates = [engine.analyse(position, Limit(depth=1)).score for position in positions]
        exact = [engine.solve(position).score for position in positions]
    assert np.corrcoef(estimates, exact)[0, 1] > 0.85
