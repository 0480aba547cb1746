"""The solver beside Zebra on FFO problems and WTHOR positions, and alone on hard-20 and 6x6.

python -m benchmarks.solver --data ../shared/data --zebra PATH/TO/scrzebra
"""

import argparse
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.problems import Problem, ffo, obf, wthor
from outflank import Engine, Position


def ours(engine: Engine, problem: Problem) -> tuple[float, int]:
    """Solve from an empty table; return the seconds and nodes."""
    engine.clear()
    result = engine.solve(problem.position)
    assert (result.score, result.exact) == (problem.score, True), problem
    return result.seconds, result.nodes


def zebra(program: Path, board: str) -> float:
    """Return the seconds that Zebra takes on one thread, without its book."""
    with tempfile.TemporaryDirectory() as folder:
        script, answers = Path(folder, "in"), Path(folder, "out")
        script.write_text(board + "\n")
        command = [program, "-n", "1", "-e", "0", "-b", "0", "-script", script, answers]
        started = time.perf_counter()
        subprocess.run(command, cwd=program.parent, check=True, capture_output=True)
        return time.perf_counter() - started


def race(name: str, problems: list[Problem], peer: Callable[[str], float] | None) -> None:
    """Take turns position by position, so that a change in the machine's speed hits all alike."""
    theirs = one = two = nodes = 0.0
    for problem in problems:
        if peer:
            theirs += peer(str(problem.position))
        with Engine(threads=1) as engine:
            seconds, visited = ours(engine, problem)
        with Engine(threads=2) as engine:
            two += ours(engine, problem)[0]
        one, nodes = one + seconds, nodes + visited
    print(f"{name}: {one:.1f} s, {nodes / 1e6:.0f} M nodes")
    print(f"  Two threads: {two:.1f} s, {one / two:.2f} times as fast", flush=True)
    if peer:
        print(f"  Zebra: {theirs:.1f} s; one thread takes {one / theirs:.2f} of it", flush=True)


def main() -> None:
    """Print each set's times."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--zebra", type=Path, required=True)
    options = parser.parse_args()
    program = options.zebra.resolve()
    start_up = min(zebra(program, "-" + "O" * 62 + "X X") for _ in range(5))
    print(f"Zebra's start-up of {start_up:.2f} s is taken off each of its times.")

    def peer(board: str) -> float:
        return zebra(program, board) - start_up

    race("FFO 40-49", ffo(options.data)[39:49], peer)
    race("WTHOR at 24", wthor(options.data, 20), peer)
    race("hard-20", obf(options.data / "positions" / "hard-20.obf"), None)
    with Engine(threads=2) as engine:
        seconds, visited = ours(engine, Problem(Position.start(6), -4, {}))
    print(f"6x6 on two threads: {seconds:.1f} s, {visited / 1e6:.0f} M nodes")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
