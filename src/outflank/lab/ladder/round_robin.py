"""Rates the ladder: every opponent plays every other, and its neighbours most of all."""

import json
import math
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from outflank.jobs.ordered import spread
from outflank.match.elo import fit_ratings
from outflank.match.entrant import Entrant
from outflank.match.record import summary_of
from outflank.match.referee import Pairing, referee_for
from outflank.opponents.human import MODEL
from outflank.opponents.ladder import LADDER_VERSION, OPPONENTS, OPPONENTS_BY_NAME
from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.tally import Tally

EASY_RATING = 500  # fixes the scale

# How many games two opponents play, by the rungs between them. Any others play two.
_GAMES = {1: 1000, 2: 60, 3: 10}
# The slowest three play fewer, and only the opponents just below them.
_SLOW_GAMES = {"orca": {1: 300, 2: 20}, "dragon": {1: 150, 2: 10}, "master": {1: 20}}
_BOUT = 50  # games

Pair = tuple[str, str]  # the weaker, then the stronger
Margins = Mapping[Pair, Sequence[int]]  # the stronger's lead in each game


class Bout(NamedTuple):
    """Some games of a pair. A game's number is its seed, and the stronger is Black in the even."""

    weaker: str
    stronger: str
    first: int
    end: int

    @property
    def key(self) -> str:
        """Tells it from any other bout, and from itself once either opponent has changed."""
        methods = repr([OPPONENTS_BY_NAME[name].method for name in self[:2]])
        return f"{' '.join(map(str, self))} {zlib.crc32(methods.encode(), _model_checksum()):08x}"


def schedule(share: float = 1) -> list[Bout]:
    """Return the bouts, in an order that gives every pair some games early."""
    bouts = []
    for (low, weaker), (high, stronger) in combinations(enumerate(OPPONENTS), 2):
        slow = _SLOW_GAMES.get(stronger.name)
        games = slow.get(high - low, 0) if slow else _GAMES.get(high - low, 2)
        games, size = 2 * round(share * games / 2), min(_BOUT, max(2, games // 20 * 2))
        for first in range(0, games, size):
            bout = Bout(weaker.name, stronger.name, first, min(first + size, games))
            bouts.append((first / games, high - low, bout))
    return [bout for *_, bout in sorted(bouts, key=lambda entry: entry[:2])]


def play_bout(bout: Bout) -> list[int]:
    """Return the stronger opponent's lead in each game, from the standard start."""
    entrants = Entrant(bout.stronger, bout.stronger), Entrant(bout.weaker, bout.weaker)
    referee, margins = referee_for(entrants, math.inf), []
    for number in range(bout.first, bout.end):
        side = Color.WHITE if number % 2 else Color.BLACK
        seed = zlib.crc32(f"{bout.weaker} {bout.stronger} {number}".encode())
        game = referee.play(Pairing(Game(), (side, side.opponent), seed))
        margins.append(summary_of(game).margin(side))
    return margins


def play(
    bouts: Sequence[Bout], log: Path, on_bout: Callable[[], object], **spreading: Any
) -> dict[Pair, list[int]]:
    """Play the bouts that a log does not hold yet, and return the margins of them all."""
    played = dict(_logged(log))
    for _ in (bout for bout in bouts if bout.key in played):
        on_bout()
    remaining = [bout for bout in bouts if bout.key not in played]
    with log.open("a") as file, closing(spread(play_bout, remaining, **spreading)) as results:
        for bout, margins in results:
            played[bout.key] = margins
            # The line break comes first, to end any line that an interruption cut short.
            print(f"\n{json.dumps([bout.key, margins])}", end="", file=file, flush=True)
            on_bout()
    by_pair: dict[tuple[str, str], list[int]] = defaultdict(list)
    for bout in bouts:
        by_pair[bout.weaker, bout.stronger] += played[bout.key]
    return by_pair


def tally_of(margins: Sequence[int]) -> Tally:
    """Return the stronger opponent's results."""
    wins, draws = sum(margin > 0 for margin in margins), margins.count(0)
    return Tally(wins=wins, draws=draws, losses=len(margins) - wins - draws)


def rate(names: Sequence[str], margins: Margins) -> dict[str, int]:
    """Return each rating. Neighbours are given one draw more, so that a clean sweep is finite."""
    results = {(high, low): tally_of(each) for (low, high), each in margins.items()}
    for low, high in pairwise(names):
        results[high, low] = results.get((high, low), Tally()).plus(0.5)
    found = fit_ratings(results, {"easy": EASY_RATING}, prior=math.inf)
    return {name: found[name].rating if name in found else EASY_RATING for name in names}


def ratings_file(margins: Margins) -> str:
    """Return the text of opponents/ratings.json."""
    names = [opponent.name for opponent in OPPONENTS]
    steps = {
        pair[1]: {"games": games, "score": round(tally_of(margins[pair]).points / games, 3)}
        for pair in pairwise(names)
        if (games := len(margins.get(pair, ())))
    }
    table = {
        "ladder": LADDER_VERSION,
        "games": sum(map(len, margins.values())),
        "ratings": rate(names, margins),
        "against_the_one_below": steps,
    }
    return json.dumps(table, indent=1) + "\n"


def _logged(log: Path) -> Iterator[tuple[str, list[int]]]:
    for line in log.read_text("utf-8").splitlines() if log.exists() else ():
        if line.endswith("]]"):
            yield tuple(json.loads(line))


@cache
def _model_checksum() -> int:
    return zlib.crc32(MODEL.read_bytes())
