import io
import zipfile
from functools import partial

import pytest

from outflank import Game, Position, read_games, write_games
from outflank.formats.reading import open_file
from outflank.store.archive import Archive, Filter
from outflank.store.archive_files import add_files
from outflank.store.position_index import trace, trace_quickly

WIPEOUT = "e6f4e3f6g5d6e7f5c5"
WITH_PASSES = "d3c3b3b2f5a3a1c1e3"
DRAWN = "f5f4c3f6g7f7f3h7f8b2h6e7h8e3d7g3f2f1a1c5"


def quickly(moves):
    squares = [
        8 * int(row) + ord(column) - 105
        for column, row in zip(moves[::2], moves[1::2], strict=True)
    ]
    return trace_quickly(Game(), bytes(squares))


@pytest.mark.parametrize("moves", [WIPEOUT, DRAWN])
def test_the_quick_trace_equals_the_plain_one(moves):
    assert quickly(moves)[1:] == trace(Game.from_transcript(moves))[1:]


@pytest.mark.parametrize("moves", ["", "f5d6", WITH_PASSES, "f5f5", "f5e3", WIPEOUT + "a1"])
def test_the_quick_trace_declines_an_unfinished_or_illegal_game(moves):
    assert quickly(moves) is None


def test_the_quick_trace_equals_the_plain_one_on_real_games(shared_data):
    games = list(read_games(shared_data / "wthor" / "WTH_1980.wtb"))
    finished = [game for game in games if game.position.is_over]
    assert sum("pass" in game.moves for game in finished) > 20
    assert all(quickly(game.transcript)[1:] == trace(game)[1:] for game in finished)


@pytest.fixture
def wthor(tmp_path):
    """A year and its tables of names, as bytes by file name."""
    games = [Game.from_transcript(moves) for moves in (WIPEOUT, WITH_PASSES)]
    games[0].black, games[0].event = "Ann", "Paris"
    write_games(games, tmp_path / "wthor.wtb")
    return {path.suffix.lower(): path.read_bytes() for path in tmp_path.glob("wthor.*")}


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for name, content in members.items():
            file.writestr(".".join(name.rsplit("_", 1)), content)
    return data.getvalue()


def add(archive, files):
    remarks = []
    openers = [partial(lambda n: open_file(io.BytesIO(files[n]), n), name) for name in files]
    add_files(archive, openers, Position.start(), remarks.append)
    return [str(remark.text) for remark in remarks if remark.is_error]


@pytest.mark.parametrize("packing", ["together", "loose tables", "zipped tables"])
def test_a_zipped_year_finds_its_names(wthor, tmp_path, packing):
    year, tables = (
        {"WTH_2001_wtb": wthor[".wtb"]},
        {"WTHOR_JOU": wthor[".jou"], "WTHOR_TRN": wthor[".trn"]},
    )
    files = {
        "together": {"all.zip": zipped(**year, **tables)},
        "loose tables": {
            "y.zip": zipped(**year),
            "WTHOR.JOU": wthor[".jou"],
            "WTHOR.TRN": wthor[".trn"],
        },
        "zipped tables": {"y.zip": zipped(**year), "NAMES.ZIP": zipped(**tables)},
    }[packing]
    archive = Archive(tmp_path / "outflank.sqlite")
    assert add(archive, files) == []
    assert archive.count() == 2
    assert archive.explore(Position.start(), Filter("ann", "paris")).games == 1


def test_bad_games_and_files_are_named_and_the_rest_go_in(wthor, tmp_path):
    archive = Archive(tmp_path / "outflank.sqlite")
    errors = add(archive, {"a.txt": b"f5d6\nf5d6d6\n", "empty.txt": b"", "b.wtb": wthor[".wtb"]})
    assert [error.split(":")[0].split(",")[0].split()[0] for error in errors] == [
        "a.txt",
        "empty.txt",
    ]
    assert archive.count() == 3
    assert "only tables of names" in add(archive, {"WTHOR.JOU": wthor[".jou"]})[0]
