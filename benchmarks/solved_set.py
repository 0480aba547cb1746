"""WTHOR positions with 28 to 32 empty squares, and the scores of their moves.

A proof there takes minutes, so the scores are from a wide selective search to the end of the game.
Each is found when it is first wanted, and kept in solved_set.json. To see how far to trust them,
prove some of those with 28 empty squares:

python -m benchmarks.solved_set --data ../shared/data
"""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from outflank import Analysis, Engine, Move, Position, Stop, read_games

FILE = Path(__file__).with_suffix(".json")
HELD_OUT_YEAR = 2025  # tune on any other
_PASSES = 3  # to the end of the game: all that come before a proof


def near_proof(engine: Engine, position: Position) -> Analysis:
    """Begin a proof, and stop after its selective passes."""
    stop, passes = Stop(), list[Analysis]()

    def note(result: Analysis) -> None:
        passes.extend([result] * (result.depth == position.empties))
        if len(passes) == _PASSES:
            stop.set()

    last = engine.solve(position, on_progress=note, stop=stop)
    return passes[-1] if stop.is_set() else last


def positions(data: Path, year: int) -> Iterator[tuple[str, Position]]:
    """Yield different positions with a choice of moves, one to a game, and a name for each.

    Every fifth game comes first, so that a short run is spread over the year as well.
    """
    games, seen = list(read_games(data / "wthor" / f"WTH_{year}.wtb")), set()
    for number in sorted(range(len(games)), key=lambda number: number % 5):
        for position in games[number].positions:
            is_wanted = position.empties == 28 + number // 5 % 5 and len(position.legal_moves) > 1
            if is_wanted and position not in seen:
                seen.add(position)
                yield f"{year} game {number + 1}", position


def move_scores(engine: Engine, name: str, position: Position, *moves: Move) -> dict[str, int]:
    """Return the scores of the best move and of these."""
    known = json.loads(FILE.read_text()) if FILE.exists() else {}
    scores: dict[str, int] = known.setdefault(name, {})
    if not scores:
        best = near_proof(engine, position)
        scores[best.line[0]] = round(best.score)
    for move in sorted(set(moves) - scores.keys()):
        scores[move] = -round(near_proof(engine, position.play(move)).score)
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in known.items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return scores


def main() -> None:
    """Compare the best scores in the set with proofs."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--positions", type=int, default=36, help="about a minute each")
    options = parser.parse_args()
    smallest = (each for each in positions(options.data, HELD_OUT_YEAR) if each[1].empties == 28)
    with Engine(table_mb=1024) as engine:
        errors = [
            abs(max(move_scores(engine, name, position).values()) - engine.solve(position).score)
            for name, position in islice(smallest, options.positions)
        ]
    print(f"{errors.count(0)} of {len(errors)} are exact; the mean error is {mean(errors):.2f}")


if __name__ == "__main__":
    main()
