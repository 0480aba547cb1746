import numba
import numpy as np
import pytest
from hypothesis import given, settings

from outflank import Position
from outflank.engine.kernel_searcher import sides
from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.last_flips import count_last_flips
from outflank.kernels.perft import count_leaves
from outflank.kernels.stability import stable_discs
from outflank.kernels.worker import worker_at
from outflank.native.searcher import NativeSearcher
from outflank.rules import bitboard as reference
from outflank.rules.move import moves_in
from tests.engine.minimax import random_position
from tests.rules.samples import positions, seeds, sizes


@numba.njit("UniTuple(uint64, 3)(uint64, uint64, uint64, int64)")
def compiled(mover, opponent, empty, square):
    last = np.uint64(count_last_flips(mover, square))
    return legal_moves(mover, opponent, empty), flips(mover, opponent, square), last


@numba.njit("uint64(int64, uint64, uint64)")
def stable(address, discs, empty):
    return stable_discs(worker_at(address), discs, empty)


@settings(max_examples=300)
@given(positions)
def test_moves_and_flips_equal_the_rules(position):
    mover, opponent, _ = sides(position)
    board = reference.BOARD[position.size]
    empty = board ^ mover ^ opponent
    for move in moves_in(empty):
        others = board ^ mover ^ 1 << move.square
        assert compiled(mover, opponent, empty, move.square) == (
            reference.outflanking_squares(mover, opponent, empty),
            reference.flips(mover, opponent, move.square),
            reference.flips(mover, others, move.square).bit_count(),
        )


@pytest.mark.parametrize(
    ("size", "counts"),
    [
        (8, [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284, 212258800]),
        (6, [4, 12, 56, 244, 1364, 7604, 47740, 308716]),
    ],
)
@pytest.mark.slow
def test_perft_gives_the_published_counts(size, counts):
    start = (*sides(Position.start(size))[:2], reference.BOARD[size])
    assert [count_leaves(*start, depth + 1) for depth in range(len(counts))] == counts


def stable_in(position):
    searcher = NativeSearcher(1, table_mb=1)
    searcher.set_game(position)
    black, white = position.bitboards
    empty = reference.BOARD[position.size] ^ black ^ white
    return [stable(searcher.addresses[0], discs, empty) for discs in (black, white)]


@settings(max_examples=40)
@given(seeds, sizes)
def test_no_line_of_play_flips_a_stable_disc(seed, size):
    waiting = [random_position(seed, 5, size)]
    black, white = stable_in(waiting[0])
    while waiting:
        position = waiting.pop()
        assert position.bitboards[0] & black == black
        assert position.bitboards[1] & white == white
        waiting += map(position.play, position.legal_moves)


def test_stability_grows_from_a_corner():
    black, white = stable_in(Position.parse("XXO- X--- -O-- ---X X"))
    assert (moves_in(black), white) == (("a1", "b1", "a2", "d4"), 0)
