"""`outflank nboard` and `outflank gtp`: our engine on standard input and output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

import outflank
from outflank.engine.limit import Limit
from outflank.hosts.protocols.gtp_engine import GtpEngine, Strength
from outflank.hosts.protocols.nboard_engine import NboardEngine
from outflank.jobs.interrupt import on_interrupt
from outflank.match.entrant import names_a_bot
from outflank.match.own_bot import own_bots
from outflank.messages import Message
from outflank.opponents.levels import check_name
from outflank.rules.errors import OutflankError

if TYPE_CHECKING:
    from outflank.facade import Engine

Threads = Annotated[int, typer.Option(min=1, metavar="N", help="Threads for each search.")]


def nboard(
    threads: Threads = 1,
    setup: Annotated[
        bool, typer.Option("--setup", help="Print what to enter in NBoard's Add Engine window.")
    ] = False,
) -> None:
    """Be an engine for NBoard, or any program that speaks its protocol.

    To add it to NBoard, enter the values that this prints: outflank nboard --setup
    """
    if setup or sys.stdin.isatty():
        # NBoard ignores PATH, and cuts the command at every space, even one in a folder's name.
        python = Path(sys.executable)
        command = f"{python.name} -m outflank nboard" + f" --threads {threads}" * (threads > 1)
        values = Message("protocols.nboard_setup", folder=str(python.parent), command=command)
        print(values, file=sys.stdout if setup else sys.stderr)
    if setup:
        return
    with _session(threads) as (engine, commands):
        NboardEngine(engine, commands, _send).run()


def gtp(
    level: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play as one of `outflank opponents`, or a FILE.py."),
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="The most time for a move.")] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="The most moves to look ahead.")] = None,
    threads: Threads = 1,
) -> None:
    """Be an engine for Quarry, or any program that speaks GTP.

    With no option it plays by the host's clock, or takes a second a move if there is none.

    Example: outflank gtp --level hard
    """
    limit = None if seconds is None and depth is None else Limit(seconds=seconds, depth=depth)
    if level is not None and limit:
        raise OutflankError(Message("protocols.level_and_limit"))
    strength: Strength = level or limit
    if level is not None and names_a_bot(level):
        (strength,) = own_bots([level]).values()
    elif level is not None:
        check_name(level)
    with _session(threads) as (engine, commands):
        GtpEngine(engine, commands, _send, strength).run()


@contextmanager
def _session(threads: int) -> Iterator[tuple["Engine", IO[bytes]]]:
    # Not `sys.stdin` itself: Python aborts at exit if a thread is still reading that.
    commands = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    with outflank.Engine(threads=threads) as engine, on_interrupt(engine.stop):
        yield engine, commands


def _send(line: str) -> None:
    # Bytes, so that neither the locale nor Windows' line ending reaches the host.
    sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
