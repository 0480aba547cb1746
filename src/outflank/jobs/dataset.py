"""`outflank dataset`: games as NumPy arrays, with a row for each position or for each game.

Each game becomes one line of packed rows in a resumable file of results. The lines are gathered a
block at a time, and bitboards unpacked only as they are written, so memory does not grow.
"""

import math
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from outflank.batch.boards import unpack
from outflank.batch.sequences import PADDING, blank_rows, random_rows, row_of
from outflank.book.tally import year_of
from outflank.engine.kernel_searcher import sides
from outflank.engine.limit import Limit
from outflank.jobs.arrays import Array, Columns
from outflank.jobs.worker import worker_engine
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import MOVES, PASS
from outflank.rules.position import Position

# An unfinished run holds rows in this layout.
_POSITION: list[Any] = [
    ("planes", "<u8", 2),  # as bitboards
    ("legal", "<u8"),
    ("move", "<i8"),
    ("best_move", "<i8"),
    ("value", "<f4"),
    ("exact", "?"),
    ("result", "<f4"),
    ("margin", "<f4"),
    ("turn", "u1"),
    ("game", "<i4"),
]
_TABLE_MB = 16
_GAMES_A_BLOCK = 500


@dataclass(frozen=True)
class Recipe:
    """What a dataset holds. `start` is the usual start under its board and rules."""

    start: Position
    depth: int
    exact_from: int
    sequences: bool
    all_moves: bool

    @property
    def job(self) -> str:
        """The options that shape the rows."""
        flags = " sequences" * self.sequences + " all-moves" * self.all_moves
        return f"dataset depth={self.depth} exact-from={self.exact_from}{flags}"

    @property
    def row(self) -> np.dtype[np.void]:
        """A row as it is packed."""
        if not self.sequences:
            return np.dtype(_POSITION + [("move_values", "<f4", len(MOVES))] * self.all_moves)
        fields: list[Any] = blank_rows(0, self.start).dtype.descr
        values = "move_values", "<f4", (self.start.empties, PASS.square)
        return np.dtype([*fields, ("result", "<f4"), ("margin", "<f4"), *[values] * self.all_moves])

    def __call__(self, game: Game) -> str:
        """Return a line that holds a game's rows."""
        rows = self._sequence(game) if self.sequences else self._positions(game)
        return b64encode(rows.tobytes()).decode()

    def _positions(self, game: Game) -> Array:
        positions = game.positions[: len(game.moves)]
        rows = np.zeros(len(positions), self.row)
        rows["planes"] = [sides(position)[:2] for position in positions]
        rows["legal"] = [
            sum(1 << move.square for move in position.legal_moves if move is not PASS)
            for position in positions
        ]
        rows["move"] = [move.square for move in game.moves]
        rows["turn"] = [position.turn is Color.WHITE for position in positions]
        signs = 1 - 2 * rows["turn"].astype(int)
        rows["result"], rows["margin"] = (signs * figure + 0 for figure in _blacks_result(game))
        if self.all_moves:
            values, rows["exact"] = self._move_values(positions)
            rows["move_values"], rows["best_move"] = values, np.nanargmax(values, axis=1)
            rows["value"] = np.nanmax(values, axis=1)
        else:
            found = _search(positions, self.depth, self.exact_from)
            rows["best_move"], rows["value"], rows["exact"] = found
        return rows

    def _sequence(self, game: Game) -> Array:
        rows, played = np.zeros(1, self.row), row_of(game)
        rows[list(played.dtype.names or ())] = played
        rows["result"], rows["margin"] = _blacks_result(game)
        if self.all_moves:
            values, _ = self._move_values([node.position for node in game.nodes[1:]])
            rows["move_values"] = math.nan
            rows["move_values"][0, : len(values)] = values[:, : PASS.square]
        return rows

    def _move_values(self, positions: Sequence[Position]) -> tuple[Array, Array]:
        """Return each action's value, or NaN, and whether all of a position's are proven."""
        tried = [(row, move) for row, at in enumerate(positions) for move in at.legal_moves]
        after = [positions[row].play(move) for row, move in tried]
        _, scores, proven = _search(after, max(self.depth - 1, 1), self.exact_from)
        values = np.full((len(positions), len(MOVES)), math.nan, np.float32)
        exact = np.ones(len(positions), np.bool_)
        for (row, move), score, is_proven in zip(tried, scores, proven, strict=True):
            values[row, move.square] = 0 - score
            exact[row] &= is_proven
        return values, exact


