"""Picture files on the command line: Pillow opens them, and resvg makes them."""

import io
import re
import tempfile
import warnings
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from outflank.formats import limits
from outflank.formats.bundles import File
from outflank.formats.picture import MOST_PIXELS, Sighting, read_picture, reading_size
from outflank.messages import Message
from outflank.rules.errors import ParseError

_KINDS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.S)


def picture_as_text(file: File, on_note: Callable[[Message], object]) -> File:
    """Return a file as it is or, if it is a picture, as the board string of its position."""

    def chunks() -> Generator[Any, None, None]:
        with closing(file.chunks):
            head = next(file.chunks, b"")
            if isinstance(head, str) or not _SIGNATURE.match(head):
                yield head
                yield from file.chunks
                return
            data = bytearray(head)
            for chunk in file.chunks:
                data += chunk
                limits.check("picture", len(data))
        position, doubtful, _ = open_picture(bytes(data))
        if doubtful:
            raise ParseError(Message("picture.doubtful", squares=doubtful, board=str(position)))
        if not position.is_over:
            on_note(Message(f"picture.guessed.{position.turn}"))
        yield str(position)

    return file._replace(chunks=chunks())


def open_picture(data: bytes) -> Sighting:
    """Return the board in a picture file."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):  # about sizes past our own limit
            image = Image.open(io.BytesIO(data), formats=_KINDS)
        size = reading_size(*image.size)
        small = image.convert("RGBA").resize(size, Image.Resampling.BILINEAR)
    except Image.DecompressionBombError:
        raise ParseError(Message("picture.too_large", limit=MOST_PIXELS)) from None
    except ParseError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise ParseError(Message("picture.damaged")) from None
    small = ImageOps.exif_transpose(small)
    paper = Image.new("RGB", small.size, "white")
    paper.paste(small, mask=small)
    return read_picture(*paper.size, paper.tobytes())


def to_png(svg: str, zoom: int = 3) -> bytes:
    """Return a diagram as PNG, in the font that comes with Pillow: a machine may have no other."""
    import resvg_py
    from PIL import ImageFont

    font: Any = ImageFont.load_default(12)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "font.ttf")).write_bytes(font.font_bytes)
        fonts = {"font_files": [str(path)], "sans_serif_family": font.getname()[0]}
        return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, **fonts))
