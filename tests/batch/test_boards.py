import pickle
from random import Random

import numpy as np
import pytest

from outflank import Boards, Color, Game, IllegalMoveError, Move, OutflankError, Position, Symmetry

DRAWN = "f5f4c3f6g7f7f3h7f8b2h6e7h8e3d7g3f2f1a1c5"
WIPED_OUT = "e6f4e3f6g5d6e7f5c5"


def advanced(count, steps, size=8):
    boards = Boards(count, size, seed=0)
    for _ in range(steps):
        boards.step(boards.random_actions())
    return boards


def planes_of(position):
    cells = np.array(list(str(position)[:-2])).reshape(position.size, position.size)
    return [cells == mark for mark in ("XO" if position.turn is Color.BLACK else "OX")]


def rewards_of(position):
    return {Color.BLACK: [1, -1], Color.WHITE: [-1, 1], None: [0, 0]}[position.winner]


@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_array_agrees_with_the_rules_through_whole_games(size):
    random, boards, positions = Random(size), Boards(40, size), [Position.start(size)] * 40
    while not boards.finished.all():
        choices = [position.legal_moves or [Move.PASS] for position in positions]
        assert [row.nonzero()[0].tolist() for row in boards.legal_mask()] == [
            [move.square for move in moves] for moves in choices
        ]
        moves = [random.choice(moves) for moves in choices]
        rewards = boards.step([move.square for move in moves]).tolist()
        for index, (position, move) in enumerate(zip(positions, moves, strict=True)):
            if not position.is_over:
                positions[index] = position.play(move)
            assert rewards[index] == ([0, 0] if position.is_over else rewards_of(positions[index]))
        assert list(boards) == positions
        assert boards.finished.tolist() == [position.is_over for position in positions]
        assert boards.turn.tolist() == [position.turn is Color.WHITE for position in positions]
        assert np.array_equal(boards.observe(), [planes_of(position) for position in positions])
    assert boards.margins.tolist() == [np.subtract(*end.official_score) for end in positions]


def test_a_draw_rewards_nothing_and_a_wipe_out_takes_the_whole_board():
    boards = Boards.from_positions(
        Game.from_transcript(moves[:-2]).position for moves in (DRAWN, WIPED_OUT)
    )
    assert boards.step([Move("c5").square] * 2).tolist() == [[0, 0], [1, -1]]
    assert (boards.finished.tolist(), boards.margins.tolist()) == ([True, True], [0, 64])


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([37, 0], "board 1, action 0: a1 outflanks nothing"),
        ([37, 27], "d4 is occupied"),
        ([64, 37], "board 0, action 64: A pass is allowed only when forced"),
        ([37, 37 + 64], "from 0 to 64"),
        ([37, 37 - 64], "from 0 to 64"),
        ([37, 2**40 + 37], "from 0 to 64"),
        (np.array([37, 2**63 + 37], np.uint64), "from 0 to 64"),
        ([37, 2**70], "must be integers"),
        ([37.0, 37.0], "must be integers"),
        ([True, True], "must be integers"),
        (["f5", "f5"], "must be integers"),
        ([37], r"shape \(2,\)"),
        ([[37], [37]], r"shape \(2,\)"),
        (37, r"shape \(2,\)"),
        ([37, [37]], "flat array"),
    ],
)
def test_bad_actions_raise_before_anything_changes(actions, cause):
    boards = Boards(2)
    with pytest.raises(OutflankError, match=cause):
        boards.step(actions)
    assert list(boards) == [Position.start()] * 2


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "u8"])
def test_actions_may_have_any_integer_type_and_stride(dtype):
    boards = Boards(2)
    boards.step(np.array([37, 0, 19, 0], dtype)[::2])
    assert list(boards) == [Position.start().play(move) for move in ("f5", "d3")]


def test_a_finished_board_takes_only_the_pass():
    boards = Boards.from_positions([Game.from_transcript(WIPED_OUT).position])
    with pytest.raises(IllegalMoveError, match="the game is over"):
        boards.step([0])
    assert not boards.playout().any()


def test_reset_takes_a_mask_of_booleans():
    boards = advanced(3, 5)
    kept = boards[1]
    with pytest.raises(OutflankError, match="booleans"):
        boards.reset([0, 1, 2])
    boards.reset([True, False, True])
    assert list(boards) == [Position.start(), kept, Position.start()]
    boards.reset()
    assert boards[1] == Position.start()


def test_writing_to_a_returned_array_leaves_the_boards_alone():
    boards = Boards(2)
    for array in (boards.turn, boards.finished, boards.legal_mask(), boards.observe()):
        array[...] = 1
    assert list(boards) == [Position.start()] * 2
    assert not boards.finished.any()


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_symmetry_moves_boards_and_actions_alike(size, symmetry):
    boards = advanced(10, size + 3, size)
    image = boards.transform(symmetry)
    assert list(image) == [position.transform(symmetry) for position in boards]
    assert np.array_equal(image.legal_mask()[:, boards.action_map(symmetry)], boards.legal_mask())


