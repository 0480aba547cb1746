"""Files from other programs, against answers from an independent replay."""

import csv
import shutil

import pytest

from outflank import Color, Position, Result, parse_games, read_games
from outflank.formats.writing import encode_games

pytestmark = pytest.mark.slow


def summary(path):
    games = list(read_games(path))
    first = games[0]
    return {
        "games": len(games),
        "legal": len(games),
        "finished": sum(game.position.is_over for game in games),
        "first_size": first.start.size,
        "first_start": "standard"
        if first.start == Position.start(first.start.size)
        else first.start,
        "first_transcript": first.transcript,
        "first_black": first.position.counts[0],
        "first_white": first.position.counts[1],
    }


def test_every_row_of_the_expected_answers_matches(shared_data):
    with (shared_data / "games" / "expected.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) >= 35
    for row in rows:
        name = row.pop("file")
        found = summary(shared_data / "games" / name)
        assert {key: str(value) for key, value in found.items()} == row, name


@pytest.mark.parametrize(
    ("name", "date", "recorded", "recomputed"),
    [
        ("sgf/made-edax-white-wins.sgf", "2026-12-25", "B+32", "W+32"),
        ("pgn/made-edax-white-wins.pgn", "2026", "B+", "W+32"),
        ("pgn/playok-normal.pgn", "2021-03-11", "B+30", "B+30"),
        ("pgn/made-edax-unfinished.pgn", "2026", "None", "None"),
        ("sgf/made-edax-unfinished.sgf", "2026-12-25", "None", "None"),
        ("ggf/made-edax-unfinished.ggf", "", "None", "None"),
        ("ggf/ggs-4x4-komi-random.ggf", "2000-01-08", "W+2", "W+2"),
        ("ggf/ggs-nboard-test.ggf", "2003-12-15", "Draw", "Draw"),
        ("ggf/quoted-nboard-2014.ggf", "2014-10-26", "None", "None"),
        ("ggf/quoted-ggs-white-starts.ggf", "2011-03-01", "B+8", "B+8"),
        ("transcript/quoted-logistello.gam", "", "W+4", "W+4"),
        ("csv/eothello-first2000.csv", "", "B+", "B+28"),
    ],
)
def test_the_recorded_result_is_kept_apart(shared_data, name, date, recorded, recomputed):
    game = next(read_games(shared_data / "games" / name))
    assert (game.date, str(game.recorded_result), str(game.result)) == (date, recorded, recomputed)


def test_a_result_with_komi_is_not_the_result_on_the_board(shared_data):
    game = list(read_games(shared_data / "games/ggf/ggs-4x4-komi-random.ggf"))[1]
    assert game.recorded_result == Result(Color.WHITE, -22.87)
    assert (game.position.counts, game.tags["Komi"]) == ((19, 45), "-3.133")


def test_wthor_agrees_with_another_programs_conversion(shared_data):
    def details(name):
        games = read_games(shared_data / "games" / name)
        return [(g.black, g.white, g.event, g.date, g.recorded_result, g.transcript) for g in games]

    assert details("wthor/ffo-2025/WTH_1977.wtb") == details("pgn/wthor-r-1977.pgn")


def test_wthor_written_back_has_the_same_scores_and_moves(shared_data):
    original = (shared_data / "wthor/WTH_1981.wtb").read_bytes()
    written = encode_games(parse_games(original), "wthor")

    def without_names(data):
        return [data[at + 6 : at + 68] for at in range(16, len(data), 68)]

    assert (written[4:12], written[14]) == (original[4:12], original[14])
    assert without_names(written) == without_names(original)


def test_names_past_the_end_of_an_older_table_are_blank(shared_data, tmp_path):
    shutil.copy(shared_data / "games/wthor/ffo-old/WTHOR.JOU", tmp_path / "wthor.jou")
    data = (shared_data / "wthor/WTH_2025.wtb").read_bytes()
    (tmp_path / "new.WTB").write_bytes(data[:4] + bytes([200, 0, 0, 0]) + data[8 : 16 + 68 * 200])
    named = [bool(game.black) for game in read_games(tmp_path / "new.WTB")]
    assert set(named) == {True, False}


def test_position_lists_load_with_a_score_for_every_move(shared_data):
    games = [game for path in shared_data.glob("positions/*.obf") for game in read_games(path)]
    lines = [line for path in shared_data.glob("positions/*.obf") for line in path.open("rb")]
    assert len(games) == sum(map(bool, map(bytes.strip, lines)))
    assert all(set(game.move_scores) == set(game.start.legal_moves) for game in games)


@pytest.mark.parametrize(
    "name", ["positions/zebra-ffotest.scr", "positions/small-35.txt", "openings/xot-small.txt"]
)
def test_plain_lists_give_a_game_for_each_line(shared_data, name):
    lines = (shared_data / name).read_text().splitlines()
    wanted = [line.strip() for line in lines if line.strip() and not line.startswith("%")]
    assert [game.transcript or str(game.start) for game in read_games(shared_data / name)] == wanted
