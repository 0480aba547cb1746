"""What people play: the positions that a set of games reached most often."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from typing import TypedDict

from outflank.book.tally import DRAW, LOSS, UNKNOWN, WIN, endings
from outflank.rules.game import Game
from outflank.rules.move import MOVES
from outflank.rules.orientation import is_standard, orient

# The book ends here at the latest: Master proves the rest within its second.
FEWEST_EMPTIES = 26


class Counts(TypedDict):
    """Counts as JSON's types, so that a build need not read its games twice.

    `positions` has, commonest first, each key in hex with each move's wins, draws and losses.
    """

    games: int
    years: list[str]
    positions: dict[str, dict[str, list[int]]]


def count_games(games: Iterable[Game], most: int) -> Counts:
    """Count the 8x8 games that have a result, and keep at most this many positions."""
    total, years = 0, set()
    # One byte for each visit, since there are millions of positions that only one game reached.
    visits: defaultdict[bytes, bytearray] = defaultdict(bytearray)
    for game in games:
        ending = endings(game)
        if not is_standard(game.start) or UNKNOWN in ending.values():
            continue
        total += 1
        years.add(game.date[:4])
        for position, move in zip(game.positions, game.moves, strict=False):
            if position.empties <= FEWEST_EMPTIES:
                break
            orientation = orient(position)
            square = orientation.to_key(move).square
            visits[orientation.key].append(3 * square + ending[position.turn])
    # Earlier positions win ties, so that a game's line is not left with gaps.
    common = nsmallest(most, visits, key=lambda key: (-len(visits[key]), _discs(key), key))
    positions = {key.hex(): _by_move(Counter(visits[key])) for key in common}
    return Counts(games=total, years=sorted(years - {""}), positions=positions)


def _by_move(visits: Counter[int]) -> dict[str, list[int]]:
    squares = sorted({visit // 3 for visit in visits})
    return {MOVES[n]: [visits[3 * n + ending] for ending in (WIN, DRAW, LOSS)] for n in squares}


def _discs(key: bytes) -> int:
    return int.from_bytes(key[:16]).bit_count()
