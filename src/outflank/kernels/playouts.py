"""Random moves and whole random games, on four boards at a time.

The search has one board, and gives each lane of a vector a direction. Here each lane has a board,
so nothing crosses between lanes and no branch depends on a move. As in `boards`, callers pass
arrays of one length and no content is used as an index.
"""

from outflank.kernels.bitboards import INNER_COLUMNS, NOTHING, runs_down, runs_up
from outflank.kernels.boards import PASS, Actions, Boards, Rewards, reward
from outflank.kernels.compiler import Bitboard, bitboard, entry, inline
from outflank.kernels.llvm.bits import signed
from outflank.kernels.llvm.lanes import (
    LANE_COUNT,
    Lanes,
    in_lane,
    spread,
    union,
    where_different,
    where_greater,
    with_lane,
)

# SplitMix64 gives each board a seed. Its 64-bit products are slow in a vector, so the moves of a
# game then come from a multiply-with-carry generator, MWC64X.
_STRIDE = bitboard(0x9E3779B97F4A7C15)
_FIRST_MIX = bitboard(0xBF58476D1CE4E5B9)
_SECOND_MIX = bitboard(0x94D049BB133111EB)
_MULTIPLIER = 4294883355
_LOW_HALF = 2**32 - 1

# The seven bits beyond bit 0, in steps of 1, 7, 8 and 9.
_RAY_1, _RAY_7, _RAY_8, _RAY_9 = (
    bitboard(sum(1 << one * steps for steps in range(1, 8))) for one in (1, 7, 8, 9)
)


@inline
def _seed(key: Bitboard, index: int) -> Bitboard:
    noise = key + bitboard(index) * _STRIDE
    noise = (noise ^ noise >> 30) * _FIRST_MIX
    noise = (noise ^ noise >> 27) * _SECOND_MIX
    return noise >> 1 | bitboard(1)  # The generator would stick at zero, and at one huge state.


@inline
def _halve(counts: Lanes, width: int, square: Lanes, rank: Lanes) -> tuple[Lanes, Lanes]:
    """Skip `width` squares if the move of this rank, counted from 1 at `square`, is beyond them."""
    among = (counts >> square) & ((1 << min(width, 8)) - 1)
    return (
        square + where_greater(rank, among, spread(width)),
        rank - where_greater(rank, among, among),
    )


@inline
def _random_square(legal: Lanes, generator: Lanes) -> Lanes:
    """Pick one of each lane's squares. A lane with none gets 63."""
    # How many moves there are in each 2 squares, in each 4, and so on.
    in_2 = legal - ((legal >> 1) & 0x5555555555555555)
    in_4 = (in_2 & 0x3333333333333333) + ((in_2 >> 2) & 0x3333333333333333)
    in_8 = (in_4 + (in_4 >> 4)) & 0x0F0F0F0F0F0F0F0F
    in_16 = in_8 + (in_8 >> 8)
    in_32 = in_16 + (in_16 >> 16)
    in_all = (in_32 + (in_32 >> 32)) & 0xFF

    noise = (generator ^ generator >> 32) & _LOW_HALF
    square, rank = _halve(in_32, 32, spread(0), (noise * in_all >> 32) + 1)
    square, rank = _halve(in_16, 16, square, rank)
    square, rank = _halve(in_8, 8, square, rank)
    square, rank = _halve(in_4, 4, square, rank)
    square, rank = _halve(in_2, 2, square, rank)
    return _halve(legal, 1, square, rank)[0]


@inline
def _runs(mover: Lanes, crossable: Lanes, one: int) -> tuple[Lanes, Lanes, Lanes]:
    """Return the runs that lead up and down from the mover's discs, and the squares past them."""
    up, down = runs_up(mover, crossable, spread(one)), runs_down(mover, crossable, spread(one))
    return up, down, up << one | down >> one


