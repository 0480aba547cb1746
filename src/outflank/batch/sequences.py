"""Whole games as padded rows, in which a pass takes no place."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from outflank.batch.boards import Boards
from outflank.kernels import boards as kernels
from outflank.rules.bitboard import BOARD
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.position import Position

PADDING = -1
_GAMES_A_BLOCK = 2048  # Each block has a seed of its own, so changing this changes the games.


def blank_rows(count: int, start: Position) -> NDArray[np.void]:
    """Return rows that are all padding. `boards` and `legal` hold bitboards."""
    most = start.empties
    marks = [(name, "i1", most) for name in ("moves", "player", "turn")]
    rows = np.zeros(
        count, [*marks, ("boards", "<u8", (most, 2)), ("legal", "<u8", most), ("length", "u1")]
    )
    rows["moves"] = rows["player"] = rows["turn"] = PADDING
    return rows


def row_of(game: Game) -> NDArray[np.void]:
    """Return one row, for a game from the usual start."""
    rows, nodes = blank_rows(1, game.start), game.nodes
    row = rows[0]
    for at, (before, node) in enumerate(pairwise(nodes)):
        assert node.move is not None
        after = node.position
        row["moves"][at], row["player"][at] = node.move.square, before.position.turn is Color.WHITE
        row["boards"][at] = after.bitboards
        row["legal"][at] = sum(1 << move.square for move in after.legal_moves)
        row["turn"][at] = PADDING if after.is_over else after.turn is Color.WHITE
    row["length"] = len(nodes) - 1
    return rows


def random_rows(count: int, size: int, seed: int) -> Iterator[NDArray[np.void]]:
    """Yield blocks of uniformly random games. More games of a seed begin with the same ones."""
    for first in range(0, count, _GAMES_A_BLOCK):
        block_seed = int(np.random.default_rng([seed, first]).integers(2**63))
        yield _play(Boards(min(_GAMES_A_BLOCK, count - first), size, seed=block_seed))


def _play(boards: Boards) -> NDArray[np.void]:
    rows, state = blank_rows(len(boards), Position.start(boards.size)), boards._state
    # By move and then by game, so that each step writes to one run of memory.
    moves = np.empty(rows["moves"].shape[::-1], np.int8)
    after = np.empty(moves.shape, state.dtype)
    for at in range(len(moves)):
        moves[at] = actions = boards.random_actions()
        boards.step(actions)
        if (stuck := np.flatnonzero((state["legal"] == 0) & (state["finished"] == 0))).size:
            passing, rewards = state[stuck], np.zeros((stuck.size, 2), np.float32)
            kernels.step(passing, BOARD[boards.size], np.full(stuck.size, kernels.PASS), rewards)
            state[stuck] = passing
        after[at].view(np.uint8)[:] = state.view(np.uint8)  # far quicker than field by field
    played, turn = moves != kernels.PASS, after["turn"]
    rows["moves"] = np.where(played, moves, PADDING).T
    rows["player"][:, 0], rows["player"][:, 1:] = 0, np.where(played[1:], turn[:-1], PADDING).T
    rows["turn"] = np.where(after["finished"], PADDING, turn).T
    rows["boards"][..., 0] = (np.where(turn, after["opponent"], after["mover"]) * played).T
    rows["boards"][..., 1] = (np.where(turn, after["mover"], after["opponent"]) * played).T
    rows["legal"], rows["length"] = after["legal"].T, played.sum(axis=0)
    return rows
