"""Files that hold files: zips, and workbooks with their sheets."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from outflank.formats import limits
from outflank.formats.text import CHUNK
from outflank.messages import Message
from outflank.rules.errors import ParseError

_MOST_ROWS = 1 << 20  # as in Excel

Beside = Callable[[str], bytes | None]


class File(NamedTuple):
    """Something to read. `beside` gives the content of a neighbour, by its name in lower case."""

    name: str
    chunks: Generator[Any, None, None]  # all bytes, or all text
    beside: Beside = lambda name: None
    depth: int = 0  # how many zips it lies within
    room: int = 0  # if it lies within one, its share of the bytes that may be unpacked


def members(file: File, chunks: Iterable[bytes]) -> Iterator[File]:
    """Yield the files in a zip, or the sheets of a workbook as CSV."""
    data = io.BytesIO()
    for chunk in chunks:
        data.write(chunk)
        limits.check("zip_size", data.tell())
    room = file.room if file.depth else max(limits.UNPACKED, limits.EXPANSION * data.tell())
    with _unpacking():
        archive = zipfile.ZipFile(data)
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
    total = sum(entry.file_size for entry in entries)
    limits.check("zip_files", len(entries))
    limits.check("zip_depth", file.depth + 1)
    limits.check("unpacked", total, room)
    if any(entry.compress_type > zipfile.ZIP_DEFLATED or entry.flag_bits & 1 for entry in entries):
        raise ParseError(Message("formats.locked_zip"))  # Only deflate unpacks in bounded steps.
    prefix = f"{file.name}/" if file.name else ""
    if "xl/workbook.xml" in archive.namelist():
        import openpyxl

        _check_workbook(archive, len(data.getbuffer()))
        with _unpacking(), warnings.catch_warnings(action="ignore"):  # about unread styles
            sheets = openpyxl.load_workbook(data, read_only=True, data_only=True).worksheets
        limits.check("workbook", len(sheets), len(entries))  # or some share their cells
        yield from (File(prefix + s.title, _rows(s, room), depth=len(sheets) > 1) for s in sheets)
        return
    paths = {entry.filename.lower(): entry for entry in entries}
    names = {path.rpartition("/")[2]: entry for path, entry in paths.items()}
    whole = cache(lambda entry: b"".join(_content(archive, entry)))

    def beside(folder: str, name: str) -> bytes | None:
        entry = paths.get(f"{folder}/{name}") or names.get(name)
        return whole(entry) if entry else file.beside(name)

    for entry in entries:
        folder, _, name = entry.filename.lower().rpartition("/")
        if not name.startswith("."):  # such as the ._ files that macOS adds
            share = room * entry.file_size // (total or 1)
            content, near = _content(archive, entry), partial(beside, folder)
            yield File(prefix + entry.filename, content, near, file.depth + 1, share)


def _check_workbook(archive: zipfile.ZipFile, size: int) -> None:
    """Count the XML tags first: each costs openpyxl far more than its bytes."""
    total, parts = 0, (it for it in archive.infolist() if not it.filename.startswith("xl/media/"))
    for entry in parts:
        tags = sum(chunk.count(b"<") for chunk in _content(archive, entry))
        limits.check("workbook", total := total + tags, limits.TAGS + limits.TAGS_A_BYTE * size)
        if entry.filename in ("xl/styles.xml", "xl/workbook.xml", "[Content_Types].xml"):
            limits.check("workbook", tags, limits.TAGS)  # These are held whole.


def _content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Generator[bytes, None, None]:
    with _unpacking(), archive.open(entry) as member:
        yield from iter(partial(member.read, CHUNK), b"")


def _rows(sheet: Any, room: int) -> Generator[str, None, None]:
    sheet.reset_dimensions()  # Programs state them wrongly.
    rows, length = filter(any, sheet.iter_rows(max_row=_MOST_ROWS, values_only=True)), 0
    while True:
        text = io.StringIO()
        with _unpacking():
            some = list(islice(rows, 100))
        if any(any(row[1000:]) for row in some):
            limits.check("details", 1000)
        # A workbook keeps a day as its midnight.
        cells = ([it.date() if _is_midnight(it) else it for it in row[:1000]] for row in some)
        csv.writer(text, delimiter="\t").writerows(cells)
        if not text.tell():
            return
        limits.check("unpacked", length := length + text.tell(), room)
        yield text.getvalue()


def _is_midnight(cell: object) -> bool:
    return isinstance(cell, datetime) and cell.time() == time.min


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except Exception:  # zipfile, zlib, XML and openpyxl each have several errors for damage.
        raise ParseError(Message("formats.bad_zip")) from None
