import json
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from outflank import OPPONENTS, Position
from outflank.hosts.cli.main import app
from tests.engine.minimax import minimax, random_position
from tests.rules.samples import PERFECT

pytestmark = pytest.mark.slow


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(app, arguments, input=typed)
    assert result.exit_code == status, result.output
    return result


def objects(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]


def test_opponents_lists_the_ladder_and_says_whose_scale_it_is():
    listed = [(row["name"], row["rating"]) for row in objects("opponents")]
    assert listed == [(opponent.name, opponent.rating) for opponent in OPPONENTS]
    assert "Outflank's own scale" in run("opponents").stderr


def test_solve_gives_the_value_of_4x4():
    assert "Proven: White wins by 10" in run("solve", "--size", "4").stdout
    (result,) = objects("solve", "--size", "4")
    assert (result["score"], result["exact"], result["line"][0]) == (-10, True, result["move"])
    assert result["nodes"] > 0 < result["seconds"]


def test_solve_keeps_input_order_and_goes_on_past_a_bad_line():
    positions = [random_position(seed, 7) for seed in range(4)]
    typed = "\n".join([*map(str, positions[:2]), "f5f5", *map(str, positions[2:])])
    results = objects("solve", "-", "--workers", "1", typed=typed, status=2)
    assert [result["score"] for result in results] == [minimax(p) for p in positions]


def test_solve_can_prove_the_outcome_alone_or_stop_unproven():
    assert "Proven: a draw" in run("solve", PERFECT[:88], "--wld").stdout
    assert "Unproven" in run("solve", "--nodes", "5000").stdout


def test_analyse_scores_every_move_on_request():
    (result,) = objects("analyse", "f5", "--depth", "6", "--all-moves")
    scores = {entry["move"]: entry["score"] for entry in result["moves"]}
    assert sorted(scores) == ["d6", "f4", "f6"]
    assert result["score"] == max(scores.values()) > scores["f4"]  # the parallel opening is poor
    assert not result["exact"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_solve_with_what_it_has():
    command = [sys.executable, "-m", "outflank", "solve", "--json"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        assert process.stderr.readline().startswith("depth")
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["exact"]) == (130, False)
    assert result["move"] in Position.start().legal_moves


def test_perft_counts_on_each_board():
    assert objects("perft", "11")[0]["leaves"] == 212258800
    assert objects("perft", "6", "--size", "6")[0]["leaves"] == 7604
    assert objects("perft", "4", "--rules", "reversi")[0]["leaves"] == 4 * 3 * 2


def test_bench_repeats_its_node_counts(monkeypatch):
    monkeypatch.setattr("outflank.lab.bench._GAMES", 1)
    first, second = ([stage["nodes"] for stage in objects("bench")] for _ in range(2))
    assert first == second
    assert min(first) > 10_000


@pytest.mark.parametrize("command", [["train"], ["build", "openings"], ["build", "perfect"]])
def test_a_place_that_cannot_be_written_is_named(command, tmp_path):
    (tmp_path / "file").touch()
    target = tmp_path / "file" / "below"
    ended = subprocess.run(
        [sys.executable, "-m", "outflank", *command, target],
        capture_output=True,
        text=True,
        check=False,
    )
    (message,) = ended.stderr.splitlines()
    assert (ended.returncode, message.startswith(str(target.parent))) == (2, True)
