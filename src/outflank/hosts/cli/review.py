"""`outflank review` and `outflank report`."""

import json
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from outflank.app.routes import to_json
from outflank.coach.annotation import annotated
from outflank.coach.game_review import Review
from outflank.coach.judge import ESTIMATE, TABLE_MB
from outflank.coach.judgement import Judgement
from outflank.coach.report import ReviewedGame
from outflank.coach.report import report as report_on
from outflank.coach.review import given_moves, judge_game
from outflank.coach.summary import Summary, summarise
from outflank.engine.limit import Limit
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.convert import write_all
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.hosts.cli.review_text import report_text, review_text
from outflank.messages import ENGLISH, Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game

Games = Annotated[
    str,
    typer.Argument(metavar="INPUT", help="A move list, a file of games, or - for standard input."),
]
Depth = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=60,
        metavar="N",
        help="Moves to look ahead before the endgame, which is always solved.",
        show_default=str(ESTIMATE.depth),
    ),
]


def review(
    source: Games,
    as_json: Annotated[bool, typer.Option("--json", help="One object a game.")] = False,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT", help="pgn or html: the game, annotated. So does -o's suffix."
        ),
    ] = None,
    depth: Depth = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    output: Output = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Judge every move of every game, and explain the mistakes.

    Example: outflank review e6f4e3f6g5d6e7f5c5
    """
    from outflank.jobs.ordered import spread
    from outflank.jobs.progress import Progress
    from outflank.jobs.run import run_batch

    limit = _limit(depth)
    if to and as_json:
        raise OutflankError(Message("booklet.json_or_format"))
    with Inputs(source, size, rules) as inputs:
        if to or (output and output.suffix.lower() in (".pgn", ".html") and not as_json):
            work = partial(_annotate_game, limit=limit)
            with closing(
                spread(work, inputs.games(), workers=workers, scheduler=scheduler)
            ) as done:
                write_all(inputs, (game for _, game in done), to, output, "Reviewing")
            return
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


def report(
    source: Games,
    as_json: Annotated[bool, typer.Option("--json", help="One object a player.")] = False,
    depth: Depth = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Review many games, and print each player's skill, phases, habits and turning points.

    Example: outflank report tournament.pgn
    """
    from outflank.jobs.ordered import spread
    from outflank.jobs.progress import Progress

    reviewed: list[ReviewedGame] = []
    with Inputs(source, size, rules) as inputs:
        # A game's number is its place in the file, bad games included.
        numbered = ((n + inputs.faults, game) for n, game in enumerate(inputs.games(), start=1))
        work = partial(_review_for_report, limit=_limit(depth))
        with (
            Progress("Reviewing", inputs.count) as progress,
            closing(spread(work, numbered, workers=workers, scheduler=scheduler)) as results,
        ):
            for _, result in results:
                reviewed.append(result)
                progress.advance()
        players = report_on(reviewed)
        if as_json:
            print("".join(f"{to_json(player, ENGLISH)}\n" for player in players), end="")
        elif players:
            print(report_text(players), end="")


def _limit(depth: int | None) -> Limit:
    return ESTIMATE if depth is None else Limit(depth=depth)


def _review_game(game: Game, limit: Limit, as_json: bool) -> str:
    judged = _judge(game, limit)
    return json.dumps(asdict(Review.of(game, *judged))) if as_json else review_text(game, *judged)


def _annotate_game(game: Game, limit: Limit) -> Game:
    return annotated(game, *_judge(game, limit))


def _review_for_report(numbered: tuple[int, Game], limit: Limit) -> ReviewedGame:
    number, game = numbered
    judgements, summary = _judge(game, limit)
    return ReviewedGame(number, game, [each.to_data() for each in judgements], summary)


def _judge(game: Game, limit: Limit) -> tuple[list[Judgement], Summary]:
    from outflank.jobs.worker import worker_engine

    engine = worker_engine(table_mb=TABLE_MB)
    judgements = judge_game(engine, game, limit)
    return judgements, summarise(engine, judgements, given_moves(game))
