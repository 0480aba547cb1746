import json

import pytest

from outflank import Engine, Game, OutflankError, Position, Symmetry
from outflank.app.errors import GoneError
from outflank.app.practice import puzzles as practice
from outflank.app.routes import routes
from outflank.app.study import deep_review, files, review, studies, thinking
from outflank.engine.findings import Findings
from outflank.engine.pondering import Goal
from outflank.store import findings as stored_findings
from outflank.store.findings import StoredFindings
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session
from tests.engine.conftest import engine  # noqa: F401
from tests.engine.minimax import played_out, random_position
from tests.formats.helpers import only
from tests.rules.samples import random_game

PGN = b"""[Event "Open"]
[Site "Paris"]
[Round "3"]
[Black "Ann"]
[White "Bob"]
[BlackElo "2100"]
[Result "0-1"]
[Termination "resigned"]

{Intro} 1. f5 {[%emt 0:00:07]} d6?! {[%clk 0:04:00] [%eval 2]}
(1... f6 {[%emt 0:00:02] Diagonal}) 2. c3 0-1
"""


@pytest.fixture
def visit(session):
    return session.visit


def opened(visit, data=PGN):
    [found] = files.read(visit, data)["games"]
    parts = {name: found[name] for name in ("start", "moves", "tags", "details")}
    return studies.open_study(visit, **parts, keep=True)["id"]


def as_pgn(visit, id):
    return studies.write(visit, id, "pgn").content.decode()


def comments(view):
    return [frame["comment"] for frame in view["frames"] if "comment" in frame]


def test_everything_that_a_file_said_comes_out_again(visit):
    id = opened(visit)
    studies.change_moves(visit, id, "add", "f5d6c3d3")
    back, expected = only(as_pgn(visit, id)), only(PGN.decode())
    expected.root.add_line("f5d6c3d3")
    assert (back, back.recorded_result.ending, back.tags["Site"]) == (expected, "resigned", "Paris")
    said = [[node.annotations() for _, node in game.root.walk()] for game in (back, expected)]
    assert said[0] == said[1]


def test_a_link_is_stored_only_once_changed_and_then_opens_with_its_changes(visit):
    link = {"moves": "f5d6", "also": ["f5f6e6", "f5a1", "f5f4e"], "comments": {"f5": "Usual"}}
    shown = studies.open_study(visit, **link)
    assert (shown["saved"], str(shown["note"])[:24]) == (False, "This address was cut off")
    assert [frame["move"] for frame in shown["frames"]] == [None, "f5", "d6", "f6", "e6", "f4"]
    assert studies.list_studies(visit) == {"studies": []}
    studies.open_study(visit, **link, id=shown["id"], keep=True)
    studies.change_text(visit, shown["id"], "comment", "Mine", "f5d6")
    for asked in (link, {"latest": True}):
        assert comments(studies.open_study(visit, **asked)) == ["Usual", "Mine"]
    assert studies.open_study(visit)["id"] != studies.open_study(visit)["id"]


def test_undo_takes_back_a_whole_text_a_deleted_line_and_the_deletion_of_a_study(visit):
    id = opened(visit)
    first = as_pgn(visit, id)
    for typed in ("N", "No", "Note"):
        body = json.dumps({"field": "comment", "text": typed, "line": "f5"}).encode()
        routes()["POST /studies/{study_id}/text"].answer(visit, {"study_id": id}, body)
    studies.change_moves(visit, id, "delete", "f5f6")
    last = as_pgn(visit, id)
    studies.delete(visit, id)
    with pytest.raises(GoneError):
        studies.show(visit, id)
    seen = [comments(studies.step(visit, id, "undo")) for _ in range(3)]
    assert seen == [["Intro", "Note"], ["Intro", "Note", "Diagonal"], ["Intro", "Diagonal"]]
    assert (as_pgn(visit, id), studies.show(visit, id)["can_undo"]) == (first, False)
    studies.step(visit, id, "redo")
    assert (studies.step(visit, id, "redo")["can_redo"], as_pgn(visit, id)) == (False, last)


@pytest.mark.parametrize(("typed", "tag"), [("36-28", "36-28"), ("B+R", "1-0"), ("3", "*")])
def test_the_details_can_be_typed(visit, typed, tag):
    id = opened(visit)
    for field, text in (("title", "Final"), ("white", "Cy"), ("date", "May"), ("result", typed)):
        assert studies.change_text(visit, id, field, text)["details"][field] == text
    assert f'[Date "May"]\n[Black "Ann"]\n[White "Cy"]\n[Result "{tag}"]' in as_pgn(visit, id)
    [listed] = studies.list_studies(visit)["studies"]
    assert (listed["name"], listed["about"], listed["moves"]) == ("Final", "Open · May", 3)


