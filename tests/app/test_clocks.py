from dataclasses import replace

import pytest

from outflank.app.play import games
from outflank.app.record import results
from outflank.app.session import attend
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
@pytest.mark.parametrize("on_the_site", [False, True])
def test_setting_the_date_charges_nobody_and_stops_no_clock(session, clock, jump, on_the_site):
    date = Clock()
    parts = {"monotonic": clock, "clocks_outlast_it": on_the_site}
    host = Session(session.visit.database, clock=date, **parts)
    begun(host)
    date.now += jump
    clock.now += 10
    assert games.current(host.visit)["clock"]["left"]["black"] == pytest.approx(50, abs=0.1)


def test_on_the_site_the_clock_goes_on_through_a_reload(session, clock):
    begun(session)
    clock.now += 25
    parts = {"monotonic": Clock(0), "clocks_outlast_it": True}
    game = games.current(Session(session.visit.database, clock=clock, **parts).visit)
    assert game["clock"]["left"]["black"] == pytest.approx(35, abs=0.1)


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
