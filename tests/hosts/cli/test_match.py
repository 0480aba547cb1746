import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from outflank import Color, OutflankError, read_games
from outflank.hosts.cli.main import app

pytestmark = pytest.mark.slow

OUTFLANK = f"{shlex.quote(sys.executable)} -m outflank"


def match(*arguments):
    command = ["match", *map(str, arguments)]
    return CliRunner().invoke(app, command, catch_exceptions=False).stdout


def transcripts(path):
    return [game.transcript for game in read_games(path)]


def test_the_result_agrees_with_the_saved_games(home):
    result = json.loads(match("easy", "easy", "--games", 20, "--workers", 1, "--json"))
    [saved] = (home / "matches").glob("*.ggf")
    games, margins = list(read_games(saved)), []
    for game in games:
        black, white = game.position.official_score
        assert game.position.is_over
        assert game.recorded_result.winner is game.position.winner
        margins.append(black - white if game.black == "easy (A)" else white - black)
    assert [game.black for game in games] == ["easy (A)", "easy (B)"] * 10
    assert [game.moves[:8] for game in games[::2]] == [game.moves[:8] for game in games[1::2]]
    assert result["wins"] == sum(margin > 0 for margin in margins)
    assert result["draws"] == margins.count(0)
    assert result["mean_margin"] == sum(margins) / 20
    assert result["elo_interval"][0] < result["elo"] < result["elo_interval"][1]


def test_the_games_do_not_depend_on_the_workers_or_on_a_pause(tmp_path):
    players, one, two = ("engine:depth=4", "medium"), tmp_path / "one.ggf", tmp_path / "two.ggf"
    match(*players, "--games", 4, "--workers", 1, "-o", one)
    resumed = match(*players, "--games", 12, "--workers", 1, "-o", one)
    spread = match(*players, "--games", 12, "--workers", 2, "-o", two)
    assert transcripts(one) == transcripts(two)
    assert resumed.splitlines()[:5] == spread.splitlines()[:5]
    assert "Games   12: " in resumed


def test_our_own_protocol_engines_play_each_other_from_a_file_of_openings(tmp_path):
    (tmp_path / "openings.txt").write_text("d3c3b3b2f5a3a1c1\n")
    players = f"nboard:depth=2 clock=60 {OUTFLANK} nboard", f"gtp:{OUTFLANK} gtp --depth 2"
    options = "--openings", tmp_path / "openings.txt", "--games", 2, "--workers", 1
    result = json.loads(match(*players, *options, "--timeout", 200, "--json"))
    assert (result["games"], result["forfeits"]) == (2, {})
    assert all(moves.startswith("d3c3b3b2f5a3a1c1") for moves in transcripts(result["file"]))


def test_sprt_ends_the_match_and_a_repeat_plays_no_more(tmp_path):
    options = "--sprt", "--games", 60, "--workers", 1, "-o", tmp_path / "games.ggf"
    arguments = "engine:depth=2", "easy", *options
    result = json.loads(match(*arguments, "--json"))
    assert (result["sprt"]["result"], result["games"] < 40) == ("passed", True)
    assert "SPRT    passed: the lead is 20 Elo rather than 0" in match(*arguments)
    assert len(transcripts(tmp_path / "games.ggf")) == result["games"]


def test_a_repeated_match_says_that_its_games_were_kept(tmp_path):
    arguments = ["match", "easy", "easy", "--games", "2", "--workers", "1", "-o", f"{tmp_path}/m"]
    said = ["were kept" in CliRunner().invoke(app, arguments).stderr for _ in range(2)]
    assert said == [False, True]


def test_a_bot_in_a_file_may_print_and_import_its_neighbours(tmp_path):
    (tmp_path / "neighbour_of_bot.py").write_text("FIRST = 0")
    bot, options = tmp_path / "my bot.py", ["--games", 2, "--workers", 1, "-o", tmp_path / "out"]
    bot.write_text(
        "from neighbour_of_bot import FIRST\n"
        "def choose(position):\n    print('thinking')\n    return position.legal_moves[FIRST]\n"
    )
    result = json.loads(match(bot, "easy", *options, "--json"))
    assert (result["players"], result["forfeits"]) == (["my bot", "easy"], {})
    bot.write_text("def choose(position): 1 / 0")
    with pytest.raises(OutflankError, match="not this job's"):
        match(bot, "easy", *options)
    shown = match(f"{bot}:choose", "--rate", "--games", 2, "--workers", 1)
    assert "raised ZeroDivisionError('division by zero') at my bot.py, line 1." in shown
    assert "it won no points" in shown


def test_a_bot_ends_as_a_program_does(tmp_path):
    (bot := tmp_path / "logs.py").write_text(
        "import atexit\nlog = open(__file__ + '.log', 'a')\natexit.register(log.write, 'end')\n"
        "def bot(position):\n    log.write('move ')\n    return position.legal_moves[0]"
    )
    match(bot, "easy", "--games", 2, "--size", 4, "--workers", 1)
    assert (tmp_path / "logs.py.log").read_text().endswith("move end")


