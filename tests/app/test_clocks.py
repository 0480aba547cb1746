import pytest

from outflank.app.play import games
from outflank.app.session import OutOfDateError
from tests.app.sessions import Session


def begun(session, level="easy"):
    """A one-minute game in which each side has made its free move."""
    game = games.begin(session.visit, level, clock="1+0")
    game = games.move(session.visit, game["id"], game["revision"], "f5")
    return games.reply(session.visit, game["id"], game["revision"])


def test_a_late_move_is_refused_and_the_loss_is_in_the_record(session, clock):
    game = begun(session)
    clock.now += 61
    with pytest.raises(OutOfDateError):
        games.move(session.visit, game["id"], game["revision"], min(game["position"]["moves"]))
    assert str(games.current(session.visit)["result"]["detail"]) == "You ran out of time."
    assert session.games.record(8, "othello").levels[0].losses == 1


def test_the_computer_is_not_charged_for_waiting_to_be_asked(session, clock):
    game = begun(session)
    clock.now += 10
    game = games.move(session.visit, game["id"], game["revision"], min(game["position"]["moves"]))
    clock.now += 1000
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
    assert (again["kind"], again["clock"]) == ("replay", None)
