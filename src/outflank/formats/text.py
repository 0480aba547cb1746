"""From bytes in an unknown encoding to a stream of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from outflank.formats import limits
from outflank.messages import Message
from outflank.rules.errors import ParseError

CHUNK = 65_536

_NEWLINE = re.compile("\n")
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "cp1252")
# SGF states its own. Latin-1 is its default, which programs write whatever they use.
_STATED = re.compile(
    rb"CA\[(iso-8859-(?:[2-9]|1[3-6])|windows-125[013-8]|gb2312|gbk|big5|euc-jp|euc-kr|koi8-r|shift.jis)\]",
    re.I,
)
# A terminal's colours and DOS's end of file, which do not make a file binary.
_HARMLESS = bytes.maketrans(b"\x1a\x1b", b"  ")


class Text:
    """Text that is read once, with a view ahead. Every line end is made a newline."""

    def __init__(self, chunks: Iterable[str]) -> None:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        # A BOM stands at the start of each part of files that were joined together.
        self._rest = (newlines.decode(chunk).replace("\ufeff", "") for chunk in chunks)
        self._held, self._at = "", 0

    def ahead(self, length: int) -> str:
        """Return this much of the text to come, without taking it."""
        while len(self._held) < self._at + length and (chunk := next(self._rest, None)) is not None:
            self._held, self._at = self._held[self._at :] + chunk, 0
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


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Yield the text of a file. The first chunk that is more than ASCII tells its encoding."""
    encoding = "ascii"
    for chunk in chunks:
        if encoding == "ascii":
            encoding = _encoding_of(chunk)
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        yield decoder.decode(chunk)


def _encoding_of(chunk: bytes) -> str:
    import chardet

    stated = [re.sub("(?i)shift.jis", "cp932", name.decode()) for name in _STATED.findall(chunk)]
    encodings = ("ascii", "utf-8", *(stated[:1] or _ENCODINGS))
    found = chardet.detect(
        chunk.translate(_HARMLESS),
        include_encodings=encodings,
        no_match_encoding=encodings[-1],
        compat_names=False,
    )
    if found["encoding"] is None:
        raise ParseError(Message("formats.binary", kind=found["mime_type"]))
    return found["encoding"]
