"""Plays Perfect on 6x6 against mixed opponents, and checks that it never falls below its value.

python -m benchmarks.perfect --games 1000 --seconds 0.005
"""

import argparse
import sys
import time
from collections import Counter
from functools import partial
from random import Random

from outflank import Color, Engine, Limit, Position
from outflank.engine.perfect import start_value
from outflank.engine.perfect_play import perfect_move

OPPONENTS = ("random", "easy", "medium", "hard", "expert", "deep")


def reply(engine: Engine, position: Position, opponent: str, random: Random) -> str:
    """Return an opponent's move. One in twenty is random, so that games do not repeat."""
    if opponent == "random" or random.random() < 0.05:
        return random.choice(position.legal_moves)
    if opponent == "deep":
        return engine.analyse(position, Limit(nodes=100_000)).line[0]
    return engine.choose(position, opponent, seed=random.getrandbits(32))


def main() -> None:
    """Exit 1 if any game falls short."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each colour")
    parser.add_argument("--seconds", type=float, default=1.7, help="for seeking more than is due")
    options = parser.parse_args()
    engine, random, faults = Engine(table_mb=32), Random(0), 0
    for color, sign in ((Color.BLACK, 1), (Color.WHITE, -1)):
        margins: Counter[int] = Counter()
        slowest, due = 0.0, sign * (start_value(6) or 0)
        for game in range(options.games):
            position = Position.start(6)
            while moves := position.legal_moves:
                if position.turn is color and len(moves) > 1:
                    started = time.perf_counter()
                    tasks = partial(engine._task, position, stop=None)
                    move: str = perfect_move(position, tasks, random, options.seconds)
                    slowest = max(slowest, time.perf_counter() - started)
                else:
                    move = reply(engine, position, OPPONENTS[game % len(OPPONENTS)], random)
                position = position.play(move)
            black, white = position.official_score
            margins[sign * (black - white)] += 1
        faults += min(margins) < due
        print(
            f"As {color}: due {due:+d}, worst {min(margins):+d} (in {margins[min(margins)]} of "
            f"{options.games} games), slowest reply {slowest:.2f} s",
            flush=True,
        )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
