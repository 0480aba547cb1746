"""Checks the shipped puzzles against the engine and the independent checker, and counts them.

python -m benchmarks.puzzles [--every N]
"""

import argparse
from collections import Counter
from statistics import quantiles

from outflank import Engine, Limit
from outflank.coach.judge import TABLE_MB, proof_limit
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import shipped_puzzles
from tests.coach.checker import check

# Deeper than the search that chose them, so that it is a second opinion.
DEEPER = Limit(depth=14)


def main():
    """Print the counts by motif, and what was confirmed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="search only every Nth puzzle")
    every = parser.parse_args().every
    puzzles = list(shipped_puzzles().values())
    for motif in Motif:
        ratings = [puzzle.rating for puzzle in puzzles if puzzle.motif is motif]
        print(f"{motif:16} {len(ratings):4}  median rating {quantiles(ratings, n=2)[0]:.0f}")
    tally = Counter(all=len(puzzles))
    for puzzle in puzzles:
        position, reason = puzzle.position, puzzle.mistake.reason
        tally[puzzle.grade] += 1
        tally["endgames"] += puzzle.is_endgame
        tally["endgames of 11 to 16"] += puzzle.is_endgame and position.empties >= 11
        if reason.motif is puzzle.motif:
            check(position, puzzle.rival.split(), puzzle.moves, puzzle.is_endgame, reason)
            tally["with a true reason of their motif"] += 1
    with Engine(table_mb=TABLE_MB) as engine:
        for puzzle in puzzles[::every]:
            position, kind = puzzle.position, "endgame" if puzzle.is_endgame else "midgame"
            engine.clear()
            if puzzle.is_endgame:
                best, second, *_ = engine.analyse_moves(position, proof_limit(position))
                holds = best.move == puzzle.answer and best.score > 0 >= second.score
            else:
                holds = engine.analyse(position, DEEPER).move == puzzle.answer
            tally[f"{kind} answers {'confirmed' if holds else 'in doubt'}"] += 1
    for name, count in tally.items():
        print(f"{count:6}  {name}")


if __name__ == "__main__":
    main()
