import pytest

from outflank import Color, Game
from outflank.play.result import result_of_file
from outflank.rules.result import Result, result_of_counts
from tests.play.games import EARLY_DRAW, WIPEOUT


@pytest.mark.parametrize(
    ("moves", "recorded", "headline", "summary"),
    [
        ("f5d6c3", Result(Color.WHITE, ending="forfeit"), "Bob wins", "Ann forfeited the game"),
        ("f5d6c3", Result(Color.WHITE, ending="resigned"), "Bob wins", "Ann resigned"),
        (WIPEOUT, Result(Color.WHITE, ending="timeout"), "Bob wins", "Ann ran out of time"),
        ("f5d6c3", Result(None, 0, "agreed"), "A draw", "A draw by agreement"),
        ("f5d6c3", result_of_counts(20, 44), "Bob wins", "Ann 20–44 Bob, as recorded"),
        ("f5d6c3", Result(Color.WHITE), "Bob wins", "Bob wins, as recorded"),
        ("f5d6c3", None, "Unfinished", "Ann 5–2 Bob, unfinished"),
        (EARLY_DRAW, None, "A draw", "Ann 12–12 Bob"),
    ],
)
def test_a_files_own_result_comes_before_its_board(moves, recorded, headline, summary):
    game = Game.from_transcript(moves)
    game.black, game.white, game.recorded_result = "Ann", "Bob", recorded
    worded = result_of_file(game)
    assert (str(worded.headline), str(worded.summary)) == (headline, summary)
