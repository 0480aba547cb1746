import pytest

from outflank import Color, Game, OutflankError, Position
from outflank.match.openings import openings_from, own_openings, pairings


def transcripts(games):
    return [game.transcript for game in games]


def test_games_are_cut_short_and_mirror_images_count_once():
    games = [Game.from_transcript(moves) for moves in ("f5d6c3", "f5d6c5", "e6f4", "f5f6")]
    assert sorted(transcripts(openings_from(games, 2, seed=0))) == ["f5d6", "f5f6"]


def test_finished_games_are_no_openings():
    with pytest.raises(OutflankError, match="no game that is still going on"):
        openings_from([Game.from_transcript("e6f4e3f6g5d6e7f5c5")], 20, seed=0)


def test_the_seed_fixes_the_openings_and_a_longer_match_begins_the_same_way():
    def draw(seed, wanted):
        return transcripts(own_openings(Position.start(), None, seed, wanted))

    assert draw(1, 20)[:5] == draw(1, 5) != draw(2, 5)
    assert {len(transcript) for transcript in draw(1, 20)} == {16}


def test_each_opening_is_played_with_both_colours_and_then_comes_round_again():
    openings = own_openings(Position.start(4), None, seed=0, wanted=10)
    games = list(pairings(openings, 8, seed=0))
    assert [openings.index(game.opening) for game in games] == [0, 0, 1, 1, 2, 2, 0, 0]
    assert [game.colors[0] for game in games] == [Color.BLACK, Color.WHITE] * 4
