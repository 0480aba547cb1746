import json
from dataclasses import asdict

from typer.testing import CliRunner

from outflank import OPPONENTS, Engine, Game, Limit, review
from outflank.hosts.cli.main import app
from outflank.hosts.home import database_path
from outflank.store.database import Database
from outflank.store.findings import StoredFindings
from outflank.store.players import OWNER
from tests.engine.minimax import random_position
from tests.rules.samples import random_game

PERFECT_4X4 = "b1a1a2c1d4a3d1b4a4c4"
WITH_A_PASS = "d3c3b3b2f5a3a1c1e3"


def run(*arguments, **options):
    return CliRunner().invoke(app, ["review", *map(str, arguments), "--workers", "1"], **options)


def test_json_lists_each_move_but_the_passes():
    result = run(WITH_A_PASS, "--json", "--depth", 4)
    [game] = map(json.loads, result.stdout.splitlines())
    assert "".join(move["move"] for move in game["moves"]) == WITH_A_PASS
    for move in game["moves"]:
        assert " ".join(move) == "move best better loss exact black_score reason motif"
        assert (move["best"] == move["move"]) == (move["loss"] == 0)
        assert move["reason"] or not move["motif"]


def test_perfect_play_is_proven_to_lose_nothing():
    game = json.loads(run(PERFECT_4X4, "--size", 4, "--json").stdout)
    verdicts = {(x["loss"], x["exact"], x["black_score"], x["reason"]) for x in game["moves"]}
    assert verdicts == {(0, True, -10, None)}
    assert (game["discs_lost"], game["key_moments"]) == ({"black": 0, "white": 0}, [])


def test_exact_from_proves_earlier_moves_alone_and_in_a_batch():
    game = random_game(2, random_position(5, 21))
    arguments = ["-", "--json", "--exact-from", "21"]
    text = f"{game.start} {game.transcript}"
    with Engine() as engine:
        best = engine.solve(game.start).score
    sign = 1 if game.start.turn == "black" else -1
    for result in (
        run(*arguments, input=text),
        CliRunner().invoke(app, ["review", *arguments], input=text),
    ):
        first = json.loads(result.stdout)["moves"][0]
        assert (first["exact"], sign * first["black_score"] + first["loss"]) == (True, best)
    with Database(database_path()) as database:
        assert StoredFindings(database, OWNER).get(game.start).is_proven


def test_the_text_explains_the_worst_move_and_marks_estimates():
    text = run("e6f4e3f6g5d6e7f5c5", "--depth", 4).stdout
    assert "Black against White, 13-0" in text
    assert "What mattered most:\n   8. White: f5 loses every one of your discs" in text
    assert "The story:\n  - Black: You took the lead for good at move 8" in text
    assert "~+64" in text
    assert "Discs lost: Black " in text


def test_the_library_gives_what_the_json_prints():
    reviewed = review(Game.from_transcript(WITH_A_PASS), Limit(depth=4))
    assert asdict(reviewed) == json.loads(run(WITH_A_PASS, "--json", "--depth", 4).stdout)
    assert all(OPPONENTS[0].rating - 50 <= skill for skill in reviewed.skill.values())


def test_the_given_moves_of_an_xot_game_count_against_nobody():
    moves = "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1"
    games = [f'[Black "Ann"]\n[Variant "{variant}"]\n\n{moves}\n' for variant in ("", "xot")]
    own, given = (json.loads(run("-", "--json", "--depth", 4, input=x).stdout) for x in games)
    assert own["key_moments"]
    assert (given["key_moments"], given["discs_lost"]) == ([], {"black": 0, "white": 0})


def test_a_report_adds_up_each_players_games():
    rows = f"black,white,moves\nAnn,Bo,{PERFECT_4X4}\nBo,Ann,b1b1\nbo,Ann,b1a1a2c1d4a4\n"
    arguments = ["report", "-", "--size", "4", "--workers", "1"]
    result = CliRunner().invoke(app, [*arguments, "--json"], input=rows)
    bo, ann = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert (bo["name"], bo["games"], bo["wins"], bo["accuracy"]) == ("Bo", 2, 1, 100)
    assert [(x["game"], x["move"], x["opponent"]) for x in ann["turning_points"]] == [
        (3, "a4", "bo")
    ]
    assert (
        "Game 3 against bo, move 6: chances fell"
        in CliRunner().invoke(app, arguments, input=rows).stdout
    )


def test_a_bad_game_is_named_and_the_others_are_reviewed():
    result = run("-", "--size", 4, "--json", input=f"b1a1\nb1b1\n{PERFECT_4X4}\n")
    assert result.exit_code == 2
    assert "game 2, move 2: b1 is occupied" in result.stderr
    assert [len(json.loads(line)["moves"]) for line in result.stdout.splitlines()] == [2, 10]


def test_a_second_run_into_the_same_file_repeats_nothing(tmp_path):
    games, output = tmp_path / "games.txt", tmp_path / "out.jsonl"
    for text in ("b1a1\n", f"b1a1\n{PERFECT_4X4}\n"):
        games.write_text(text)
        assert run(games, "--size", 4, "--json", "-o", output).exit_code == 0
    assert output.read_text() == run(games, "--size", 4, "--json").stdout
