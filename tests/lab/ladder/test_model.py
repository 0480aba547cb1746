"""Fitting the model of human moves, on games made here."""

import zlib
from random import Random

import numpy as np
import pytest

from outflank import Engine, Game, OutflankError, Position, write_games
from outflank.kernels import human_layout as layout
from outflank.lab.ladder.samples import gather, skills, wthor_files
from outflank.native.searcher import NativeSearcher

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Games of a careful player against a careless one, and one against a program."""
    random, games = Random(0), []
    with Engine(table_mb=1, seed=0) as engine:
        pairs = [("Careful", "Careless"), ("Careless", "Careful")] * 2
        for black, white in [*pairs, ("Careful", "Brutus (Geoffroy)")]:
            games.append(game := Game(black=black, white=white, event="Open", date="2000"))
            while not (position := game.position).is_over:
                careful = (black if position.turn == "black" else white) == "Careful"
                moves = [engine.choose(position, "expert")] if careful else position.legal_moves
                game.play(random.choice(moves))
    path = tmp_path_factory.mktemp("wthor") / "WTH_2000.wtb"
    write_games(games, path)
    return gather(wthor_files(path.parent)[2000], 2000, share=1)


def test_games_of_programs_are_left_out(samples):
    assert len(set(samples.choices["game"])) == 4


def test_the_player_who_loses_fewer_discs_has_more_skill(samples):
    skill, careful = skills(samples), samples.choices["player"] == zlib.crc32(b"Careful")
    assert skill[careful].min() > skill[~careful].max()


def test_a_folder_without_games_is_refused(tmp_path):
    with pytest.raises(OutflankError, match="holds no WTHOR files"):
        wthor_files(tmp_path)


@pytest.mark.may_skip
def test_the_sparse_layer_and_its_gradient_are_those_of_a_matrix_product(samples):
    torch = pytest.importorskip("torch")
    from outflank.lab.ladder.row_sums import RowSums

    features, classes = samples.features[-20:], samples.classes[-20:]
    torch.manual_seed(0)
    rows = torch.randn(layout.SQUARE_CLASSES, layout.FEATURES, layout.WIDTH, requires_grad=True)
    bits = torch.tensor(np.unpackbits(features.view(np.uint8), axis=1, bitorder="little")).float()
    dense = torch.einsum("mf,mfw->mw", bits, rows[classes.tolist()])
    sparse, weights = RowSums.apply(rows, features, classes), torch.randn(20, layout.WIDTH)
    assert torch.allclose(sparse, dense, atol=1e-3)
    gradients = [torch.autograd.grad(sums, rows, weights)[0] for sums in (sparse, dense)]
    assert torch.allclose(*gradients, atol=1e-3)


@pytest.mark.may_skip
def test_the_kernel_gives_what_the_fit_gives(samples, tmp_path):
    pytest.importorskip("torch")
    from outflank.lab.ladder.fitting import Fit

    fit = Fit(samples)
    fit.run(3, lambda: None)
    (tmp_path / "human.bin").write_bytes(fit.network.to_bytes())
    searcher, position = NativeSearcher(threads=1, table_mb=1), Position.start().play("f5")
    searcher.set_game(position)
    records = searcher.weigh_moves(position, tmp_path / "human.bin", 4)
    for words in np.frombuffer(records, np.int64).reshape(-1, layout.RECORD_WORDS):
        features = words[None, : layout.FEATURE_WORDS].view(np.uint64)
        expected = fit.network(features, words[[layout.CLASS]].astype(np.uint8))[0].tolist()
        # The kernel's weights are rounded to integers.
        assert words[layout.LOGIT :] / 2**layout.OUTPUT_SHIFT == pytest.approx(expected, abs=0.05)
