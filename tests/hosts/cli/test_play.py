import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from outflank import OPPONENTS, Color, OutflankError
from outflank.app.record import results
from outflank.hosts.cli.main import app
from outflank.hosts.home import database_path
from outflank.play.transitions import Setup, begin
from outflank.play.wording import guide
from outflank.store.database import Database
from outflank.store.players import OWNER
from tests.app.sessions import Session, play_out
from tests.play.games import BLACK_MUST_PASS, PERFECT_4X4, WIPEOUT

PLAIN = {"FORCE_COLOR": None, "TTY_COMPATIBLE": None}
COLOUR = {"TTY_COMPATIBLE": "1", "TERM": "xterm-256color", "NO_COLOR": None}


def play(lines, *options, env=PLAIN):
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines)
    result = CliRunner().invoke(app, ["play", *options], typed, env, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def moves(transcript):
    return [transcript[at : at + 2] for at in range(0, len(transcript), 2)]


def begin_in_the_page(transcript):
    with Database(database_path()) as database:
        play_out(Session(database, OWNER, "page"), Setup(), transcript)


def test_a_whole_game_goes_through_a_pipe():
    said = play(moves(PERFECT_4X4), "--level", "friend", "--size", "4")
    assert "White wins. On the board: Black 3–11 White." in said
    assert "Black never had a proven win or draw" in said
    assert "\x1b" not in said


def test_the_game_speaks_the_systems_language():
    japanese = PLAIN | {"LANGUAGE": None, "LC_ALL": "ja_JP.UTF-8"}
    said = play(["a1", *moves(PERFECT_4X4)], "--level", "friend", "--size", "4", env=japanese)
    assert "a1では石をはさめません。" in said
    assert "白の勝ち。盤上は黒 3–11 白です。" in said


def test_a_game_from_the_page_is_resumed_and_goes_in_the_same_record():
    begin_in_the_page(WIPEOUT[:-2])
    assert "You win. On the board: You 13–0 Easy." in play(["C5"], "--resume")
    with Database(database_path()) as database:
        assert Session(database, OWNER, "page").games.tallies(8, "othello")["easy"].wins == 1


def test_the_computer_moves_unprompted_after_the_players_pass():
    begin_in_the_page(BLACK_MUST_PASS)
    assert "must pass. Easy plays again.\nEasy plays " in play([], "--resume")


def test_a_game_left_at_the_end_of_input_is_resumed():
    assert "outflank play --resume" in play(["f5", "d6"], "--level", "friend")
    assert "Moves: f5d6c3" in play(["resume", "c3", "resign"])


def test_show_moves_is_remembered_and_off_gives_nothing_away():
    assert "Your turn: c4 d3 e6 f5" in play(["moves"])
    said = play(["a1"]).partition("Othello")[2]
    assert "a1 outflanks nothing" in said
    assert not any(sign in said for sign in ("*", "c4", "d3", "e6", "f5"))


def test_hint_undo_and_a_searching_level_work():
    said = play(["undo", "f5", "hint", "undo", "redo", "resign"], "--level", "hard")
    assert "no move of yours to take back" in said
    assert "Hard plays" in said
    assert "Try " in said
    assert len(said.partition("Moves: ")[2].split()[0]) == 4


def test_a_game_on_the_ladder_is_rated_and_in_the_record():
    said = play(["resign", "record", "ladder"], "--level", "otter")
    assert "Your first rating is" in said
    rows = [line.split() for line in said.splitlines()]
    assert ["Otter", "0", "1", "0", "0"] in rows
    assert [str(OPPONENTS[0].title), str(OPPONENTS[0].rating)] in rows


def test_perfect_warns_black_and_offers_white():
    said = play(["new white", "outcome"], "--size", "4", "--level", "perfect")
    assert said.count("Black cannot win") == 1
    assert "Proven: you win" in said


def test_reversi_shows_the_supply():
    assert "Black 1 (31 in hand)" in play(["d4"], "--rules", "reversi", "--level", "friend")


def test_the_board_is_coloured_unless_no_color_is_set():
    green = "48;5;29m", ";42m"  # An old Windows console has only sixteen colours.
    assert any(map(play([], env=COLOUR).__contains__, green))
    plain = play([], env=COLOUR | {"NO_COLOR": "1"})
    assert not any(map(plain.__contains__, green))
    assert " O  X " in plain


def test_stray_input_stays_text_and_the_game_goes_on():
    said = play(b"\x1b[2J[red]\n\xff\xfe\n" + b"x" * 10**6 + b"\nnew \x1b\n\xef\xbb\xbfF5\r\n")
    assert said.count("is not a move or a command") == 3
    assert "\x1b" not in said
    assert "Easy plays" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--level", "expret"], "Did you mean expert"),
        (["--size", "10"], "4, 6 or 8"),
        (["--resume"], "no unfinished game"),
        (["--resume", "--size", "6"], "no other option"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OutflankError, match=message):
        play([], *options)


@pytest.mark.skipif(os.name != "posix", reason="it sends a POSIX signal")
@pytest.mark.slow
def test_ctrl_c_ends_cleanly_while_the_computer_thinks():
    command = [sys.executable, "-m", "outflank", "play", "--level", "master"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdin.write("f5\n")
        process.stdin.flush()
        while "You 4" not in (line := process.stdout.readline()):
            assert line
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert "Saved." in process.stdout.read()
        assert process.stderr.read() == ""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_a_player_who_types_nothing_loses_on_time_at_once():
    command = [sys.executable, "-m", "outflank", "play", "--level", "friend", "--clock", "0.02"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("f5\nd6", file=process.stdin, flush=True)
        assert any("White wins. Black ran out of time." in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")


def test_a_handicap_stays_for_the_next_game_and_past_games_names_it():
    play(["resign", "new white", "resign"], "--handicap", "4")
    with Database(database_path()) as database:
        rows = results.past_games(Session(database).visit)["games"]
    notes = [str(row["notes"][0]) for row in rows]
    assert notes == ["White began with 4 corners", "Black began with 4 corners"]


@pytest.mark.parametrize(
    ("choices", "is_claimed"),
    [({}, True), ({"handicap": 2}, False), ({"moves": "b1"}, False), ({"color": "white"}, False)],
)
def test_black_is_told_that_it_cannot_win_only_from_the_usual_start(choices, is_claimed):
    setup = Setup("perfect", size=4, **choices)
    state = begin(replace(setup, color=Color(setup.color)), 0)
    assert (guide(state) is not None) == is_claimed


def test_leaving_a_timed_game_for_another_is_warned_of():
    said = play(["f5", "new", "new"], "--clock", "1")
    assert said.count("Your clock keeps running") == 1


def test_a_game_with_no_move_is_not_called_saved():
    assert "Saved." in play(["f5", "quit"])
    assert "Saved." not in play(["quit"], "--color", "white")
