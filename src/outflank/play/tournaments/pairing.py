"""Who meets whom in the next round. Nobody meets twice.

A Swiss round is the matching of least cost. In a small field that matching can leave the later
rounds impossible, so the rest of the event is first rehearsed with random pairings, and the next
cheapest rounds are tried if no rehearsal gets through.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from outflank.play.tournaments.standings import COMPUTER, Meeting

Pair = tuple[int, int]  # two ranks, the better first
Colors = tuple[int, ...]  # 1 for each Black and -1 for each White, oldest first

# What a Swiss avoids, worst first. Each outweighs any sum of those after it.
_LOST_ROUND = 10**18
_SECOND_BYE = 10**16
_BYE_AFTER_ABSENCE = 10**14
_COLOR_FAULT = 10**11  # one colour three times running, or three times more than the other
_HALF_POINT_APART = 10**6  # times the square of the gap
_SAME_COLOR_DUE = 10**3
_RANK_APART = 1

_NEAR_RANKS = 20  # A large field is first paired among players this near, which is far quicker.
_SMALL_FIELD = 32
_REHEARSALS = 50
_ALTERNATIVES = 12  # that are tried only for the sake of later colours


class Entry(NamedTuple):
    """What a Swiss knows of a player. `was_absent` is of the last round, as for a late arrival."""

    name: str
    points: float
    met: Collection[str]
    colors: Colors
    byes: int
    was_absent: bool


def entry_for(name: str, points: float, own: Sequence[Meeting], was_absent: bool) -> Entry:
    """Sum up a player's games. One against the computer stands for a bye."""
    games = [meeting for meeting in own if meeting.white is not None]
    met = [player for meeting in games for player in meeting.players]
    colors = tuple(1 if meeting.black == name else -1 for meeting in games)
    byes = len(own) - len(games) + met.count(COMPUTER)
    return Entry(name, points, set(met), colors, byes, was_absent)


def black_first(first: Entry, second: Entry) -> tuple[str, str]:
    """Give Black to whoever is due it more."""
    is_second = _takes_white(first.colors, second.colors)
    return (second.name, first.name) if is_second else (first.name, second.name)


def swiss(field: Sequence[Entry], rounds_after: int) -> list[tuple[str, str]]:
    """Pair as many as can be of a field that is in order of rank. The best pair comes first."""
    costs, seats = _costs(field), len(field) + len(field) % 2
    near = {(a, b): cost for (a, b), cost in costs.items() if b - a <= _NEAR_RANKS}
    best = _cheapest(near)
    is_flawed = 2 * len(best) < seats or any(costs[pair] >= _COLOR_FAULT for pair in best)
    if is_flawed and len(near) < len(costs):
        best = _cheapest(costs)
    if rounds_after and 2 * len(best) == seats <= _SMALL_FIELD:
        best = _look_ahead(best, costs, field, rounds_after)
    return [black_first(field[a], field[b]) for a, b in best if b < len(field)]


def round_robin(everybody: Sequence[str], unmet: Collection[Pair]) -> list[tuple[str, str]]:
    """Return the next round of everybody against everybody, from the pairs that can play.

    The rounds are those of the circle method while they can be. After an arrival, an absence or
    a change by hand, those with most games left come first.
    """
    waiting = sorted({player for pair in unmet for player in pair})
    whole = (pairs for pairs in _circle(len(everybody)) if all(pair in unmet for pair in pairs))
    if (chosen := next(whole, None)) is None:
        left = {player: sum(player in pair for pair in unmet) for player in waiting}
        chosen = _cheapest({(a, b): -left[a] - left[b] for a, b in sorted(unmet)})
    # Colour by parity gives everybody as many Blacks as Whites, to within one.
    seated = ((a, b) if (a + b) % 2 else (b, a) for a, b in chosen)
    return [(everybody[black], everybody[white]) for black, white in seated]


def _circle(players: int) -> Iterator[list[Pair]]:
    """Seat the players round a table, and pair them across it from each seat in turn."""
    ring = players - 1 + players % 2
    for turn in range(ring):
        across = ((a, (turn - a) % ring) for a in range(ring))
        pairs = ((a, ring if a == b else b) for a, b in across if a <= b)
        yield [(a, b) for a, b in pairs if b < players]


