"""How often the true game is the first mending of a spoilt score sheet, or among the three.

    python -m benchmarks.repair ../shared/data/wthor/WTH_2023.wtb --games 300 --slips 1

The model of human moves has not seen 2012, 2019 or 2023. Each slip is of a random kind, at
a random move; a wrong square is any other square. Sheets that stay legal are left out.
"""

import argparse
import time
from random import Random

from outflank import Engine, OutflankError, parse_games, read_games
from outflank.coach.repair import repair
from outflank.formats.replay import sheet_of
from outflank.rules.move import MOVES


def spoil(moves, random):
    """Make one slip."""
    at, kind = random.randrange(len(moves) - 2), random.randrange(5)
    if kind < 2:
        moves[at] = random.choice([square for square in MOVES[:64] if square != moves[at]])
    elif kind == 2:
        del moves[at]
    elif kind == 3:
        moves.insert(at, random.choice(MOVES[:64]))
    else:
        other = at + random.choice([1, 2])
        moves[at], moves[other] = moves[other], moves[at]


def main():
    """Print the two shares and the processor time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--slips", type=int, default=1)
    parser.add_argument("--length", type=int, default=60, help="cut each game to this many moves")
    parser.add_argument("--result", action="store_true", help="write the result on the sheet")
    options, random = parser.parse_args(), Random(1)
    engine, ranks, times = Engine(table_mb=1), [], []
    for game in random.sample(list(read_games(options.file)), options.games):
        moves = [node.move for node in game.nodes[1 : options.length + 1]]
        truth = "".join(moves)
        for _ in range(options.slips):
            spoil(moves, random)
        result = " {}-{}".format(*game.position.official_score) if options.result else ""
        try:
            list(parse_games("".join(moves) + result))
        except OutflankError as error:
            began, sheet = time.process_time(), sheet_of(error)
            found = [each.game.transcript for each in repair(engine, sheet)] if sheet else []
            times.append(time.process_time() - began)
            ranks.append(found.index(truth) if truth in found else 3)
    first, three = (sum(rank < n for rank in ranks) / len(ranks) for n in (1, 3))
    print(f"{len(ranks)} sheets: first {first:.1%}, among three {three:.1%}; ", end="")
    print(f"mean {sum(times) / len(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
