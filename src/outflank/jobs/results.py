"""A file of results that an interrupted run can continue.

Beside FILE lies FILE.resume. Its first line names the job. Each later line is one finished item:
the length of its text in FILE, a checksum of that text, and a checksum of the item. A result is
on the disk before its line is written, and counts as done only if both are whole, so the run or
the machine may die at any moment.
"""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from filelock import FileLock, Timeout

from outflank.formats.atomic import file_error
from outflank.messages import Message
from outflank.rules.errors import OutflankError

Item = TypeVar("Item")

_ENTRY = re.compile(rb"(\d{1,9}) ([0-9a-f]{8}) ([0-9a-f]{8})\n")
_SYNC_SECONDS = 1  # Waiting for the disk takes longer than a quick item does.


def journal_of(path: Path) -> Path:
    """Return where the record of a file's finished items lies."""
    return path.parent / f"{path.name}.resume"


class ResultFile:
    """The output of one job. Call `skip_done` once, then `append` each new result."""

    def __init__(self, path: Path, job: str) -> None:
        """Open or create the file. `job` must spell out every option that shapes the results."""
        self._path = path
        self._files = ExitStack()
        self._entries: list[bytes] = []  # of the results that have yet to be synced
        self._synced = 0.0
        try:
            with self._explaining():
                self._open(f"outflank-resume 1 {job!a}\n".encode())
        except BaseException:
            self._files.close()
            raise

    def skip_done(
        self,
        items: Iterable[Item],
        key: Callable[[Item], str],
        on_done: Callable[[Item, str], object],
    ) -> Iterator[Item]:
        """Return the items still to do. Each of the others goes to `on_done` with its text."""
        pending = iter(items)
        for number, (text, checksum) in enumerate(self._finished(), 1):
            try:
                item = next(pending)
            except StopIteration:
                raise OutflankError(Message("spread.too_long", path=str(self._path))) from None
            if _checksum(_encode(key(item))) != checksum:
                raise OutflankError(
                    Message("spread.other_input", path=str(self._path), number=number)
                )
            on_done(item, text.decode())
        return pending

    def append(self, key: str, text: str) -> None:
        """Add one item's text, which may be empty or run over several lines."""
        data = _encode(text)
        with self._explaining():
            self._results.write(data)
            self._results.flush()
            self._entries.append(
                b"%d %s %s\n" % (len(data), _checksum(data), _checksum(_encode(key)))
            )
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                self._sync()

    def close(self) -> None:
        """Put all results on the disk, and close both files."""
        with self._explaining(), self._files:
            if self._entries:
                self._sync()

    def _sync(self) -> None:
        entries, self._entries = self._entries, []
        os.fsync(self._results.fileno())
        self._journal.write(b"".join(entries))
        self._journal.flush()
        os.fsync(self._journal.fileno())
        self._synced = time.monotonic()

    def _open(self, header: bytes) -> None:
        journal, name = journal_of(self._path), str(self._path)
        foreign = OutflankError(Message("spread.foreign", path=name))
        if self._path.exists() and not self._path.is_file():
            raise OutflankError(Message("spread.not_a_file", path=name))
        begun = self._path.exists() and self._path.stat().st_size > 0
        if begun and not journal.exists():
            raise foreign
        self._results = self._files.enter_context(self._path.open("a+b"))
        self._journal = self._files.enter_context(journal.open("a+b"))
        self._results.seek(0)
        self._journal.seek(0)
        lock = Path(f"{journal}.lock")
        try:
            self._files.enter_context(FileLock(lock, blocking=False, thread_local=False))
        except Timeout:
            raise OutflankError(Message("spread.locked", path=name)) from None
        self._files.callback(_discard, lock)
        if not begun:
            self._journal.truncate(0)
            self._entries.append(header)
            self._sync()
        elif self._journal.readline(len(header)) != header:
            raise foreign

    def _finished(self) -> Iterator[tuple[bytes, bytes]]:
        """Yield each whole result with its item's checksum, then cut off what is left."""
        with self._explaining():
            while True:
                ends = self._results.tell(), self._journal.tell()
                entry = _ENTRY.fullmatch(self._journal.readline(64))
                if entry is None:
                    break
                text = self._results.read(int(entry[1]))
                if len(text) < int(entry[1]):
                    break
                if _checksum(text) != entry[2]:
                    raise OutflankError(Message("spread.edited", path=str(self._path)))
                yield text, entry[3]
            for file, end in zip((self._results, self._journal), ends, strict=True):
                file.truncate(end)
                file.seek(0, os.SEEK_END)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise file_error(error, self._path) from None


def _encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _checksum(data: bytes) -> bytes:
    return b"%08x" % crc32(data)


def _discard(lock: Path) -> None:
    with suppress(OSError):  # Windows cannot delete it while it is held.
        lock.unlink()
