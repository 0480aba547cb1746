"""How far a search overruns its time, how soon it stops, and how long the engine takes to start.

python -m benchmarks.time_limits
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from outflank import Engine, Limit, Position, Stop


def positions(engine: Engine) -> list[Position]:
    """Return every position of four close games."""
    found = []
    for seed in range(4):
        position = Position.start()
        while not position.is_over:
            found.append(position)
            position = position.play(engine.choose(position, "expert", seed=seed))
    return found


def overrun(engine: Engine, position: Position, seconds: float) -> float:
    """Return the seconds by which a call outlasts its limit."""
    started = time.perf_counter()
    engine.analyse(position, Limit(seconds=seconds))
    return time.perf_counter() - started - seconds


def stopping(engine: Engine, pool: ThreadPoolExecutor, position: Position) -> float:
    """Return the seconds from a stop to the result."""
    stop = Stop()
    running = pool.submit(engine.solve, position, stop=stop)
    time.sleep(0.03)
    started = time.perf_counter()
    stop.set()
    running.result()
    return time.perf_counter() - started


def summary(seconds: list[float]) -> str:
    """Describe the tail of some delays."""
    ordered = sorted(seconds)
    tail = ordered[len(ordered) * 99 // 100]
    return (
        f"99th percentile {tail * 1e3:.2f} ms, worst {ordered[-1] * 1e3:.2f} ms of {len(ordered)}"
    )


def main() -> None:
    """Print each figure."""
    for threads in (1, 2):
        with Engine(threads) as engine, ThreadPoolExecutor() as pool:
            game = positions(engine)
            late = [overrun(engine, at, seconds) for seconds in (0.002, 0.02) for at in game]
            print(f"{threads} thread(s), overrun: {summary(late)}")
            print(f"  stop: {summary([stopping(engine, pool, at) for at in game[::3]])}")
    with tempfile.TemporaryDirectory() as cache:
        for name in ("First start, compiling", "Next start"):
            started = time.perf_counter()
            command = [sys.executable, "-c", "import outflank; outflank.Engine()"]
            subprocess.run(command, env=os.environ | {"OUTFLANK_CACHE": cache}, check=True)
            print(f"{name}: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
