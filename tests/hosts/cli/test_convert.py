import subprocess
import sys

import pytest

from outflank import read_games, write_games

pytestmark = pytest.mark.slow

GOOD = '[Black "Zoë"]\n[White "Bob"]\n\n1. f5 d6 *\n\n'


def convert(*arguments, stdin=b""):
    command = [sys.executable, "-m", "outflank", "convert", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode().splitlines()


NAMES_LEFT_OUT = "Left out, because the format has no place for them: names."


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "games.sgf"  # The name is wrong on purpose.
    path.write_text(GOOD, "utf-16")
    return path


def test_files_pipes_and_typed_games_come_out_in_order(games):
    result = convert(games, "-", "-----OX--XO-----", "X", "e6", "--to", "transcript", stdin=b"d3c5")
    assert result == (0, "f5d6\nd3c5\n-----OX--XO----- X;\ne6\n", [NAMES_LEFT_OUT])


def test_good_games_go_through_and_the_status_is_2(games):
    games.write_text(GOOD + GOOD.replace("d6", "a1") + GOOD, "utf-8")
    assert convert("games.sgf", "gone.pgn", "-o", "out.ggf") == (
        2,
        "",
        [
            "games.sgf, game 2, move 2: a1 outflanks nothing. White can play d6, f4 or f6.",
            "gone.pgn: No such file or directory.",
        ],
    )
    assert [game.black for game in read_games("out.ggf")] == ["Zoë", "Zoë"]


def test_our_own_html_is_not_taken_for_games_but_a_saved_page_is_read(games):
    convert("f5d6c3d3c4f4", "-o", "games.html")
    status, shown, [error] = convert("games.html", "--to", "transcript")
    assert (status, shown, "its own HTML" in error) == (2, "", True)
    games.write_text("<!doctype html>\n<h1>Game</h1><p>f5d6c3d3c4</p>")
    assert convert(games, "--to", "transcript")[:2] == (0, "f5d6c3d3c4\n")


def test_a_game_that_the_format_cannot_hold_is_named(games):
    games.write_text("(;GM[2]SZ[6])(;GM[2]RE[B+R];B[fe])")
    status, _, [error, *_] = convert("games.sgf", "-o", "out.wtb")
    assert status == 2
    assert error.startswith("games.sgf, game 1: WTHOR cannot hold a 6x6 game.")
    assert [game.transcript for game in read_games("out.wtb")] == ["f5"]


def test_the_names_of_an_input_are_not_replaced(games):
    write_games(read_games(games), "club.wtb")
    status, _, [error] = convert("f5", "club.wtb", "-o", "club.bin", "--to", "wthor")
    assert (status, error) == (2, "club.jou is also an input. Write to another file.")


def test_what_is_left_behind_is_said_once(games):
    games.write_text("(;GM[2](;B[fe])(;B[ef]))" * 2)
    status, _, [note] = convert("games.sgf", "--to", "ggf")
    assert (status, note) == (0, "Left out, because the format has no place for them: variations.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["games.sgf", "-o", "./games.sgf"], "is also an input"),
        (["f5f5", "-o", "games.sgf"], "f5 is occupied"),
        (["f5d6", "mistyped.pgn", "-o", "games.sgf"], "mistyped.pgn: No such file"),
        (["games.sgf", "-o", "nowhere/out.pgn"], "out.pgn: No such file"),
        (["games.sgf", "--to", "docx"], "The formats are"),
    ],
)
def test_a_failure_is_one_message_and_changes_no_file(games, arguments, message):
    status, _, [error] = convert(*arguments)
    assert (status, message in error) == (2, True)
    assert (games.read_text("utf-16"), list(games.parent.iterdir())) == (GOOD, [games])
