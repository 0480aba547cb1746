"""`outflank review` and `outflank report`."""

import json
import time
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from typing import Annotated, NamedTuple

import typer

from outflank.app.routes import to_json
from outflank.coach.annotation import annotated
from outflank.coach.game_review import Review
from outflank.coach.judge import ESTIMATE, EXACT_EMPTIES, TABLE_MB
from outflank.coach.judgement import Judgement
from outflank.coach.report import ReviewedGame
from outflank.coach.report import report as report_on
from outflank.coach.review import given_moves, judge_game, prove_backwards
from outflank.coach.summary import Summary, summarise
from outflank.engine.backwards import goals_of
from outflank.engine.findings import Findings
from outflank.engine.limit import Limit
from outflank.facade import Engine
from outflank.hosts.cli.batch_options import Output, Scheduler, Workers
from outflank.hosts.cli.convert import write_all
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.hosts.cli.review_text import report_text, review_text
from outflank.hosts.home import database_path
from outflank.messages import ENGLISH, Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.store.database import Database
from outflank.store.findings import StoredFindings
from outflank.store.players import OWNER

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
ExactFrom = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=60,
        metavar="N",
        help="Prove every move from N empty squares on.",
        show_default=str(EXACT_EMPTIES["othello"]),
    ),
]

_PROOF_TABLE_MB = 256


class _Method(NamedTuple):
    """How far estimates look, and from where to prove the moves, unless `proofs` are at hand."""

    limit: Limit
    exact_from: int | None = None
    proofs: Iterable[Findings] = ()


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
    exact_from: ExactFrom = None,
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
        games = inputs.games()
        first = list(islice(games, 2 if exact_from and not (workers or scheduler) else 0))
        games, method = chain(first, games), _Method(limit, exact_from)
        if exact_from and len(first) == 1:
            method = _Method(limit, proofs=_prove_on_all_cores(first[0], exact_from))
        if to or (output and output.suffix.lower() in (".pgn", ".html") and not as_json):
            work = partial(_annotate_game, method=method)
            with closing(spread(work, games, workers=workers, scheduler=scheduler)) as done:
                write_all(inputs, (game for _, game in done), to, output, "Reviewing")
            return
        run_batch(
            partial(_review_game, method=method, as_json=as_json),
            games,
            Progress("Reviewing", inputs.count),
            job=f"review json={as_json} depth={limit.depth}"
            + (f" exact={exact_from}" if exact_from else ""),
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
        work = partial(_review_for_report, method=_Method(_limit(depth)))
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


def _prove_on_all_cores(game: Game, exact_from: int) -> list[Findings]:
    """Prove one game's moves. Each proof is stored, for the page and for a run that carries on."""
    from outflank.jobs.local import usable_cores
    from outflank.jobs.progress import Progress

    proofs, count = [], len(list(goals_of(game, exact_from, None)))
    with (
        Database(database_path()) as database,
        Engine(usable_cores(), table_mb=_PROOF_TABLE_MB) as engine,
        Progress(Message("engine.solving"), count) as progress,
    ):
        store = StoredFindings(database, OWNER)
        for found in prove_backwards(engine, game, exact_from, store.get):
            store.add(found, time.time())
            proofs.append(found)
            progress.advance()
    return proofs


def _review_game(game: Game, method: _Method, as_json: bool) -> str:
    judged = _judge(game, method)
    return json.dumps(asdict(Review.of(game, *judged))) if as_json else review_text(game, *judged)


def _annotate_game(game: Game, method: _Method) -> Game:
    return annotated(game, *_judge(game, method))


def _review_for_report(numbered: tuple[int, Game], method: _Method) -> ReviewedGame:
    number, game = numbered
    judgements, summary = _judge(game, method)
    return ReviewedGame(number, game, [each.to_data() for each in judgements], summary)


def _judge(game: Game, method: _Method) -> tuple[list[Judgement], Summary]:
    from outflank.jobs.worker import worker_engine

    limit, exact_from, proofs = method
    if exact_from:
        proofs = prove_backwards(worker_engine(table_mb=_PROOF_TABLE_MB), game, exact_from)
    engine = worker_engine(table_mb=TABLE_MB)
    judgements = judge_game(engine, game, limit, proofs=proofs)
    return judgements, summarise(engine, judgements, given_moves(game))
