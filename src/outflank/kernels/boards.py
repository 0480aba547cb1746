"""Steps a batch of boards. Callers pass arrays of one length; no content is used as an index."""

from typing import Annotated, Any

import numba
import numpy as np

from outflank.kernels.bitboards import flips, legal_moves
from outflank.kernels.compiler import Bitboard, entry, inline
from outflank.kernels.llvm.bits import bit, popcount

# `legal` is kept up to date, so that each position's moves are generated once.
BOARD_STATE = np.dtype(
    [("mover", "u8"), ("opponent", "u8"), ("legal", "u8"), ("turn", "i1"), ("finished", "i1")],
    align=True,
)
_RECORD = numba.from_dtype(BOARD_STATE)

Board = Annotated[Any, _RECORD]
Boards = Annotated[Any, _RECORD[::1]]
Actions = Annotated[Any, numba.int64[::1]]
Rewards = Annotated[Any, numba.float32[:, ::1]]

PASS = 64


@inline
def _settle(board: Board, squares: Bitboard) -> None:
    empty = squares & ~(board.mover | board.opponent)
    board.legal = legal_moves(board.mover, board.opponent, empty)
    if not board.legal:
        board.finished = not legal_moves(board.opponent, board.mover, empty)


@inline
def _play(board: Board, action: int) -> None:
    mover, opponent = board.mover, board.opponent
    if action != PASS:
        square = action & 63  # Whatever the caller passed, the table of rays is read within bounds.
        flipped = flips(mover, opponent, square)
        mover, opponent = mover | flipped | bit(square), opponent ^ flipped
    board.mover, board.opponent = opponent, mover
    board.turn ^= 1


@inline
def reward(board: Board, rewards: Rewards, index: int) -> None:
    """Write what a finished game gives Black and White."""
    lead = popcount(board.mover) - popcount(board.opponent)
    won = max(-1, min(1, -lead if board.turn else lead))
    rewards[index, 0], rewards[index, 1] = won, -won


@entry
def refresh(boards: Boards, squares: Bitboard) -> None:
    """Work out the legal moves of new boards, and whether they are finished."""
    for index in range(len(boards)):
        _settle(boards[index], squares)


@entry
def first_illegal(boards: Boards, actions: Actions) -> int:
    """Return the first board whose action is not allowed, or -1."""
    for index in range(len(boards)):
        legal, action = boards[index].legal, actions[index]
        if not (legal & bit(action) != 0 if 0 <= action < PASS else action == PASS and not legal):
            return index
    return -1


@entry
def step(boards: Boards, squares: Bitboard, actions: Actions, rewards: Rewards) -> None:
    """Play a legal action on each unfinished board, and reward those that it finishes."""
    # Two short loops, since the processor can overlap more boards in each than in one long one.
    for index in range(len(boards)):
        if not boards[index].finished:
            _play(boards[index], actions[index])
    for index in range(len(boards)):
        board = boards[index]
        if not board.finished:
            _settle(board, squares)
            if board.finished:
                reward(board, rewards, index)
