"""Merging two homes' games, with the reviews, cards and ratings that come of them."""

from random import Random

import pytest

from outflank import Color, Game, Position
from outflank.app import session as sessions
from outflank.app.record import results
from outflank.app.study import files
from outflank.play import transitions
from outflank.play.exchange import details_of
from outflank.play.rating import Rating
from outflank.play.transitions import Setup
from outflank.store import database
from outflank.store.database import StoreError
from outflank.store.merge import Merged
from outflank.store.reviews import StoredReview
from outflank.store.transfer import import_data
from tests.play.games import WIPEOUT
from tests.store.homes import BLACK, exchange, shared_game
from tests.store.test_large_work import leave_room


def test_the_longer_line_stands_though_the_shorter_is_later(homes):
    a, b = homes
    id = shared_game(a, b)
    long = a.play_on(id, 44, Random(1))
    b.play_on(id, 6, Random(1))
    assert exchange(a, b) == (Merged(), Merged(updated=1))
    assert (b.lines(), b.load(id).rated) == ([long.moves], True)


def test_lines_that_part_are_both_kept_and_the_first_result_is_rated(homes):
    a, b = homes
    id = shared_game(a, b)
    first, second = a.play_on(id, 60, Random(1)), b.play_on(id, 60, Random(2))
    assert exchange(a, b) == (Merged(parted=1),) * 2
    assert {x.moves: x.rated for x in b.listed()} == {first.moves: True, second.moves: False}


def test_a_resignation_is_not_undone_by_playing_on_elsewhere(homes):
    a, b = homes
    id = shared_game(a, b)
    a.resign(a.load(id))
    longer = b.play_on(id, 10, Random(1))
    exchange(a, b)
    kept = {game.moves: (game.result, game.rated) for game in a.listed()}
    assert kept == {"f5d6": ("white", True), longer.moves: (None, False)}


def test_a_clock_that_ran_out_on_the_idle_device_loses_nothing(homes):
    a, b = homes
    id = shared_game(a, b)
    sessions.change(b.visit, id, transitions.time_out)
    longer = a.play_on(id, 2, Random(1))
    exchange(a, b)
    assert [(x.moves, x.result, x.rated) for x in b.listed()] == [(longer.moves, None, True)]


def test_the_line_on_the_board_stays_there(homes):
    a, b = homes
    id = shared_game(a, b)
    b.play_on(id, 60, Random(2))
    mine = a.play_on(id, 4, Random(1))
    exchange(a, b)
    assert a.current().moves == mine.moves


def test_a_move_made_during_an_import_is_kept(homes):
    a, b = homes
    id = shared_game(a, b)
    theirs, mine = b.play_on(id, 8, Random(2)), []
    write_many = a.visit.database.write_many

    def move_first(groups, pause):
        mine.append(mine[0] if mine else a.play_on(id, 4, Random(1)))
        return write_many(groups, pause)

    a.visit.database.write_many = move_first
    a.take(b.export())
    assert a.lines() == sorted([theirs.moves, mine[0].moves])


def test_an_import_that_fills_the_disk_midway_leaves_the_record_as_it_was(homes, monkeypatch):
    a, b = homes
    b.play_on(shared_game(a, b), 20, Random(1))
    for seed in range(60):
        b.play_on(b.begin(Setup()).id, 2, Random(seed))
    before, written = a.rows(), []
    monkeypatch.setattr(database, "_BATCH_SECONDS", 0)
    leave_room(a.visit.database, 8192)
    with pytest.raises(StoreError, match="could not be stored"):
        import_data(a.visit.database, "owner", b.export(), lambda: written.append(a.games.count()))
    assert (max(written) > 1, a.rows()) == (True, before)


def test_a_deleted_game_stays_deleted_until_the_record_is_reset(homes):
    a, b = homes
    id, old = shared_game(a, b), a.export()
    results.delete_game(a.visit, id)
    assert exchange(a, b) == (Merged(), Merged(deleted=1))
    assert b"f5d6" not in a.export()
    results.reset(a.visit)
    assert a.take(old) == Merged(added=1)


def test_a_game_played_on_after_its_deletion_comes_back(homes):
    a, b = homes
    id = shared_game(a, b)
    results.delete_game(a.visit, id)
    longer = b.play_on(id, 2, Random(1))
    exchange(a, b)
    assert a.lines() == [longer.moves]


