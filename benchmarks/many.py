"""`Engine.analyse_many` beside a Python loop over `analyse`, on positions of random games.

python -m benchmarks.many
"""

import time
from statistics import median

from outflank import Boards, Engine, Limit


def main() -> None:
    """Take turns, and print the medians of five rounds of processor time."""
    boards, positions = Boards(100, seed=0), []
    for _ in range(56):
        boards.step(boards.random_actions())
        positions += [boards[index] for index in range(len(boards))]
    boards = Boards.from_positions(positions)
    with Engine() as engine:
        ways = {
            "a loop": lambda limit: [engine.analyse(position, limit) for position in positions],
            "a list": lambda limit: engine.analyse_many(positions, limit),
            "Boards": lambda limit: engine.analyse_many(boards, limit),
        }
        rates = {name: [] for name in ways}
        for _ in range(5):
            for name, way in ways.items():
                engine.clear()
                started = time.process_time()
                way(Limit(depth=2))
                rates[name].append(len(positions) / (time.process_time() - started))
    for name, found in rates.items():
        ratio = median(found) / median(rates["a loop"])
        print(f"Depth 2, {name}: {median(found):,.0f} positions a second, {ratio:.1f} of the loop")


if __name__ == "__main__":
    main()
