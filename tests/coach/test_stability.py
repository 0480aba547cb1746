from functools import cache
from random import Random

import pytest

from outflank import Position
from outflank.rules.stability import stable_discs
from tests.coach import geometry
from tests.coach.boards import KINDS, board, random_position

EMPTY_ROWS = "-------- -------- ---OX--- ---XO--- -------- -------- --------"


def test_nothing_is_stable_at_the_start():
    assert stable_discs(Position.start()) == {}


def test_stability_spreads_from_a_corner_along_the_edges_and_inwards():
    position = board("XXXO-- XXX--- X-OX-- --XO-- ------ ------")
    assert set(stable_discs(position)) == {"a1", "b1", "c1", "a2", "b2", "a3"}


def test_a_full_edge_is_stable_whatever_its_colours():
    assert len(stable_discs(board(f"XOXOOXXO {EMPTY_ROWS}"))) == 8


def test_a_disc_is_stable_when_no_way_of_filling_its_edge_reaches_it():
    stable = stable_discs(board(f"OXO-XXXX {EMPTY_ROWS}"))
    assert stable["b1"] == "black"
    assert "c1" not in stable


def test_an_edge_without_its_corners_is_not_stable():
    assert stable_discs(board(f"-XXXXXX- {EMPTY_ROWS}")) == {}


@pytest.mark.parametrize(("size", "rules"), KINDS)
@pytest.mark.slow
def test_no_way_of_finishing_the_game_flips_a_stable_disc(size, rules):
    @cache
    def ever_flipped(position):
        found = set()
        for move in position.legal_moves:
            found |= {*position.flips(move), *ever_flipped(position.play(move))}
        return found

    random, marked = Random(size), 0
    for _ in range(25):
        position = random_position(random, size, rules, empties=random.randint(1, 6))
        stable = set(stable_discs(position))
        assert not stable & ever_flipped(position), position
        assert not geometry.never_flip(position) & ever_flipped(position), position
        marked += len(stable)
    assert marked > 25 * size


def test_two_methods_agree_on_the_stable_discs_at_every_stage():
    random = Random(1)
    for _ in range(60):
        position = random_position(random, 8, "othello", empties=random.randint(1, 40))
        assert set(stable_discs(position)) <= geometry.never_flip(position), position