def test_a_refused_change_changes_nothing(visit, monkeypatch):
    id = opened(visit)
    before = as_pgn(visit, id)
    with pytest.raises(OutflankError, match="a1"):
        studies.change_moves(visit, id, "replace", "f5d6", "a1")
    monkeypatch.setattr("outflank.store.studies.MOST_MOVES", 4)
    with pytest.raises(OutflankError, match="up to 4 moves"):
        studies.change_moves(visit, id, "add", "f5f4")
    assert as_pgn(visit, id) == before


def test_a_study_is_its_players_own_and_travels_in_the_export(visit):
    id, guest = opened(visit), Session(visit.database, "guest").visit
    with pytest.raises(GoneError):
        studies.show(guest, id)
    import_data(visit.database, "guest", export_data(visit.database, visit.player))
    assert as_pgn(guest, id) == as_pgn(visit, id)


@pytest.fixture
def thinker(visit, engine):  # noqa: F811
    return Session(visit.database, engine=engine).visit


def go_deeper(visit, position):
    turn = 0
    while (view := thinking.values(visit, str(position), turn, deep=True))["more"]:
        turn += 1
    return view


@pytest.mark.slow
def test_a_proof_is_there_at_once_in_any_orientation_and_along_its_line(thinker, visit):
    position = random_position(1, 20)
    proven = go_deeper(thinker, position)["moves"]
    # This visit has no engine.
    turned = position.transform(Symmetry.ROTATE_90)
    view = thinking.values(visit, str(turned))
    assert (view["settled"], view["certainty"]) == (True, 100)
    for before, after in zip(proven, view["moves"], strict=True):
        assert after["move"] == Symmetry.ROTATE_90.move(before["move"])
        game = Game(turned)
        game.extend(after["line"])
        assert played_out(turned, game.moves) == after["score"] == before["score"]
    reply = StoredFindings(visit.database, visit.player).get(position.play(proven[0]["move"]))
    assert (reply.is_proven, reply.values[0].score) == (True, -proven[0]["score"])


@pytest.mark.slow
def test_another_engine_keeps_the_proofs_but_not_the_estimates(visit, engine, monkeypatch):  # noqa: F811
    store, positions = (
        StoredFindings(visit.database, "ann"),
        [random_position(1, 9), Position.start()],
    )
    for position in positions:
        store.add(engine.deepen(Findings(position), Goal(depth=9)), 0)
    monkeypatch.setattr(stored_findings, "ENGINE_VERSION", 99)
    assert [bool(store.get(position).values) for position in positions] == [True, False]


@pytest.mark.slow
def test_a_guest_must_ask_again_after_some_turns(thinker, engine, monkeypatch):  # noqa: F811
    monkeypatch.setattr(thinking, "DEEP_SECONDS", 0.01)
    guest, board = Session(thinker.database, "guest", engine=engine).visit, str(Position.start())
    last = thinking.GUEST_TURNS - 1
    assert [thinking.values(who, board, last, True)["more"] for who in (thinker, guest)] == [
        True,
        False,
    ]


@pytest.mark.slow
def test_a_deep_review_carries_on_and_its_proofs_replace_the_estimates(thinker, monkeypatch):
    game = random_game(2, random_position(5, 21))
    asked = {"start": str(game.start), "moves": game.transcript}

    def judgements():
        while not (view := review.review_further(thinker, **asked, known=64))["summary"]:
            assert not view["judgements"]
        return review.review_further(thinker, **asked)["judgements"]

    assert [each["exact"] for each in judgements()[:2]] == [False, True]
    board = str(game.start)
    practice.keep_mistake(thinker, board, game.moves[0])
    estimated = practice.try_move(thinker, board)
    monkeypatch.setattr(deep_review, "DEEP_SECONDS", 0.1)
    done = [0]
    while (view := deep_review.deepen(thinker, 21, **asked, turn=len(done)))["more"]:
        done.append(view["done"])
    assert (done, view["done"]) == (sorted(done), len(game.transcript) // 2)
    assert [deep_review.refine(thinker, **asked)["changed"] for _ in range(2)] == [True, False]
    first, second = judgements()[:2]
    with Engine() as solver:
        best = solver.solve(game.start).score
    sign = 1 if game.start.turn == "black" else -1
    assert (first["exact"], sign * first["black_score"] + first["loss"]) == (True, best)
    assert sign * (second["black_score"] - first["black_score"]) == second["loss"]
    answer = review.retry_mistake(thinker, 0, **asked)
    assert estimated != answer == practice.try_move(thinker, board)
    assert thinker.puzzles.get(board).motif == answer["motif"]
