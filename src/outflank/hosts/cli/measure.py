"""`outflank perft` and `outflank bench`."""

import json
from typing import Annotated

import typer

from outflank.hosts.cli.inputs import InputArgument, Inputs, RulesOption, SizeOption

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def perft(
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", min=0, max=128, help="Plies; a pass counts as one.")
    ],
    source: InputArgument = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    as_json: Json = False,
) -> None:
    """Count the leaves of the game tree, to check a move generator.

    Example: outflank perft 11
    """
    with Inputs(source, size, rules) as inputs:
        from outflank.lab import bench

        for position in inputs.positions():
            leaves, seconds = bench.perft(position, depth)
            fields = {"depth": depth, "leaves": leaves, "seconds": round(seconds, 6)}
            print(json.dumps(fields) if as_json else f"{leaves} leaves in {seconds:.2f} s")


def bench(
    threads: Annotated[int, typer.Option(min=1, help="Counts repeat only on one thread.")] = 1,
    as_json: Json = False,
) -> None:
    """Search fixed positions, and print the node count and the speed.

    Example: outflank bench --threads 2
    """
    from outflank.lab.bench import measure

    for stage, nodes, seconds in measure(threads):
        if as_json:
            print(json.dumps({"stage": stage, "nodes": nodes, "seconds": round(seconds, 6)}))
        else:
            speed = nodes / seconds / 1e6
            print(f"{stage}  {nodes:>12,} nodes  {seconds:6.2f} s  {speed:5.1f} M nodes/s")