def _cheapest(costs: Mapping[Pair, int]) -> list[Pair]:
    """Return the matching of least cost among those that seat the most players."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    most = max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((a, b, most - cost) for (a, b), cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in matching)


def _costs(field: Sequence[Entry]) -> dict[Pair, int]:
    """Return the cost of each pair that may meet. In an odd field, the bye is the last rank."""
    costs = {}
    for (a, first), (b, second) in combinations(enumerate(field), 2):
        if second.name not in first.met:
            costs[a, b] = (
                _COLOR_FAULT * _seat(first.colors, second.colors)[2]
                + _HALF_POINT_APART * round(2 * (first.points - second.points)) ** 2
                + _SAME_COLOR_DUE * (_due(first.colors) * _due(second.colors) > 0)
                + _RANK_APART * (b - a)
            )
    if len(field) % 2:
        fewest = min(entry.byes for entry in field)
        for a, entry in enumerate(field):
            # As if against somebody a point below the last, so that the lowest score takes it.
            gap = round(2 * (entry.points - field[-1].points)) + 2
            costs[a, len(field)] = (
                _SECOND_BYE * (entry.byes - fewest)
                + _BYE_AFTER_ABSENCE * entry.was_absent
                + _HALF_POINT_APART * gap**2
                + _RANK_APART * (len(field) - a)
            )
    return costs


def _due(colors: Colors) -> int:
    """Return above zero if White is due: by a run of two, by the balance, then by the last."""
    run = sum(colors[-2:]) // 2 if len(colors) > 1 else 0
    return 8 * run + 2 * sum(colors) + sum(colors[-1:])


def _takes_white(first: Colors, second: Colors) -> bool:
    return _due(first) > _due(second) or _due(first) == _due(second) > 0


def _seat(first: Colors, second: Colors) -> tuple[Colors, Colors, int]:
    """Return two players' colours once they have met, and how many then have a colour fault."""
    color = -1 if _takes_white(first, second) else 1
    after = (*first, color), (*second, -color)
    return *after, sum(abs(sum(own[-3:])) == 3 or abs(sum(own)) > 2 for own in after)


def _look_ahead(
    best: list[Pair], costs: Mapping[Pair, int], field: Sequence[Entry], rounds_after: int
) -> list[Pair]:
    """Return the round of least cost, counting what it leaves for the rounds after it."""
    random, seats = Random(0), 2 * len(best)
    allowed = {pair for pair, cost in costs.items() if cost < _SECOND_BYE}
    rounds_after = min(rounds_after, *(len(others) - 1 for others in _partners(allowed, seats)))

    def cost_now(pairs: Iterable[Pair]) -> int:
        return sum(costs[pair] for pair in pairs)

    def cost_later(pairs: list[Pair]) -> int:
        least = _LOST_ROUND * seats
        for _ in range(_REHEARSALS):
            if not (least := min(least, _rehearse(pairs, allowed, field, rounds_after, random))):
                break
        return least

    if rounds_after < 1 or not (later := cost_later(best)):
        return best
    others = [_cheapest({p: cost for p, cost in costs.items() if p != out}) for out in best]
    others += (_any_round(_partners(allowed, seats), random) for _ in range(_REHEARSALS))
    distinct = {tuple(pairs) for pairs in others if 2 * len(pairs) == seats} - {tuple(best)}
    least = cost_now(best) + later
    for number, pairs in enumerate(sorted(sorted(distinct), key=cost_now)):
        if cost_now(pairs) >= least or (number >= _ALTERNATIVES and least < _LOST_ROUND):
            break
        if (total := cost_now(pairs) + cost_later(list(pairs))) < least:
            best, least = list(pairs), total
    return best


def _rehearse(
    pairs: list[Pair], allowed: set[Pair], field: Sequence[Entry], rounds: int, random: Random
) -> int:
    """Play `pairs`, then so many rounds at random. Return the cost of the faults in those."""
    partners, colors = _partners(allowed, 2 * len(pairs)), [entry.colors for entry in field]
    cost = 0
    for done in range(rounds + 1):
        if done and not (pairs := _any_round(partners, random)):
            return cost + _LOST_ROUND * (rounds + 1 - done)
        for a, b in pairs:
            partners[a].discard(b)
            partners[b].discard(a)
            if b < len(field):
                colors[a], colors[b], faults = _seat(colors[a], colors[b])
                cost += _COLOR_FAULT * faults if done == 1 else 0  # Later ones can yet be mended.
    return cost


def _partners(allowed: Iterable[Pair], seats: int) -> list[set[int]]:
    partners: list[set[int]] = [set() for _ in range(seats)]
    for a, b in allowed:
        partners[a].add(b)
        partners[b].add(a)
    return partners


def _any_round(partners: Sequence[set[int]], random: Random) -> list[Pair]:
    """Return a random round that seats everybody, or none if there is none."""
    dead_ends: set[frozenset[int]] = set()

    def pair_off(rest: frozenset[int]) -> list[Pair] | None:
        if not rest:
            return []
        if rest not in dead_ends:
            first = min(rest, key=lambda player: len(partners[player] & rest))
            choices = sorted(partners[first] & rest)
            random.shuffle(choices)
            for other in choices:
                if (pairs := pair_off(rest - {first, other})) is not None:
                    return [*pairs, (min(first, other), max(first, other))]
            dead_ends.add(rest)
        return None

    return sorted(pair_off(frozenset(range(len(partners)))) or ())
