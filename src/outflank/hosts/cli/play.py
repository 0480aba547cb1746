"""`outflank play`: the game in the terminal."""

from dataclasses import replace
from typing import Annotated

import typer

from outflank.hosts.cli.inputs import Inputs
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError


def play(
    level: Annotated[
        str,
        typer.Option(
            help="One of `outflank opponents`, perfect, friend for two people, or FILE.py."
        ),
    ] = "easy",
    color: Annotated[Color, typer.Option(case_sensitive=False, help="Your colour.")] = Color.BLACK,
    size: Annotated[int, typer.Option(help="The board: 4, 6 or 8.")] = 8,
    rules: Annotated[str, typer.Option(help="othello, or reversi for the original.")] = "othello",
    balanced: Annotated[
        bool, typer.Option("--balanced", help="Begin from a random, even opening.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32, help="Repeat the computer's choices.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with your last unfinished game.")
    ] = False,
    clock: Annotated[
        str | None, typer.Option(help="Each side's minutes, and any seconds a move earns: 5+3.")
    ] = None,
    handicap: Annotated[int, typer.Option(help="Corners that you begin with: 1 to 4.")] = 0,
    start: Annotated[
        str | None, typer.Option(metavar="INPUT", help="Play on from a board, moves or a file.")
    ] = None,
) -> None:
    """Play in the terminal, with the same record as the page.

    Example: outflank play --level medium --color white
    """
    from outflank.hosts.cli.data import open_database
    from outflank.hosts.cli.terminal.game import TerminalGame, level_named
    from outflank.match.entrant import names_a_bot
    from outflank.match.own_bot import own_bots
    from outflank.play.transitions import Setup

    bots = own_bots([level] if names_a_bot(level) else [])
    opponent = next(iter(bots), level_named(level))
    with Inputs(start, size, rules.lower()) as inputs:
        line = None if start is None else next(inputs.games(), None)
    setup = Setup(opponent, color, size, rules.lower(), balanced, seed, clock, handicap)
    if line is not None:
        setup = replace(setup, start=str(line.start), moves=line.transcript)
    if resume and setup != (Setup(opponent) if bots else Setup()):
        raise OutflankError(Message("terminal.resume_alone"))
    with open_database() as database:
        TerminalGame(database, None if resume else setup, bots).run()
