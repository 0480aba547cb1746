from random import Random

import pytest

from outflank import Game, Limit
from outflank.hosts.protocols.gtp_engine import GtpEngine
from tests.hosts.protocols.session import BLACK_MUST_PASS, BLACK_WIPES_OUT, Spy, after, talking_to

COMMON_COMMANDS = """protocol_version name version known_command list_commands list_games boardsize
clear_board komi play genmove reg_genmove undo showboard quit set_game time_settings time_left
final_score loadsgf grhino-setup_board"""


@pytest.fixture
def gtp(engine):
    with talking_to(GtpEngine, engine, Limit(depth=2)) as session:
        yield session


def play(gtp, moves):
    for number, move in enumerate(moves):
        assert gtp.ask(f"play {'bw'[number % 2]} {move}") == "="


def test_a_reply_repeats_only_its_own_id_and_ends_with_a_blank_line(gtp):
    gtp.send("", "# a comment", "7 name # another\r", "\tprotocol_version", "8 frobnicate")
    replies = [gtp.receive() for _ in range(3)]
    assert replies == ["=7 Outflank\n", "= 2\n", "?8 unknown command\n"]


def test_it_knows_the_commands_of_the_other_engines(gtp):
    assert set(COMMON_COMMANDS.split()) <= set(gtp.ask("list_commands").split())
    assert gtp.ask("known_command genmove") == "= true"
    assert gtp.ask("known_command fixed_handicap") == "= false"
    assert gtp.ask("list_games") == "= Othello"
    assert gtp.ask("set_game Othello") == gtp.ask("komi 6.5") == "="


@pytest.mark.parametrize(
    ("command", "failure"),
    [
        ("boardsize 10", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("play w e3", "illegal move"),
        ("genmove w", "illegal move"),
        ("play b a1", "illegal move"),
        ("play b pass", "illegal move"),
        ("play b j9", "illegal move"),
        ("undo", "cannot undo"),
        ("final_score", "cannot score"),
        ("loadsgf nowhere.sgf", "cannot load file"),
        ("play b", "syntax error"),
        ("play red f5", "syntax error"),
        ("time_settings nan 0 0", "syntax error"),
        ("time_settings -1 0 0", "syntax error"),
        pytest.param("play b " + "f5" * 100_000, "syntax error: a line longer", id="long"),
    ],
)
def test_a_bad_command_fails_and_changes_nothing(gtp, command, failure):
    board = gtp.ask("showboard")
    assert gtp.ask(command).startswith(f"? {failure}")
    assert gtp.ask("showboard") == board


def test_genmove_plays_its_move_and_reg_genmove_does_not(gtp):
    assert gtp.ask("play BLACK F5") == "="
    assert gtp.ask("reg_genmove W") in ("= D6", "= F4", "= F6")
    assert "White to move" in gtp.ask("showboard")
    assert gtp.ask("genmove white") in ("= D6", "= F4", "= F6")
    assert "Black to move. X 3, O 3" in gtp.ask("showboard")
    assert gtp.ask("undo") == "="
    assert "White to move. X 4, O 1" in gtp.ask("showboard")


@pytest.mark.parametrize("the_pass", [{}, {"play b pass": "="}, {"genmove b": "= pass"}])
def test_a_pass_may_be_stated_asked_for_or_left_out(gtp, the_pass):
    play(gtp, BLACK_MUST_PASS)
    assert {command: gtp.ask(command) for command in the_pass} == the_pass
    assert gtp.ask("play w e3") == "="
    assert "X 6, O 7" in gtp.ask("showboard")


def test_a_finished_game_is_scored_with_its_empty_squares(gtp):
    play(gtp, BLACK_WIPES_OUT)
    assert gtp.ask("genmove w") == gtp.ask("genmove b") == "= pass"
    assert gtp.ask("final_score") == "= B+64"


def test_it_plays_4x4_perfectly_when_it_sees_to_the_end(engine):
    game = Game.from_transcript("", size=4)
    with talking_to(GtpEngine, engine, Limit(depth=12)) as gtp:
        assert gtp.ask("boardsize 4") == gtp.ask("clear_board") == "="
        while not game.position.is_over:
            game.play(gtp.ask(f"genmove {game.position.turn}")[2:])
        assert gtp.ask("final_score") == "= W+10"


def test_a_position_comes_from_sgf_or_a_board_string(gtp, tmp_path):
    (tmp_path / "game.sgf").write_text("(;GM[2]FF[4]SZ[8];B[fe];W[df];B[cc])")
    assert gtp.ask(f"loadsgf {tmp_path / 'game.sgf'}") == "="
    assert "White to move. X 5, O 2" in gtp.ask("showboard")
    assert gtp.ask(f"loadsgf {tmp_path / 'game.sgf'} 2") == "="
    board = gtp.ask("showboard")
    assert "White to move. X 4, O 1" in board
    assert gtp.ask("clear_board") == gtp.ask(f"grhino-setup_board {after('f5')}") == "="
    assert gtp.ask("showboard") == board


def test_the_clock_bounds_the_search(engine):
    spy = Spy(engine)
    with talking_to(GtpEngine, spy) as gtp:
        for clock in ("time_settings 60 0 0", "time_left b 10 0", "time_left b 20 10"):
            assert gtp.ask(clock) == "="
            gtp.ask("reg_genmove b")
        assert gtp.ask("time_settings 0 1 0") == "="
        gtp.ask("reg_genmove b")
    whole_game, running_low, overtime, untimed = spy.limits
    assert 50 < whole_game.clock < 60
    assert 8 < running_low.clock < 10
    assert 1.5 < overtime.seconds < 2
    assert untimed == Limit(seconds=1)


def test_a_level_plays_as_it_does_elsewhere(engine):
    with talking_to(GtpEngine, engine, "easy") as gtp:
        play(gtp, BLACK_WIPES_OUT[:-1])
        assert gtp.ask("genmove b") == "= C5"


@pytest.mark.parametrize("line", ["# interrupt", "quit"])
def test_an_endless_search_can_be_cut_short(engine, line):
    with talking_to(GtpEngine, engine, Limit(depth=59)) as gtp:
        gtp.send("genmove b", line)
        assert gtp.receive().strip() in ("= C4", "= D3", "= E6", "= F5")


def test_every_garbled_command_gets_one_reply(gtp):
    random = Random(1)
    names = [name for name in COMMON_COMMANDS.split() if name not in ("quit", "loadsgf")]
    words = ["b", "w", "f5", "d3", "pass", "0", "4", "-1", "1e400", "9" * 30, "²", "é", "\x00x"]
    for number in range(1500):
        command = [random.choice(names), *random.choices(words, k=random.randrange(4))]
        reply = gtp.ask(f"{number} {' '.join(command)}")
        assert reply.split()[0] in (f"={number}", f"?{number}")
        assert "\n\n" not in reply
