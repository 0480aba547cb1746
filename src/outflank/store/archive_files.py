"""Reading files into the archive: any format, and WTHOR's years with their tables of names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from outflank.formats import wthor
from outflank.formats.atomic import file_error
from outflank.formats.bundles import File, members
from outflank.formats.details import printable
from outflank.formats.reading import locate, records_in
from outflank.formats.replay import Record
from outflank.messages import Message
from outflank.rules.errors import OutflankError, message_of
from outflank.rules.position import Position
from outflank.store.archive import Archive
from outflank.store.position_index import Traced, trace, trace_quickly

Opener = Callable[[], File]  # A zip is opened twice: for its tables, then for its games.


class Remark(NamedTuple):
    """What became of a file, or of a game in it."""

    text: Message
    is_error: bool = False


def add_files(
    archive: Archive,
    files: Sequence[Opener],
    start: Position,
    on_remark: Callable[[Remark], object],
    on_game: Callable[[], object] = lambda: None,
    listed_as: Callable[[str], str] = str,
) -> None:
    """Add each file whole, less its bad games, or not at all. Tables of names serve every file.

    Args:
        archive: Where to add them.
        files: What to add.
        start: The board of games that do not state one.
        on_remark: Hears of each file, and of each bad game.
        on_game: Hears of each game that is read.
        listed_as: Gives the name under which the archive lists a file.
    """
    tables = {opener: dict(_tables_in(opener())) for opener in files}
    shared = {name: data for some in tables.values() for name, data in some.items()}
    remarks: list[bool] = []

    def remark(text: Message, is_error: bool = False) -> None:
        remarks.append(is_error)
        on_remark(Remark(text, is_error))

    for opener in files:
        file, before = _with_tables(opener(), shared), len(remarks)
        if tables[opener] and wthor.is_table(file.name):
            continue
        name = printable(file.name)
        try:
            new, known = archive.add(_games(file, start, remark, on_game), listed_as(name))
        except OSError as error:
            remark(message_of(file_error(error, file.name)), is_error=True)
        except OutflankError as error:
            locate(error, name)
            remark(message_of(error), is_error=True)
        else:
            if new or known:
                kind = "archive.added_some" if known else "archive.added"
                remark(Message(kind, file=name, count=new, known=known))
            elif not tables[opener] and not any(remarks[before:]):
                remark(Message("formats.empty", name=name), is_error=True)
    if not remarks:
        remark(Message("archive.only_tables"), is_error=True)


def _tables_in(file: File) -> Iterator[tuple[str, bytes]]:
    # Whatever is wrong with a file is reported when its games are read.
    with suppress(OSError, OutflankError), closing(file.chunks):
        name = file.name.lower().replace("\\", "/").rpartition("/")[2]
        if wthor.is_table(name):
            yield name, b"".join(file.chunks)
        elif name.endswith(".zip"):
            for member in members(file, file.chunks):
                yield from _tables_in(member)


def _with_tables(file: File, tables: Mapping[str, bytes]) -> File:
    return file._replace(beside=lambda name: tables.get(name) or file.beside(name))


def _games(
    file: File,
    start: Position,
    remark: Callable[[Message, bool], object],
    on_game: Callable[[], object],
) -> Iterator[Traced]:
    with closing(records_in(file, start)) as records:
        for where, record in records:
            if isinstance(record, Message):
                remark(Message("formats.in_file", name=where, fault=record), False)
                continue
            try:
                traced = _trace(record)
            except OutflankError as error:
                locate(error, where)
                remark(message_of(error), True)
            else:
                on_game()
                yield traced


def _trace(record: Record) -> Traced:
    if isinstance(record, wthor.Record) and (traced := trace_quickly(*record.unplayed())):
        return traced
    return trace(record())
