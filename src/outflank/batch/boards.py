"""Many boards at once, as NumPy arrays."""

import copy
import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank.kernels import boards as kernels
from outflank.kernels.playouts import choose_at_random, play_out
from outflank.messages import Message
from outflank.rules.bitboard import BOARD
from outflank.rules.color import Color
from outflank.rules.errors import IllegalMoveError, IllegalReason, OutflankError, message_of
from outflank.rules.move import MOVES, PASS, moves_in
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

_ACTIONS = len(MOVES)


class Boards:
    """A batch of Othello boards of one size, all stepped together.

    An action is `8 * row + column` on a board of any size, or 64 for a pass. A finished board
    waits for the others: its only action is the pass, which changes nothing.

    >>> boards = Boards(3, seed=1)
    >>> _ = boards.step([37, 19, 26])
    >>> boards[0] == Position.start().play("f5")
    True
    >>> boards.observe().shape, boards.legal_mask().sum(axis=1).tolist()
    ((3, 2, 8, 8), [3, 3, 3])
    >>> boards.playout().sum(axis=1).tolist(), boards.finished.tolist()
    ([0.0, 0.0, 0.0], [True, True, True])
    """

    def __init__(self, count: int, size: int = 8, *, seed: int | None = None) -> None:
        """Set up `count` starting positions. The seed fixes every random choice."""
        if operator.index(count) < 0:
            raise OutflankError(Message("boards.count", boards=count))
        self._size = size
        self._start = _pack([Position.start(size)], size)
        self._state = np.repeat(self._start, count)
        self._random = np.random.default_rng(seed)

    @classmethod
    def from_positions(cls, positions: Iterable[Position], *, seed: int | None = None) -> "Boards":
        """Return a batch of these positions, which must be Othello on boards of one size."""
        positions = list(positions)
        boards = cls(0, positions[0].size if positions else 8, seed=seed)
        boards._state = _pack(positions, boards.size)
        return boards

    @classmethod
    def from_planes(
        cls, planes: ArrayLike, turn: ArrayLike, *, seed: int | None = None
    ) -> "Boards":
        """Return the batch that `observe()` and `turn` describe. One turn may stand for all."""
        discs, turns = np.asarray(planes), np.asarray(turn)
        if discs.shape[1:] not in [(2, size, size) for size in BOARD]:
            raise OutflankError(Message("boards.planes_shape", shape=str(discs.shape)))
        filled = discs == 1
        if not (filled | (discs == 0)).all() or filled.all(axis=1).any():
            raise OutflankError(Message("boards.planes_values"))
        if turns.shape not in ((), (len(discs),)) or not np.isin(turns, (0, 1)).all():
            raise OutflankError(Message("boards.turn", length=len(discs)))
        boards = cls(len(discs), discs.shape[-1], seed=seed)
        state, rim = boards._state, (0, 8 - boards.size)
        rows = np.packbits(np.pad(filled, ((0, 0), (0, 0), rim, rim)).ravel(), bitorder="little")
        state["mover"], state["opponent"] = rows.view("<u8").reshape(-1, 2).T
        state["turn"] = turns
        kernels.refresh(state, BOARD[boards.size])
        return boards

    def __len__(self) -> int:
        return len(self._state)

    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> "Boards": ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, index: SupportsIndex) -> Position: ...
    def __getitem__(self, index: Any) -> "Boards | Position":
        """Return one board as a `Position`; or for a slice, a mask or indexes, a copy of those."""
        if isinstance(index, slice) or np.ndim(index) == 1:
            return self._holding(self._state[index].copy())
        board = self._state[operator.index(index)]
        mover, opponent = int(board["mover"]), int(board["opponent"])
        if board["turn"]:
            return Position(opponent, mover, Color.WHITE, self._size)
        return Position(mover, opponent, Color.BLACK, self._size)

    @property
    def size(self) -> int:
        """The length of a board's side."""
        return self._size

    @property
    def turn(self) -> NDArray[np.int8]:
        """The side to move on each board: 0 for Black, 1 for White."""
        return self._state["turn"].astype(np.int8)

    @property
    def finished(self) -> NDArray[np.bool_]:
        """Whether each game is over."""
        return self._state["finished"].astype(np.bool_)

    @property
    def margins(self) -> NDArray[np.int8]:
        """Black's lead in discs. In a finished game the empty squares go to the winner."""
        mover, opponent = (
            np.bitwise_count(self._state[side]).astype(np.int8) for side in ("mover", "opponent")
        )
        lead = np.where(self.turn, opponent - mover, mover - opponent)
        empties = self._size**2 - mover - opponent
        return np.asarray(lead + np.sign(lead) * empties * self.finished, np.int8)

    def legal_mask(self) -> NDArray[np.bool_]:
        """Return which actions each board allows, with shape `(count, 65)`."""
        mask = np.empty((len(self), _ACTIONS), np.bool_)
        legal = self._state["legal"]
        mask[:, : PASS.square] = unpack(legal).view(np.bool_)
        mask[:, PASS.square] = legal == 0
        return mask

    def observe(self) -> NDArray[np.uint8]:
        """Return the mover's discs, then the opponent's, with shape `(count, 2, size, size)`."""
        discs = np.stack([self._state["mover"], self._state["opponent"]], axis=1)
        planes = unpack(discs).reshape(len(self), 2, 8, 8)
        return np.ascontiguousarray(planes[:, :, : self._size, : self._size])

    def step(self, actions: ArrayLike) -> NDArray[np.float32]:
        """Play one action on each board. If any is illegal, raise and change nothing.

        Returns:
            Black's and White's rewards, with shape `(count, 2)`: 1 for a win and -1 for a loss
            on the step that ends a game, and otherwise 0, a draw included.
        """
        given = self._one_each(actions, "iu", "actions")
        chosen = given.astype(np.int64)  # A copy, so it cannot change between check and use.
        if (index := kernels.first_illegal(self._state, chosen)) >= 0:
            raise self._refusal(index, int(given[index]))
        rewards = np.zeros((len(self), 2), np.float32)
        kernels.step(self._state, BOARD[self._size], chosen, rewards)
        return rewards

    def reset(self, where: ArrayLike | None = None) -> None:
        """Put every board back to the start, or those where a mask of booleans is true."""
        chosen = slice(None) if where is None else self._one_each(where, "b", "where")
        self._state[chosen] = self._start

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each board, each as likely as any other."""
        actions = np.empty(len(self), np.int64)
        choose_at_random(self._state, self._next_key(), actions)
        return actions

    def playout(self) -> NDArray[np.float32]:
        """Play every game to its end at random. Return the rewards of all the steps, summed."""
        rewards = np.zeros((len(self), 2), np.float32)
        play_out(self._state, BOARD[self._size], self._next_key(), rewards)
        return rewards

    def copy(self) -> "Boards":
        """Return the same boards, with a stream of random choices of their own."""
        return self[:]

    def transform(self, symmetry: Symmetry) -> "Boards":
        """Return a copy with every board turned or mirrored."""
        image, sources = self.copy(), self.action_map(symmetry.inverse)[: PASS.square]
        for field in ("mover", "opponent", "legal"):
            cells = unpack(self._state[field])[:, sources]
            image._state[field] = np.packbits(cells.ravel(), bitorder="little").view("<u8")
        return image

    def action_map(self, symmetry: Symmetry) -> NDArray[np.int64]:
        """Return, for each of the 65 actions, the action that it becomes under `transform`."""
        images = np.arange(_ACTIONS, dtype=np.int64)
        for move in moves_in(BOARD[self._size]):
            images[move.square] = symmetry.move(move, self._size).square
        return images

    def _holding(self, state: NDArray[np.void]) -> "Boards":
        twin = copy.copy(self)
        twin._state, twin._random = state, self._random.spawn(1)[0]
        return twin

    def _next_key(self) -> int:
        return int(self._random.bit_generator.random_raw())

    def _one_each(self, values: ArrayLike, kinds: str, name: str) -> NDArray[Any]:
        kind = Message("boards.booleans") if kinds == "b" else Message("boards.integers")
        try:
            array = np.asarray(values)
        except ValueError:
            raise OutflankError(Message("boards.ragged", name=name, kind=kind)) from None
        if array.shape != (len(self),):
            raise OutflankError(
                Message("boards.shape", name=name, length=len(self), shape=str(array.shape))
            )
        if array.dtype.kind not in kinds:
            raise OutflankError(
                Message("boards.type", name=name, kind=kind, dtype=str(array.dtype))
            )
        return array

    def _refusal(self, index: int, action: int) -> IllegalMoveError:
        fault, reason = Message("boards.action_range"), IllegalReason.OFF_BOARD
        if 0 <= action < _ACTIONS:
            try:
                self[index].play(MOVES[action])
            except IllegalMoveError as error:
                fault, reason = message_of(error), error.reason
        return IllegalMoveError(
            Message("boards.at_action", board=index, action=action, fault=fault), reason
        )

    def __repr__(self) -> str:
        return f"<Boards: {len(self)} of {self._size}x{self._size}, {self.finished.sum()} finished>"


def _pack(positions: list[Position], size: int) -> NDArray[np.void]:
    rows = []
    for position in positions:
        if position.size != size or position.rules != "othello":
            raise OutflankError(Message("boards.mixed", size=size, position=str(position)))
        black, white = position.bitboards
        is_white = position.turn is Color.WHITE
        rows.append((white, black, 0, 1, 0) if is_white else (black, white, 0, 0, 0))
    state = np.array(rows, kernels.BOARD_STATE)
    kernels.refresh(state, BOARD[size])
    return state


def unpack(bitboards: NDArray[Any]) -> NDArray[np.uint8]:
    """Return each bitboard as a row of 64 zeros and ones."""
    octets = np.ascontiguousarray(bitboards, "<u8").reshape(-1).view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(-1, 64)
