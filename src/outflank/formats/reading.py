"""Reading games from files of any format, one game at a time."""

import io
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from outflank.formats import sgf, wthor
from outflank.formats.bundles import File, members
from outflank.formats.details import printable
from outflank.formats.detect import records_in_text
from outflank.formats.replay import Record, failed
from outflank.formats.text import CHUNK, decode
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of, reword
from outflank.rules.game import Game
from outflank.rules.position import Position

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
OnError = Callable[[OutflankError], object] | None
OnNote = Callable[[Message], object] | None
Place = Message | str

_NOT_GAMES = ("formats.no_game", "formats.binary", "formats.markup")


def read_games(
    source: Source,
    *,
    size: int = 8,
    rules: str = "othello",
    on_error: OnError = None,
    on_note: OnNote = None,
) -> Iterator[Game]:
    """Yield the games in a file, one at a time. The format is told from the content.

    Args:
        source: A path, or an open file.
        size: The board of games that do not state one, such as a plain move list.
        rules: Likewise, their rules.
        on_error: Called with the error for each bad game, after which reading goes on.
        on_note: Called with each remark on what was passed over; `str` gives its sentence.

    Raises:
        OutflankError: At the first bad game, if there is no `on_error`.
        OSError: If the file cannot be opened or read.
    """
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    file = open_file(source, os.fspath(name) if isinstance(name, str | os.PathLike) else "")
    return (game for _, game in placed_games(file, Position.start(size, rules), on_error, on_note))


def parse_games(
    data: str | bytes,
    *,
    name: str = "",
    size: int = 8,
    rules: str = "othello",
    on_error: OnError = None,
    on_note: OnNote = None,
) -> Iterator[Game]:
    """Yield the games in a string or in bytes, as `read_games` does. Errors begin with `name`.

    >>> next(parse_games("(;GM[2];B[fe];W[df])")).transcript
    'f5d6'
    """
    file = open_file(io.StringIO(data) if isinstance(data, str) else io.BytesIO(data), name)
    return (game for _, game in placed_games(file, Position.start(size, rules), on_error, on_note))


def read_files(
    files: list[tuple[str, bytes]],
    start: Position | None = None,
    on_error: OnError = None,
    on_note: OnNote = None,
) -> Iterator[Game]:
    """Yield the games of files that came together, such as a .wtb and its tables of names."""
    beside = {name.lower(): data for name, data in files}.get
    for name, data in files:
        if len(files) == 1 or not wthor.is_table(name):
            file = File(name, _chunks(io.BytesIO(data)), beside)
            placed = placed_games(file, start or Position.start(), on_error, on_note)
            yield from (game for _, game in placed)


def open_file(source: Source, name: str) -> File:
    """Return a path or a stream as a file to read. Nothing is opened yet."""
    if isinstance(source, str | os.PathLike):
        return File(name, _chunks(source), partial(wthor.read_beside, Path(source)))
    return File(name, _chunks(source))


def _chunks(source: Source) -> Generator[Any, None, None]:
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        head: Any = source.read(CHUNK)
        # An unbuffered pipe may hand over less than it was asked for.
        while len(head) < CHUNK and (more := source.read(CHUNK)):
            head += more
        yield head
        yield from iter(partial(source.read, CHUNK), head[:0])


def placed_games(
    file: File, start: Position, on_error: OnError, on_note: OnNote
) -> Iterator[tuple[Place, Game]]:
    """Yield each good game with its place in the file, in which the bad ones count too."""
    with closing(records_in(file, start)) as records:
        for where, record in records:
            try:
                found = record if isinstance(record, Message) else record()
            except OutflankError as error:
                locate(error, where)
                if on_error is None:
                    raise
                on_error(error)
                continue
            if isinstance(found, Game):
                yield where, found
            elif on_note:
                on_note(Message("formats.in_file", name=where, fault=found) if where else found)


def records_in(
    file: File, start: Position
) -> Generator[tuple[Place, Record | Message], None, None]:
    """Yield a record for each game without replaying it, and the notes, each with its place."""
    number = 0
    try:
        for item in _contents(file, start):
            if not isinstance(item, File):
                number += callable(item)
                yield place(file.name, number if callable(item) else None), item
            elif not wthor.is_table(item.name):
                yield from records_in(item, start)
    except OutflankError as error:
        # A zip may well hold a README or a picture too.
        extra = file.depth and message_of(error).id in _NOT_GAMES
        yield place(file.name, None), Message("formats.skipped") if extra else failed(error)
    finally:
        file.chunks.close()


def _contents(file: File, start: Position) -> Iterable[Record | Message | File]:
    head = next(file.chunks, b"")
    chunks: Iterator[Any] = chain([head], file.chunks)
    if isinstance(head, str):
        return records_in_text(chunks, start)
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return members(file, chunks)
    if wthor.is_wthor(head):
        return wthor.records(head, file.chunks, file.name, file.beside)
    return records_in_text(decode(chunks, sgf.stated_encoding(head)), start)


def place(name: str, number: int | None) -> Place:
    """Return where a game is, as messages put it."""
    if number and name:
        return Message("formats.game_in_file", name=printable(name), number=number)
    return Message("formats.game", number=number) if number else printable(name)


def locate(error: OutflankError, where: Place) -> None:
    """Put a place in front of an error."""
    if where:
        fault = message_of(error)
        at_move = fault.id in ("rules.at_move", "formats.in_variation")
        id = "formats.in_file_at_move" if at_move else "formats.in_file"
        reword(error, Message(id, name=where, fault=fault))
