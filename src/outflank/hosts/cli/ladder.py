"""`outflank opponents`, and the commands that build the ladder."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from outflank.formats.atomic import atomic_output
from outflank.hosts.cli.batch_options import Folder, Scheduler, Workers
from outflank.jobs.progress import Progress
from outflank.messages import Message
from outflank.rules.errors import OutflankError


def opponents(
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each.")] = False,
) -> None:
    """List the ladder of 8x8 Othello, weakest first. Ratings are on Outflank's own scale.

    Example: outflank opponents
    """
    from outflank.opponents.ladder import OPPONENTS

    for each in OPPONENTS:
        row = {"name": each.name, "rating": each.rating, "style": str(each.style)}
        print(json.dumps(row) if as_json else "{name:10}{rating:5}  {style}".format(**row))
    if not as_json:
        typer.echo(Message("ladder.own_scale"), err=True)


def human(
    folder: Folder,
    wthor: Annotated[
        Path, typer.Argument(metavar="WTHOR", file_okay=False, help="A folder of WTHOR files.")
    ],
    since: Annotated[int, typer.Option(help="The first year to use.")] = 2007,
    share: Annotated[float, typer.Option(min=0.001, max=1, help="Of the positions.")] = 1,
    epochs: Annotated[int, typer.Option(min=1, help="How often to go through them.")] = 5,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Fit the model of human moves. If interrupted, the same command carries on.

    Example: outflank build human runs wthor
    """
    if not find_spec("torch"):
        raise OutflankError("Fitting needs PyTorch: pip install 'outflank[train]'")
    from outflank.lab.ladder.model import fit_model, gather_years

    folder.mkdir(parents=True, exist_ok=True)
    samples = gather_years(wthor, folder, since, share, workers=workers, scheduler=scheduler)
    fit = fit_model(samples, epochs)
    with atomic_output(folder / "human.bin") as file:
        file.write(fit.network.to_bytes())
    typer.echo(f"Names {fit.accuracy():.1%} of moves 21 to 50 in games set aside.", err=True)
    print(folder / "human.bin")


def ladder(
    folder: Folder,
    share: Annotated[float, typer.Option(min=0.01, max=100, help="Times the usual games.")] = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Rate the opponents by a round robin. If interrupted, the same command carries on.

    Example: outflank build ladder runs
    """
    from outflank.lab.ladder import round_robin

    folder.mkdir(parents=True, exist_ok=True)
    bouts, log = round_robin.schedule(share), folder / "games.jsonl"
    with Progress("Bouts", len(bouts)) as bar:
        margins = round_robin.play(bouts, log, bar.advance, workers=workers, scheduler=scheduler)
    with atomic_output(folder / "ratings.json") as file:
        file.write(round_robin.ratings_file(margins).encode())
    print(folder / "ratings.json")
