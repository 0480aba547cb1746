"""The `outflank` command: registers each subcommand and turns errors into exit statuses."""

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from outflank import OutflankError, __version__
from outflank.formats.atomic import file_error
from outflank.hosts.cli.build import build, train
from outflank.hosts.cli.convert import convert
from outflank.hosts.cli.dataset import dataset
from outflank.hosts.cli.diagram import diagram
from outflank.hosts.cli.engines import gtp, nboard
from outflank.hosts.cli.inputs import shield_boards
from outflank.hosts.cli.ladder import human, ladder, opponents
from outflank.hosts.cli.match import match
from outflank.hosts.cli.measure import bench, perft
from outflank.hosts.cli.openings import archive, book
from outflank.hosts.cli.play import play
from outflank.hosts.cli.repair import repair
from outflank.hosts.cli.review import report, review
from outflank.hosts.cli.search import analyse, solve
from outflank.hosts.cli.serve import serve
from outflank.hosts.cli.transfer import export, import_


class _Commands(TyperGroup):
    """The tree of commands, whose help shows no type beside a flag: it takes no value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        waiting: list[Any] = [self]
        for command in waiting:
            waiting += getattr(command, "commands", {}).values()
            for option in command.get_params(ctx):
                if getattr(option, "is_flag", False):
                    option.metavar = ""
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=_Commands,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Play": (serve, play, opponents),
    "Study": (review, report, analyse, solve, book, convert, repair, diagram),
    "Other engines": (match, nboard, gtp),
    "Work on the engine": (bench, perft, dataset, train),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.command(rich_help_panel="Play")(export)
app.command("import", rich_help_panel="Play")(import_)
app.add_typer(archive, name="archive", rich_help_panel="Study")
build.command()(human)
build.command()(ladder)
app.add_typer(build, name="build", rich_help_panel="Work on the engine")


@app.callback(invoke_without_command=True)
def outflank(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Othello to play, learn and program. With no command, it opens the game in your browser.

    Each command has help and examples of its own: outflank solve --help
    """
    if version:
        print(f"outflank {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def _prepare_streams() -> None:
    """Let a closed stream act as an empty one, and any name be printed in any code page."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def main() -> None:
    """Run the command line. Bad input, or a file that cannot be used, exits 2 with one message."""
    gc.set_threshold(20_000)  # At the usual 700, collections slow the loading of Numba and Uvicorn.
    _prepare_streams()
    sys.argv[1:] = shield_boards(sys.argv[1:])  # On Windows, Typer expands wildcards only there.
    try:
        app(prog_name="outflank")
    except (OutflankError, OSError) as error:
        print(file_error(error) if isinstance(error, OSError) else error, file=sys.stderr)
        sys.exit(2)
