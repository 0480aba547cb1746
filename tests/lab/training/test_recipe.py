import numpy as np
import pytest

from outflank import Engine, Game, Limit, OutflankError, Position
from outflank.engine import DATA
from outflank.engine.kernel_searcher import sides
from outflank.kernels.tuning import DISC
from outflank.lab.training import recipe
from outflank.lab.training.real_games import draw, real_positions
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


def test_self_play_goes_on_from_the_middle_of_real_games(tmp_path):
    file, game = tmp_path / "games.txt", Game()
    while not game.position.is_over:
        game.play(game.position.legal_moves[0])
    file.write_text(f"{game.transcript}\n" * 2)
    found = real_positions([file], 8)
    middle = {sides(p)[:2] for p in game.positions if 20 <= p.empties <= 52 and not p.must_pass}
    assert sorted(found.tolist()) == sorted(middle)
    starts = draw(found, 2, "seed")
    samples = play_chunk(Chunk(8, DATA / "weights-8.npz", "seed", 3, 1, 5, 50, starts))
    played = [sample[:2] for sample in samples.tolist()]
    assert played[0] == starts[0]
    assert {starts[1], sides(Position.start())[:2]} < set(played)

    file.write_text("f5d6\n")
    with pytest.raises(OutflankError, match="middle game of 8x8"):
        real_positions([file], 8)


@pytest.mark.slow
def test_training_goes_on_from_weights_alone_and_keeps_their_skill(tmp_path, monkeypatch):
    generation = recipe.Generation(300, 2, 8, 40, 1, 2, rate=0.3)
    monkeypatch.setattr(recipe, "CONTINUATIONS", {8: (generation,)})
    monkeypatch.setattr(recipe, "_CALIBRATION_SAMPLES", 3)
    [fit] = recipe.Training(tmp_path, 8, start=DATA / "weights-8.npz").run(1, None)
    assert fit.error < 1.02 * fit.error_before < 4
    with pytest.raises(OutflankError, match="give --size 8"):
        recipe.Training(tmp_path, 6, start=fit.weights)


@pytest.mark.slow
def test_a_run_also_fits_the_games_of_the_run_before_it(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "CONTINUATIONS", {6: (recipe.Generation(50, 1, 6, 40, 1, 2),)})
    monkeypatch.setattr(recipe, "_CALIBRATION_SAMPLES", 3)
    fitted, weights = [], DATA / "weights-6.npz"
    fit = recipe.Learner.fit

    def counting_fit(learner, samples, *settings):
        fitted.append(len(samples))
        fit(learner, samples, *settings)

    monkeypatch.setattr(recipe.Learner, "fit", counting_fit)
    for run in range(4):
        if run == 3:
            next(weights.parent.glob("games-*")).unlink()
        [(weights, *_)] = recipe.Training(tmp_path, 6, start=weights).run(1, None)
    assert np.divide(fitted, fitted[0]) == pytest.approx([1, 2, 2, 1], abs=0.1)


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