class Dataset:
    """The rows so far. `rows` counts them."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self._recipe, self._row, self._columns = recipe, recipe.row, Columns(folder)
        self._waiting: list[tuple[Game, Array]] = []
        self._games = self.rows = 0

    def add(self, game: Game, line: str) -> None:
        """Take a game, and the line that the recipe made of it."""
        rows = np.frombuffer(b64decode(line), self._row).copy()
        if not self._recipe.sequences:
            rows["game"] = self._games
        self._waiting.append((game, rows))
        self._games, self.rows = self._games + 1, self.rows + len(rows)
        if len(self._waiting) == _GAMES_A_BLOCK:
            self._flush()

    def add_random(self, rows: Array) -> None:
        """Take a block of generated sequences, which need no search and have no names."""
        discs = np.bitwise_count(rows["boards"][np.arange(len(rows)), rows["length"] - 1])
        black, white = discs.astype(np.float32).T
        result = np.sign(black - white)
        margin = black - white + result * (self._recipe.start.size**2 - black - white)
        self._columns.add(_fields(rows) | {"result": result, "margin": margin})
        self.rows += len(rows)

    def write(self, output: IO[bytes]) -> None:
        """Write the .npz file. Compressing sequences would take far longer than playing them."""
        self._flush()
        self._columns.write(output, self._unpack, packed=not self._recipe.sequences)

    def close(self) -> None:
        """Delete what was kept for writing."""
        self._columns.close()

    def _flush(self) -> None:
        if self._waiting:
            games, rows = zip(*self._waiting, strict=True)
            about = {
                "game_black": np.array([game.black for game in games]),
                "game_white": np.array([game.white for game in games]),
                "game_year": np.array(list(map(year_of, games)), np.int16),
            }
            self._columns.add(_fields(np.concatenate(rows)) | about)
            self._waiting = []

    def _unpack(self, name: str, column: Array) -> Array:
        if name not in ("planes", "boards", "legal"):
            return column
        size = self._recipe.start.size
        if name == "boards":
            squares = _bits(column[..., 0]).view(np.int8)
            squares -= _bits(column[..., 1]).view(np.int8)
        else:
            squares = _bits(column)
        if name != "legal":
            return squares.reshape(*squares.shape[:-1], 8, 8)[..., :size, :size]
        mask = squares.view(np.bool_)
        return mask if self._recipe.sequences else np.column_stack([mask, column == 0])


def random_games(count: int, size: int, seed: int) -> Iterator[Game]:
    """Yield the games of `random_rows`."""
    for rows in random_rows(count, size, seed):
        for actions in rows["moves"].tolist():
            game = Game(Position.start(size))
            for action in filter(PADDING.__ne__, actions):
                game.play(action)
            yield game


def _search(positions: Sequence[Position], depth: int, exact_from: int) -> tuple[Array, ...]:
    """Return the best moves, the scores and which are proven, for positions in a game's order."""
    early = sum(position.empties > exact_from for position in positions)
    first, last = (
        worker_engine(table_mb=_TABLE_MB).analyse_many(part, Limit(depth=reach))
        for part, reach in ((positions[:early], depth), (positions[early:], max(exact_from, 1)))
    )
    names = "moves", "scores", "exact"
    return tuple(np.concatenate([getattr(first, name), getattr(last, name)]) for name in names)


def _blacks_result(game: Game) -> tuple[float, float]:
    """Return 1, 0 or -1, and the margin. What neither the board nor the file tells is NaN."""
    result = game.result or game.recorded_result
    if result is None:
        return math.nan, math.nan
    sign = {Color.BLACK: 1, None: 0, Color.WHITE: -1}[result.winner]
    return sign, math.nan if result.margin is None else result.margin


def _fields(rows: Array) -> dict[str, Array]:
    return {name: rows[name] for name in rows.dtype.names or ()}


def _bits(bitboards: Array) -> Array:
    return unpack(bitboards).reshape(*bitboards.shape, 64)
