"""From bytes in an unknown encoding to a stream of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from outflank.formats import limits
from outflank.messages import Message
from outflank.rules.errors import ParseError

CHUNK = 65_536

_NEWLINE = re.compile("\n")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030")
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]{0,40}[mK]")


class Text:
    """Text that is read once, with a view ahead. Every line end is made a newline."""

    def __init__(self, chunks: Iterable[str]) -> None:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        # A BOM stands at the start of each part of files that were joined together.
        self._rest = (newlines.decode(chunk).replace("\ufeff", "") for chunk in chunks)
        self._held, self._at = "", 0

    def ahead(self, length: int) -> str:
        """Return this much of the text to come, without taking it."""
        wanted = length + 50  # so that a terminal's code across two chunks is whole
        while len(self._held) < self._at + wanted and (chunk := next(self._rest, None)) is not None:
            self._held, self._at = _TERMINAL_CODE.sub("", self._held[self._at :] + chunk), 0
        return self._held[self._at : self._at + length]

    def skip(self, length: int) -> None:
        """Take this much."""
        self._at += len(self.ahead(length))

    def take_line(self, line: str) -> str:
        """Take a line that has been seen ahead, with its end."""
        self.skip(len(line) + 1)
        return line

    def windows(self) -> Iterator[str]:
        """Yield more and more of the text to come, until it ends. Past the limit, raise."""
        for length in (2000, 16_000, 200_000, limits.MAX_CHARACTERS + 1):
            yield (window := self.ahead(length))
            if len(window) < length:
                return
        limits.check("game", len(window))

    def until(self, pattern: re.Pattern[str], begin: int = 0) -> str:
        """Return the text to come, up to the first match from `begin` on."""
        for window in self.windows():
            if found := pattern.search(window, begin):
                return window[: found.start()]
        return window

    def line(self) -> str:
        """Return the rest of the line, without its end."""
        return self.until(_NEWLINE)


def decode(chunks: Iterator[bytes], encoding: str | None = None) -> Iterator[str]:
    """Yield the text of a file. If not given, its encoding is told from what follows ASCII."""
    for chunk in chunks:
        if chunk.isascii() and b"\0" not in chunk:
            yield chunk.decode()
            continue
        import chardet

        sample = chunk + next(chunks, b"")  # The first such letter may lie across the two.
        found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
        if not (encoding := encoding or found["encoding"]):
            raise ParseError(Message("formats.binary", kind=found["mime_type"]))
        yield from codecs.iterdecode(chain([sample], chunks), encoding, "replace")
