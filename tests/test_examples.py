"""The example that needs no PyTorch. CI also runs examples/check, which has both."""

from pathlib import Path

from outflank import play_match

BOT = Path(__file__).parents[1] / "examples" / "bot.py"


def test_the_short_bot_beats_easy():
    result = play_match(str(BOT), "easy", games=10)
    assert (result.score > 0.7, result.forfeits) == (True, {})
