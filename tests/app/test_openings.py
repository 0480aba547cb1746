from collections import Counter

import pytest

from outflank import Color, Game, OutflankError
from outflank.app.game_view import game_view
from outflank.app.openings import archive, drills, explorer, repertoire
from outflank.app.openings import reports as opening_reports
from outflank.app.record import results as record
from outflank.app.study import report
from outflank.play.transitions import Setup
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session, play_out

BLACK, WHITE = Color
DAY = 86_400
TIGER = "f5d6c3d3c4"


@pytest.fixture
def visit(session):
    return session.visit


def lines(visit, color=BLACK):
    return [line["moves"] for line in repertoire.show(visit, color)["lines"]]


def lose(session, moves, color=BLACK):
    return session.resign(play_out(session, Setup("easy", color), moves))


def test_the_book_names_the_moves_and_marks_those_prepared(visit):
    repertoire.add_line(visit, BLACK, "c4e3f6e6f5")
    view = explorer.explore(visit, moves="f5d6c3d3")
    tiger = view["moves"][0]
    assert (tiger["move"], str(tiger["opening"]), tiger["prepared"]) == ("c4", "Tiger", [BLACK])
    assert view["games"] == sum(move["games"] for move in view["moves"]) > 1000


def test_a_files_games_are_explored_and_ordered_by_date_once_they_are_ones_own(session, visit):
    sent = [
        {
            "start": str(Game().start),
            "moves": moves,
            "tags": {"black": "Ann", "date": date, "result": "B+R"},
            "details": "",
        }
        for moves, date in (("f5d6", "2026-03-01"), ("f5f6", "2023"))
    ]
    report.mark_all_own(visit, sent, "Ann")
    assert [game.moves for game in session.listed()] == ["f5d6", "f5f6"]
    assert explorer.explore(visit, "own", moves="f5")["games"] == 2
    assert opening_reports.results(visit)["openings"] == []


def test_own_games_are_found_in_any_orientation_and_order(session, visit):
    lose(session, TIGER + "f4")
    lose(session, "c4e3f5e6f6c5", WHITE)
    lose(session, "f5f6")
    play_out(session, Setup("easy", BLACK), TIGER + "f4")
    view = explorer.explore(visit, "own", moves=TIGER)
    (move,) = view["moves"]
    assert (view["games"], move["move"], move["wins"], move["losses"]) == (2, "f4", 1, 1)
    assert explorer.explore(visit, "own", moves=TIGER, color=WHITE)["games"] == 1
    assert explorer.explore(visit, "own")["moves"][0]["games"] == 3
    results = opening_reports.results(visit)["openings"]
    assert {(str(row["opening"]), row["color"], row["losses"]) for row in results} == {
        ("Diagonal Opening", BLACK, 1),
        *((Game.from_transcript(TIGER + "f4").opening, color, 1) for color in Color),
    }


def test_a_game_has_its_name_in_play_and_among_past_games(session, visit):
    state = lose(session, "d3c3")
    assert str(game_view(visit, state)["frames"][-1]["opening"]) == "Diagonal Opening"
    assert str(record.past_games(visit)["games"][0]["opening"]) == "Diagonal Opening"


def test_an_archives_games_are_listed_as_they_lie_on_the_board(visit):
    pgn = b'[Black "Ann"]\n[Date "2001.??.??"]\n[Result "40-24"]\n\n1. c4 e3 2. f6 e6 3. f5 c5'
    assert "1 game added" in str(archive.add(visit, pgn, "a.pgn")["notes"][0])
    (game,) = explorer.explore(visit, "archive", moves=TIGER, player="ann")["listed"]
    assert (game["moves"], game["move"], game["at"], game["result"]) == (
        TIGER + "f4",
        "f4",
        5,
        "40–24",
    )
    assert explorer.explore(visit, "archive", moves=TIGER, since=2002)["games"] == 0


def test_a_guest_cannot_change_the_archive_and_a_limit_is_stated(visit):
    with pytest.raises(OutflankError, match="Only the owner"):
        archive.clear(Session(visit.database, "guest").visit)
    small = Session(visit.database, most_archive_games=1).visit
    assert "at most 1 games" in str(archive.add(small, b"f5d6\nf5f6\n")["errors"][0])
    assert archive.contents(small)["games"] == 0


def test_lines_are_kept_from_f5_and_removed_one_by_one(visit):
    assert "Added 3 moves" in str(repertoire.add_line(visit, BLACK, "c4e3f6")["text"])
    assert "already" in str(repertoire.add_line(visit, BLACK, "f5d6c3")["text"])
    repertoire.add_line(visit, BLACK, "f5f6e6")
    assert lines(visit) == ["f5d6c3", "f5f6e6"]
    repertoire.remove(visit, BLACK, repertoire.show(visit, BLACK)["lines"][0]["own"])
    assert (lines(visit), lines(visit, WHITE)) == (["f5f6e6"], [])
    with pytest.raises(OutflankError, match="usual start"):
        repertoire.add_line(visit, BLACK, "b1", "-----OX--XO----- X")


