"""Score sheets, diagrams and annotated games, as the page asks for them."""

import re
from dataclasses import replace

import pytest

from outflank import Engine, Game, OutflankError
from outflank.app.study import files, paper, studies
from tests.app.sessions import Session

GAME = "f5d6c3d3c4f4f6f3e6e7"


@pytest.fixture
def session(session):
    with Engine(table_mb=1) as engine:
        yield Session(session.visit.database, engine=engine)


def legal_part(session, text):
    [sheet] = files.read(session.visit, text.encode())["sheets"]
    return {name: sheet["legal"][name] for name in ("start", "moves", "tags", "details")}


def test_a_bad_game_among_good_ones_is_mended_with_its_details(session):
    text = f"black,moves\nAnn,f5f6\nBob,{GAME.replace('f4', 'a4')}\nCy,f5d6"
    best = paper.mend(session.visit, **legal_part(session, text))["mendings"][0]
    assert (best["game"]["moves"], best["game"]["tags"]) == (GAME, {"black": "Bob"})
    assert best["game"]["details"] == '{"tags":{"Mended":"Move 6: a4 should be f4."}}'


def opened(session, sheet):
    return studies.open_study(session.visit, **legal_part(session, sheet), keep=True)["id"]


def main_line(session, study_id):
    return studies.write(session.visit, study_id, "transcript").content.decode().strip()


def test_the_rest_of_a_sheet_follows_the_right_move_after_a_wrong_try(session):
    study_id = opened(session, GAME.replace("f4", "b3"))
    for old, new in (("b3", "b5"), ("b5", "f4")):
        studies.change_moves(session.visit, study_id, "replace", GAME[:10] + old, new)
    assert main_line(session, study_id) == GAME
    assert b"ScoreSheet" not in studies.write(session.visit, study_id, "pgn").content


def test_the_rest_of_a_sheet_follows_an_inserted_move(session):
    study_id = opened(session, GAME.replace("f6", ""))
    studies.change_moves(session.visit, study_id, "insert", GAME[:12] + "f3", "f6")
    assert main_line(session, study_id) == GAME


@pytest.mark.parametrize("slip", ["a4", ""])
def test_the_rest_of_a_sheet_follows_a_move_played_where_it_stops(session, slip):
    sheet = GAME.replace("f4", slip)
    study_id = opened(session, sheet)
    assert main_line(session, study_id) == GAME[:10]
    studies.change_moves(session.visit, study_id, "add", GAME[:12])
    assert main_line(session, study_id) == GAME


def test_a_bad_game_is_named_by_its_players(session):
    text = b"black,white,moves\nAnn,Bob,f5f6\nCy,Di,f5d6a1"
    assert str(files.read(session.visit, text)["errors"][0]).startswith("Cy – Di, game 2, move 3")


def test_a_study_keeps_every_mark_and_says_how_its_game_ended(session):
    text = f'[Black "Ann"]\n[Result "0-1"]\n[Termination "timeout"]\n\nf5? d6 $4 {GAME[4:]}'
    [found] = files.read(session.visit, text.encode())["games"]
    sent = {name: found[name] for name in ("start", "moves", "tags", "details")}
    study_id = studies.open_study(session.visit, **sent, keep=True)["id"]
    view = studies.change_text(session.visit, study_id, "mark", "?", "f5d6c3")
    assert [frame["mark"] for frame in view["frames"][1:4]] == ["?", "??", "?"]
    assert str(view["ending"]) == "Ann ran out of time."


def test_a_diagram_has_values_on_the_legal_squares_and_the_readers_caption(session):
    svg = paper.diagram(replace(session.visit, language="ja"), moves="f5d6", values=True)["svg"]
    assert "黒3、白3。黒番。" in svg
    values = re.findall(r'paint-order="stroke">(-?\d+)<', svg)
    assert len(values) == len(Game.from_transcript("f5d6").position.legal_moves)


def test_a_study_is_titled_in_its_html_and_has_no_review_until_one_is_made(session):
    study_id = studies.open_study(session.visit, moves=GAME, keep=True)["id"]
    studies.change_text(session.visit, study_id, "title", "<i>Tiger</i>")
    assert b"<h1>&lt;i&gt;Tiger" in studies.write(session.visit, study_id, "html").content
    with pytest.raises(OutflankError, match="review is not finished"):
        studies.write(session.visit, study_id, "html", review=True)
