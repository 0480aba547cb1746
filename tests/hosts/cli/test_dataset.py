import numpy as np
import pytest
from typer.testing import CliRunner

from outflank import Boards, Game, OutflankError
from outflank.hosts.cli.main import app
from outflank.lab import dataset as labelling
from outflank.rules.move import MOVES
from tests.engine.minimax import minimax

WIPE_OUT, WITH_A_PASS = "e6f4e3f6g5d6e7f5c5", "d3c3b3b2f5a3a1c1e3"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.txt").write_text(f"{WIPE_OUT}\n{WITH_A_PASS}\n")


def dataset(*arguments):
    command = ["dataset", *map(str, arguments), "--workers", "1", "--depth", "2"]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def test_each_move_has_a_row_that_matches_boards():
    assert dataset("games.txt", "-o", "out.npz").exit_code == 0
    games = [Game.from_transcript(moves) for moves in (WIPE_OUT, WITH_A_PASS)]
    boards = Boards.from_positions([at for game in games for at in game.positions[:-1]])
    with np.load("out.npz") as data:
        assert np.array_equal(data["planes"], boards.observe())
        assert np.array_equal(data["legal"], boards.legal_mask())
        assert np.array_equal(data["turn"], boards.turn)
        assert [MOVES[move] for move in data["move"]] == [*games[0].moves, *games[1].moves]
        assert data["game"].tolist() == [0] * 9 + [1] * 10
        assert data["margin"][:9].tolist() == [64, -64] * 4 + [64]
        assert data["result"][:9].tolist() == [1, -1] * 4 + [1]
        assert np.isnan(data["result"][9:]).all()
        assert (data["value"][8], MOVES[data["best_move"][8]]) == (64, "c5")


def test_a_small_board_is_solved_at_its_end_and_other_games_are_reported(tmp_path):
    game = Game.from_transcript("", size=4)
    while not game.position.is_over:
        game.play(game.position.legal_moves[0])
    result = dataset(game.transcript, "(;GM[2]SZ[8];B[fe])", "--size", 4, "-o", "out.npz")
    assert (result.exit_code, "differ from the first game's" in result.stderr) == (2, True)
    with np.load("out.npz") as data:
        assert data["planes"].shape == (len(game.moves), 2, 4, 4)
        solved = [minimax(at) for at in game.positions[:-1] if at.empties <= 10]
        assert data["value"][data["exact"]].tolist() == solved


def test_an_interrupted_run_carries_on_and_tidies_up(tmp_path, monkeypatch):
    label_game, labelled = labelling.label_game, []

    def interrupted_once(game, **options):
        labelled.append(game.transcript)
        if len(labelled) == 2:
            raise KeyboardInterrupt
        return label_game(game, **options)

    monkeypatch.setattr(labelling, "label_game", interrupted_once)
    assert dataset("games.txt", "-o", "out.npz").exit_code == 130
    assert not (tmp_path / "out.npz").exists()
    assert dataset("games.txt", "-o", "out.npz").stderr == "Wrote 19 positions to out.npz.\n"
    assert labelled == [WIPE_OUT, WITH_A_PASS, WITH_A_PASS]
    assert [path.name for path in tmp_path.glob("out*")] == ["out.npz"]


def test_nothing_is_written_without_moves_or_under_another_suffix(tmp_path):
    result = dataset(f" {Game().position}", "-o", "out.npz")
    assert (result.exit_code, "no moves" in result.stderr) == (2, True)
    with pytest.raises(OutflankError, match=r"must end in \.npz"):
        dataset("games.txt", "-o", "games.txt")
    assert not list(tmp_path.glob("out*"))
