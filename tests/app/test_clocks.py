from dataclasses import replace

import pytest

from outflank.app.clocks import resume_turns, timed_turns
from outflank.app.play import games
from outflank.app.record import results
from outflank.app.session import attend
from outflank.store.transfer import export_data, import_data
from tests.app.sessions import Clock, Session

DAY = 24 * 3600


def play(visit, game):
    return games.move(visit, game["id"], game["revision"], min(game["position"]["moves"]))


def begun(session, level="easy"):
    """A one-minute game in which each side has made its free move."""
    game = games.begin(session.visit, level, clock="1+0")
    game = games.move(session.visit, game["id"], game["revision"], "f5")
    return games.reply(session.visit, game["id"], game["revision"])


def test_a_late_move_is_refused_and_the_loss_is_in_the_record(session, clock):
    game = begun(session)
    clock.now += 61
    assert play(session.visit, game)["transcript"] == game["transcript"]
    assert str(games.current(session.visit)["result"]["detail"]) == "You ran out of time."
    assert session.games.tallies(8, "othello")["easy"].losses == 1


def test_the_computer_is_not_charged_for_waiting_to_be_asked(session, clock):
    game = begun(session)
    clock.now += 10
    game = play(session.visit, game)
    clock.now += 1000
    standing = games.view(session.visit, game["id"])["clock"]
    assert (standing["running"], standing["left"]["white"]) == (None, 60)
    game = games.reply(session.visit, game["id"], game["revision"])
    assert game["result"] is None
    assert game["clock"]["left"] == pytest.approx({"black": 50, "white": 60}, abs=0.1)


def test_a_restart_charges_nobody(session, clock):
    begun(session)
    clock.now += 1000
    game = games.current(Session(session.visit.database, clock=clock).visit)
    assert game["clock"]["left"]["black"] == pytest.approx(60, abs=0.1)


def test_going_back_over_a_game_lost_on_time_has_no_clock(session, clock):
    game = begun(session)
    clock.now += 61
    game = games.view(session.visit, game["id"])
    again = games.undo(session.visit, game["id"], game["revision"])
    assert (again["origin"], again["clock"]) == ("replay", None)


@pytest.mark.parametrize("jump", [DAY, -3600])
def test_setting_the_date_charges_nobody_and_stops_no_clock(session, clock, jump):
    date = Clock()
    host = Session(session.visit.database, clock=date, monotonic=clock)
    begun(host)
    date.now += jump
    clock.now += 10
    assert games.current(host.visit)["clock"]["left"]["black"] == pytest.approx(50, abs=0.1)


@pytest.mark.parametrize("jump", [0, 20, DAY, -3600])
def test_on_the_site_the_clock_goes_on_through_a_reload_whatever_the_date(session, clock, jump):
    begun(session)
    clock.now += 25
    turns = timed_turns(session.visit)
    clock.now += jump
    reloaded = Session(session.visit.database, clock=clock, monotonic=Clock(0)).visit
    resume_turns(reloaded, turns)
    assert games.current(reloaded)["clock"]["left"]["black"] == pytest.approx(35, abs=0.1)


def test_an_imported_game_has_its_time_until_it_is_opened(session, clock):
    game = begun(session)
    exported = export_data(session.visit.database, "owner")
    clock.now += DAY
    other = Session(session.visit.database, "guest", clock=clock).visit
    import_data(other.database, "guest", exported)
    assert (results.past_games(other)["games"][0]["result"], timed_turns(other)) == (None, {})
    clock.now += DAY
    assert games.reopen(other, game["id"])["clock"]["left"]["black"] == pytest.approx(60, abs=0.1)


def test_leaving_a_timed_game_is_warned_of_and_its_loss_is_listed(session, clock):
    assert "keeps running" in str(begun(session)["leaving"])
    assert games.begin(session.visit)["leaving"] is None
    clock.now += 61
    (row,) = results.past_games(session.visit)["games"]
    assert (str(row["verdict"]), str(row["summary"])) == ("Lost", "You ran out of time")


def test_a_list_starts_no_clock_that_a_restart_has_stopped(session, clock):
    game, restarted = begun(session), Session(session.visit.database, clock=clock)
    for _ in range(2):
        assert results.past_games(restarted.visit)["games"][0]["result"] is None
        clock.now += 61
    assert games.reopen(restarted.visit, game["id"])["result"] is None


def test_a_slow_look_at_an_earlier_turn_refunds_nothing(session, clock):
    game = begun(session)
    earlier = replace(session.load(game["id"]), revision=game["revision"] - 1)
    clock.now += 10
    attend(session.visit, earlier)
    assert play(session.visit, game)["clock"]["left"]["black"] == pytest.approx(50, abs=0.1)


def test_a_move_is_charged_only_until_it_arrived(session, clock):
    game = begun(session)
    waited = replace(session.visit, arrived=clock() + 59)
    clock.now += 65
    with session.visit.app.timekeeper.move_waiting(game["id"]):
        assert games.view(session.visit, game["id"])["result"] is None
    game = play(waited, game)
    assert (game["result"], game["clock"]["left"]["black"]) == (None, pytest.approx(1, abs=0.1))
