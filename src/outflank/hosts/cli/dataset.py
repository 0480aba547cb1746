"""`outflank dataset`."""

import sys
from collections.abc import Iterator
from contextlib import closing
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
from outflank.rules.position import Position


def dataset(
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
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="INPUT...", help="Files of games, or - for standard input."),
    ] = None,
    random: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Generate this many random games instead."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Picks the random games.")] = 0,
    sequences: Annotated[
        bool, typer.Option("--sequences", help="A padded row for each game, without its passes.")
    ] = False,
    all_moves: Annotated[
        bool, typer.Option("--all-moves", help="Give the value of every legal move.")
    ] = False,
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

    Examples:
      outflank dataset WTH_2024.wtb -o positions.npz
      outflank dataset --random 100000 --sequences -o games.npz
    """
    from outflank.batch.sequences import random_rows
    from outflank.jobs.dataset import Dataset, Recipe, random_games

    if output.suffix.lower() != ".npz":
        raise OutflankError(Message("dataset.suffix", path=str(output)))
    if bool(sources) == bool(random):
        raise OutflankError(Message("dataset.source"))
    if random and rules != "othello":
        raise OutflankError(Message("dataset.random_rules"))
    lines = output.with_name(f"{output.name}.part")
    with Inputs(sources, size, rules) as inputs:
        refuse_own_input(output, inputs.paths)
        inputs.check_may_replace(output)
        games = random_games(random, size, seed) if random else _alike(inputs, sequences)
        if (first := next(games, None)) is None:
            return
        start = Position.start(first.start.size, first.start.rules)
        recipe = Recipe(start, depth, exact_from, sequences, all_moves)
        with closing(Dataset(recipe, output.parent)) as data:
            # One core plays games faster than a disk takes them, so only searches are spread.
            is_quick = bool(random) and sequences and not all_moves
            if random and is_quick:
                with Progress(Message("match.playing"), random) as progress:
                    for rows in random_rows(random, size, seed):
                        data.add_random(rows)
                        progress.advance(len(rows))
            else:
                run_batch(
                    recipe,
                    chain([first], games),
                    Progress(Message("dataset.labelling"), random or inputs.count),
                    job=recipe.job,
                    output=lines,
                    known_as=output,
                    workers=workers,
                    scheduler=scheduler,
                    key=lambda game: f"{game.start} {game.transcript} {game.recorded_result}",
                    on_result=data.add,
                )
            with atomic_output(output) as file:
                data.write(file)
        if not is_quick:
            lines.unlink()
            journal_of(lines).unlink()
        said = "dataset.written_games" if sequences else "dataset.written"
        print(Message(said, count=data.rows, path=str(output)), file=sys.stderr)


def _alike(inputs: Inputs, usual_start: bool) -> Iterator[Game]:
    """Yield the games that have moves, and the board and rules of the first. Report the rest."""
    kind = None
    for game in inputs.games():
        if not game.moves:
            inputs.report(Message("dataset.no_moves", where=inputs.where))
            continue
        if usual_start and game.start != Position.start(game.start.size, game.start.rules):
            inputs.report(Message("dataset.set_up", where=inputs.where))
            continue
        kind = kind or (game.start.size, game.start.rules)
        if kind == (game.start.size, game.start.rules):
            yield game
        else:
            inputs.report(Message("dataset.other_kind", where=inputs.where))
