"""Today, through its use cases."""

import json

import pytest

from outflank import Color, Game, OutflankError
from outflank.app import ladder
from outflank.app.openings import drills
from outflank.app.practice import puzzles
from outflank.app.practice.lessons import finish_lesson
from outflank.app.today.day import daily_puzzle, next_in_set, note_done
from outflank.app.today.overview import home, today
from outflank.play.transitions import Setup
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Session, play_out
from tests.play.games import WIPEOUT, random_game

MONDAY, TUESDAY, WEDNESDAY, THURSDAY = (f"2027-01-0{n}" for n in range(4, 8))
DAY = 86_400


@pytest.fixture
def visit(session):
    return session.visit


def do_set(visit, day, solved=True):
    """Take every step as the page does, and return them."""
    steps = []
    while item := (step := next_in_set(visit, day))["item"]:
        if opening := step["opening"]:
            position = Game.from_transcript(opening["moves"]).position
            move = visit.repertoires.get(opening["color"]).moves(position)[0]
            drills.answer(visit, opening["color"], opening["moves"], move)
        else:
            puzzles.note_try(visit, item, solved)
        for _ in range(2):  # A write may arrive twice.
            note_done(visit, day, item, solved)
        steps.append(step)
    return steps


def test_the_page_opens_on_today_unless_a_game_is_going_or_none_was_played(session, visit, clock):
    session.current()
    clock.now += DAY
    assert home(visit)["screen"] == "play"
    play_out(session, Setup(), WIPEOUT)
    assert home(visit)["screen"] == "today"
    session.begin(Setup())
    assert home(visit)["screen"] == "play"
    clock.now += DAY
    assert home(visit)["screen"] == "today"
    play_out(session, Setup("medium"), "f5d6")
    clock.now += 30 * DAY
    assert home(visit)["screen"] == "play"
    assert today(visit, MONDAY)["going"] == {"level": "medium"}


def test_a_set_ends_and_the_next_day_brings_the_misses_and_a_new_puzzle(visit, clock):
    first = [step["item"] for step in do_set(visit, MONDAY, solved=False)]
    assert len(set(first)) == 5
    clock.now += DAY
    assert next_in_set(visit, MONDAY)["item"] is None
    assert home(visit)["set_done"] == MONDAY
    assert [today(visit, TUESDAY)[key] for key in ("streak", "outcomes", "due")] == [1, [], 4]
    *again, new = (step["item"] for step in do_set(visit, TUESDAY))
    assert again == first[:4]
    assert new not in first
    assert today(visit, TUESDAY)["streak"] == 2


def test_a_set_has_cards_of_both_decks_however_many_are_due(visit):
    line = "f5d6c3d3c4f4f6f3e6"
    visit.repertoires.add(Color.BLACK, {line[:n]: None for n in range(2, 19, 2)}, visit.now())
    game = random_game(1)
    for position, move in list(zip(game.positions, game.moves, strict=False))[10:20]:
        visit.puzzles.add_mistake(position, move, None, visit.now())
    steps = do_set(visit, MONDAY)
    assert [step["opening"]["moves"] for step in steps[:2]] == ["f5d6", "f5d6c3d3"]
    assert [step["puzzle"]["played"] for step in steps[2:]] == [*game.moves[10:12], None]
    assert do_set(visit, TUESDAY)[0]["opening"]["moves"] == "f5d6c3d3c4f4"


def test_everybody_has_the_same_puzzle_of_the_day(visit):
    do_set(visit, MONDAY)
    other = Session(visit.database, "ann").visit
    assert daily_puzzle(visit, MONDAY) == daily_puzzle(other, MONDAY)
    assert daily_puzzle(visit, MONDAY) != daily_puzzle(visit, TUESDAY)


@pytest.mark.parametrize("day", ["", "2027-02-30", "0001-01-01", "soon"])
def test_a_bad_date_is_refused(visit, day):
    with pytest.raises(OutflankError, match="is not a date"):
        today(visit, day)


def test_a_winner_is_offered_the_next_rung_and_spared_the_lessons_on_the_rules(session, visit):
    assert today(visit, MONDAY)["lesson"]["name"] == "outflanking"
    state = play_out(session, Setup(), WIPEOUT)
    finish_lesson(visit, "corners")
    view = today(visit, MONDAY)
    assert view["lesson"]["name"] not in ("outflanking", "corners")
    assert view["opponent"]["level"] == ladder.after_game(visit, state)[1]


def test_days_on_two_devices_make_one_row(visit):
    phone = Session(visit.database, "phone").visit
    do_set(visit, MONDAY)
    note_done(phone, TUESDAY, "game")
    note_done(phone, THURSDAY, "lesson")
    import_data(visit.database, "phone", export_data(visit.database, visit.player))
    view = today(phone, THURSDAY)
    assert view["streak"] == 3
    assert [day["state"] for day in view["week"][2:]] == [
        "empty",
        "active",
        "active",
        "rest",
        "active",
    ]
    assert next_in_set(phone, MONDAY)["outcomes"] == [True] * 5


def test_an_import_with_a_false_day_is_refused(visit):
    note_done(visit, MONDAY, "game")
    heading, row, end = export_data(visit.database, visit.player).decode().splitlines()
    assert json.loads(row)[0] == "days"
    damaged = "\n".join([heading, row.replace(MONDAY, "2027-13-01"), end])
    with pytest.raises(OutflankError, match="Line 2"):
        import_data(visit.database, "ann", damaged.encode())
