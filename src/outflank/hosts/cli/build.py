"""`outflank train` and `outflank build`: remake the data that ships with the engine."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import outflank
from outflank.engine.kernel_searcher import NETWORKS
from outflank.engine.perfect import SHIPPED, ProvenReplies
from outflank.engine.searcher import Evaluation
from outflank.formats.atomic import atomic_output
from outflank.hosts.cli.batch_options import Folder, Scheduler, Workers
from outflank.jobs.local import usable_cores
from outflank.jobs.progress import Progress
from outflank.messages import Message

Target = Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False, help="Where to write.")]

build = typer.Typer(help="Remake or check the data that ships with Outflank.", no_args_is_help=True)


def train(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", file_okay=False, help="Holds the games and weights.")
    ],
    games: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE...", help="Real games, for self-play to go on from."),
    ] = None,
    size: Annotated[int, typer.Option(help="The board, 6 or 8.")] = 8,
    scale: Annotated[float, typer.Option(min=0, max=100, help="Times the recipe's games.")] = 1,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="WEIGHTS",
            help="Go on from a file of weights, or from 'shipped'.",
            show_default="from nothing",
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Learn an evaluation from self-play. If interrupted, the same command carries on.

    Examples:
      outflank train runs --from shipped WTH_1977.wtb
      outflank train runs --size 6
    """
    from outflank.lab.training.recipe import Training

    first = None if start is None else Path(start)
    if start == "shipped":
        first = NETWORKS.get((size, Evaluation.LEARNED))
    training = Training(folder, size, scale, first, games or ())
    for weights, error, before in training.run(workers, scheduler):
        id = "training.improved" if before else "training.fitted"
        figures = {"error": f"{error:.3f}", "before": f"{before or 0:.3f}"}
        typer.echo(Message(id, name=weights.name, **figures), err=True)
    print(training.weights())


@build.command()
def openings(
    target: Target,
    count: Annotated[int, typer.Option(min=1, max=5000, help="How many.")] = 1000,
    seed: Annotated[int, typer.Option(help="Another seed gives another list.")] = 0,
) -> None:
    """Find eight-move openings within two discs of even.

    Example: outflank build openings openings.txt
    """
    from outflank.lab.openings import find_openings

    with (
        outflank.Engine() as engine,
        atomic_output(target) as file,
        Progress(Message("training.found"), count) as bar,
    ):
        for opening in islice(find_openings(engine, seed), count):
            file.write(f"{opening}\n".encode())
            bar.advance()


@build.command()
def book(
    folder: Folder,
    games: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE...", help="What people play.", show_default="the shipped book's counts"
        ),
    ] = None,
    positions: Annotated[
        int,
        typer.Option(min=1, max=200_000, help="How many likely positions to start from."),
    ] = 90_000,
    rounds: Annotated[int, typer.Option(min=0, help="How often to add best deviations.")] = 12,
    depth: Annotated[int, typer.Option(min=1, max=30, help="Of the shallowest searches.")] = 10,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Build an opening book. If interrupted, the same command carries on.

    Example: outflank build book runs WTH_1977.wtb --rounds 1
    """
    from outflank.lab.book.builder import Builder, Plan

    print(Builder(folder, Plan(positions, rounds, depth), workers, scheduler).build(games or []))


@build.command("human-openings")
def human_openings(
    target: Target,
    games: Annotated[list[Path], typer.Argument(metavar="WTB...", help="Years of WTHOR.")],
) -> None:
    """Count how players of each strength open, for the human-like opponents.

    Example: outflank build human-openings openings.json.gz WTH_2025.wtb
    """
    from outflank.lab.book.by_strength import count_by_strength

    with atomic_output(target) as file:
        file.write(count_by_strength(games))


@build.command()
def puzzles(
    folder: Folder,
    games: Annotated[int, typer.Option(min=1, help="Games to search for any motif.")] = 1800,
    easy: Annotated[int, typer.Option(min=0, help="More games, for easy puzzles.")] = 1200,
    rare: Annotated[int, typer.Option(min=0, help="More games, for the rare motifs.")] = 3200,
    retag: Annotated[
        bool, typer.Option("--retag", help="Only tag the shipped ones again.")
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Find, tag and rate puzzles. If interrupted, the same command carries on.

    Example: outflank build puzzles runs --games 2 --easy 1 --rare 1
    """
    from outflank.coach.puzzles import shipped_puzzles
    from outflank.lab.puzzles.builder import Builder

    builder = Builder(folder, workers, scheduler)
    print(builder.retag(shipped_puzzles()) if retag else builder.build(games, easy, rare))


@build.command()
def perfect(target: Target) -> None:
    """Prove the early 6x6 replies of the Perfect level.

    Example: outflank build perfect perfect.json
    """
    from outflank.lab import proven_replies

    with atomic_output(target) as file, Progress(Message("training.proving")) as bar:
        proven = proven_replies.build(proven_replies.Prover(usable_cores()), bar.advance)
        file.write(proven.text().encode())


@build.command("check-perfect")
def check_perfect(
    source: Annotated[
        Path, typer.Argument(metavar="FILE", show_default="the shipped table")
    ] = SHIPPED,
) -> None:
    """Prove the Perfect level's table again, and that live play can take over where it ends.

    Example: outflank build check-perfect
    """
    proven = ProvenReplies.load(source)
    from outflank.lab import proven_replies

    with Progress(Message("training.checking")) as bar:
        checked = proven_replies.check(proven, proven_replies.Prover(usable_cores()), bar.advance)
    print(Message("training.checked", checked=checked, stored=len(proven.replies)))
