"""Plays seeded Swiss events, and counts their faults and the slowest round's processor time.

python -m benchmarks.pairing
"""

import time
from collections import Counter
from random import Random

from outflank import Tournament

# Players, rounds (None for the usual number) and events.
CASES = [(6, 5, 100), (8, None, 200), (11, None, 50), (16, 15, 5), (31, 15, 2), (200, 11, 1)]


def play(players: int, rounds: int | None, random: Random, faults: Counter[str]) -> float:
    """Play one event, with an arrival and a withdrawal if it is large. Return its slowest round."""
    event = Tournament([f"p{number}" for number in range(players)], rounds=rounds)
    promised, slowest, seats = event.length, 0.0, dict[str, str]()
    while not event.is_over:
        if len(event.meetings) == 2 and players > 20:
            event.add("late")
            event.withdraw("p3")
        started = time.process_time()
        pairs = event.pair()
        slowest = max(slowest, time.process_time() - started)
        for black, white in pairs:
            seats[black] = seats.get(black, "") + ("B" if white else "-")
            if white:
                seats[white] = seats.get(white, "") + "W"
                event.record(black, white, random.randint(20, 44))
    colors = [own.replace("-", "") for own in seats.values()]
    faults["short"] += len(event.meetings) < promised
    faults["extra byes"] += any(own.count("-") > players % 2 for own in seats.values())
    faults["a colour three times"] += any("BBB" in own or "WWW" in own for own in colors)
    return slowest


if __name__ == "__main__":
    for players, rounds, events in CASES:
        faults = Counter[str]()
        slowest = max(play(players, rounds, Random(seed), faults) for seed in range(events))
        print(f"{players} players, {events} events: {dict(faults)}; slowest round {slowest:.2f} s")
