import numba
import pytest

from outflank import Position
from outflank.engine.searcher import Evaluation
from outflank.kernels.estimate_cache import add_note, claim_entry, noted_moves, notes_in, read_note
from outflank.kernels.tuning import INFINITE
from outflank.kernels.worker import worker_at
from outflank.native.searcher import NativeSearcher

MIDDLE = Position.start().play("f5").play("d6").play("c3").play("d3").play("c4").play("f4")


@numba.njit("int64(int64, uint64, uint64)")
def claim(address, mover, opponent):
    return claim_entry(worker_at(address), mover, opponent)


@numba.njit("int64(int64, int64, int64, int64)")
def note(entry, square, value, replies):
    return add_note(entry, square, value, replies)


@numba.njit("UniTuple(int64, 3)(int64, int64)")
def read(entry, index):
    return read_note(notes_in(entry)[index])


@numba.njit("uint64(int64)")
def moves(entry):
    return noted_moves(entry)


@pytest.fixture
def searcher():
    searcher = NativeSearcher(1, 1)
    searcher.set_game(MIDDLE)
    yield searcher
    searcher.close()


def test_an_entry_holds_a_note_on_every_square_until_the_table_is_cleared(searcher):
    entry = claim(searcher.addresses[0], 1, 2)
    notes = [(square, (-1) ** square * (INFINITE - square), 63 - square) for square in range(64)]
    for each in notes:
        note(entry, *each)
    assert moves(claim(searcher.addresses[0], 1, 2)) == 2**64 - 1
    assert [read(entry, index) for index in range(64)] == notes
    searcher.clear()
    assert moves(claim(searcher.addresses[0], 1, 2)) == 0


def test_the_best_note_has_the_highest_value_and_then_the_lowest_square(searcher):
    entry = claim(searcher.addresses[0], 1, 2)
    assert note(entry, 63, -4, 0) > note(entry, 2, -5, 0) > note(entry, 3, -5, 30)


def test_one_evaluations_notes_are_not_used_by_another(searcher):
    def search(evaluation):
        searcher.set_game(MIDDLE, evaluation)
        searcher.begin()
        return searcher.search(MIDDLE, -INFINITE, INFINITE, 6, 5), searcher.nodes

    first = search(Evaluation.LEARNED)
    assert search(Evaluation.FROZEN) != first
    assert search(Evaluation.LEARNED) == first
