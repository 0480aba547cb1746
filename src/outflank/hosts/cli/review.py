"""`outflank review`."""

from functools import partial
from typing import Annotated

import typer

from outflank.coach import report
from outflank.coach.judge import ESTIMATE, TABLE_MB
from outflank.coach.review import review as judge_game
from outflank.engine.limit import Limit
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.rules.game import Game


def review(
    source: Annotated[
        str,
        typer.Argument(
            metavar="INPUT", help="A move list, a file of games, or - for standard input."
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One object a game.")] = False,
    depth: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=60,
            metavar="N",
            help="Moves to look ahead before the endgame, which is always solved.",
            show_default=str(ESTIMATE.depth),
        ),
    ] = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Judge every move of every game, and explain the mistakes.

    Example: outflank review e6f4e3f6g5d6e7f5c5
    """
    from outflank.lab.spread.progress import Progress
    from outflank.lab.spread.run import run_batch

    limit = ESTIMATE if depth is None else Limit(depth=depth)
    with Inputs(source, size, rules) as inputs:
        run_batch(
            partial(_review_game, limit=limit, as_json=as_json),
            inputs.games(),
            Progress("Reviewing", inputs.count),
            job=f"review json={as_json} depth={limit.depth}",
            output=output,
            workers=workers,
            scheduler=scheduler,
            key=lambda game: f"{game.start} {game.transcript} {game.black!a} {game.white!a}",
        )


def _review_game(game: Game, limit: Limit, as_json: bool) -> str:
    from outflank.lab.spread.worker import worker_engine

    judgements = judge_game(worker_engine(table_mb=TABLE_MB), game, limit)
    return (report.json_report if as_json else report.text_report)(game, judgements)
