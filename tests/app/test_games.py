from dataclasses import replace

import pytest

from outflank import Color, Engine, Game, IllegalMoveError, OutflankError, Position
from outflank.app import computer
from outflank.app.errors import OutOfDateError
from outflank.app.ladder import after_game
from outflank.app.play import advice, games
from outflank.app.record import results as record
from outflank.app.session import change
from outflank.play import wording
from outflank.play.result import result_of
from outflank.play.state import seats_of
from outflank.play.transitions import Setup, can_undo
from outflank.store.games import LevelTally
from tests.app.sessions import Session, play_out, state_of
from tests.play.games import (
    BLACK_MUST_PASS,
    BOTH_BLOCKED,
    EARLY_DRAW,
    PERFECT_4X4,
    WIPEOUT,
    game_that_runs_out_of_discs,
)

UNSEEN_LOSS = "b1a1a2a3a4c1d1b4c4d3d2"  # Easy's reply, with seed 3, ends this 4x4 game.


def against_easy(session, size=8, rules="othello"):
    return session.games.tallies(size, rules).get("easy", LevelTally("easy"))


def test_the_first_game_is_black_against_easy(session):
    saved = session.current()
    assert (saved.level, saved.color, saved.start) == ("easy", "black", Position.start())
    assert session.current().id == saved.id


def test_the_computer_moves_again_when_the_player_must_pass(session):
    saved = play_out(session, Setup(), BLACK_MUST_PASS)
    assert saved.computer_to_move
    assert str(wording.pass_notice(saved)) == "You have no move and must pass. Easy plays again."


def test_undo_and_redo_cross_a_pass(session):
    saved = play_out(session, Setup(), BLACK_MUST_PASS + "e3")
    assert saved.game.position.counts == (6, 7)
    undone = session.undo(saved)
    assert undone.transcript == "d3c3b3b2f5a3"
    assert session.redo(undone).game == saved.game


def test_the_computers_opening_move_cannot_be_undone(session):
    saved = play_out(session, Setup(color=Color.WHITE), "f5")
    assert not can_undo(saved)
    assert session.undo(saved) == saved
    assert not session.current().helped


def test_a_new_move_replaces_the_undone_line(session):
    saved = session.play(session.undo(play_out(session, Setup(level=None), "f5d6c3")), "c5")
    assert saved.transcript == "f5d6c5"
    assert not saved.can_redo


def test_a_late_reply_is_dropped_after_an_undo(session):
    waiting = play_out(session, Setup(), "f5")
    session.undo(waiting)
    with pytest.raises(OutOfDateError):
        session.reply(waiting, "d6")
    assert session.current().transcript == ""


def test_undo_takes_back_a_reply_that_ended_the_game_unseen(session):
    waiting = play_out(session, Setup(size=4, seed=3), UNSEEN_LOSS)
    ended = waiting
    while ended.computer_to_move:
        ended = session.load(games.reply(session.visit, ended.id, ended.revision)["id"])
    assert ended.result == "white"
    undone = session.undo(waiting)
    assert (undone.id, undone.rated, undone.transcript) == (waiting.id, True, UNSEEN_LOSS[:-2])
    assert against_easy(session, 4) == LevelTally("easy")


def test_undo_from_before_a_move_of_the_players_is_out_of_date(session):
    old = play_out(session, Setup(), "f5")
    session.reply(session.play(session.reply(old, "d6"), "c3"), "d3")
    with pytest.raises(OutOfDateError):
        session.undo(old)


def test_each_move_has_its_time(session, clock):
    state = session.begin(Setup(level=None))
    for seconds, move in ((2, "f5"), (7.5, "d6")):
        clock.now += seconds
        state = session.play(state, move)
    assert state.times == (2, 7.5)


def test_a_game_that_ends_for_want_of_discs_says_so():
    state = state_of(Setup(None, size=4, rules="reversi"), "c3b2b3c2c1d2a1b4d4b1a3d1a4a2")
    assert "no discs left" in str(result_of(state).detail)


def test_a_win_on_a_small_board_offers_the_next_level_and_a_loss_none(session):
    lost = play_out(session, Setup(size=4), UNSEEN_LOSS + "d4")
    won = play_out(session, Setup(color=Color.WHITE, size=4), lost.transcript)
    assert [after_game(session.visit, each) for each in (won, lost)] == [
        (None, "medium"),
        (None, None),
    ]


def test_one_game_can_be_deleted(session):
    first, second = (play_out(session, Setup(), WIPEOUT) for _ in range(2))
    record.delete_game(session.visit, second.id)
    assert (session.listed(), against_easy(session).wins) == ([first], 1)
    assert session.current().transcript == ""


def test_the_next_page_repeats_no_game_when_one_is_added(session):
    ids = [play_out(session, Setup(), "f5").id for _ in range(22)]
    last = record.past_games(session.visit)["games"][-1]
    play_out(session, Setup(), "f5")
    more = record.past_games(session.visit, before_time=last["time"], before_id=last["id"])
    assert [game["id"] for game in more["games"]] == ids[1::-1]


def test_a_late_reply_leaves_a_new_game_alone(session):
    waiting = play_out(session, Setup(), "f5")
    fresh = session.begin(Setup())
    session.reply(waiting, "d6")
    assert session.current() == fresh


def test_the_player_cannot_move_for_the_computer(session):
    with pytest.raises(OutflankError, match="computer's turn"):
        session.play(play_out(session, Setup(), "f5"), "d6")


@pytest.mark.parametrize(
    ("moves", "color", "tally"),
    [
        (WIPEOUT, Color.BLACK, LevelTally("easy", wins=1)),
        (BOTH_BLOCKED, Color.WHITE, LevelTally("easy", losses=1)),
        (EARLY_DRAW, Color.BLACK, LevelTally("easy", draws=1)),
    ],
)
def test_an_early_finish_is_recorded(session, moves, color, tally):
    play_out(session, Setup(color=color), moves)
    assert against_easy(session) == tally