@pytest.mark.parametrize("color", Color)
def test_a_named_opening_comes_with_replies_and_one_answer_to_each(visit, color):
    repertoire.add_opening(visit, color, TIGER)
    found = lines(visit, color)
    assert len(found) > 1
    assert all(line.startswith(TIGER) for line in found)
    own = range(2 * (color is WHITE), 30, 4)
    answers = {line[: at + 2] for line in found for at in own if at < len(line)}
    assert set(Counter(answer[:-2] for answer in answers).values()) == {1}


@pytest.mark.parametrize("format", ["pgn", "sgf"])
def test_a_repertoire_goes_out_and_comes_back_whole(visit, format):
    comments = {"": "Mine", "f5d6": "Usual {or} not;\n[虎]", "f5f6e6": "Calm"}
    for line in ("f5f6e6", "f5d6c5", "f5d6c3"):
        repertoire.add_line(visit, BLACK, line, comments=comments)
    repertoire.add_line(visit, BLACK, "f5d6c3")
    repertoire.read(visit, WHITE, repertoire.write(visit, BLACK, format).content)
    assert lines(visit, WHITE) == ["f5f6e6", "f5d6c5", "f5d6c3"]
    assert repertoire.show(visit, WHITE)["comments"] == comments
    repertoire.add_line(visit, WHITE, "f5f6e6", comments={"f5f6e6": ""})
    assert "f5f6e6" not in repertoire.show(visit, WHITE)["comments"]


def test_too_many_moves_at_one_time_add_nothing(visit, monkeypatch):
    monkeypatch.setattr("outflank.store.repertoires.MOST_NEW_MOVES", 4)
    with pytest.raises(OutflankError, match="At most 4 moves"):
        repertoire.add_line(visit, BLACK, TIGER)
    assert lines(visit) == []


def test_importing_another_devices_data_joins_the_repertoires(visit):
    other = Session(visit.database, "other", clock=visit.app.clock).visit
    repertoire.add_line(other, BLACK, "f5d6c3", comments={"f5": "Theirs"})
    drills.answer(other, BLACK, "f5d6", "c3")
    repertoire.add_line(visit, BLACK, "f5f6e6")
    import_data(visit.database, visit.player, export_data(visit.database, "other"))
    assert sorted(lines(visit)) == ["f5d6c3", "f5f6e6"]
    assert repertoire.show(visit, BLACK)["comments"] == {"f5": "Theirs"}
    assert drills.due(visit) == {"positions": 2, "due": 1}


def test_a_drill_replies_as_people_do_in_any_orientation(visit):
    for line in ("f5d6c3", "f5f4e3"):
        repertoire.add_line(visit, BLACK, line)
    begun = [drills.begin(visit, seed=seed) for seed in range(80)]
    assert {drill["moves"][:2] for drill in begun} == {"f5", "e6", "d3", "c4"}
    assert sum(str(drill["opening"]) == "Perpendicular Opening" for drill in begun) > 70


def test_a_drill_heads_for_what_is_due(visit):
    for line in ("f5d6c3", "f5f4e3"):
        repertoire.add_line(visit, BLACK, line)
    drills.answer(visit, BLACK, "f5d6", "c3")
    assert {str(drills.begin(visit, seed=n)["opening"]) for n in range(9)} == {"Parallel Opening"}


def test_positions_return_at_growing_intervals_and_soon_after_a_miss(visit, clock):
    repertoire.add_line(visit, WHITE, "f5d6", comments={"f5d6": "Across"})

    def due_after(seconds):
        clock.now += seconds
        return drills.due(visit)["due"]

    for days in (1, 3, 7):
        view = drills.answer(visit, WHITE, "c4", "e3")
        assert (view["ended"], view["comments"]) == (True, ["Across"])
        drills.answer(visit, WHITE, "c4", "e3")  # Early, so it earns nothing.
        assert (due_after(days * DAY - 9), due_after(9)) == (0, 1)
    missed = drills.answer(visit, WHITE, "c4", "c3")
    assert (missed["moves"], missed["expected"], missed["frames"]) == ("c4", ["e3"], [])
    drills.answer(visit, WHITE, "c4", "e3")
    assert (due_after(500), due_after(101)) == (0, 1)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("c4e3f4", "You left your repertoire at move 3, with f4. It has f6."),
        (
            "f5f6e6",
            "Your opponent left your repertoire at move 2, with f6. You had prepared for d6.",
        ),
        ("f5d6c4d3c3f4f6", "You followed your repertoire to its end, at move 5."),
    ],
)
def test_the_review_says_where_the_repertoire_was_left(session, visit, moves, said):
    repertoire.add_line(visit, BLACK, TIGER)
    state = lose(session, moves)
    (note,) = opening_reports.report(visit, None, moves, state.id)["repertoire"]
    assert str(note["text"]) == said


def test_the_review_says_where_each_side_left_the_book(visit):
    report = opening_reports.report(visit, None, "f5d6c3d3c4b3b2b1a1c2b4a2a3")
    first, second = report["book"]
    assert second["number"] == first["number"] + 1
    assert {str(note["text"])[:5] for note in report["book"]} == {"Black", "White"}
    assert report["repertoire"] == []