@inline
def _flips(move: Lanes, ray: Lanes, up: Lanes, down: Lanes, one: int) -> Lanes:
    """Return the runs that touch a move. Each starts at a disc of the mover's, so each flips."""
    # Along the ray towards higher bits, subtracting one finds the first square past the run.
    return runs_down(move, up, spread(one)) | ray & down & ((ray & ~down) - 1)


@inline
def _random_move(
    mover: Lanes, opponent: Lanes, squares: Bitboard, generator: Lanes
) -> tuple[Lanes, Lanes]:
    """Return a legal move on each board and the discs that it flips, or nothing for a pass."""
    inner = opponent & INNER_COLUMNS
    up_1, down_1, past_1 = _runs(mover, inner, 1)
    up_7, down_7, past_7 = _runs(mover, inner, 7)
    up_8, down_8, past_8 = _runs(mover, opponent, 8)
    up_9, down_9, past_9 = _runs(mover, inner, 9)
    legal = (past_1 | past_7 | past_8 | past_9) & ~(mover | opponent) & squares
    square = _random_square(legal, generator)  # From 63, a pass's rays fall off the board.
    move = spread(1) << square & legal
    return move, (
        _flips(move, spread(_RAY_1) << square, up_1, down_1, 1)
        | _flips(move, spread(_RAY_7) << square, up_7, down_7, 7)
        | _flips(move, spread(_RAY_8) << square, up_8, down_8, 8)
        | _flips(move, spread(_RAY_9) << square, up_9, down_9, 9)
    )


@inline
def _random_games(
    mover: Lanes, opponent: Lanes, squares: Bitboard, generator: Lanes
) -> tuple[Lanes, Lanes, Lanes]:
    """Play to the end. Return the same two sides' discs, and the plies to each last move."""
    plies, passes, lengths = 0, 0, spread(0)
    # A finished game passes until all four have passed twice and the first side is to move again.
    while passes < 2 or plies & 1:
        move, flipped = _random_move(mover, opponent, squares, generator)
        mover, opponent = opponent ^ flipped, mover | flipped | move
        generator = (generator & _LOW_HALF) * _MULTIPLIER + (generator >> 32)
        plies += 1
        lengths += where_different(move, spread(NOTHING), spread(plies) - lengths)
        passes = 0 if union(move) else passes + 1
    return mover, opponent, lengths


@entry
def choose_at_random(boards: Boards, key: Bitboard, actions: Actions) -> None:
    """Fill in a legal action for each board."""
    for first in range(0, len(boards), LANE_COUNT):
        legal = generator = spread(NOTHING)
        for lane in range(LANE_COUNT):
            index = min(first + lane, len(boards) - 1)  # Spare lanes repeat the last board.
            legal = with_lane(legal, lane, boards[index].legal)
            generator = with_lane(generator, lane, _seed(key, index))
        square = _random_square(legal, generator)
        for lane in range(LANE_COUNT):
            index = min(first + lane, len(boards) - 1)
            actions[index] = signed(in_lane(square, lane)) if in_lane(legal, lane) else PASS


@entry
def play_out(boards: Boards, squares: Bitboard, key: Bitboard, rewards: Rewards) -> None:
    """Play each unfinished board to its end at random, and reward it."""
    for first in range(0, len(boards), LANE_COUNT):
        count = min(LANE_COUNT, len(boards) - first)
        mover = opponent = generator = spread(NOTHING)
        for lane in range(count):
            mover = with_lane(mover, lane, boards[first + lane].mover)
            opponent = with_lane(opponent, lane, boards[first + lane].opponent)
            generator = with_lane(generator, lane, _seed(key, first + lane))
        mover, opponent, lengths = _random_games(mover, opponent, squares, generator)
        for lane in range(count):
            board = boards[first + lane]
            if not board.finished:
                board.mover, board.opponent = in_lane(mover, lane), in_lane(opponent, lane)
                if signed(in_lane(lengths, lane)) & 1:
                    board.mover, board.opponent = board.opponent, board.mover
                    board.turn ^= 1
                board.legal, board.finished = NOTHING, True
                reward(board, rewards, first + lane)
