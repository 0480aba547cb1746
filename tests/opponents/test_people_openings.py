import pytest

from outflank import Game, Symmetry
from outflank.opponents.openings import as_people_open


def chances(moves, skill, share=1):
    position = Game.from_transcript(moves).position
    even = dict.fromkeys(position.legal_moves, 1 / len(position.legal_moves))
    return as_people_open(position, even, skill, share)


def test_the_weak_play_the_parallel_opening_more_often_than_the_strong():
    weak, strong = chances("f5", -2), chances("f5", 2)
    assert weak["f4"] > 2 * strong["f4"]
    assert strong["d6"] > 0.5
    assert sum(weak.values()) == pytest.approx(1)


def test_moves_that_are_alike_share_their_games():
    assert list(chances("", 0).values()) == pytest.approx([0.25] * 4)
    turned = {Symmetry.ROTATE_180.move(move): n for move, n in chances("f5d6", 0).items()}
    assert chances("c4e3", 0) == pytest.approx(turned)


def test_the_model_decides_for_a_beginner_and_where_nobody_has_been():
    assert len(set(chances("f5", -2, share=0).values())) == 1
    assert len(set(chances("f5f4c3f6g7f7f3h7", 0).values())) == 1