def test_the_count_on_the_board_is_told_apart_from_the_official_score(session):
    detail = str(result_of(play_out(session, Setup(), WIPEOUT)).detail)
    assert "On the board: You 13–0 Easy." in detail
    assert "You 64–0 Easy" in detail


def test_a_game_counts_once_however_it_is_undone(session):
    saved = play_out(session, Setup(), WIPEOUT)
    saved = session.redo(session.undo(saved))
    saved = session.resign(session.undo(saved))
    assert saved.result == "white"
    assert "first result" in str(games.current(session.visit)["result"]["detail"])
    assert against_easy(session) == LevelTally("easy", wins=1)
    assert len(session.listed()) == 1


def test_a_game_counts_once_when_two_tabs_finish_it(session):
    nearly = play_out(session, Setup(), WIPEOUT[:-2])
    session.play(nearly, "c5")
    with pytest.raises(OutOfDateError):
        session.resign(nearly)
    assert against_easy(session) == LevelTally("easy", wins=1)


def test_wins_with_undo_or_a_hint_are_counted_apart(session):
    nearly = play_out(session, Setup(), WIPEOUT[:-2])
    with Engine(table_mb=1) as engine:
        helper = Session(session.visit.database, engine=engine)
        advice.hint(helper.visit, nearly.id, nearly.revision)
    session.play(nearly, "c5")
    session.play(session.redo(session.undo(play_out(session, Setup(), WIPEOUT[:-2]))), "c5")
    play_out(session, Setup(), WIPEOUT)
    assert against_easy(session) == LevelTally("easy", wins=3, helped_wins=2)


def test_two_player_and_imported_games_are_listed_but_not_counted(session):
    play_out(session, Setup(level=None), WIPEOUT)
    session.take_in(Game.from_transcript(WIPEOUT), {})
    assert against_easy(session) == LevelTally("easy")
    assert len(session.listed()) == 2


def test_playing_on_from_an_imported_game_keeps_the_original(session):
    imported = session.take_in(Game.from_transcript("f5d6"), {})
    assert session.play(imported, "c3").transcript == "f5d6c3"
    assert session.load(imported.id).transcript == "f5d6"


def test_each_size_and_set_of_rules_has_its_own_record(session):
    session.resign(session.begin(Setup(size=6, rules="reversi")))
    assert against_easy(session, 6, "reversi").losses == 1
    assert against_easy(session, 6).losses == against_easy(session, 8, "reversi").losses == 0


def test_an_unfinished_game_is_kept_when_another_begins(session):
    left = play_out(session, Setup(), "f5d6")
    play_out(session, Setup(color=Color.WHITE), "f5")  # The player has done nothing in this one.
    assert [row.id for row in session.listed()] == [left.id]


def test_a_reversi_game_keeps_its_rules_and_supply(session):
    game = game_that_runs_out_of_discs(4)
    play_out(session, Setup(None, size=4, rules="reversi"), game.transcript[:-2])
    saved = session.current()
    assert "no discs left" in str(wording.pass_notice(saved))
    assert session.play(saved, game.transcript[-2:]).game.position == game.position


def test_a_balanced_opening_cannot_be_undone(session):
    saved = session.begin(Setup(level=None, balanced=True, seed=1))
    assert len(saved.transcript) == 16
    assert not can_undo(saved)
    assert session.begin(Setup(balanced=True, seed=1)).transcript == saved.transcript
    with pytest.raises(OutflankError, match="8x8"):
        session.begin(Setup(size=6, balanced=True))


def test_games_vary_and_a_seed_repeats_them(session):
    def first_move(seed):
        state = session.begin(Setup(color=Color.WHITE, seed=seed))
        return computer.choose(session.visit, state)[0]

    moves = [first_move(seed) for seed in range(24)]
    assert set(moves) == {"d3", "c4", "f5", "e6"}
    assert [first_move(seed) for seed in range(24)] == moves


def test_a_refusal_does_not_list_the_legal_moves():
    with pytest.raises(IllegalMoveError) as raised:
        Position.start().play("a1")
    refusal = str(wording.refusal(raised.value))
    assert refusal.startswith("a1 outflanks nothing.")
    assert not any(move in refusal for move in ("d3", "c4", "f5", "e6"))


def test_a_bug_in_reading_a_game_is_an_error_and_marks_nothing(session, monkeypatch):
    game = play_out(session, Setup(), WIPEOUT)
    with monkeypatch.context() as patch:
        patch.setattr("outflank.store.game_rows.seats_of", None)
        for read in (session.listed, session.current, lambda: session.load(game.id)):
            with pytest.raises(TypeError):
                read()
    assert (session.listed(), session.visit.database.damaged_rows("owner")) == ([game], 0)


def test_a_win_as_white_in_a_file_has_each_number_beside_its_name(session):
    line = Game.from_transcript(PERFECT_4X4, 4)
    game = session.take_in(line, {"black": "Ann", "white": "Bob"})
    change(session.visit, game.id, lambda state: replace(state, seats=seats_of(Color.WHITE)))
    (row,) = record.past_games(session.visit)["games"]
    assert (str(row["verdict"]), str(row["summary"])) == ("Won", "Ann 3–11 Bob")


@pytest.mark.parametrize("level", ["expert", "master"])
def test_only_master_asks_for_all_threads(session, level):
    with Engine(table_mb=1) as engine:
        visit = Session(session.visit.database, engine=engine).visit
        computer.choose(visit, state_of(Setup(level=level), "f5"))
    assert visit.app.engines.gave_all_threads == (level == "master")
