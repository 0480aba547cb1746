"""`outflank dataset`."""

import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from outflank.formats.atomic import atomic_output, refuse_own_input
from outflank.hosts.cli.batch_options import Scheduler, Workers
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.jobs.progress import Progress
from outflank.jobs.results import journal_of
from outflank.jobs.run import run_batch
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game


def dataset(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Files of games, or - for standard input."),
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE.npz",
            dir_okay=False,
            help="Write the arrays here. If interrupted, the same command carries on.",
        ),
    ],
    depth: Annotated[
        int, typer.Option(min=1, max=60, metavar="N", help="Moves to look ahead for each value.")
    ] = 6,
    exact_from: Annotated[
        int, typer.Option(min=0, max=60, metavar="N", help="Solve with this many empty squares.")
    ] = 10,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Write every position of some games as NumPy arrays, for training a network.

    Each has its planes, legal moves, the move played, the engine's value and the game's result.

    Example: outflank dataset WTH_2024.wtb -o positions.npz
    """
    from outflank.lab.dataset import label_game, write_arrays

    if output.suffix.lower() != ".npz":
        raise OutflankError(Message("dataset.suffix", path=str(output)))
    lines = output.with_name(f"{output.name}.part")
    with Inputs(sources, size, rules) as inputs:
        refuse_own_input(output, inputs.paths)
        games = _alike(inputs.games(), inputs)
        if (first := next(games, None)) is None:
            return
        run_batch(
            partial(label_game, depth=depth, exact_from=exact_from),
            chain([first], games),
            Progress(Message("dataset.labelling"), inputs.count),
            job=f"dataset depth={depth} exact-from={exact_from}",
            output=lines,
            known_as=output,
            workers=workers,
            scheduler=scheduler,
            key=lambda game: f"{game.start} {game.transcript} {game.recorded_result}",
        )
        with atomic_output(output) as file:
            count = write_arrays(lines, first.start.size, file)
        lines.unlink()
        journal_of(lines).unlink()
        print(Message("dataset.written", count=count, path=str(output)), file=sys.stderr)


def _alike(games: Iterable[Game], inputs: Inputs) -> Iterator[Game]:
    """Yield the games that have moves, and the board and rules of the first. Report the rest."""
    kind = None
    for game in games:
        if not game.moves:
            inputs.report(Message("dataset.no_moves", where=inputs.where))
            continue
        kind = kind or (game.start.size, game.start.rules)
        if kind == (game.start.size, game.start.rules):
            yield game
        else:
            inputs.report(Message("dataset.other_kind", where=inputs.where))
