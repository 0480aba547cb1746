"""The solver beside Zebra and an earlier Outflank: FFO problems, WTHOR positions, and 6x6.

python benchmarks/solver.py --data ../shared/data --zebra PATH/TO/scrzebra --earlier PATH/TO/src
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from problems import Problem, ffo, wthor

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


def earlier(source: Path, position: Position, threads: int) -> float:
    """Return the seconds that the search takes with another checkout's source."""
    command = [sys.executable, "-m", "outflank", "solve", "--json", f"--threads={threads}", "-"]
    environment = os.environ | {"PYTHONPATH": str(source)}
    output = subprocess.run(
        command, input=str(position), text=True, env=environment, check=True, capture_output=True
    ).stdout
    return float(json.loads(output)["seconds"])


def main() -> None:
    """Take turns position by position, so that a change in the machine's speed hits all alike."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--zebra", type=Path, required=True)
    parser.add_argument("--earlier", type=Path, help="the src folder of another version")
    options = parser.parse_args()
    program = options.zebra.resolve()
    start_up = min(zebra(program, "-" + "O" * 62 + "X X") for _ in range(5))
    sets = {
        "FFO 40-44": ffo(options.data)[39:44],
        "FFO 45-49": ffo(options.data)[44:49],
        "WTHOR at 24": wthor(options.data, 20),
    }
    print(f"Zebra's start-up of {start_up:.2f} s is taken off each of its times.")
    for name, problems in sets.items():
        peer = before = one = two = nodes = 0.0
        for problem in problems:
            peer += zebra(program, str(problem.position)) - start_up
            if options.earlier:
                before += earlier(options.earlier, problem.position, 1)
            with Engine(threads=1) as engine:
                seconds, visited = ours(engine, problem)
            with Engine(threads=2) as engine:
                two += ours(engine, problem)[0]
            one, nodes = one + seconds, nodes + visited
        print(
            f"{name}: Zebra {peer:.1f} s; ours {one:.1f} s ({one / peer:.2f} of it), "
            f"{nodes / 1e6:.0f} M nodes; two threads {two:.1f} s ({one / two:.2f} times as fast)",
            flush=True,
        )
        if options.earlier:
            print(f"  Earlier: {before:.1f} s; ours takes {one / before:.2f} of it")
    with Engine(threads=2) as engine:
        seconds, visited = ours(engine, Problem(Position.start(6), -4, {}))
    print(f"6x6 on two threads: {seconds:.1f} s, {visited / 1e6:.0f} M nodes")
    if options.earlier:
        before = earlier(options.earlier, Position.start(6), 2)
        print(f"  Earlier: {before:.1f} s; ours takes {seconds / before:.2f} of it")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
