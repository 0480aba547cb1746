import numpy as np
import pyspiel
import pytest
from typer.testing import CliRunner

from outflank import Boards, Game, OutflankError
from outflank.hosts.cli.main import app
from outflank.jobs.dataset import Recipe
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
    label_game, labelled = Recipe.__call__, []

    def interrupted_once(recipe, game):
        labelled.append(game.transcript)
        if len(labelled) == 2:
            raise KeyboardInterrupt
        return label_game(recipe, game)

    monkeypatch.setattr(Recipe, "__call__", interrupted_once)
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


def test_sequences_agree_with_openspiels_replay():
    assert dataset("--random", 300, "--sequences", "-o", "out.npz").exit_code == 0
    data, passes = dict(np.load("out.npz")), 0
    assert data["boards"].shape == (300, 60, 8, 8)
    for row, length in enumerate(data["length"]):
        state = pyspiel.load_game("othello").new_initial_state()
        for at in range(length):
            assert data["player"][row, at] == state.current_player()
            state.apply_action(int(data["moves"][row, at]))
            if state.legal_actions() == [64]:
                state.apply_action(64)
                passes += 1
            _, black, white = np.reshape(state.observation_tensor(0), (3, 8, 8))
            assert (data["boards"][row, at] == black - white).all()
            assert np.flatnonzero(data["legal"][row, at]).tolist() == state.legal_actions()
            assert data["turn"][row, at] == max(state.current_player(), -1)
        assert (state.is_terminal(), data["result"][row]) == (True, state.returns()[0])
    assert passes > 100


@pytest.mark.parametrize("size", [4, 8])
def test_real_games_give_the_rows_that_generated_ones_do(size, tmp_path):
    dataset("--random", 40, "--sequences", "--size", size, "--seed", 5, "-o", "random.npz")
    generated = dict(np.load("random.npz"))
    lines = ("".join(MOVES[move] for move in row if move >= 0) for row in generated["moves"])
    (tmp_path / "same.txt").write_text("\n".join(lines))
    dataset("same.txt", "--sequences", "--size", size, "-o", "real.npz")
    with np.load("real.npz") as real:
        for name, array in generated.items():
            np.testing.assert_array_equal(real[name], array, name, strict=True)
    assert size == 8 or (generated["moves"] == -1).any()


def test_a_seed_fixes_the_games_however_many_there_are():
    def moves(count, seed):
        dataset("--random", count, "--seed", seed, "--sequences", "--size", 6, "-o", "out.npz")
        return np.load("out.npz")["moves"]

    many = moves(2500, 1)
    assert len(np.unique(many, axis=0)) == 2500
    assert (moves(7, 1) == many[:7]).all()
    assert (moves(7, 2) != many[:7]).any()


def test_every_legal_move_has_its_value():
    options = "--random", 6, "--size", 4, "--all-moves", "--exact-from", 8
    dataset(*options, "-o", "positions.npz")
    dataset(*options, "--sequences", "-o", "games.npz")
    data, games = dict(np.load("positions.npz")), dict(np.load("games.npz"))
    assert (np.isnan(data["move_values"]) != data["legal"]).all()
    assert (np.isnan(games["move_values"]) != games["legal"]).all()
    for row, position in enumerate(Boards.from_planes(data["planes"], data["turn"])):
        assert data["exact"][row] or position.empties > 8
        if data["exact"][row]:
            values = {move.square: -minimax(position.play(move)) for move in position.legal_moves}
            assert data["move_values"][row, list(values)].tolist() == list(values.values())
            assert data["value"][row] == values[data["best_move"][row]] == max(values.values())
    is_later_choice = (data["move"] != 64) & (data["planes"].sum(axis=(1, 2, 3)) > 4)
    np.testing.assert_array_equal(
        games["move_values"][games["turn"] >= 0], data["move_values"][is_later_choice, :64]
    )


def test_a_row_leads_to_its_games_players_and_year(tmp_path, monkeypatch):
    monkeypatch.setattr("outflank.jobs.dataset._GAMES_A_BLOCK", 1)
    (tmp_path / "club.csv").write_text(
        "black,white,date,moves\nAl,Bo,,f5\n髙梨 悠介,Cynthia,2019-05-06,f5d6\n", "utf-8"
    )
    dataset("club.csv", "-o", "out.npz")
    with np.load("out.npz") as data:
        assert data["game_black"][data["game"]].tolist() == ["Al", "髙梨 悠介", "髙梨 悠介"]
        assert data["game_year"].tolist() == [0, 2019]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Name some games"),
        ("f5 --random 3", "not both"),
        ("--random 3 --rules reversi", "only"),
    ],
)
def test_a_dataset_needs_one_source(arguments, cause):
    with pytest.raises(OutflankError, match=cause):
        dataset(*arguments.split(), "-o", "out.npz")
