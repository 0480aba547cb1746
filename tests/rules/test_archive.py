"""WTHOR's games replay to their recorded scores. Set WHOLE_ARCHIVE=1 for all, not a sample."""

import os

import pytest

from outflank import Game

STEP = 1 if os.environ.get("WHOLE_ARCHIVE") else 40


@pytest.mark.slow
def test_finished_games_replay_to_their_recorded_score(shared_data):
    # Read here byte by byte, so that this tests the rules and nothing else.
    finished = early = games = 0
    for path in sorted(shared_data.glob("wthor/*.wtb")):
        data = path.read_bytes()
        for at in range(16, len(data), 68 * STEP):
            game = Game()
            for code in data[at + 8 : at + 68].rstrip(b"\0"):
                game.play(f"{'_abcdefgh'[code % 10]}{code // 10}")
            games += 1
            if game.position.is_over:
                assert game.position.official_score[0] == data[at + 6], (path.name, at)
                finished += 1
                early += game.position.empties > 0
    assert finished > 0.99 * games > 100_000 / STEP
    assert early > 0.03 * games
