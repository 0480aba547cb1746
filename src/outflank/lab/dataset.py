"""`outflank dataset`: every position of some games, labelled, as NumPy arrays.

Each game becomes one line of packed rows in a resumable file of results. When all are done, that
file is turned into the arrays a block at a time, so memory does not grow with the input.
"""

import math
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from outflank.engine.kernel_searcher import sides
from outflank.engine.limit import Limit
from outflank.jobs.worker import worker_engine
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import PASS

_ROW = np.dtype(
    [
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
)
_TABLE_MB = 16
_GAMES_A_BLOCK = 500


def label_game(game: Game, depth: int, exact_from: int) -> str:
    """Return a line that holds a row for each move of a game."""
    positions = game.positions[: len(game.moves)]
    rows = np.zeros(len(positions), _ROW)
    rows["planes"] = [sides(position)[:2] for position in positions]
    rows["legal"] = [
        sum(1 << move.square for move in position.legal_moves if move is not PASS)
        for position in positions
    ]
    rows["move"] = [move.square for move in game.moves]
    rows["turn"] = [position.turn is Color.WHITE for position in positions]
    signs = 1 - 2 * rows["turn"].astype(int)
    rows["result"], rows["margin"] = (signs * figure + 0 for figure in _blacks_result(game))

    early = sum(position.empties > exact_from for position in positions)
    for part, reach in ((slice(early), depth), (slice(early, None), max(exact_from, 1))):
        found = worker_engine(table_mb=_TABLE_MB).analyse_many(positions[part], Limit(depth=reach))
        rows["best_move"][part], rows["value"][part] = found.moves, found.scores
        rows["exact"][part] = found.exact
    return b64encode(rows.tobytes()).decode()


def write_arrays(lines: Path, size: int, output: IO[bytes]) -> int:
    """Write the lines of `label_game` as an .npz file, and return the number of positions."""
    count = sum(map(len, _blocks(lines)))
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in _ROW.names or ():
            empty = _column(np.zeros(0, _ROW), name, size)
            header = np.lib.format.header_data_from_array_1_0(empty)
            header["shape"] = (count, *empty.shape[1:])
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array_header_1_0(member, header)
                for rows in _blocks(lines):
                    member.write(_column(rows, name, size).tobytes())
    return count


def _blacks_result(game: Game) -> tuple[float, float]:
    """Return 1, 0 or -1, and the margin. What neither the board nor the file tells is NaN."""
    result = game.result or game.recorded_result
    if result is None:
        return math.nan, math.nan
    sign = {Color.BLACK: 1, None: 0, Color.WHITE: -1}[result.winner]
    return sign, math.nan if result.margin is None else result.margin


def _blocks(lines: Path) -> Iterator[NDArray[np.void]]:
    with lines.open("rb") as file:
        numbered = enumerate(file)
        while block := list(islice(numbered, _GAMES_A_BLOCK)):
            games = [np.frombuffer(b64decode(line), _ROW) for _, line in block]
            rows = np.concatenate(games)
            rows["game"] = np.repeat([number for number, _ in block], list(map(len, games)))
            yield rows


def _column(rows: NDArray[np.void], name: str, size: int) -> NDArray[Any]:
    column = np.ascontiguousarray(rows[name])
    if name not in ("planes", "legal"):
        return column
    squares = np.unpackbits(column.view(np.uint8), bitorder="little")
    if name == "planes":
        return squares.reshape(-1, 2, 8, 8)[:, :, :size, :size].copy()
    return np.column_stack([squares.reshape(-1, 64).view(np.bool_), column == 0])
