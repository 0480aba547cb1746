"""`outflank repair`."""

import json
import sys
from functools import cache
from typing import Annotated

import typer

from outflank.coach.repair import repair as mendings_of
from outflank.facade import Engine
from outflank.formats.obf import write_moves
from outflank.formats.replay import sheet_of
from outflank.hosts.cli.inputs import Inputs, RulesOption, SizeOption
from outflank.messages import Message
from outflank.rules.errors import OutflankError


def repair(
    source: Annotated[
        str,
        typer.Argument(
            metavar="INPUT", help="A move list, a file of games, or - for standard input."
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One object a mending.")] = False,
    size: SizeOption = 8,
    rules: RulesOption = "othello",
) -> None:
    """Find the slip in a score sheet: the likeliest mendings of an illegal move list, best first.

    Example: outflank repair f5d6c3d3c4a4f6f3e6e7
    """
    with _Sheets(source, size, rules, as_json) as inputs:
        sound = sum(1 for _ in inputs.games())
        if sound and not inputs.faults:
            print(Message("repair.sound"), file=sys.stderr)


class _Sheets(Inputs):
    """Input in which a game with an illegal move is mended, and is a fault only if that fails."""

    def __init__(self, source: str, size: int, rules: str, as_json: bool) -> None:
        super().__init__(source, size, rules)
        self._as_json, self._mended = as_json, 0

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None and self.faults > self._mended:
            raise typer.Exit(2)

    def report(self, error: OutflankError | Message | str) -> None:
        super().report(error)
        if not (isinstance(error, OutflankError) and (sheet := sheet_of(error))):
            return
        if not (mendings := mendings_of(_engine(), sheet)):
            print(Message("repair.none"), file=sys.stderr)
        self._mended += bool(mendings)
        for game, change, chance in mendings:
            if self._as_json:
                found = {"transcript": game.transcript, "change": str(change)}
                print(json.dumps(found | {"chance": round(chance, 3), "error": str(error)}))
            else:
                print(f"{chance:4.0%}  {change}\n      {write_moves(game)}", end="", flush=True)


@cache
def _engine() -> Engine:
    return Engine(table_mb=1)
