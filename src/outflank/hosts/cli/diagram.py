"""`outflank diagram`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from outflank.booklet.diagram import draw_diagram
from outflank.coach.annotation import move_values
from outflank.facade import Engine
from outflank.formats.atomic import atomic_output
from outflank.hosts.cli.inputs import InputArgument, Inputs, RulesOption, SizeOption
from outflank.hosts.cli.pictures import to_png
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote


def diagram(
    source: InputArgument = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .svg or .png file.",
            show_default="SVG, printed",
        ),
    ] = None,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="Show the whole game, with its moves numbered.")
    ] = False,
    monochrome: Annotated[
        bool, typer.Option("--monochrome", help="Black and white, for print.")
    ] = False,
    values: Annotated[
        bool, typer.Option("--values", help="Write the engine's score on each legal square.")
    ] = False,
    mark: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SQUARE[=TEXT]", help="Ring a square, or write on it. May be repeated."
        ),
    ] = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
) -> None:
    """Draw a position, or a game as the usual numbered diagram.

    Example: outflank diagram f5d6c3d3c4 --numbers --monochrome -o tiger.png
    """
    suffix = output.suffix.lower() if output else ".svg"
    if output and suffix not in (".svg", ".png"):
        raise OutflankError(Message("picture.suffix", name=quote(output.name)))
    with Inputs(source, size, rules) as inputs:
        games = list(islice(inputs.games(), 2))
    if games[1:]:
        raise OutflankError(Message("picture.one_game"))
    scores = None
    if values:
        with Engine() as engine:
            scores = move_values(engine, games[0])
    svg = draw_diagram(games[0], scores, mark or (), numbers=numbers, monochrome=monochrome)
    if output is None:
        print(svg)
        return
    with atomic_output(output, inputs.paths) as file:
        file.write(to_png(svg) if suffix == ".png" else svg.encode())
