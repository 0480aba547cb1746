import re

import pytest

from outflank.app import referee
from outflank.app.timekeeper import Timekeeper
from outflank.formats.reading import parse_games
from outflank.store import guests
from outflank.store.players import OWNER, known_player, trust_as_owner
from tests.play.games import WIPEOUT

DAY = 24 * 3600


@pytest.fixture
def ann(browser):
    return browser("ann")


@pytest.fixture
def bob(browser):
    return browser("bob")


@pytest.fixture
def begin(ann, bob):
    def begin(moves="", **terms):
        game = ann.invites(name="Ann", **terms)
        bob.does(game, "join", name="Bob")
        for number, move in enumerate(re.findall("..", moves)):
            (ann, bob)[number % 2].does(game, "move", move=move)
        return game

    return begin


def test_the_first_to_join_has_the_seat_and_others_watch(ann, bob, browser, refused):
    game = ann.invites()
    assert re.fullmatch("[0-9a-f]{32}", game)
    with refused("Nobody has joined"):
        ann.does(game, "move", move="f5")
    assert ann.does(game, "join", name="Ann")["friend"]["open_seat"] == "white"
    assert bob.does(game, "join")["color"] == "white"
    with refused("taken the seat"):
        browser("cy").does(game, "join")
    watched = browser("cy").sees(game)
    assert (watched["color"], watched["names"]) == (None, {"black": "Ann", "white": "White"})
    assert "id-of" not in str(watched)


def test_nobody_acts_for_another_seat(begin, ann, bob, browser, refused):
    game = begin()
    with refused("It is not your turn"):
        bob.does(game, "move", move="f5")
    for action in ("move", "resign", "offer", "answer", "redo"):
        with refused("403 You are watching"):
            browser("cy").does(game, action, move="f5", kind="draw", accept=True)
    ann.does(game, "offer", kind="draw")
    with refused("403 Only the other side"):
        ann.does(game, "answer", kind="draw", accept=True)
    with refused("403 Only the owner"):
        ann.does(game, "decide", winner="black")
    assert ann.sees(game)["revision"] == 0


def test_a_move_sent_twice_is_made_once(begin, ann, bob, refused):
    game = begin("f5d6")
    with refused("409"):
        ann.does(game, "move", move="c3", revision=0)
    assert bob.sees(game)["transcript"] == "f5d6"


def test_a_finished_game_is_in_both_records(begin, ann, bob):
    game = begin(WIPEOUT)
    assert [each.sees(game)["result"]["headline"] for each in (ann, bob)] == ["You win", "Ann wins"]
    for each, color in ((ann, "black"), (bob, "white")):
        (kept,) = each.past()
        assert (kept["color"], kept["result"], kept["transcript"]) == (color, "black", WIPEOUT)
        assert (kept["title"], kept["summary"]) == ("Ann – Bob", "Ann 13–0 Bob")
        assert kept["id"] == each.sees(game)["record_id"]


def test_two_browsers_of_one_owner_keep_one_game(browser, owner):
    game = owner.invites()
    browser("second", OWNER).does(game, "join")
    owner.does(game, "resign")
    assert [kept["result"] for kept in owner.past()] == ["white"]


def test_a_draw_needs_both_and_playing_on_declines_it(begin, ann, bob, refused):
    game = begin()
    ann.does(game, "offer", kind="draw")
    assert ann.does(game, "move", move="f5")["friend"]["offer"] == {
        "kind": "draw",
        "by": "black",
        "fate": "open",
    }
    assert bob.does(game, "move", move="d6")["friend"]["offer"] is None
    with refused("409"):
        bob.does(game, "answer", kind="draw", accept=True)
    bob.does(game, "offer", kind="draw")
    assert ann.does(game, "answer", kind="draw", accept=True)["result"]["winner"] == "draw"


def test_a_withdrawn_offer_is_told_from_a_declined_one(begin, ann, bob, refused):
    game = begin()
    for who, fate in ((ann, "withdrawn"), (bob, "declined")):
        ann.does(game, "offer", kind="draw")
        assert (
            who.does(game, "answer", kind="draw", accept=False)["friend"]["offer"]["fate"] == fate
        )
        with refused("409"):
            bob.does(game, "answer", kind="draw", accept=True)


@pytest.mark.parametrize(("moves", "left"), [("f5d6c3", "f5d6"), ("f5d6c3d3", "f5d6")])
def test_a_takeback_returns_to_before_the_askers_move(begin, ann, bob, refused, moves, left):
    game = begin(moves)
    ann.does(game, "offer", kind="takeback")
    assert bob.does(game, "answer", kind="takeback", accept=True)["transcript"] == left
    with refused("409"):
        bob.does(game, "answer", kind="takeback", accept=True)


