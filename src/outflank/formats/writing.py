"""Writing games in any format."""

import io
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from outflank.formats import ggf, obf, pgn, sgf, table, transcript, wthor
from outflank.formats.atomic import atomic_output
from outflank.formats.details import printable
from outflank.formats.reading import OnError, locate, place
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote
from outflank.rules.game import Game

Target = str | os.PathLike[str] | IO[bytes]


@dataclass(frozen=True)
class Format:
    """A format that can be written. `write` gives one game as text, if the format is text."""

    label: str
    suffix: str
    write: Callable[[Game], str] | None
    header: str = ""
    gap: Callable[[Game, Game], str] | None = None


FORMATS = {
    "transcript": Format("Move list", ".txt", transcript.write, gap=transcript.gap),
    "obf": Format("Board string", ".obf", obf.write),
    "ggf": Format("GGF", ".ggf", ggf.write),
    "sgf": Format("SGF", ".sgf", sgf.write),
    "pgn": Format("PGN", ".pgn", pgn.write),
    "csv": Format("CSV", ".csv", table.write, table.HEADER),
    "wthor": Format("WTHOR", ".wtb", None),
}
_ALIASES = {format.suffix[1:]: name for name, format in FORMATS.items()} | {
    "moves": "transcript",
    "board": "obf",
}


def choose_format(name: str | None, target: object = None) -> Format:
    """Return the format of this name or, with no name, the one for the target's suffix."""
    suffix = Path(target).suffix if isinstance(target, str | os.PathLike) else ""
    key = (name or suffix).lower().lstrip(".")
    if found := FORMATS.get(_ALIASES.get(key, key)):
        return found
    id = "formats.unknown_format" if name else "formats.no_format"
    raise OutflankError(Message(id, text=quote(name or ""), formats=list(FORMATS)))


def format_game(game: Game, format: str) -> str:
    """Return a game as text: "transcript", "obf", "ggf", "sgf", "pgn" or "csv".

    >>> format_game(Game.from_transcript("f5d6"), "obf")
    '---------------------------OX------OXX-----O-------------------- X;'
    """
    chosen = choose_format(format)
    if chosen.write is None:
        raise OutflankError(Message("formats.not_text", format=chosen.label))
    return (chosen.header + chosen.write(game)).rstrip("\n")


def encode_games(games: Iterable[Game], format: str) -> bytes:
    """Return the bytes of a file that holds these games."""
    file = io.BytesIO()
    write_games(games, file, format)
    return file.getvalue()


def write_games(
    games: Iterable[Game], target: Target, format: str | None = None, *, on_error: OnError = None
) -> int:
    """Write games one at a time, and return how many. A path is replaced only once it is whole.

    Args:
        games: The games.
        target: A path, or a file open for bytes. Text is written as UTF-8.
        format: As for `format_game`, or "wthor". A path's suffix will do instead.
        on_error: Called with the error for each game that the format cannot hold.

    Raises:
        OutflankError: At the first such game, if there is no `on_error`.
    """
    count = 0
    with open_writer(target, choose_format(format, target)) as write:
        for number, game in enumerate(games, 1):
            try:
                write(game)
            except OutflankError as error:
                locate(error, place("", number))
                if on_error is None:
                    raise
                on_error(error)
            else:
                count += 1
    return count


@contextmanager
def open_writer(
    target: Target, format: Format, inputs: Iterable[Path | int] = ()
) -> Iterator[Callable[[Game], object]]:
    """Give a function that writes one game. `inputs` are files that must not be replaced."""
    inputs = list(inputs)
    archives = [p for p in inputs if isinstance(p, Path) and p.suffix.lower() == ".wtb"]
    inputs += filter(None, (wthor.find_table(p, s) for p in archives for s in (".jou", ".trn")))
    with ExitStack() as stack:
        if isinstance(target, str | os.PathLike):
            path, file = Path(target), stack.enter_context(atomic_output(target, inputs))
        else:
            path, file = None, target
        if format.write:
            yield _text_writer(file, format, format.write)
            return
        tables = {
            suffix: stack.enter_context(atomic_output(table, inputs))
            for suffix, table in _tables_for(path).items()
        }
        writer = wthor.Writer(stack.enter_context(tempfile.TemporaryFile()), named=bool(tables))
        yield writer.add
        writer.finish(file)
        file.flush()  # A full disk must show before the tables are put in place.
        for suffix, table_file in tables.items():
            table_file.write(writer.table(suffix))


def _text_writer(
    file: IO[bytes], format: Format, text_of: Callable[[Game], str]
) -> Callable[[Game], None]:
    last: Game | None = None

    def write(game: Game) -> None:
        nonlocal last
        gap = format.gap(last, game) if format.gap and last else ""
        file.write((gap + text_of(game)).encode())
        last = game

    file.write(format.header.encode())
    return write


def _tables_for(path: Path | None) -> dict[str, Path]:
    """Return where a WTHOR file's names go: beside it, under its own name."""
    if path is None or (path.exists() and not path.is_file()):
        return {}
    tables = {}
    for suffix in (".jou", ".trn"):
        found = wthor.find_table(path, suffix)
        own = found is not None and found.stem.lower() == path.stem.lower()
        if path.suffix.lower() == suffix or (own and path.stem.lower() in wthor.SHARED_TABLES):
            raise OutflankError(Message("formats.shared_names", name=printable(path.name)))
        tables[suffix] = found if found and own else path.with_suffix(suffix)
    return tables
