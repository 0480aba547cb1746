"""`outflank book` and `outflank archive`: what is known and what is played in a position."""

import json
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from outflank.book.book import Book
from outflank.book.tally import MoveTally
from outflank.formats.bundles import File
from outflank.formats.details import printable
from outflank.formats.obf import position_in
from outflank.formats.reading import open_file
from outflank.hosts.cli.inputs import InputArgument, Inputs, RulesOption, SizeOption
from outflank.hosts.home import database_path
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.opening_names import last_opening
from outflank.rules.position import Position
from outflank.store.archive import LAST_YEAR, Archive, Filter, Reached
from outflank.store.archive_files import Remark, add_files

archive = typer.Typer(help="Index other people's games, and explore them.", no_args_is_help=True)

_STANDARD_INPUT = "standard input"
_HEADINGS = f"{'games':>8} {'share':>6} {'won':>5} {'drawn':>5} {'lost':>5}"


def _year(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(min=1, max=LAST_YEAR, metavar="YEAR", help=help)
    return option


def book(
    source: InputArgument = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a position.")] = False,
) -> None:
    """Show a position's name, and the book's values and counts for its moves.

    Example: outflank book f5d6c3d3c4
    """
    with Inputs(source) as inputs:
        for game in inputs.games():
            position, opening = position_in(game), last_opening(game.positions)
            moves = Book().moves(position, distinct=True)
            if as_json:
                fields = {"position": str(position), "opening": game.opening}
                fields["japanese"] = opening and opening.japanese
                print(json.dumps(fields | {"moves": list(map(asdict, moves))}))
                continue
            if opening:
                print(f"{opening.english} ({opening.japanese})")
            if not moves:
                print(Message("book.out"))
                continue
            total = sum(move.games for move in moves)
            print(Message("book.heading", side=Message(f"common.{position.turn}")))
            print(f"move  value{_HEADINGS}")
            for move in moves:
                print(f"{move.move:<4} {move.score:>+z6.1f}{_columns(move, total)}")


@archive.command()
def add(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Any format, or WTHOR's zips; - is standard input."),
    ],
    size: SizeOption = 8,
    rules: RulesOption = "othello",
) -> None:
    """Index games for the explorer. Each file goes in whole or not at all, and no game twice.

    Example: outflank archive add WTH_1977.wtb
    """
    from outflank.jobs.progress import Progress

    errors = 0

    def on_remark(remark: Remark) -> None:
        nonlocal errors
        errors += remark.is_error
        print(remark.text, file=sys.stderr)

    openers = [partial(_open, file) for file in files]
    with Progress(Message("archive.indexing")) as bar:
        start = Position.start(size, rules)
        add_files(_archive(), openers, start, on_remark, bar.advance, _listed_as)
    print(Message("archive.holds", count=_archive().count()))
    if errors:
        raise typer.Exit(2)


@archive.command()
def explore(
    source: InputArgument = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line for each move.")] = False,
    player: Annotated[str, typer.Option(metavar="NAME", help="Only this player's games.")] = "",
    color: Annotated[Color | None, typer.Option(help="Only those with this colour.")] = None,
    event: Annotated[str, typer.Option(metavar="NAME", help="Only games of this event.")] = "",
    year: Annotated[int | None, _year("Only games of this year.")] = None,
    since: Annotated[int | None, _year("Only games of this year or later.")] = None,
    games: Annotated[int, typer.Option(min=0, metavar="N", help="List the latest N games.")] = 5,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
) -> None:
    """Show what the archive's games played in a position, and how they ended for the mover.

    Example: outflank archive explore f5d6 --since 1977
    """
    if not _archive().count():
        raise OutflankError(Message("archive.empty"))
    if color and not player.strip():
        raise OutflankError(Message("archive.whose_color"))
    only = Filter(player, event, max(year or 0, since or 0), year or LAST_YEAR, color)
    with Inputs(source, size, rules) as inputs:
        for position in inputs.positions():
            found = _archive().explore(position, only, range(0 if as_json else games))
            if as_json:
                for move in found.moves:
                    print(json.dumps(asdict(move)))
                continue
            print(Message("archive.reached", count=found.games))
            if found.moves:
                print(f"move{_HEADINGS}")
            for move in found.moves:
                print(f"{move.move:<4}{_columns(move, found.games)}")
            for reached in found.listed:
                print(_listing(reached))


@archive.command()
def remove(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files that were added.")],
) -> None:
    """Take files out of the archive. A game that another file has too stays.

    Example: outflank archive remove WTH_1977.wtb
    """
    for file in map(printable, files):
        count = _archive().remove(file if file in _archive().files() else _listed_as(file))
        print(Message("archive.removed", file=file, count=count), file=sys.stderr)
    print(Message("archive.holds", count=_archive().count()))


@archive.command()
def clear() -> None:
    """Delete the archive. Your own record is not touched.

    Example: outflank archive clear
    """
    _archive().clear()


def _archive() -> Archive:
    return Archive(database_path())


def _listed_as(name: str) -> str:
    """Return a file's whole path, so that it has one name, and no namesake shares it."""
    return name if name == _STANDARD_INPUT else printable(str(Path(name).resolve()))


def _open(name: str) -> File:
    return open_file(sys.stdin.buffer, _STANDARD_INPUT) if name == "-" else open_file(name, name)


def _columns(move: MoveTally, total: int) -> str:
    if not move.games:
        return f"{0:>8}"
    results = (f"{count / move.games:>5.0%}" for count in (move.wins, move.draws, move.losses))
    return f"{move.games:>8,} {move.games / total:>6.1%} {' '.join(results)}"


def _listing(reached: Reached) -> str:
    game = reached.game
    players = f"{game.black or '?'} – {game.white or '?'}"
    details = filter(None, [players, str(game.recorded_result or ""), game.event, game.date])
    return f"\n{reached.move or '':<4} {printable(', '.join(details))}\n     {game.transcript}"
