"""Reading games in any format."""

import io
import os
from collections.abc import Callable, Generator, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, cast

from outflank.formats.details import printable
from outflank.formats.detect import records_in_bytes, records_in_text
from outflank.formats.replay import Record
from outflank.formats.text import CHUNK
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of, reword
from outflank.rules.game import Game
from outflank.rules.position import Position

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
OnError = Callable[[OutflankError], object] | None


def read_games(
    source: Source, *, size: int = 8, rules: str = "othello", on_error: OnError = None
) -> Iterator[Game]:
    """Yield the games in a file, one at a time. The format is told from the content.

    Args:
        source: A path, or an open file.
        size: The board of games that do not state one, such as a plain move list.
        rules: Likewise, their rules.
        on_error: Called with the error for each bad game, after which reading goes on.

    Raises:
        OutflankError: At the first bad game, if there is no `on_error`.
        OSError: If the file cannot be opened or read.
    """
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    name = os.fspath(name) if isinstance(name, str | os.PathLike) else ""
    numbered = numbered_games(source, name, Position.start(size, rules), on_error)
    return (game for _, game in numbered)


def parse_games(
    data: str | bytes,
    *,
    name: str = "",
    size: int = 8,
    rules: str = "othello",
    on_error: OnError = None,
) -> Iterator[Game]:
    """Yield the games in a string or in bytes, as `read_games` does. Errors begin with `name`.

    >>> next(parse_games("(;GM[2];B[fe];W[df])")).transcript
    'f5d6'
    """
    source = io.StringIO(data, newline="") if isinstance(data, str) else io.BytesIO(data)
    numbered = numbered_games(source, name, Position.start(size, rules), on_error)
    return (game for _, game in numbered)


def numbered_games(
    source: Source, name: str, start: Position, on_error: OnError
) -> Iterator[tuple[int, Game]]:
    """Yield each good game with its number in the file, in which the bad ones count too."""
    records, number = records_in(source, start), 0
    while True:
        number, record = number + 1, None
        try:
            if (record := next(records, None)) is None:
                return
            game = record()
        except OutflankError as error:
            locate(error, place(name, number if record else None))
            if on_error is None:
                records.close()
                raise
            on_error(error)
        else:
            yield number, game


def records_in(
    source: Source, start: Position, path: Path | None = None
) -> Generator[Record, None, None]:
    """Yield a record for each game without replaying it. An error here ends the file."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            yield from records_in(file, start, Path(source))
        return
    head = source.read(CHUNK)
    if isinstance(head, str):
        texts = iter(lambda: cast(str, source.read(CHUNK)), "")
        yield from records_in_text(chain([head], texts), start)
        return
    rest = iter(lambda: cast(bytes, source.read(CHUNK)), b"")
    # An unbuffered pipe may hand over less than it was asked for.
    while len(head) < CHUNK and (more := next(rest, None)):
        head += more
    yield from records_in_bytes(head, rest, start, path)


def place(name: str, number: int | None) -> Message | str:
    """Return where a game is, as messages put it."""
    if number and name:
        return Message("formats.game_in_file", name=printable(name), number=number)
    return Message("formats.game", number=number) if number else printable(name)


def locate(error: OutflankError, where: Message | str) -> None:
    """Put a place in front of an error."""
    if where:
        fault = message_of(error)
        at_move = fault.id in ("rules.at_move", "formats.in_variation")
        id = "formats.in_file_at_move" if at_move else "formats.in_file"
        reword(error, Message(id, name=where, fault=fault))
