"""`outflank export` and `outflank import`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.formats.atomic import atomic_output, refuse_own_input
from outflank.formats.writing import choose_format, write_games
from outflank.messages import Message
from outflank.rules.errors import OutflankError

if TYPE_CHECKING:
    from outflank.store.database import Database


def export(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="With a game format's suffix, such as .pgn, just your games are written.",
        ),
    ],
) -> None:
    """Write your games, studies and progress to a file, for another device or as a backup.

    Example: outflank export -o outflank.jsonl
    """
    from outflank.hosts.cli.data import open_database
    from outflank.store.players import OWNER
    from outflank.store.transfer import export_data, has_rows

    with open_database() as database:
        if _is_for_games(output):
            _write_games(database, OWNER, output)
        elif output == Path("-"):
            sys.stdout.buffer.write(export_data(database, OWNER))
        else:
            data = export_data(database, OWNER)
            if not has_rows(data) and output.is_file():  # It may be the backup that was to be read.
                raise OutflankError(Message("data.no_games"))
            with atomic_output(output, [database.path]) as file:
                file.write(data)
        if count := database.damaged_rows(OWNER):
            print(Message("data.damaged_rows", count=count), file=sys.stderr)
        for warning in database.warnings:
            print(warning, file=sys.stderr)


def import_(
    file: Annotated[
        str,
        typer.Argument(metavar="FILE", help="An exported file, or - for standard input."),
    ],
) -> None:
    """Merge an exported file into your data. No move is lost.

    Example: outflank import outflank.jsonl
    """
    from outflank.hosts.cli.data import open_database
    from outflank.store.players import OWNER
    from outflank.store.transfer import import_data

    data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    with open_database() as database:
        print(*import_data(database, OWNER, data).sentences(), sep="\n")


def _is_for_games(output: Path) -> bool:
    try:
        choose_format(None, output)
    except OutflankError:
        return False
    return True


def _write_games(database: "Database", player: str, output: Path) -> None:
    from outflank.play.exchange import for_export
    from outflank.store.games import Games

    games = Games(database, player)
    states, refused = games.past(games.count()), list[OutflankError]()
    if not states:
        raise OutflankError(Message("data.no_games"))
    refuse_own_input(output, [database.path])
    say = partial(print, file=sys.stderr)
    write_games(map(for_export, reversed(states)), output, on_error=refused.append, on_note=say)
    if refused:  # Such as a 6x6 game, in a format for 8x8.
        say(*refused, sep="\n")
        raise typer.Exit(2)
