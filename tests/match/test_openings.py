from pathlib import Path
from random import Random

import pytest

from outflank import Color, Game, OutflankError, Position, write_games
from outflank.match import openings as module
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


def test_the_first_releases_list_is_known_even_if_both_lists_begin_alike(tmp_path):
    former = Path(module.__file__).with_name("first_openings.txt").read_text().split()
    random = Random(139)
    drawn = [random.choice(former) for _ in range(3)]
    fresh = transcripts(own_openings(Position.start(), None, 139, 3))
    assert (fresh[0] == drawn[0], fresh[1] == drawn[1]) == (True, False)
    begun = tmp_path / "games.ggf"
    write_games([Game.from_transcript(drawn[n]) for n in (0, 0, 1)], begun)
    assert transcripts(own_openings(Position.start(), None, 139, 3, begun)) == drawn