def test_tidying_away_an_unfinished_copy_spares_the_game_that_was_finished_elsewhere(homes):
    a, b = homes
    id = shared_game(a, b)
    finished = b.play_on(id, 60, Random(1))
    results.delete_game(a.visit, id)
    exchange(a, b)
    assert [(game.moves, game.rated) for game in a.listed()] == [(finished.moves, True)]
    results.delete_game(a.visit, id)
    exchange(a, b)
    assert b.listed() == []


@pytest.mark.parametrize("doomed", [0, 1])
def test_deleting_one_of_two_lines_keeps_the_other(homes, doomed):
    a, b = homes
    id = shared_game(a, b)
    a.play_on(id, 6, Random(1))
    b.play_on(id, 6, Random(2))
    a.take(b.export())
    both = a.listed()
    results.delete_game(a.visit, both[doomed].id)
    exchange(a, b)
    assert b.lines() == [both[1 - doomed].moves]


def test_a_files_game_marked_on_both_devices_is_one_game_and_can_be_unmarked(homes):
    a, b = homes
    for home in homes:
        home.open_as_own(WIPEOUT, BLACK)
    exchange(a, b)
    (game,) = b.listed()
    assert game.color == BLACK
    b.mark(game.id, None)
    exchange(a, b)
    assert [game.color for game in a.listed()] == [None]


def test_a_side_that_was_corrected_stays_corrected(homes):
    a, b = homes
    a.open_as_own(WIPEOUT, Color.WHITE)
    exchange(a, b)
    a.mark(a.listed()[0].id, BLACK)
    exchange(a, b)
    assert [game.color for game in b.listed()] == [BLACK]


def test_a_files_game_is_stored_once_and_its_side_passes_to_an_annotated_copy(homes):
    a, b = homes
    opened = [files.open_game(a.visit, str(Position.start()), WIPEOUT)["id"] for _ in range(2)]
    assert [game.id for game in a.listed()] == opened[:1] == opened[1:]
    a.mark(opened[0], BLACK)
    game = Game.from_transcript(WIPEOUT)
    game.comments[1] = "Bold"
    files.open_game(b.visit, str(game.start), WIPEOUT, details=details_of(game))
    exchange(a, b)
    assert [(x.color, "Bold" in x.details) for x in a.listed()] == [(BLACK, True)]


def test_the_mistakes_of_a_side_given_up_do_not_come_back(homes):
    a, _ = homes
    a.open_as_own(WIPEOUT, BLACK)
    a.visit.puzzles.add_mistake(Position.start(), WIPEOUT[:2], None, a.visit.now())
    earlier = a.export()
    a.mark(a.listed()[0].id, Color.WHITE)
    a.take(earlier)
    assert a.visit.puzzles.met() == []


def test_one_puzzle_on_a_new_device_does_not_replace_a_settled_rating(homes):
    for home, rating in zip(homes, (Rating(1800, 80), Rating(500, 330)), strict=True):
        home.visit.database.write(home.visit.progress.rating_change(rating, home.visit.now()))
    exchange(*homes)
    assert homes[1].visit.progress.rating().value == 1800
    backup, visit = homes[0].export(), homes[0].visit
    visit.database.write(visit.progress.rating_change(Rating(2000, 81), visit.now()))
    homes[0].take(backup)
    assert visit.progress.rating().value == 2000


def test_the_deeper_of_two_reviews_stands(homes):
    game = Game.from_transcript("f5")
    for home, judged in zip(
        homes, ({"a": 1, "exact": True}, {"z": 1, "exact": False}), strict=True
    ):
        home.visit.reviews.save(game, StoredReview([judged], 4))
    exchange(*homes)
    assert homes[1].visit.reviews.get(game).judgements == [{"a": 1, "exact": True}]


def test_a_sound_copy_replaces_a_damaged_one(homes):
    a, b = homes
    shared_game(a, b)
    for damage in ("moves = 'f5f5'", "played = 'x'"):
        b.visit.database.write((f"UPDATE games SET {damage}", ()))
        b.take(a.export())
        assert b.lines() == ["f5d6"]
