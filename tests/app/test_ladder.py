"""The rating, the ladder's view, handicaps and playing on, through the use cases."""

import shutil
from pathlib import Path

import pytest

from outflank import OPPONENTS, Color, OutflankError, Position
from outflank.app import ladder
from outflank.app.game_view import game_view
from outflank.app.play import games
from outflank.app.record import results as record
from outflank.play.transitions import Setup
from outflank.store.database import Database
from tests.app.sessions import Session, play_out

BLACK_WINS = "e6f4e3f6g5d6e7f5c5"
RATINGS = {opponent.name: opponent.rating for opponent in OPPONENTS}


def finish(session, level, color=Color.BLACK):
    """Play a game that Black wins, and return its result's view."""
    return game_view(session.visit, play_out(session, Setup(level, color), BLACK_WINS))["result"]


def test_a_newcomer_has_no_rating_and_is_offered_easy(session):
    view = ladder.ladder(session.visit)
    assert (view["rating"], view["history"], view["suggested"]) == (None, [], "easy")
    assert [rung["level"] for rung in view["opponents"]] == list(RATINGS)


def test_a_record_from_before_the_ladder_seeds_the_rating(tmp_path):
    old = Path(__file__).parents[1] / "store" / "fixtures" / "version-2.sqlite"
    with Database(Path(shutil.copy(old, tmp_path))) as database:
        view = ladder.ladder(Session(database).visit)
    assert view["rating"]["games"] == 2  # a win and a draw against Easy; a third is unfinished
    assert view["rating"]["value"] > RATINGS["easy"]
    assert [rung["level"] for rung in view["opponents"] if rung["beaten"]] == ["easy"]


def test_a_win_raises_the_rating_and_a_loss_lowers_it(session):
    first, second = finish(session, "easy"), finish(session, "medium")
    third = finish(session, "medium", Color.WHITE)
    assert first["rating"]["change"] is None
    assert second["rating"]["change"] == second["rating"]["value"] - first["rating"]["value"] > 0
    assert third["rating"]["change"] < 0
    assert RATINGS[second["next_opponent"]] > RATINGS["medium"]
    view = ladder.ladder(session.visit)
    values = [result["rating"]["value"] for result in (first, second, third)]
    assert [point["value"] for point in view["history"]] == values
    assert view["rating"]["low"] < view["rating"]["value"] == values[-1] < view["rating"]["high"]
    assert [rung["level"] for rung in view["opponents"] if rung["beaten"]] == ["easy", "medium"]


def test_a_win_against_hard_never_offers_a_weaker_opponent(session):
    for _ in range(3):
        finish(session, "easy", Color.WHITE)
    assert RATINGS[finish(session, "hard")["next_opponent"]] > RATINGS["hard"]


def test_a_resignation_is_a_rated_loss(session):
    before = finish(session, "easy")["rating"]["value"]
    session.resign(session.begin(Setup("easy")))
    assert ladder.rating_of(session.visit).value < before


def test_help_small_boards_and_two_players_are_not_rated(session):
    state = play_out(session, Setup("easy"), BLACK_WINS[:-2])
    session.games.mark_helped(state.id)
    result = game_view(session.visit, session.play(session.load(state.id), "c5"))["result"]
    assert str(result["rating"]["text"]) == "Games with help are not rated."
    assert result["next_opponent"] == "bunny"
    session.resign(session.begin(Setup("easy", size=6)))
    session.resign(session.begin(Setup("easy", rules="reversi")))
    play_out(session, Setup(None), BLACK_WINS)
    view = ladder.ladder(session.visit)
    assert view["rating"] is None
    assert not any(rung["beaten"] for rung in view["opponents"])


def test_the_record_lists_only_the_opponents_that_were_played(session):
    finish(session, OPPONENTS[0].name)
    levels = record.record(session.visit)["levels"]
    assert [tally.level for tally in levels] == [OPPONENTS[0].name]
    assert ladder.ladder(session.visit)["opponents"][0]["wins"] == 1


@pytest.mark.parametrize("corners", range(1, 5))
def test_a_handicap_gives_the_player_corners_and_outlasts_a_rematch(session, corners):
    first = games.begin(session.visit, "hard", Color.WHITE, handicap=corners)
    game = games.rematch(session.visit, first["id"])
    start = Position.parse(game["frames"][0]["position"]["board"])
    owners = [start.color_at(square) for square in ("a1", "h8", "h1", "a8")]
    assert owners == [Color.WHITE] * corners + [None] * (4 - corners)
    assert (game["rated"], game["setup"].handicap, game["color"]) == (False, corners, Color.WHITE)


def test_a_game_played_on_is_kept_but_not_rated_or_counted(session):
    game = games.begin(session.visit, "hard", moves=BLACK_WINS[:-2])
    assert (game["can_undo"], game["setup"].balanced) == (False, False)
    result = games.move(session.visit, game["id"], game["revision"], "c5")["result"]
    assert (result["winner"], game["rated"]) == (Color.BLACK, False)
    assert [state.id for state in session.listed()] == [game["id"]]
    assert ladder.rating_of(session.visit) is None
    again = games.rematch(session.visit, game["id"], "medium")
    assert (again["transcript"], again["level"]) == (BLACK_WINS[:-2], "medium")


def test_a_rematch_of_a_balanced_game_is_balanced_and_rated(session):
    game = games.rematch(session.visit, games.begin(session.visit, balanced=True)["id"])
    assert (game["rated"], game["setup"].balanced, len(game["transcript"])) == (True, True, 16)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"moves": BLACK_WINS}, "nothing to play on"),
        ({"handicap": 5}, "0 to 4 corners"),
        ({"handicap": 1, "rules": "reversi"}, "not Reversi"),
        ({"handicap": 1, "balanced": True}, "Choose one way"),
        ({"level": OPPONENTS[0].name, "start": str(Position.start(6))}, "levels for 6x6"),
        ({"level": "meduim"}, "Did you mean medium"),
    ],
)
def test_a_start_that_cannot_be_played_says_why(session, choices, reason):
    with pytest.raises(OutflankError, match=reason):
        games.begin(session.visit, **choices)