def test_a_rematch_swaps_the_colours_and_keeps_the_terms(begin, ann, bob):
    game = begin(size=6, clock="3+2")
    bob.does(game, "resign")
    ann.does(game, "offer", kind="rematch")
    again = ann.sees(bob.does(game, "offer", kind="rematch")["friend"]["rematch"])
    assert (again["color"], again["names"]["black"]) == ("white", "Bob")
    assert (again["position"]["size"], again["clock"]["control"]) == (6, "3+2")
    assert ann.sees(game)["friend"]["proposals"] == []


def test_a_loss_on_time_is_filed_with_its_move_times(begin, ann, bob, clock):
    game = begin("f5d6", clock="1+2")
    clock.now += 12
    ann.does(game, "move", move="c3")
    clock.now += 60
    late = bob("POST /games/{game_id}/move", game_id=game, revision=3, move="d3")
    assert late["transcript"] == "f5d6c3"
    assert ann.sees(game)["result"]["detail"] == "Bob ran out of time."
    for format in ("pgn", "ggf"):
        file = ann("GET /games/{game_id}/file", game_id=ann.past()[0]["id"], format=format)
        (read,) = parse_games(file)
        assert (read.tags["TimeControl"], read.move_times[2]) == ("60+2", 12)
        assert (read.recorded_result.winner, read.recorded_result.ending) == ("black", "timeout")


def test_a_restart_keeps_the_seats_and_charges_nobody(begin, app, ann, clock):
    game = begin("f5d6", clock="1+0")
    clock.now += 1000
    app.timekeeper = Timekeeper()
    assert ann.sees(game)["clock"]["left"]["black"] == pytest.approx(60, abs=0.1)
    assert ann.does(game, "move", move="c3")["transcript"] == "f5d6c3"


def test_a_guest_who_becomes_the_owner_keeps_their_seat(begin, app, browser, owner):
    game = begin("f5d6")
    trust_as_owner(app.database, "id-of-owner", "id-of-ann")
    assert browser("ann").sees(game)["color"] is None
    owner.does(game, "resign")
    assert [kept["color"] for kept in owner.past()] == ["black"]


def test_a_live_game_has_no_undo_and_no_help(begin, ann, bob, refused):
    game = begin("f5d6", size=8)
    assert not ann.sees(game)["can_undo"]
    for action in ("undo", "hint", "warning", "proof"):
        with refused("still going"):
            ann.does(game, action)


def test_a_handicap_follows_its_owner_into_the_rematch(begin, ann, bob):
    game = begin(handicap=2)
    bob.does(game, "resign")
    ann.does(game, "offer", kind="rematch")
    again = ann.sees(bob.does(game, "answer", kind="rematch", accept=True)["friend"]["rematch"])
    assert (again["color"], again["position"]["counts"]) == ("white", {"black": 2, "white": 4})


def test_a_finished_game_is_replayed_in_a_copy(begin, ann):
    kept = ann.sees(ann.sees(begin(WIPEOUT))["record_id"])
    replay = ann.does(kept["id"], "undo")
    assert (kept["friend"], replay["origin"], replay["can_move"]) == (None, "replay", True)
    assert [game["transcript"] for game in ann.past()] == [WIPEOUT]


def test_abandoned_invitations_go_and_abandoned_games_are_kept(begin, ann, bob, clock, refused):
    invitation, game = ann.invites(), begin("f5")
    clock.now += 2 * DAY
    with refused("404"):
        bob("POST /games/{game_id}/join", game_id=invitation)
    assert ann.sees(game)["transcript"] == "f5"
    clock.now += 30 * DAY
    assert ann("GET /together")["games"] == []
    assert [(kept["transcript"], kept["result"]) for kept in ann.past()] == [("f5", None)]


def test_invitations_are_limited_and_can_be_withdrawn(ann, bob, refused, monkeypatch):
    monkeypatch.setattr(referee, "GAMES_A_BROWSER", 1)
    game = ann.invites()
    with refused("already have 1"):
        ann.invites()
    with refused("Only the inviter"):
        bob.does(game, "withdraw")
    ann.does(game, "withdraw")
    assert ann.sees(ann.invites())["friend"]["open_seat"] == "white"


def test_guests_who_never_played_make_way(begin, app, browser, monkeypatch):
    monkeypatch.setattr(guests, "MOST_GUESTS", 3)
    names = ("id-of-ann", "id-of-cy", "id-of-idle")
    assert all(guests.admit(app.database, name, 0) for name in names)
    begin()
    game = browser("cy")("GET /games/current")
    browser("cy")("POST /games/{game_id}/move", game_id=game["id"], revision=0, move="f5")
    browser("idle")("GET /games/current")
    assert not guests.admit(app.database, "late", 1)
    assert guests.admit(app.database, "late", 2 * DAY)
    assert [known_player(app.database, name) for name in names] == [*names[:2], None]
    assert browser("idle").visit.games.open_in("page") is None
