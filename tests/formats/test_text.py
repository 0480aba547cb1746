"""Encodings, line ends and dates, which every text format shares."""

import io

import pytest

from outflank import Game, format_game, read_games
from outflank.formats.details import read_date
from tests.formats.helpers import complaint, only, transcripts


@pytest.mark.parametrize("format", ["pgn", "sgf", "ggf", "csv"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1", "cp1252"],
)
def test_any_encoding_and_line_end_under_a_title(format, newline, encoding):
    game = Game(black="Zoë Müller", white="Ann" if encoding == "latin-1" else "Šárka O’Neil")
    game.extend("f5d6c3")
    text = f"Soirée\n\n{format_game(game, format)}\n\n".replace("\n", newline)
    assert only(text.encode(encoding)) == game


def test_a_late_accent_in_a_long_latin_1_file():
    data = "black,white,moves\n" + f"{'a' * 999},b,f5\n" * 80 + "Zoë,b,f5\n"
    assert list(read_games(io.BytesIO(data.encode("latin-1"))))[-1].black == "Zoë"


def test_characters_and_games_that_straddle_two_reads():
    game = Game(black="é" * 499)
    for format in ("sgf", "pgn"):
        data = f"{format_game(game, format)}\r\n".encode() * 200
        assert list(read_games(io.BytesIO(data))) == [game] * 200


def test_japanese_and_declared_encodings():
    assert transcripts("Ｆ５ｄ６".encode("shift_jis")) == ["f5d6"]
    assert only("(;GM[2]PB[江口]PW[望月])".encode("shift_jis")).black == "江口"
    assert only("(;GM[2]CA[Shift_JIS]PB[表])".encode("shift_jis")).black == "表"
    assert only("(;GM[2]CA[ISO-8859-2]PB[Łódź])".encode("iso8859_2")).black == "Łódź"
    assert only("(;GM[2]CA[ISO-8859-2]PB[Łódź])".encode()).black == "Łódź"


def test_a_file_open_for_text():
    assert [game.transcript for game in read_games(io.StringIO("\ufefff5d6"))] == ["f5d6"]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.4\n%\xe2\xe3", "pdf"),
        (b"\x1f\x8b\x08", "gzip"),
        (bytes(range(256)), "binary"),
        (bytes(99), "binary"),
    ],
)
def test_other_kinds_of_file_are_named(data, named):
    assert named in complaint(data)


def test_a_name_cannot_act_on_a_terminal():
    game = only('[Black "a\x1b]0;x\x07b\u202ec\x9bd"]\nf5')
    assert game.black == "a ]0;x b c d"
    assert complaint("f5 \x1b[2J", name="a\x1b[2J.txt").isprintable()


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("2021.03.11", "2021-03-11"),
        ("2021/3/11 20:13", "2021-03-11"),
        ("2021-03-11,12", "2021-03-11,12"),
        ("2021年3月11日", "2021-03-11"),
        ("11.03.2021", "2021-03-11"),
        ("13/03/2021", "2021-03-13"),
        ("03/13/2021", "2021-03-13"),
        ("11 March 2021", "2021-03-11"),
        ("Mar 11, 2021", "2021-03-11"),
        ("20210311", "2021-03-11"),
        ("44266", "2021-03-11"),
        ("1615420800", "2021-03-11"),
        ("1615420800000", "2021-03-11"),
        ("2021.03.??", "2021-03"),
        ("2021.??.??", "2021"),
        ("????.??.??", ""),
        ("11/03/2021", "11/03/2021"),
        ("2021-13-45", "2021-13-45"),
    ],
)
def test_a_date_becomes_iso_unless_that_would_be_a_guess(typed, date):
    assert read_date(typed)[0] == date


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1251", "Иван"), ("koi8-u", "Іван"), ("iso8859-2", "Łukasz"), ("gb18030", "王小明")],
)
def test_sgf_may_state_its_encoding_under_any_of_its_names(encoding, name):
    assert only(f"(;GM[2]CA[{encoding}]PB[{name}];B[fe])".encode(encoding)).black == name
