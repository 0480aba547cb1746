"""What a command's INPUT means: a board string, a move list, a file, `-`, or the start."""

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from outflank.formats.atomic import file_error
from outflank.formats.boards import split_board
from outflank.formats.bundles import File
from outflank.formats.details import printable
from outflank.formats.obf import position_in
from outflank.formats.reading import open_file, placed_games, records_in
from outflank.formats.wthor import is_table
from outflank.hosts.cli.pictures import picture_as_text
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.game import Game
from outflank.rules.position import Position
from outflank.rules.transcript import fold

InputArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="INPUT",
        help="A board string, a move list, a file of games, a screenshot, or - for standard input.",
        show_default=False,
    ),
]
SizeOption = Annotated[
    int, typer.Option("--size", help="The board, 4, 6 or 8, where the input does not give it.")
]
RulesOption = Annotated[
    str, typer.Option("--rules", help="othello or reversi, where the input does not say.")
]

_FILE_NAME = re.compile(r"[^\n(\[{]*(?:\.[a-z]{2,5}|[a-z_~.][/\\][\w.-]+)")
_GAME = re.compile(
    r"[\n\[{]|^\W*(?:[a-z]\d|pass)|(?<![a-z])[a-h][1-8].{0,20}[a-z]\d|^[\d. ]+[a-h]\d"
)


class Inputs:
    """The games that a command was given. Bad ones are reported, and the rest go through.

    Leaving the `with` block exits with status 2 if anything was reported.

    Attributes:
        where: The place of the game last handed out, such as "games.pgn, game 3".
        faults: How many errors have been reported.
    """

    def __init__(
        self, arguments: str | Sequence[str] | None, size: int = 8, rules: str = "othello"
    ) -> None:
        self._arguments = [arguments] if isinstance(arguments, str) else list(arguments or ())
        if any(name.lower().endswith(".wtb") for name in self._arguments):
            self._arguments = [name for name in self._arguments if not is_table(name)]
        self._start = Position.start(size, rules)
        self.where: Message | str = ""
        self.faults = 0

    def __enter__(self) -> "Inputs":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None and self.faults:
            raise typer.Exit(2)

    @property
    def paths(self) -> list[Path | int]:
        """The files being read, with 0 for standard input: no output may replace them."""
        return [0 if name == "-" else Path(name) for name in self._arguments if _is_file(name)]

    def check_may_replace(self, output: Path | None) -> None:
        """Raise if a mistyped name would leave only a part of the games in place of a file."""
        for path in self.paths if output and output.is_file() else ():
            os.stat(path)  # noqa: PTH116

    def games(self) -> Iterator[Game]:
        """Yield each good game, or one with no moves if there is no argument."""
        if not self._arguments:
            yield Game(self._start)
        for argument in self._arguments:
            file, faults, game = picture_as_text(_open(argument), _note), self.faults, None
            try:
                for where, game in placed_games(file, self._start, self.report, _note):
                    self.where = where
                    yield game
            except OSError as error:
                self.report(file_error(error, file.name))
            if game is None and faults == self.faults:
                id = "formats.empty" if file.name else "formats.empty_input"
                self.report(Message(id, name=printable(file.name)))

    def positions(self) -> Iterator[Position]:
        """Yield where each game stands. A lone board stays as typed, even if it must pass."""
        return map(position_in, self.games())

    def count(self) -> int | None:
        """Count the games, good or bad, for a progress bar; None if they can be read only once."""
        total = 0
        for argument in self._arguments:
            if _is_file(argument) and (argument == "-" or not os.path.isfile(argument)):  # noqa: PTH113
                return None
            with suppress(OSError):  # Reading them will report it.
                total += sum(callable(r) for _, r in records_in(_open(argument), self._start))
        return total if self._arguments else 1

    def report(self, error: OutflankError | Message | str) -> None:
        """Print an error, and remember to exit with status 2."""
        self.faults += 1
        print(error, file=sys.stderr)


def _is_file(argument: str) -> bool:
    """Whether an argument names a file, even a missing one, rather than being a game itself."""
    if argument == "-" or os.path.lexists(argument):
        return True
    plain = fold(argument).strip()
    if not plain or split_board(plain) or not plain.strip("-xo*bw. ;") or "://" in plain:
        return False
    return bool(_FILE_NAME.fullmatch(plain[:5000])) or not _GAME.search(plain)


def _open(argument: str) -> File:
    if argument == "-":
        return open_file(sys.stdin.buffer, "standard input")
    if _is_file(argument):
        return open_file(argument, argument)
    return open_file(io.StringIO(argument), "")


def _note(note: Message) -> None:
    print(note, file=sys.stderr)


def shield_boards(arguments: Sequence[str]) -> list[str]:
    """Keep board strings from being taken for options, or for two arguments if unquoted.

    >>> shield_boards(["solve", "-----OX--XO-----", "X", "--json"])
    ['solve', ' -----OX--XO----- X', '--json']
    """
    shielded: list[str] = []
    for argument in arguments:
        last = shielded[-1].strip() if shielded else ""
        if re.fullmatch("[xo*bw];?", argument.lower()) and re.fullmatch("[-XOxo*.]{16,}", last):
            shielded[-1] += f" {argument}"
        elif re.match(r"-[-xo*bw. ]{9}", argument.lower()):
            shielded.append(f" {argument}")
        else:
            shielded.append(argument)
    return shielded
