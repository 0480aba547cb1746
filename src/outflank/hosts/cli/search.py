"""`outflank solve` and `outflank analyse`."""

import signal
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

import outflank
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.inputs import InputArgument, Inputs, RulesOption, SizeOption
from outflank.jobs.interrupt import on_interrupt
from outflank.jobs.local import usable_cores
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.jobs.searches import Search, describe
from outflank.messages import Message
from outflank.rules.position import Position

Seconds = Annotated[float | None, typer.Option(help="Stop after this long on each position.")]
Nodes = Annotated[int | None, typer.Option(help="Stop after this many nodes on each position.")]
Threads = Annotated[
    int | None,
    typer.Option(min=1, help="Threads for each search.", show_default="all, for one position"),
]
Table = Annotated[int, typer.Option("--table-mb", min=1, help="The size of the search's table.")]
AllMoves = Annotated[bool, typer.Option("--all-moves", help="Score every legal move.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each position.")]

INTERRUPTED = 130
_QUIET_SECONDS = 0.05  # the iterations before this go by too fast to read


def solve(
    source: InputArgument = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    wld: Annotated[bool, typer.Option("--wld", help="Prove only win, loss or draw.")] = False,
    all_moves: AllMoves = False,
    seconds: Seconds = None,
    nodes: Nodes = None,
    threads: Threads = None,
    table_mb: Table = 128,
    as_json: Json = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    output: Output = None,
) -> None:
    """Prove the result of perfect play. Ctrl-C gives the best estimate so far.

    Examples:
      outflank solve --size 6
      outflank solve endgames.obf --json -o solved.jsonl
    """
    if wld and all_moves:
        raise outflank.OutflankError(Message("engine.wld_and_all_moves"))
    search = Search(Limit(seconds, nodes=nodes), threads or 1, table_mb, as_json, all_moves, wld)
    with Inputs(source, size, rules) as inputs:
        _run(Message("engine.solving"), search, inputs, threads, workers, scheduler, output)


def analyse(
    source: InputArgument = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    all_moves: AllMoves = False,
    seconds: Seconds = None,
    depth: Annotated[int | None, typer.Option(help="Look this many moves ahead.")] = None,
    nodes: Nodes = None,
    threads: Threads = None,
    table_mb: Table = 128,
    as_json: Json = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    output: Output = None,
) -> None:
    """Find the best move and its value, in one second unless told otherwise.

    Examples:
      outflank analyse f5d6c3 --all-moves
      outflank analyse openings.txt --depth 16 --json
    """
    limit = Limit(seconds, depth, nodes)
    limit = Limit(seconds=1) if limit == Limit() else limit
    search = Search(limit, threads or 1, table_mb, as_json, all_moves)
    with Inputs(source, size, rules) as inputs:
        _run(Message("engine.analysing"), search, inputs, threads, workers, scheduler, output)


def _run(
    title: Message,
    search: Search,
    inputs: Inputs,
    threads: int | None,
    workers: int | None,
    scheduler: str | None,
    output: Path | None,
) -> None:
    positions = inputs.positions()
    first = list(islice(positions, 2))
    if len(first) == 1 and (workers, scheduler, output) == (None, None, None):
        # Threads race, so a limit on depth or nodes is repeatable only on one.
        repeatable = search.limit.depth or search.limit.nodes
        _run_one(title, search, first[0], threads or (1 if repeatable else usable_cores()))
        return
    if threads and workers is None and scheduler is None:
        workers = max(1, usable_cores() // threads)
    run_batch(
        search,
        chain(first, positions),
        Progress(title, inputs.count),
        job=repr(search),
        output=output,
        workers=workers,
        scheduler=scheduler,
    )


def _run_one(title: Message, search: Search, position: Position, threads: int) -> None:
    """Search with every iteration shown as it ends, and keep the last if interrupted."""
    stop, console = Stop(), Console(stderr=True, highlight=False)

    def show(results: list[Analysis]) -> None:
        best = results[0]
        if best.seconds > _QUIET_SECONDS:
            line = f"depth {best.depth:>2} {best.seconds:6.1f} s  {describe(best)}"
            console.print(line, style="dim", no_wrap=True, overflow="ellipsis")

    with (
        console.status(f"{title} (Ctrl-C stops)"),
        outflank.Engine(threads, table_mb=search.table_mb) as engine,
        on_interrupt(stop.set),
    ):
        previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
        try:
            results = search.run(engine, position, show, stop)
        finally:
            signal.signal(signal.SIGINT, previous)
    print(search.report(position, results))
    if stop.is_set():
        raise typer.Exit(INTERRUPTED)
