import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from outflank import Color, Game, parse_games
from outflank.match.entrant import Entrant, read_entrant
from outflank.match.record import read_records, write_records
from outflank.match.referee import Pace, Pairing, Referee

EASY = read_entrant("easy")
RHINO = shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")


def mock(protocol, fault):
    script = Path(__file__).with_name("mock_engine.py")
    return Entrant(protocol, "Mock [1]", (sys.executable, "-S", str(script), fault))


def play_pair(first, second, opening="", timeout=60):
    game = Game.from_transcript(opening)
    with closing(Referee((first, second), timeout)) as referee:
        games = [referee.play(Pairing(game, (color, color.opponent), 1)) for color in Color]
    return write_records(games).splitlines()


@pytest.mark.parametrize("protocol", ["gtp", "nboard"])
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crash", "crashed with status 1, saying 'out of memory'"),
        ("flood", "sent a line longer than 65,536 bytes"),
        ("D4", "made an illegal move: d4 is occupied"),
        ("pass", "made an illegal move: A pass is allowed only when forced"),
        ("banana", "answered 'banana', which is not a move"),
        ("resign", "resigned"),
    ],
)
@pytest.mark.slow
def test_a_faulty_engine_forfeits_each_game_with_the_reason(protocol, fault, reason):
    records = play_pair(mock(protocol, fault), EASY)
    outcomes = [read_records(record)[0] for record in records]
    assert [outcome.black_margin for outcome in outcomes] == [-64, 64]
    assert all(outcome.forfeit.startswith(f"Mock [1] {reason}") for outcome in outcomes)
    first, second = parse_games("\n".join(records))
    assert (first.black, first.recorded_result.winner) == ("Mock [1]", Color.WHITE)
    assert (second.white, second.recorded_result.winner) == ("Mock [1]", Color.BLACK)


@pytest.mark.parametrize(("protocol", "fault"), [("gtp", "sleep"), ("nboard", "babble")])
@pytest.mark.slow
def test_an_engine_that_never_moves_forfeits(protocol, fault):
    for record in play_pair(EASY, mock(protocol, fault), timeout=0.2):
        assert read_records(record)[0].forfeit == "Mock [1] did not answer within 0.2 s."


def test_an_engine_that_refuses_a_command_forfeits():
    record = play_pair(mock("gtp", "refuse"), EASY)[0]
    assert read_records(record)[0].forfeit == "Mock [1] refused 'boardsize 8' with 'no'."


@pytest.mark.skipif(not RHINO, reason="gtp-rhino (package grhino) is not installed")
@pytest.mark.parametrize("settings", ["", "clock=60"])
@pytest.mark.slow
def test_gtp_rhino_plays_whole_games_through_a_pass(settings):
    rhino = read_entrant(f"gtp:{settings} {RHINO} --mid 1 --end 4 --win 4")
    for record in play_pair(rhino, read_entrant("engine:depth=2"), "d3c3b3b2f5a3a1c1"):
        [game], outcome = parse_games(record), read_records(record)[0]
        black, white = game.position.official_score
        assert game.position.is_over
        assert (outcome.black_margin, outcome.forfeit) == (black - white, None)
        assert min(outcome.seconds.values()) > 0


def test_a_paced_player_gets_its_opponents_mean_time_less_any_overdraft():
    pace = Pace(share=0.5, trial_seconds=4)
    assert pace.clock() == 2
    pace.add(own=2, opponents=8)
    assert pace.clock() == 3
    pace.add(own=6, opponents=6)  # It has used 8 of the 7 that it was due.
    assert pace.clock() == 3 - 1
    pace.add(own=100, opponents=6)
    assert 0 < pace.clock() < 1


def test_a_paced_player_finishes_its_games_on_very_little_time():
    for record in play_pair(read_entrant("engine:pace=1"), EASY, "f5d6c3d3c4f4f6f3e6e7"):
        assert next(iter(parse_games(record))).position.is_over
