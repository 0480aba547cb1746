"""Checks the solver against FFO 1-49, every move of hard-20 and 100 WTHOR theoretical scores.

python -m benchmarks.answers --data ../shared/data --threads 2 [--site site] [--every 10]
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.problems import Problem, ffo, obf, wthor
from outflank import Engine, Limit


def best_is_right(engine: Engine, problem: Problem) -> bool:
    """Return whether the score, and the move where that is known, are right."""
    result = engine.solve(problem.position)
    keeps = not problem.moves or problem.moves[result.line[0]] == problem.score
    return result.exact and result.score == problem.score and keeps


def all_are_right(engine: Engine, problem: Problem) -> bool:
    """Return whether every move's score is right."""
    results = engine.analyse_moves(problem.position, Limit())
    return {result.move: result.score for result in results if result.exact} == problem.moves


@contextmanager
def _engine(threads: int, site: Path | None) -> Iterator[Engine]:
    if site:
        from benchmarks.site_speed import site_pythons  # It needs Playwright.

        with site_pythons(site, threads) as (python,):
            yield python.engine
    else:
        with Engine(threads) as engine:
            yield engine


def main() -> None:
    """Exit 1 if any answer is wrong. The table stays warm throughout."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--site", type=Path, help="a built site, whose engine to check")
    parser.add_argument("--every", type=int, default=1, help="take one problem in so many")
    options = parser.parse_args()
    faults = 0
    with _engine(options.threads, options.site) as engine:
        for name, whole, is_right in (
            ("FFO 1-49", ffo(options.data)[:49], best_is_right),
            ("hard-20", obf(options.data / "positions" / "hard-20.obf"), all_are_right),
            ("WTHOR", wthor(options.data, 100), best_is_right),
        ):
            problems = whole[:: options.every]
            wrong = [problem.position for problem in problems if not is_right(engine, problem)]
            print(f"{name}: {len(problems) - len(wrong)} of {len(problems)}", *wrong, flush=True)
            faults += len(wrong)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
