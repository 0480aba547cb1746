"""From bytes in an unknown encoding to a stream of text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from outflank.formats.limits import MAX_CHARACTERS
from outflank.messages import Message
from outflank.rules.errors import ParseError

CHUNK = 65_536

_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "cp1252")
# SGF states its own. Latin-1 is its default, which programs write whatever they use.
_STATED = re.compile(
    rb"CA\[(iso-8859-(?:[2-9]|1[3-6])|windows-125[013-8]|gb2312|gbk|big5|euc-jp|euc-kr|koi8-r|shift.jis)\]",
    re.I,
)
# A terminal's colours and DOS's end of file, which do not make a file binary.
_HARMLESS = bytes.maketrans(b"\x1a\x1b", b"  ")


class Text:
    """Text that is read once, a chunk or a line at a time, with every line end made a newline.

    Attributes:
        head: The first chunk or so, from which the format is told.
    """

    def __init__(self, chunks: Iterable[str]) -> None:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        # A BOM stands at the start of each part of files that were joined together.
        self._rest = (newlines.decode(chunk).replace("\ufeff", "") for chunk in chunks)
        self.head = ""
        while len(self.head) < CHUNK // 2 and (chunk := next(self._rest, None)) is not None:
            self.head += chunk

    def chunks(self) -> Iterator[str]:
        """Return the text in pieces of a bounded size."""
        return chain([self.head], self._rest)

    def lines(self) -> Iterator[str]:
        """Yield each line, without its end."""
        count, unfinished = 0, ""
        for chunk in self.chunks():
            lines = (unfinished + chunk).split("\n")
            if len(lines[0]) > MAX_CHARACTERS:
                raise ParseError(
                    Message("formats.long_line", number=count + 1, limit=MAX_CHARACTERS)
                )
            unfinished = lines.pop()
            count += len(lines)
            yield from lines
        if unfinished:
            yield unfinished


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