def test_a_bot_that_crashes_forfeits_and_its_file_is_no_output(tmp_path):
    bot = tmp_path / "dies.py"
    bot.write_text("import os\ndef bot(position): os._exit(3)")
    result = json.loads(match(bot, "easy", "--games", 2, "--workers", 1, "--json"))
    assert result["forfeits"] == {"dies crashed with status 3.": 2}
    with pytest.raises(OutflankError, match="is also an input"):
        match(bot, "easy", "-o", bot)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\ndef bot(:", r"SyntaxError.* at mine.py, line 2"),
        ("import no_such_module", r"ModuleNotFoundError.* at mine.py, line 1"),
        ("def one(p): ...\ndef two(p): ...", "needs a function bot"),
    ],
)
def test_a_file_that_gives_no_bot_is_refused(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(OutflankError, match=cause):
        match(tmp_path / "mine.py", "easy")


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("played.ggf", ["easy", "easy", "--size", 4], "Games   4: "),
        ("first-openings.ggf", ["engine:depth=2", "medium", "--seed", 1], "Games   4: "),
        ("forfeits.ggf", ["easy", "gtp:name=mute true"], "Forfeit 4 x mute quit."),
    ],
)
def test_a_match_begun_by_a_release_carries_on(tmp_path, name, arguments, said):
    shutil.copytree(Path(__file__).parents[2] / "match" / "released", tmp_path, dirs_exist_ok=True)
    before = (tmp_path / name).read_text()
    assert said in match(*arguments, "--games", 4, "--workers", 1, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(before)


def test_a_league_agrees_with_its_saved_games_and_carries_on(tmp_path):
    arguments = "easy", "engine:depth=2", "easy", "--size", 6, "--workers", 1, "-o", tmp_path / "l"
    match(*arguments)
    result = json.loads(match(*arguments, "--games", 20, "--json"))
    points = dict.fromkeys(["engine depth=2", "easy", "easy (2)"], 0)
    for game in read_games(tmp_path / "l"):
        black = {Color.BLACK: 1, None: 0.5, Color.WHITE: 0}[game.position.winner]
        points[game.black] += black
        points[game.white] += 1 - black
    best, *others = result["players"]
    assert {row["name"]: row["points"] for row in result["players"]} == points
    assert (result["games"], best["name"], best["games"]) == (60, "engine depth=2", 40)
    assert all(best["rating_interval"][0] > row["rating"] for row in others)
    assert match(*arguments, "--games", 20).splitlines()[1].split()[:3] == [
        "1",
        "engine",
        "depth=2",
    ]


def test_a_leagues_bots_cannot_spoil_each_other(tmp_path):
    bodies = {
        "ann": "print('hello'); return position.legal_moves[helper.CHOICE]",
        "bob": "return position.legal_moves[helper.OTHER].square",
        "hangs": "time.sleep(600)",
        "dies": "os._exit(3)",
    }
    for name, body in bodies.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "helper.py").write_text("CHOICE = 0" if name == "ann" else "OTHER = -1")
        source = f"import os, time, helper\ndef bot(position):\n    {body}"
        (tmp_path / name / "bot.py").write_text(source)
    options = "--games", 2, "--size", 4, "--move-time", 0.5, "--workers", 1, "--json"
    result = json.loads(match(*(tmp_path / name / "bot.py" for name in bodies), *options))
    assert {row["name"] for row in result["players"][:2]} == {"ann/bot", "bob/bot"}
    assert result["forfeits"] == {
        "hangs/bot did not answer within 0.5 s.": 5,
        "dies/bot crashed with status 3.": 5,
    }


def test_small_boards_and_reversi_keep_their_rules(tmp_path):
    options = "--size", 6, "--rules", "reversi", "--games", 2, "--workers", 1
    match("easy", "easy", *options, "-o", tmp_path / "games.ggf")
    for game in read_games(tmp_path / "games.ggf"):
        assert (game.start.size, game.start.rules, game.start.turn) == (6, "reversi", Color.BLACK)
        assert game.position.is_over


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy easy --games 3", "come in pairs"),
        ("easy perfect", "The levels for 8x8"),
        ("easy gtp:no-such-engine", "There is no program 'no-such-engine'"),
        ("easy gtp:rhino --rules reversi", "cannot be told of the Reversi rules"),
        ("engine:pace=1 engine:pace=1", "Only one player"),
        ("easy hard:weights=nowhere", "no file of weights"),
        ("easy easy --openings nowhere", "nowhere: No such file"),
        ("easy easy --workers 2 --scheduler unused", "not both"),
        ("easy easy --timeout nan", "--timeout"),
        ("easy", "Name an opponent"),
        ("easy medum", "did you mean medium?"),
        ("nowhere.py easy", "nowhere.py: No such file"),
        ("easy --rate --size 6", "8x8 Othello only"),
        ("easy engine:depth=2 --rate", "starts from an opponent"),
        ("easy --rate --sprt", "not both"),
        ("easy easy easy --rate", "not for a league"),
        ("easy easy engine:pace=1", "cannot have a pace"),
        ("easy easy --move-time 0", "time for a move must be above 0"),
        ("easy easy --sprt-elo 5 5", "the lower first"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused_and_leaves_no_file(home, arguments, cause):
    with pytest.raises(OutflankError, match=cause):
        match(*arguments.split())
    assert not list(home.rglob("*.*"))
