"""A game from a file keeps all that the file said, and what is played on from it is kept too."""

import json

import pytest

from outflank import Color, OutflankError, parse_games
from outflank.app.play import games
from outflank.app.record import results as record
from outflank.app.routes import to_json
from outflank.app.study import files
from outflank.formats.writing import encode_games
from outflank.store.transfer import export_data
from tests.play.games import WIPEOUT

BOARD = "BO[8 " + "-" * 27 + "O*" + "-" * 6 + "*O" + "-" * 27 + " *]"


def ggf(result, moves="f5d6", more=""):
    played = "".join(f"{'BW'[n % 4 // 2]}[{moves[n : n + 2]}]" for n in range(0, len(moves), 2))
    return f"(;GM[Othello]PC[GGS]PB[Ann]PW[Bob]{more}TY[8]RE[{result}]{BOARD}{played};)".encode()


def opened(session, content):
    found = files.read(session.visit, content)["games"][0]
    parts = (found[name] for name in ("start", "moves", "tags", "details"))
    return files.open_game(session.visit, *parts)


def seen(session, view):
    return session.visit, view["id"], view["revision"]


def result(view):
    said = json.loads(to_json(view, "en"))["result"]
    return said and (said["headline"], said["detail"])


@pytest.mark.parametrize("format", ["ggf", "pgn", "sgf", "csv"])
@pytest.mark.parametrize(
    "content",
    [
        ggf("+61.50", WIPEOUT, "RB[1720.5]RW[1650]TI[05:00//02:00]KM[2.5]"),
        ggf("-12.00:r"),
        b'[Site "PlayOK"]\n[BlackElo "1400"]\n[TimeControl "300"]\n[Result "0-1"]\n\n1. f5 d6 0-1',
        b"(;GM[2]PB[Ann];B[fe](;W[df])(;W[ff];B[ef]))",
    ],
)
def test_a_download_has_what_convert_keeps(session, content, format):
    download = files.write(session.visit, opened(session, content)["id"], format)
    assert download.content == encode_games(parse_games(content), format)


def test_a_wthor_game_keeps_its_perfect_play_score(session, shared_data):
    content = (shared_data / "wthor" / "WTH_1977.wtb").read_bytes()
    download = files.write(session.visit, opened(session, content)["id"], "wthor")
    assert download.content[16 + 6 :] == content[16 + 6 : 16 + 68]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (ggf("-12.00:r"), ("Bob wins", "Ann resigned.")),
        (ggf("-64.00:t", WIPEOUT), ("Bob wins", "Ann ran out of time.")),
        (ggf("+0.00:s"), ("A draw", "A draw by agreement.")),
        (ggf("+30.00"), ("Ann wins", "Ann 47–17 Bob, as recorded.")),
    ],
)
def test_a_files_ending_stands_also_after_undo_and_redo(session, content, said):
    view = opened(session, content)
    undone = games.undo(*seen(session, view))
    assert (result(view), result(undone)) == (said, None)
    assert result(games.redo(*seen(session, undone))) == said
    (listed,) = record.past_games(session.visit)["games"]
    assert listed["result"] == view["result"]["winner"]


def test_moves_played_on_from_a_file_are_listed_and_exported(session):
    view = opened(session, b"f5d6")
    for move in ("c3", "d3", "c4", "f4", "f6", "f3"):
        view = games.move(*seen(session, view), move)
    listed = record.past_games(session.visit)["games"]
    assert [game["transcript"] for game in listed] == ["f5d6c3d3c4f4f6f3", "f5d6"]
    assert b"f5d6c3d3c4f4f6f3" in export_data(session.visit.database, "owner")


def test_another_line_from_a_finished_file_does_not_take_its_result(session):
    undone = games.undo(*seen(session, opened(session, ggf("-12.00:r"))))
    view = games.move(*seen(session, undone), "f6")
    (game,) = parse_games(files.write(session.visit, view["id"], "ggf").content)
    assert (view["result"], game.recorded_result, game.transcript) == (None, None, "f5f6")
    assert view["names"][Color.BLACK] == "Ann"


def test_a_download_can_stop_at_the_position_shown(session):
    view = opened(session, ggf("-12.00:r"))
    (game,) = parse_games(files.write(session.visit, view["id"], "ggf", played=1).content)
    assert (game.transcript, game.recorded_result) == ("f5", None)


@pytest.mark.parametrize("details", ["[1]", '{"tags":{"a":1}}', '{"variations":["a1"]}', "{"])
def test_damaged_details_are_refused(session, details):
    with pytest.raises(OutflankError, match="details are damaged"):
        files.open_game(session.visit, str(session.current().start), "f5", None, details)
