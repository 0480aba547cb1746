"""Lines of text from another program, read within a limit."""

import math
from collections.abc import Iterator
from typing import IO

from outflank.formats.details import read_seconds
from outflank.messages import Message
from outflank.rules.errors import OutflankError, quote

LONGEST_LINE = 65_536  # Bytes. A whole game in GGF, with every time and score, is about 1,500.
LINES_WAITING = 10_000  # Beyond this the other program has to wait for us to catch up.
TOO_LONG = f"a line longer than {LONGEST_LINE:,} bytes"


class Line(str):
    """A line without its ending. If `is_cut`, it was too long and this is only its start."""

    is_cut = False


def read_lines(stream: IO[bytes]) -> Iterator[Line]:
    """Yield each line as soon as it is whole, or known to be too long."""
    while data := stream.readline(LONGEST_LINE + 1):
        line = Line(data.decode("utf-8-sig", errors="replace").rstrip("\r\n"))
        line.is_cut = len(data) > LONGEST_LINE and not data.endswith(b"\n")
        yield line
        while line.is_cut and data and not data.endswith(b"\n"):
            data = stream.readline(LONGEST_LINE)


def read_count(text: str, least: int = 0) -> int:
    """Return a command's argument as a whole number."""
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) >= least):
        raise OutflankError(Message("protocols.not_whole", text=quote(text), least=least))
    return int(text)


def read_number(text: str) -> float:
    """Return a command's argument as a finite number."""
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise OutflankError(Message("protocols.not_a_number", text=quote(text)))
    return number


def split_move(text: str) -> tuple[str, float]:
    """Return the name and seconds in NBoard's `move/evaluation/seconds`. Edax uses spaces."""
    name, _, seconds, *_ = *(text.split("/") if "/" in text else text.split()), "", "", ""
    return name.strip(), read_seconds(seconds) or 0