def test_a_seed_repeats_playouts_and_copies_go_their_own_ways():
    first, again, other = (Boards(50, seed=seed) for seed in (1, 1, 2))
    twin, thawed = first.copy(), pickle.loads(pickle.dumps(again))
    rewards = first.playout()
    for boards in (again, other, twin, thawed):
        boards.playout()
    assert list(first) == list(again) == list(thawed)
    assert len({*first, *other, *twin}) == 150
    assert all(position.is_over for position in first)
    assert rewards.tolist() == [rewards_of(position) for position in first]


@pytest.mark.parametrize(
    "position",
    [
        Game.from_transcript("f5d6c3d3c4f4f6f3e6e7").position,
        Position.parse("-OX--XO-" * 8 + " X"),
        Position.parse("-" * 8 + "O" * 8 + "X" * 32 + "O" * 8 + "-" * 8 + " X"),
    ],
)
def test_random_actions_are_even(position):
    counts = np.bincount(Boards.from_positions([position] * 20_000, seed=0).random_actions())
    assert counts.nonzero()[0].tolist() == [move.square for move in position.legal_moves]
    assert counts[counts > 0] == pytest.approx(20_000 / len(position.legal_moves), rel=0.1)


def ends_of(position):
    if position.is_over:
        return {position}
    return set().union(*(ends_of(position.play(move)) for move in position.legal_moves))


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.slow
def test_playouts_reach_every_end_that_the_rules_allow_and_no_other(size):
    random, positions = Random(size), []
    for _ in range(301):
        # Lopsided boards have the longest runs, passes, and games that are already over.
        lean = random.random()
        cells = random.choices("XO", [lean, 1 - lean], k=size * size)
        for square in random.sample(range(size * size), random.randint(0, 4)):
            cells[square] = "-"
        positions.append(Position.parse(f"{''.join(cells)} {random.choice('XO')}"))
    boards, reached = Boards.from_positions(positions, seed=0), [set() for _ in positions]
    for _ in range(250):
        ended = boards.copy()
        ended.playout()
        for ends, end in zip(reached, ended, strict=True):
            ends.add(end)
    assert reached == [ends_of(position) for position in positions]
    assert ended.finished.all()
    assert ended.legal_mask().nonzero()[1].tolist() == [64] * len(positions)


def test_a_playout_does_not_depend_on_the_boards_beside_it():
    alone = Boards(1, seed=3)
    among = Boards.from_positions([Position.start(), *advanced(5, 40)], seed=3)
    alone.playout()
    among.playout()
    assert alone[0] == among[0]


def test_playouts_win_as_often_as_random_play_should():
    def black_expects(position):
        if position.is_over:
            return rewards_of(position)[0]
        return np.mean([black_expects(position.play(move)) for move in position.legal_moves])

    position = Game.from_transcript("b1a1a2c1", size=4).position
    rewards = Boards.from_positions([position] * 40_000, seed=0).playout()
    assert rewards[:, 0].mean() == pytest.approx(black_expects(position), abs=0.02)


def test_an_empty_batch_works_and_a_mixed_one_is_refused():
    boards = Boards(0)
    assert boards.step(boards.random_actions()).shape == boards.playout().shape == (0, 2)
    assert boards.transform(Symmetry.ROTATE_90).observe().shape == (0, 2, 8, 8)
    for other in (Position.start(6), Position.start(rules="reversi")):
        with pytest.raises(OutflankError, match="holds 8x8 Othello"):
            Boards.from_positions([Position.start(), other])


@pytest.mark.parametrize("size", [4, 6, 8])
def test_planes_give_back_the_boards(size):
    boards = Boards(50, size, seed=0)
    while not boards.finished.all():
        boards.step(boards.random_actions())
        again = Boards.from_planes(boards.observe().astype(np.float32), boards.turn)
        assert (again.legal_mask() == boards.legal_mask()).all()
        assert (list(again[:3]), *again.finished) == (list(boards[:3]), *boards.finished)


@pytest.mark.parametrize(
    ("planes", "turn", "cause"),
    [
        (np.zeros((2, 8, 8)), 0, "must have shape"),
        (np.ones((1, 2, 8, 8)), 0, "filled in both"),
        (np.full((1, 2, 8, 8), 0.5), 0, "only 0 and 1"),
        (np.zeros((1, 2, 8, 8)), -1, "0 for Black"),
        (np.zeros((1, 2, 8, 8)), [0, 1], "or 1 of them"),
    ],
)
def test_planes_that_are_no_boards_are_refused(planes, turn, cause):
    with pytest.raises(OutflankError, match=cause):
        Boards.from_planes(planes, turn)


def test_a_slice_a_mask_or_indexes_give_a_copy():
    boards = Boards(4)
    boards.step([19, 26, 37, 44])
    before = list(boards)
    assert before == [Position.start().play(action) for action in np.array([19, 26, 37, 44])]
    for index in (slice(1, None, 2), [1, 3], np.arange(4) % 2 == 1):
        some = boards[index]
        assert list(some) == before[1::2]
        some.playout()
    assert list(boards) == before
