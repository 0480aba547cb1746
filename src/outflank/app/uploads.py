"""Several files in the body of one request."""

import io
import json

from outflank.app.arguments import BadArgumentError, Count, checked
from outflank.messages import Message

_LONGEST_NAME = 200


def uploaded(body: bytes, several: bool) -> list[tuple[str, bytes]]:
    """Return the name and content of each file. A single one has no name.

    Several come one after another, below a line of JSON that lists each one's name and size.
    """
    if not several:
        return [("", body)]
    stream = io.BytesIO(body)
    try:
        listed = json.loads(stream.readline())
    except (ValueError, RecursionError):
        raise BadArgumentError(Message("app.not_json")) from None
    files = checked("files", listed, list[tuple[str, Count]])
    return [(name[:_LONGEST_NAME], stream.read(size)) for name, size in files]
