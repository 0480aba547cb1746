"""Who meets whom in a tournament's next round. Players are numbers; a pair is Black, then White."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

Pair = tuple[int, int]


def round_robin(players: Sequence[int], played: Sequence[Pair]) -> list[Pair]:
    """Return the next round of everybody against everybody; none when all have met.

    The rounds are those of the circle method. After an arrival or a departure, the round that
    has most games still to play is taken, and whoever it leaves idle is paired if they can be.
    """
    met = {frozenset(pair) for pair in played}
    rounds = ([p for p in pairs if frozenset(p) not in met] for pairs in _circle(players))
    chosen: list[Pair] = max(rounds, key=len, default=[])
    for pair in combinations(players, 2):
        if frozenset(pair) not in met and all(set(pair).isdisjoint(other) for other in chosen):
            chosen.append(pair)
    # Colour by parity gives everybody as many Blacks as Whites, to within one.
    order = sorted({*players, *(player for pair in played for player in pair)})
    return [
        (min(pair), max(pair)) if sum(map(order.index, pair)) % 2 else (max(pair), min(pair))
        for pair in chosen
    ]


def swiss(
    players: Sequence[int],
    points: Mapping[int, float],
    played: Sequence[Pair],
    rested: Sequence[int],
) -> tuple[list[Pair], int | None]:
    """Return the next round, and the odd player out; no pairs if some would have to meet again.

    `players` are in order of rank. Each meets somebody new with as nearly the same points as can
    be. The odd one out is the lowest of those who have `rested` least.
    """
    met = {frozenset(pair) for pair in played}
    colours = {
        p: [1 if p == black else -1 for black, w in played if p in (black, w)] for p in players
    }

    def due(player: int) -> float:
        """Above zero if White is due: by the balance of colours, then by the last one."""
        return sum(colours[player]) + sum(colours[player][-1:]) / 2

    @cache
    def pair_off(rest: tuple[int, ...]) -> tuple[Pair, ...] | None:
        if not rest:
            return ()
        first, others = rest[0], rest[1:]

        def misfit(other: int) -> tuple[bool, float, bool]:
            dues = due(first), due(other)
            clash = dues[0] * dues[1] > 0
            return clash and min(map(abs, dues)) > 2, abs(points[first] - points[other]), clash

        for other in sorted((p for p in others if frozenset((first, p)) not in met), key=misfit):
            if (more := pair_off(tuple(p for p in others if p != other))) is not None:
                return ((other, first) if due(first) > due(other) else (first, other), *more)
        return None

    lowest_first = players[::-1]
    out = sorted(lowest_first, key=rested.count) if len(players) % 2 else [None]
    for odd in out:
        if pairs := pair_off(tuple(player for player in players if player != odd)):
            return list(pairs), odd
    return [], None


def _circle(players: Sequence[int]) -> list[list[Pair]]:
    """Seat the players round a table, and pair them across it from each seat in turn."""
    ring, centre = (players, ()) if len(players) % 2 else (players[:-1], players[-1:])
    size = len(ring)
    return [
        [(ring[a], ring[b]) for a, b in combinations(range(size), 2) if (a + b) % size == turn]
        + [(ring[a], last) for a in range(size) for last in centre if 2 * a % size == turn]
        for turn in range(size)
    ]
