"""`outflank convert`."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from outflank.booklet import booklet
from outflank.formats.atomic import file_error
from outflank.formats.reading import locate
from outflank.formats.writing import FORMATS, Format, choose_format, open_writer
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game


def convert(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE",
            help="Files in any format, screenshots, move lists, or - for standard input.",
        ),
    ],
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT", help=f"{', '.join(FORMATS)}, html. The suffix of -o will do."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
    ] = None,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
) -> None:
    """Write games in another format.

    Example: outflank convert WTH_1977.wtb --to pgn
    """
    with Inputs(files, size, rules) as inputs:
        write_all(inputs, inputs.games(), to, output)


def write_all(
    inputs: Inputs,
    games: Iterable[Game],
    to: str | None,
    output: Path | None,
    doing: str = "Converting",
) -> None:
    """Write the games made from some inputs, in the format named or else by the output's suffix."""
    output = None if output == Path("-") else output
    is_html = (to or (output.suffix[1:] if output else "")).lower() == "html"
    format = booklet() if is_html else choose_format(to, output)
    if format.write is None and output is None and sys.stdout.isatty():
        raise OutflankError(Message("formats.binary_output", format=format.label))
    inputs.check_may_replace(output)
    try:
        _write(inputs, games, format, output, doing)
    except BrokenPipeError:
        raise  # The reader has seen enough, and Typer ends quietly.
    except OSError as error:
        raise file_error(error, output or "standard output") from None


def _write(
    inputs: Inputs, games: Iterable[Game], format: Format, output: Path | None, doing: str
) -> None:
    from outflank.jobs.progress import Progress

    # Games that scroll by on the terminal are their own sign of progress.
    shown = output is not None or not sys.stdout.isatty()
    written = 0
    notes: list[Message] = []
    with (
        Progress(doing, inputs.count) if shown else nullcontext() as progress,
        open_writer(output or sys.stdout.buffer, format, inputs.paths, notes.append) as write,
    ):
        for game in games:
            try:
                write(game)
                written += 1
            except OutflankError as error:
                locate(error, inputs.where)
                inputs.report(error)
            if progress:
                progress.advance()
        if not written:
            raise typer.Exit(2)  # A file that is already there is worth more than an empty one.
    sys.stdout.buffer.flush()
    for note in notes:
        print(note, file=sys.stderr)
