"""What people play: the positions that the next game is likeliest to reach, and their counts."""

from array import array
from collections import deque
from collections.abc import Iterable
from typing import TypedDict

import numpy as np

from outflank.book.book import Book
from outflank.book.tally import UNKNOWN, endings, year_of
from outflank.rules.game import Game
from outflank.rules.move import MOVES
from outflank.rules.orientation import orient
from outflank.rules.position import Position

# The book ends here at the latest: Master proves the rest within its second.
FEWEST_EMPTIES = 26

_PLIES = 60 - FEWEST_EMPTIES
_NOWHERE = 0  # the number of the position after a game's end
_HALF_LIFE_YEARS = 15  # of a game's weight, as fashions change
_NOVELTIES = 0.4  # as if so many games had played something else in each position
# Breadth in the first moves comes before length: each later move costs a position this factor,
# down to a floor that still lets well-trodden lines run on.
_BROAD_PLIES, _LATE_FACTOR, _LATE_FLOOR = 16, 0.4, 1 / 8


class Counts(TypedDict):
    """Counts as JSON's types, so that a build need not read its games twice.

    `positions` has, likeliest first, each key in hex with each move's wins, draws and losses.
    """

    games: int
    years: list[int]
    positions: dict[str, dict[str, list[int]]]


def count_games(games: Iterable[Game], most: int) -> Counts:
    """Count the ordinary 8x8 games that have a result, and keep at most this many positions."""
    start, numbers, years = Position.start(), {b"": _NOWHERE}, list[int]()
    reached, played = array("I"), array("B")
    for game in games:
        ending = endings(game)
        if game.start != start or UNKNOWN in ending.values():
            continue
        years.append(year_of(game))
        for position, move in zip(game.positions, game.moves[:_PLIES], strict=False):
            orientation = orient(position)
            reached.append(numbers.setdefault(orientation.key, len(numbers)))
            played.append(3 * orientation.to_key(move).square + ending[position.turn])
        rest = [_NOWHERE] * (-len(reached) % _PLIES if game.moves else _PLIES)
        reached.extend(rest)
        played.extend(rest)
    if not years:
        return Counts(games=0, years=[], positions={})
    paths, keys = np.array(reached).reshape(-1, _PLIES), list(numbers)
    kept = np.argsort(-_priorities(paths, np.array(years)), kind="stable")[:most]
    positions: dict[int, dict[str, list[int]]] = {n: {} for n in kept.tolist() if n != _NOWHERE}
    for number, code in zip(reached, played, strict=True):
        if number in positions:
            square, result = divmod(code, 3)
            positions[number].setdefault(MOVES[square], [0, 0, 0])[result] += 1
    by_key = {keys[number].hex(): moves for number, moves in positions.items()}
    return Counts(games=len(years), years=sorted(set(years) - {0}), positions=by_key)


def counts_in(book: Book) -> Counts:
    """Return a book's own counts, so that it can be valued again without its games."""
    positions: dict[str, dict[str, list[int]]] = {}
    waiting, seen = deque([Position.start()]), set[bytes]()
    while waiting:
        position = waiting.popleft()
        if (orientation := orient(position)).key not in seen:
            seen.add(orientation.key)
            moves = book.moves(position, distinct=True)
            waiting.extend(position.play(each.move) for each in moves)
            if played := [each for each in moves if each.games]:
                positions[orientation.key.hex()] = {
                    orientation.to_key(x.move): [x.wins, x.draws, x.losses] for x in played
                }
    return Counts(games=book.origin.games, years=book.origin.years, positions=positions)


def _priorities(paths: np.ndarray, years: np.ndarray) -> np.ndarray:
    """Rank positions by the chance that a new game reaches them. `paths` has a row for each game.

    The chance flows down from the start, and some leaks away at each position. So the first step
    off a main line outranks the tenth, though one game alone has been to either.
    """
    weights = 0.5 ** ((years.max() - np.where(years, years, years.max())) / _HALF_LIFE_YEARS)
    games = np.bincount(paths.ravel())
    weight = np.bincount(paths.ravel(), np.repeat(weights, _PLIES))
    chance, factor = np.zeros(len(games)), np.ones(len(games))
    chance[paths[:, 0]] = 1
    for ply in range(1, _PLIES):
        before, after = paths[:, ply - 1], paths[:, ply]
        kept = games[before] / (games[before] + _NOVELTIES)
        chance += np.bincount(after, chance[before] * kept * weights / weight[before], len(games))
        factor[after] = max(_LATE_FACTOR ** max(ply - _BROAD_PLIES, 0), _LATE_FLOOR)
    chance[_NOWHERE] = 0
    return np.asarray(chance * factor)
